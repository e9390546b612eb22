"""The schema and the reader agree: both take every good file, and both refuse each wrong one."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import jsonschema
import yaml

SCENE = "duration: 1, profiles: {p: {}}, actors: {a: {profile: p}, b: null}, "

RIGHT = [
    "senses: {a: {extends: normal_eyes, fov: 90, lose_range: null, memory: forever, range: .inf}, b: a}",
    "curves: {a: [[0, 1]], b: {extends: a, interpolation: step}, c: b}",
    "profiles: {a: {extends: stealth_guard, relay: null, senses: {eyes: {range: 5}, ears: null}}}",
    "awareness: {a: {decay: {aware: 0}}, b: {decay: 1, thresholds: {aware: 1}}}",
    "selectors: {a: {relations: hostile, sensed_by: {all: [x]}, tags: {any: [x, {none: y}]}, items: true}}",
    "selectors: {a: {tests: [{test: mine, shape: sqrt, normalize: relative}, {test: age, shape: [[0, 1]]}]}}",
    "duration: 1, actors: {a: {team: 1, eye: [0, 1, 0], points: 1, tags: x, profile: {senses: {e: ears}}}}",
    SCENE + "expect: [{event: target, target: null, times: 1}, {at: 1, observer: a, fact: focus.target, is: null}]",
]

WRONG = [
    "wary: 2",
    "sense: {}",
    "rate: 60",
    "senses: {a: {range: 5}}",
    "senses: {a: {type: sonar}}",
    "senses: {a: {type: sight, rnage: 5}}",
    "senses: {a: {extends: normal_eyes, rnage: 5}}",
    "senses: {a: {type: hearing, fov: 90}}",
    "senses: {a: {type: sight, range: -1}}",
    "senses: {a: {type: sight, range: far}}",
    "senses: {a: {type: sight, fov: 361}}",
    "senses: {a: {type: sight, every: 1.5}}",
    "senses: {a: {type: sight, scale_gain: 3}}",
    "senses: {a: {type: sight, detects: [enemy]}}",
    "senses: {a: {type: sight, normalize: [1]}}",
    "senses: {a: {type: sight, tags: [x, y]}}",
    "senses: {a: {type: sight, tags: {some: [x]}}}",
    "senses: {a: {type: sight, cones: [{weight: 1}]}}",
    "senses: {a: {type: sight, distance_curve: [1, 2]}}",
    "curves: {a: []}",
    "curves: {a: {interpolation: step}}",
    "awareness: {a: {thresholds: {aware: 0}}}",
    "awareness: {a: {decay: {calm: 1}}}",
    "selectors: {a: {pick: worst}}",
    "selectors: {a: {switch: 2}}",
    "selectors: {a: {tests: [{factor: 1}]}}",
    "selectors: {a: {tests: [{test: age, normalize: binary}]}}",
    "profiles: {a: {senses: {eyes: {range: 5}}}}",
    "profiles: {a: {senses: [ears]}}",
    "profiles: {a: {relay: {stage: unaware}}}",
    "duration: 0",
    "duration: 1, actors: {a: {position: [1]}}",
    "duration: 1, actors: {a: {attributes: {health: low}}}",
    "duration: 1, actors: {a: {path: {points: []}}}",
    "duration: 1, level: {boxes: [{min: [0, 0]}]}",
    SCENE + "script: [{at: 0}]",
    SCENE + "script: [{noise: {source: b}}]",
    SCENE + "script: [{at: 0, until: 1, noise: {source: b}}]",
    SCENE + "script: [{at: 0, noise: {source: b}, remove: {actor: b}}]",
    SCENE + "expect: [{event: exploded, count: 1}]",
    SCENE + "expect: [{event: stage, sense: eyes, count: 1}]",
    SCENE + "expect: [{event: lost, reason: boredom, count: 1}]",
    SCENE + "expect: [{at: 1, observer: a, target: b, stage: asleep}]",
]


def wary(*arguments):
    return subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True, check=False)


def check_files(validator):
    folders = ("presets", "examples", "tests/cases", "tests/presets", "tests/file/stored")
    files = {path: path.read_text("utf-8") for folder in folders for path in Path(folder).rglob("*.yaml")}
    files["wary init"] = wary("init", "-").stdout
    assert len(files) > 50
    for name, text in files.items():
        for error in validator.iter_errors(yaml.safe_load(text)):
            yield f"{name}: {error.json_path}: {error.message}"


def check_samples(validator):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sample.yaml")
        for sample in RIGHT + WRONG:
            text = "{%s}" % (sample if sample.startswith("wary") else "wary: 1, " + sample)
            path.write_text(text)
            if validator.is_valid(yaml.safe_load(text)) != (sample in RIGHT):
                yield f"the schema misjudges {text}"
            if (wary("test", str(path)).returncode != 2) != (sample in RIGHT):
                yield f"the reader misjudges {text}"


def check_fields(validator, node, path="#"):
    """Each field of a map has help, and its default is one of its own values."""
    if isinstance(node, dict) and node.get("additionalProperties") is False and not path.endswith("tag_query"):
        for key, field in node["properties"].items():
            if not field.get("description"):
                yield f"{path}/{key} has no help"
            if "default" in field and not validator.evolve(schema={**field, **definitions}).is_valid(field["default"]):
                yield f"{path}/{key} refuses its own default"
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield from check_fields(validator, child, f"{path}/{key}")


schema = json.loads(wary("schema").stdout)
definitions = {"definitions": schema["definitions"]}
jsonschema.Draft7Validator.check_schema(schema)
draft7 = jsonschema.Draft7Validator(schema)

sight_range = schema["definitions"]["sight_sense"]["properties"]["range"]
assert (sight_range["default"], sight_range["minimum"], sight_range["x-unit"]) == (30, 0, "m")
assert schema["definitions"]["hearing_sense"]["properties"]["max_awareness"]["default"] == 0.9
assert "stealth_guard" in schema["definitions"]["profile"]["examples"]

faults = [*check_files(draft7), *check_samples(draft7), *check_fields(draft7, schema)]
sys.exit("\n".join(faults) or None)
