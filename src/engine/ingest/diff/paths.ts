import { decodeText } from "../../../shared/text.ts";

export const NO_FILE = "/dev/null";
const LONGEST_SHOWN_PATH = 300;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
/** git's default and mnemonic prefixes. */
const STANDARD_PREFIX = /^[abciow12]\//;

/** Decodes the C-style quoting of git and GNU diff. */
export function unquote(name: string): string {
  if (name.length < 2 || !name.startsWith('"') || !name.endsWith('"')) return name;
  return name.slice(1, -1).replace(/(?:\\[0-7]{3}){1,4096}|\\(.)/gs, (escaped, character?: string) => {
    if (character !== undefined) return ESCAPES[character] ?? character;
    return decodeText(Uint8Array.from(escaped.slice(1).split("\\"), (octal) => Number.parseInt(octal, 8)));
  });
}

export interface Label {
  /** Still quoted, and with its prefix. */
  name: string;
  /** A timestamp or a revision. */
  stamp: string;
}

/** Splits what follows `--- ` or `+++ `. Pasting may have turned the tab before a timestamp into spaces. */
export function readLabel(text: string): Label {
  const tab = text.indexOf("\t");
  if (tab >= 0) return { name: text.slice(0, tab), stamp: text.slice(tab + 1) };
  const stamp = text.search(/ (?:\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|\((?:revision \d+|working copy|nonexistent)\)$)/);
  return stamp < 0 ? { name: text, stamp: "" } : { name: text.slice(0, stamp).trimEnd(), stamp: text.slice(stamp + 1) };
}

/** Splits two names for one file. Any separators inside the path occur in both, so the middle one divides them. */
export function splitPair(text: string, separator: string): [string, string] {
  const parts = text.split(separator);
  const half = parts.length >> 1;
  return [parts.slice(0, half).join(separator), parts.slice(half).join(separator)];
}

/** The path that an old and a new name stand for, without the prefixes or top folders that tell them apart. */
export function pathOf(oldName: string, newName: string): string {
  if (oldName === NO_FILE) return newName.replace(/^[b.]\//, "");
  if (newName === NO_FILE) return oldName.replace(/^[a.]\//, "");
  if (STANDARD_PREFIX.test(oldName) && STANDARD_PREFIX.test(newName) && oldName[0] !== newName[0]) {
    return newName.slice(2);
  }
  return (sharedTail(oldName, newName) || newName).replace(/^\.\//, "");
}

/** The new paths in a diff's headers, for a guess that cannot wait until the diff has been read. */
export function pathsNamedIn(diff: string): string[] {
  return Array.from(diff.matchAll(/^\+\+\+ (.{1,2000})/gm), ([, label = ""]) =>
    unquote(readLabel(label).name).replace(STANDARD_PREFIX, ""),
  );
}

function sharedTail(oldName: string, newName: string): string {
  const oldParts = oldName.split("/");
  const newParts = newName.split("/");
  let shared = 0;
  while (shared < newParts.length && oldParts.at(-1 - shared) === newParts.at(-1 - shared)) shared++;
  return newParts.slice(newParts.length - shared).join("/");
}

/** A path short enough for a sentence. */
export function shown(path: string): string {
  return path.length > LONGEST_SHOWN_PATH ? `${path.slice(0, LONGEST_SHOWN_PATH)}…` : path;
}
