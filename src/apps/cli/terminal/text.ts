/** What all output needs. It is apart from `style.ts`, whose library takes 15 ms to load. */

/** Controls but tab and line feed, marks that reorder text, and line separators. */
const UNSAFE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out what a terminal would obey. Within JSON the result means the same. */
export function harmless(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function oneLine(text: string): string {
  return harmless(text).replaceAll("\n", " ").replaceAll("\t", "  ");
}

export function isColourForced(): boolean {
  const { FORCE_COLOR: force, NO_COLOR: never } = process.env;
  return !never && !!force && force !== "0" && force !== "false";
}
