/** Reads YAML by its indentation, which works on a hunk where a parser would refuse the text. */
import type { Passage } from "../faults.ts";

/** A key, or with the key `-` an item of a list. */
export interface YamlEntry {
  key: string;
  line: number;
  indent: number;
  /** Null at the top, and where the hunk starts below it. */
  parent: YamlEntry | null;
  children: YamlEntry[];
  /** The lines of its scalar value. */
  value: Array<{ line: number; text: string }>;
}

/** The characters that all aliases may take on, with a child counted as a line. Real workflows need a thousandth. */
const MAX_ALIASED = 5_000_000;
const LINE_LENGTH = 80;
const KEY = /^["']?([\w.-]{1,80}|<<)["']? {0,20}:(?:\s+|$)/;
const TRAILING_COMMENT = /(^|\s)#[^"'#]*$/;
const DASH = /^-(?:\s+|$)/;
/** An anchor or a tag, which may stand before any key or value. */
const PROPERTIES = /^(?:[&!]\S*(?:\s+|$)){1,2}/;
const FLOW_TOKEN = /"(?:[^"\\]|\\.)*"|'[^']*'|[{}[\],]|:(?=\s|$)|(?:\$\{\{[^}]{0,400}\}\}|:(?=\S)|[^\s{}[\],:])+/g;

export function outlineOf({ firstLine, lines }: Passage): YamlEntry[] {
  const entries: YamlEntry[] = [];
  let current: YamlEntry | null = null;
  const open = (key: string, line: number, indent: number): YamlEntry => {
    let parent = current;
    // A list may stand level with its key.
    while (parent && parent.indent >= indent + Number(key === "-" && parent.key !== "-")) parent = parent.parent;
    const entry: YamlEntry = { key, line, indent, parent, children: [], value: [] };
    parent?.children.push(entry);
    entries.push(entry);
    return entry;
  };
  const anchors = new Map<string, YamlEntry>();
  const withoutProperties = (text: string): string => {
    const properties = PROPERTIES.exec(text)?.[0] ?? "";
    const anchor = /&(\S+)/.exec(properties)?.[1];
    if (anchor && current) anchors.set(anchor, current);
    return text.slice(properties.length);
  };
  for (const [at, whole] of lines.entries()) {
    const line = firstLine + at;
    let text = whole.trimStart();
    let indent = whole.length - text.length;
    if (text === "") continue;
    if (current && current.value.length > 0 && indent > current.indent) {
      current.value.push({ line, text });
      continue;
    }
    if (text.startsWith("#")) continue;
    const dash = DASH.exec(text)?.[0];
    if (dash) {
      current = open("-", line, indent);
      [text, indent] = [text.slice(dash.length), indent + dash.length];
    }
    text = withoutProperties(text);
    if (text === "") continue;
    const key = KEY.exec(text);
    if (key) current = open(key[1] ?? "", line, indent);
    else if (!dash && !(current && indent > current.indent)) current = open("", line, indent - 1);
    const rest = withoutProperties(text.slice(key?.[0].length ?? 0)).replace(TRAILING_COMMENT, "");
    if (rest.trim() !== "") current?.value.push({ line, text: rest });
  }
  const all = entries.flatMap((entry) => [entry, ...unfolded(entry)]);
  followAliases(all.map((entry) => [entry, anchors.get(/^\*(\S+)\s*$/.exec(textOf(entry))?.[1] ?? "")]));
  return all;
}

/** Gives an entry that is written `{ run: … }` or `[{ … }]` the children that it would have as a block. */
function unfolded(top: YamlEntry): YamlEntry[] {
  if (!/^[{[]/.test(top.value[0]?.text ?? "") || !/:\s/.test(textOf(top))) return [];
  const tokens = top.value.flatMap(({ line, text }) =>
    (text.match(FLOW_TOKEN) ?? []).map((one) => ({ line, text: one })),
  );
  const made: YamlEntry[] = [];
  const holders: Array<{ entry: YamlEntry; isList: boolean }> = [];
  const open = (key: string, line: number, parent: YamlEntry): YamlEntry => {
    const entry: YamlEntry = { key, line, indent: parent.indent + 1, parent, children: [], value: [] };
    parent.children.push(entry);
    made.push(entry);
    return entry;
  };
  let current: YamlEntry | null = top;
  top.value = [];
  for (const [at, { line, text }] of tokens.entries()) {
    const holder = holders.at(-1);
    if (text === "}" || text === "]") holders.pop();
    if (/^[\]},]$/.test(text)) current = null;
    else if (!current && holder && tokens[at + 1]?.text === ":")
      current = open(text.replace(/["']/g, ""), line, holder.entry);
    else if (text !== ":") {
      current ??= open(holder?.isList ? "-" : "", line, holder?.entry ?? top);
      const last = current.value.at(-1);
      if (text === "{" || text === "[") {
        holders.push({ entry: current, isList: text === "[" });
        current = null;
      } else if (last?.line === line) last.text += ` ${text}`;
      else current.value.push({ line, text: text.replace(/^(["'])(.*)\1$/, "$2") });
    }
  }
  return made;
}

/** Each alias takes on what its anchor holds, placed where it is put to use. */
export function followAliases(aliases: ReadonlyArray<[alias: YamlEntry, anchor: YamlEntry | undefined]>): void {
  let size = 0;
  for (const [entry, anchor] of aliases) {
    if (!anchor || anchor === entry) continue;
    const merge = entry.key === "-" && entry.parent?.key === "<<" ? entry.parent : entry;
    const holder = (merge.key === "<<" && merge.parent) || entry;
    const text = textOf(anchor);
    entry.value = text === "" ? [] : [{ line: entry.line, text }];
    holder.children = [...holder.children, ...anchor.children];
    size += text.length + holder.children.length * LINE_LENGTH;
    // The rule then counts as unfinished, so a flood of aliases can neither stall a review nor hide a step.
    if (size > MAX_ALIASED) throw new RangeError("The file's aliases expand too far");
  }
}

export function child(entry: YamlEntry | null | undefined, key: string): YamlEntry | undefined {
  return entry?.children.find((one) => one.key === key);
}

export function textOf(entry: YamlEntry | undefined): string {
  return entry?.value.map(({ text }) => text).join("\n") ?? "";
}

const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/, "$2");

/** A value on one line, without the quotes that an outline keeps. */
export function scalarOf(entry: YamlEntry | undefined): string {
  return unquoted(textOf(entry));
}

/** The plain items of a list, however it is written. A lone value counts as a list of one. */
export function itemsOf(entry: YamlEntry | undefined): YamlEntry["value"] {
  if (!entry) return [];
  const isFlow = entry.value[0]?.text.startsWith("[");
  const own = entry.value.flatMap(({ line, text }) =>
    (isFlow ? (text.match(/"[^"]*"|'[^']*'|[^\s,[\]]+/g) ?? []) : [text]).map((one) => ({ line, text: one })),
  );
  const items = entry.children.flatMap(({ key, value }) => (key === "-" ? value : []));
  return [...own, ...items].map(({ line, text }) => ({ line, text: unquoted(text) }));
}
