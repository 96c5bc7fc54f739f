/** Reads YAML by its indentation, which works on a hunk where a parser would refuse the text. */
import type { Excerpt } from "../../../ingest/changed-file.ts";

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

/** Characters or children that an alias takes on, so that a few lines cannot grow without end. */
const MAX_ALIASED = 5000;
const KEY = /^["']?([\w.-]{1,80}|<<)["']? {0,20}:(?:\s+|$)/;
const TRAILING_COMMENT = /(^|\s)#[^"'#]*$/;
const DASH = /^-(?:\s+|$)/;
/** An anchor or a tag, which may stand before any key or value. */
const PROPERTIES = /^(?:[&!]\S*(?:\s+|$)){1,2}/;
const FLOW_TOKEN = /"(?:[^"\\]|\\.)*"|'[^']*'|[{}[\],]|:(?=\s|$)|(?:\$\{\{[^}]{0,400}\}\}|:(?=\S)|[^\s{}[\],:])+/g;

export function outlineOf({ firstLine, lines }: Excerpt): YamlEntry[] {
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
  for (const entry of all) followAlias(entry, anchors);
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

/** An alias takes on what its anchor holds. A value is placed on the alias, where it is put to use. */
function followAlias(entry: YamlEntry, anchors: ReadonlyMap<string, YamlEntry>): void {
  const anchor = anchors.get(/^\*(\S+)\s*$/.exec(textOf(entry))?.[1] ?? "");
  if (!anchor || anchor === entry) return;
  const holder = (entry.key === "<<" && entry.parent) || entry;
  entry.value = anchor.value.length > 0 ? [{ line: entry.line, text: textOf(anchor).slice(0, MAX_ALIASED) }] : [];
  holder.children = [...holder.children, ...anchor.children].slice(0, MAX_ALIASED);
}

export function child(entry: YamlEntry | null | undefined, key: string): YamlEntry | undefined {
  return entry?.children.find((one) => one.key === key);
}

export function textOf(entry: YamlEntry | undefined): string {
  return entry?.value.map(({ text }) => text).join("\n") ?? "";
}
