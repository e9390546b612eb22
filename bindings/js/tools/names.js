export const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
export const pascal = (name) => camel(`_${name}`);
export const union = (words) => words.map((word) => JSON.stringify(word)).join(" | ");

/** A member of an interface under its comment, with C's words turned into JavaScript's. */
export function documented(comment, member) {
  const text = comment
    .replace(/^(flag|(a sum of )?enum wary_\w+)[:;,]? ?/, "")
    .replace(/WARY_UNSET|NULL/g, "null")
    .replace(/WARY_UNLIMITED/g, "Infinity");
  return text ? `  /** ${text} */\n  ${member}` : `  ${member}`;
}
