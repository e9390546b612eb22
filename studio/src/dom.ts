// Building the page. A string always becomes a text node, so names from files are never read as markup.

export type Child = Node | string | null | undefined | false | Child[];

/** Attributes, and listeners under keys such as `onclick`. False and undefined leave an attribute out. */
export type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

function nodesOf(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodesOf(child) : child ? [child] : []));
}

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value as EventListener);
    } else if (value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...nodesOf(children));
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces only the children that differ, so that focus, hover and selected text survive a live update. */
export function show(parent: Element, ...children: Child[]): void {
  const nodes = nodesOf(children).map((node) => (typeof node === "string" ? new Text(node) : node));
  nodes.forEach((node, i) => {
    const old = parent.childNodes[i] as ChildNode | undefined;
    if (!old) {
      parent.append(node);
    } else if (!old.isEqualNode(node)) {
      old.replaceWith(node);
    }
  });
  while (parent.childNodes.length > nodes.length) {
    parent.lastChild?.remove();
  }
}

export function options(values: readonly string[], selected?: string | null): HTMLOptionElement[] {
  return values.map((value) => h("option", { value, selected: value === selected }, value));
}

/** Keeps a menu's choices and value up to date without closing it. */
export function showOptions(select: HTMLSelectElement, values: readonly string[], selected: string | null): void {
  show(select, options(values));
  if (select.value !== selected) {
    select.value = selected ?? "";
  }
}

export const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  forward: "M4 4l6 4-6 4zM12.5 4v8",
  back: "M12 4l-6 4 6 4zM3.5 4v8",
  restart: "M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3.4 10",
  close: "M4 4l8 8M12 4l-8 8",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  return svg(
    "svg",
    { class: `icon ${name}`, viewBox: "0 0 16 16", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

export function iconButton(
  name: keyof typeof ICONS,
  label: string,
  onclick: (event: Event) => void,
): HTMLButtonElement {
  return h("button", { class: "icon-button", title: label, "aria-label": label, onclick }, icon(name));
}

/** Buttons of which one is pressed. Call `update` with the current value. */
export function segmented<T extends string>(label: string, choices: Record<T, string>, choose: (value: T) => void) {
  const values = Object.keys(choices) as T[];
  const buttons = values.map((value) => h("button", { onclick: () => choose(value) }, choices[value]));
  return {
    element: h("div", { class: "segmented", role: "group", "aria-label": label }, buttons),
    update: (current: T) => buttons.forEach((button, i) => (button.ariaPressed = String(values[i] === current))),
  };
}

export function table(head: Child[] | null, rows: Child[][], attributes: Attributes = {}): HTMLTableElement {
  const row = (tag: "th" | "td", cells: Child[]) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  return h(
    "table",
    attributes,
    head && h("thead", {}, row("th", head)),
    h(
      "tbody",
      {},
      rows.map((cells) => row("td", cells)),
    ),
  );
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A number for reading: at most `digits` decimals, and no trailing zeros. */
export const brief = (value: number, digits = 2): string => String(Number(value.toFixed(digits)));

const LIST = new Intl.ListFormat("en-GB");

/** Such as "a, b and c". */
export const listed = (words: string[]): string => LIST.format(words);
