// Cutting into YAML of every style, judged by the exact text, and by what two parsers then read.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isCollection, isMap, parse, parseDocument } from "yaml";
import { commentsOf, strayComments, wary, windows } from "./forms-support.js";
import { load } from "./modules.js";

const { applySplices, oneLine, Splicer } = await load("yaml/splice");

function spliced(text, path, call, ...rest) {
  const node = parseDocument(text).getIn(path, true);
  return applySplices(text, new Splicer(text, text.startsWith("{"))[call](node, ...rest));
}

// Each is a change to `a`.
// prettier-ignore
const EXACT = [
  ["a:   # none\nb: 1", "push", [1], "a: [1]   # none\nb: 1"],
  ["a: ~", "add", ["k", 1], "a: {k: 1}"],
  ["a: {}", "add", ["null", "007"], 'a: {"null": "007"}'],
  ["a: [1, 2,]  # all", "push", [3], "a: [1, 2, 3,]  # all"],
  ["a: [\n  1,  # one\n  2  # two\n]", "push", [3], "a: [\n  1,  # one\n  2,  # two\n  3\n]"],
  ["a: [1,  # one\n    2]  # two\n", "replace", [[1, 5, 2]], "a: [1,  # one\n    5,\n    2]  # two\n"],
  ["a: [1,  # one\n    2]  # two\n", "replace", [[2, 1]], "a: [2,  # two\n    1]  # one\n"],
  ["a: [1, 2, 3]", "remove", [2], "a: [1, 2]"],
  ["a: [1, 2, 3]", "remove", [1], "a: [1, 3]"],
  ["a: [1, 2,\n    3]", "remove", [2], "a: [1, 2]"],
  ["a: [1, 2,\n    3]", "remove", [1], "a: [1,\n    3]"],
  ["a:\n- 1\n- 2", "remove", [1], "a:\n- 1"],
  ["a:\n- 1\nb: 2", "remove", [0], "a: []\nb: 2"],
  ["a:\n- 1  # one\n- 2\n", "remove", [0], "a:\n# - 1  # one\n- 2\n"],
  ["a:\n  - &x [1]\n  - 2\nb: *x\nc: *x", "remove", [0], "a:\n  - 2\nb: &x [1]\nc: *x"],
  ["a: &x !!str 5\nb: *x", "replace", [6], "a: &x 6\nb: *x"],
  ["a:\n  k: 1", "replace", [{ m: 2 }], "a:\n  m: 2"],
  ["a: {k: 1, j: 2}", "replace", [{ k: 3, m: 4 }], "a: {k: 3, m: 4}"],
  ['{"a": [\n\t1\n]}', "push", [{ k: "v" }], '{"a": [\n\t1,\n\t{"k": "v"}\n]}'],
];

test("a change leaves the rest of the text as it was", () => {
  for (const [before, call, rest, after] of EXACT) {
    assert.equal(spliced(before, ["a"], call, ...rest), after);
    assert.equal(spliced(windows(`${before}\n`), ["a"], call, ...rest), windows(`${after}\n`));
  }
});

test("a value is written on one line, and reads back", () => {
  const shared = [1];
  const value = { "a b": "x, y", no: "two\nlines", 7: "7", "": null, é: [shared, shared, "true", "-", 1e21] };
  assert.deepEqual(parse(oneLine(value)), value);
  assert.doesNotMatch(oneLine(value), /[\n&]/);
});

