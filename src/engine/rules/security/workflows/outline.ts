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

const KEY = /^["']?([\w.-]{1,80})["']?:(?:\s+|$)/;
const TRAILING_COMMENT = /(^|\s)#[^"'#]*$/;
const DASH = /^-(?:\s+|$)/;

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
    const key = KEY.exec(text);
    if (key) current = open(key[1] ?? "", line, indent);
    else if (!dash && !(current && indent > current.indent)) current = open("", line, indent - 1);
    const rest = text.slice(key?.[0].length ?? 0).replace(TRAILING_COMMENT, "");
    if (rest.trim() !== "") current?.value.push({ line, text: rest });
  }
  return entries;
}

export function child(entry: YamlEntry | null | undefined, key: string): YamlEntry | undefined {
  return entry?.children.find((one) => one.key === key);
}

export function textOf(entry: YamlEntry | undefined): string {
  return entry?.value.map(({ text }) => text).join("\n") ?? "";
}
