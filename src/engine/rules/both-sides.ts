/** Finds what became of a piece of the old side, for rules that report what a change takes away. */
import { PLACEHOLDER } from "../../code/fragments/table.ts";
import type { Call, Node } from "../../code/syntax/nodes.ts";
import { declaredName, enclosing, simpleName, stringValue } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";
import type { Evidence } from "../../contract/report.ts";
import { groupBy } from "../../shared/collections.ts";
import { withoutSpacing } from "../../shared/wording.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { Side } from "../ingest/diff/types.ts";
import type { ChangeContext } from "./rule.ts";

/** Shorter lines are brackets and keywords, which any code has. */
const MIN_LENGTH = 6;
const COMMENT = /^\s*(\/[/*]|\*|#(?!\[))/;

export interface InSource<T extends Node = Node> {
  source: Source;
  node: T;
}

const byKey = new WeakMap<readonly Node[], Map<string, Node[]>>();
const gainsByChange = new WeakMap<Change, Map<RegExp, ChangedFile[]>>();

/** A route or a test has no name, and goes by the call that registers it: `get /orders`. */
function labelOf(call: Call): string {
  return [simpleName(call), ...call.args.slice(0, 3).flatMap((argument) => stringValue(argument) ?? [])].join(" ");
}

/** The same on both sides for the same function, class or registering call. */
function keyOf(node: Node): string {
  const labels = node.kind === "call" ? [labelOf(node)] : [];
  for (let above: Node | null = node; above; above = above.parent) {
    if (above.kind !== "function" && above.kind !== "class") continue;
    const label = above.parent?.kind === "call" ? labelOf(above.parent) : declaredName(above);
    if (label && !label.includes(PLACEHOLDER)) labels.push(label);
  }
  return labels.join("\n");
}

/** The nodes of a source that have the kind and the key of a node of the other side. */
export function namesakesIn(source: Source, node: Node): Node[] {
  const all = source.all(node.kind);
  const index = byKey.get(all) ?? groupBy(all, keyOf);
  byKey.set(all, index);
  return index.get(keyOf(node)) ?? [];
}

/** The function around a node, or else all that is in view. */
export function holderOf(source: Source, node: Node): Node {
  return enclosing(node, "function") ?? source.root;
}

/** The new side of a function, class or call that lost a line; null if it is gone. */
export function counterpartOf(old: InSource, removedLine: number, { file, parsed }: ChangeContext): InSource | null {
  const line = file.placeOfRemoval(removedLine);
  const source = parsed.sources("new").find((one) => one.whole || one.startOf(line) !== null);
  if (!source) return null;
  if (old.node === old.source.root || !old.source.isReal(old.node)) return { source, node: source.root };
  const distance = (node: Node): number => {
    const lines = source.linesOf(node);
    return Math.max(0, lines.line - line, line - lines.endLine);
  };
  const namesakes = namesakesIn(source, old.node);
  // With fewer namesakes than before, the nearest may be another overload or callback.
  if (namesakes.length < namesakesIn(old.source, old.node).length) return null;
  const [node] = namesakes.toSorted((a, b) => distance(a) - distance(b));
  return node ? { source, node } : null;
}

/** A node's text without its comments. */
export function codeOf({ source, node }: InSource, from: number = node.start): string {
  let text = "";
  let copied = from;
  for (const comment of source.commentsWithin({ start: from, end: node.end })) {
    text += source.textOf({ start: copied, end: comment.start });
    copied = comment.end;
  }
  return text + source.textOf({ start: copied, end: node.end });
}

/** Most of the lines from an offset to the end of the old node are still in the new one, those that match `except` aside. */
export function restStays(before: InSource, from: number, after: InSource, except?: RegExp): boolean {
  const now = withoutSpacing(codeOf(after));
  const lines = codeOf(before, from)
    .split("\n")
    .map(withoutSpacing)
    .filter((line) => line.length >= MIN_LENGTH && !except?.test(line));
  return lines.length > 0 && lines.filter((line) => now.includes(line)).length >= 0.6 * lines.length;
}

/** The added or removed lines that match, comments aside. It needs no tree, so it makes a cheap first test. */
export function changedMatching(file: ChangedFile, side: Side, pattern: RegExp): Array<[line: number, text: string]> {
  return [...file.changedLines(side)].filter(([, text]) => pattern.test(text) && !COMMENT.test(text));
}

/** The source files that add more such lines than they remove. The pattern must be a constant. */
export function filesGaining(change: Change, pattern: RegExp): ChangedFile[] {
  const known = gainsByChange.get(change) ?? new Map<RegExp, ChangedFile[]>();
  gainsByChange.set(change, known);
  const gains = (file: ChangedFile): boolean =>
    file.role === "source" &&
    file.dialect !== null &&
    changedMatching(file, "new", pattern).length > changedMatching(file, "old", pattern).length;
  const files = known.get(pattern) ?? change.files.filter(gains);
  known.set(pattern, files);
  return files;
}

/** The added lines within a node of the new side. */
export function addedIn({ source, node }: InSource, file: ChangedFile): string[] {
  const { line, endLine } = source.linesOf(node);
  return [...file.changedLines("new")].flatMap(([at, text]) =>
    line <= at && at <= endLine && !COMMENT.test(text) ? [text] : [],
  );
}

export function removedEvidence(file: ChangedFile, line: number): Evidence {
  return { file: file.path, line, quote: file.lineAt(line, "old") ?? "", note: "removed" };
}