const STYLES = [
  `block:
  # over:k1
  k1: 1   # on:k1
  "k 2": &two
    - &first a1: 1
      a2: {}   # on:a2
    -   b1: !!str 5   # on:b1
        b2:
    -
      c1: []
    - - d1
      - d2   # on:d2
  k3: |   # on:k3
    # no comment
    text
  ? k4
  : "has # no comment"
flush: !!seq
# over:e1
- e1
- *two
- !!map &map {e3: 1}
last: *map`,
  windows(`tall: [
    # over:f1
    f1,   # on:f1
    [f2, f3],
    {f4: 1, f5: , f6},   # on:f4
  ]
hanging: {g1: &g [1, 2],   # on:g1
          g2: 2,
          g3: *g}   # on:g3
packed: [h1, h2,
         h3, h4,]
leading: [ i1
         , i2   # on:i2
         , i3 ]
nested: {j1: [[0, j2],   # on:j2
              [1, j3]], j4: [j5: 1]}
empty: [   # on:[
  ]
`),
  JSON.stringify({ a: [{ b: 1, c: [1, 2] }, [], "#"], d: {} }, null, "\t"),
  JSON.stringify({ a: [{ b: 1, c: [1, 2] }, [], "#"], d: {} }),
];

/** Each change that can be made at a node: the call, and what the node must then read as. */
function changesAt(node, old) {
  const replacements = [9, "a: b", [], { n: [1] }].map((value) => [["replace", value], value]);
  if (!isCollection(node)) {
    return old === null ? [...replacements, [["push", 1], [1]], [["add", "n", 1], { n: 1 }]] : replacements;
  }
  const without = (i) => (isMap(node) ? Object.fromEntries(Object.entries(old).toSpliced(i, 1)) : old.toSpliced(i, 1));
  const others = isMap(node)
    ? node.items.map((_, i) => ({ ...without(i), n: 1 }))
    : [old.toReversed(), [...old, 1, 2], old.slice(2), ...old.map((_, i) => old.toSpliced(i, 0, "new"))];
  return [
    ...replacements.filter(([, value]) => isMap(node) || !Array.isArray(value) || value.length === 0),
    ...others.map((value) => [["replace", value], value]),
    ...node.items.map((_, i) => [["remove", i], without(i)]),
    isMap(node)
      ? [["add", "n", 1], { ...old, n: 1 }]
      : [
          ["push", 1],
          [...old, 1],
        ],
  ];
}

function* nodesIn(node, path) {
  if (path.length > 0) {
    yield [node, path];
  }
  for (const [i, item] of isCollection(node) ? node.items.entries() : []) {
    if (!isMap(node) || item.value) {
      yield* isMap(node) ? nodesIn(item.value, [...path, item.key.value]) : nodesIn(item, [...path, i]);
    }
  }
}

test("every change to every node of every style does what was asked, and keeps each comment on its item", () => {
  for (const text of STYLES) {
    const document = parseDocument(text);
    const json = JSON.stringify(document.toJS());
    for (const [node, path] of nodesIn(document.contents, [])) {
      const parentIn = (root) => path.slice(0, -1).reduce((value, key) => value[key], root);
      const isShared = path.some((_, i) => document.getIn(path.slice(0, i + 1), true).anchor);
      for (const [call, value] of changesAt(node, parentIn(document.toJS())[path.at(-1)])) {
        const after = spliced(text, path, ...call);
        const label = `${path.join(".")} ${JSON.stringify(call)}\n${after}`;
        const wanted = JSON.parse(json);
        parentIn(wanted)[path.at(-1)] = value;
        const read = (text.startsWith("{") ? JSON.parse : parse)(after);
        // An anchor's users follow it.
        assert.deepEqual(...[read, wanted].map((root) => (isShared ? parentIn(root)[path.at(-1)] : root)), label);
        assert.throws(() => wary.parse(after), /wary|unknown key/, label);
        assert.deepEqual(commentsOf(after), commentsOf(text), label);
        // A comment beside the node is about the whole of it, whatever it now holds.
        const own = text.slice(...node.range.slice(0, 2));
        const isBeside = (comment) => !own.includes("\n") && own.includes(comment.split(":")[1]);
        assert.deepEqual(
          strayComments(after).filter((comment) => !isBeside(comment)),
          [],
          label,
        );
        assert.ok(!text.includes("\r") || !/(?<!\r)\n/.test(after), label);
      }
    }
  }
});
