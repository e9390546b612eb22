// A file's blocks of assets, which can change under a running world, and the rest, which is its scenario.

/** The kind of asset in each. */
export const SECTIONS: Record<string, string> = {
  profiles: "profile",
  senses: "sense",
  curves: "curve",
  awareness: "awareness",
  selectors: "selector",
  places: "place",
};

export interface Block {
  key: string;
  text: string;
}

/** Cuts a text at each key that starts a line, without parsing it. JSON is one block, with no key. */
export function blocksOf(text: string): Block[] {
  return text.split(/^(?=["']?\w+["']?[ \t]*:(?:\s|$))/m).map((block) => ({
    key: /^["']?(\w+)/.exec(block)?.[1] ?? "",
    text: block,
  }));
}

export const holdsAssets = ({ key }: Block): boolean => Object.hasOwn(SECTIONS, key);
