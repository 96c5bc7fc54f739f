/** Reads YAML with a real parser wherever it can, into the same entries that a hunk's outline has. */
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type Scalar } from "yaml";
import type { Passage } from "../faults.ts";
import { followAliases, outlineOf, type YamlEntry } from "./outline.ts";

/** The parser takes about a hundred bytes of memory for each character. */
const MAX_PARSED_CHARACTERS = 150_000;

/** Null if the text is not valid. */
function parsed(source: string, firstLine: number): YamlEntry[] | null {
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(source, { lineCounter, uniqueKeys: false, prettyErrors: false });
  if (documents.some(({ errors }) => errors.length > 0)) return null;
  const lineOf = (node: unknown): number =>
    firstLine - 1 + lineCounter.linePos((isNode(node) && node.range?.[0]) || 0).line;
  const entries: YamlEntry[] = [];
  const anchors = new Map<string, YamlEntry>();
  const aliases: Array<[YamlEntry, YamlEntry | undefined]> = [];
  const linesOf = (node: Scalar): YamlEntry["value"] => {
    const written = source.slice(node.range?.[0], node.range?.[1]).split("\n");
    if (written.length === 1 || node.type === "QUOTE_DOUBLE")
      return node.source ? [{ line: lineOf(node), text: node.source }] : [];
    const lines = written.map((text, at) => ({ line: lineOf(node) + at, text: text.trim() }));
    return lines.slice(node.type?.startsWith("BLOCK") ? 1 : 0).filter(({ text }) => text !== "");
  };
  const fill = (entry: YamlEntry | null, node: unknown): void => {
    const add = (key: string, line: number, value: unknown): void => {
      const inner: YamlEntry = {
        key,
        line,
        indent: entry ? entry.indent + 1 : 0,
        parent: entry,
        children: [],
        value: [],
      };
      entry?.children.push(inner);
      entries.push(inner);
      fill(inner, value);
    };
    if (entry && isAlias(node)) aliases.push([entry, anchors.get(node.source)]);
    else if (entry && isNode(node) && node.anchor) anchors.set(node.anchor, entry);
    if (entry && isScalar(node)) entry.value = linesOf(node);
    if (isMap(node))
      for (const { key, value } of node.items) add((isScalar(key) && key.source) || "?", lineOf(key), value);
    if (isSeq(node)) for (const item of node.items) add("-", lineOf(item), item);
  };
  for (const { contents } of documents) fill(null, contents);
  followAliases(aliases);
  return entries;
}

export function entriesOf(passage: Passage, isWhole: boolean): YamlEntry[] {
  const source = passage.lines.join("\n");
  return (isWhole && source.length <= MAX_PARSED_CHARACTERS && parsed(source, passage.firstLine)) || outlineOf(passage);
}
