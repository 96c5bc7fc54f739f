/** Splits a file into its objects, and takes a Helm template as far as it is certain. */
import type { FileSide, Passage } from "../faults.ts";
import { entriesOf } from "../yaml/document.ts";
import type { YamlEntry } from "../yaml/outline.ts";

export interface Manifest {
  /** Empty if it is out of view. */
  kind: string;
  text: string;
  entries: YamlEntry[];
  /** A template writes this line only if the chart's user asks for it. */
  isOptional(line: number): boolean;
}

const DIRECTIVE = /^\s*\{\{-?\s*(\w*)/;

function documentsOf({ lines, firstLine }: Passage): Passage[] {
  const starts = [0, ...lines.flatMap((line, at) => (/^---(\s|$)/.test(line) ? [at + 1] : []))];
  return starts.map((start, at) => ({
    firstLine: firstLine + start,
    lines: lines.slice(start, (starts[at + 1] ?? lines.length + 1) - 1),
    section: "",
  }));
}

function manifestOf(document: Passage, text: string, isWhole: boolean): Manifest {
  const optional = new Set<number>();
  let depth = 0;
  const lines = document.lines.map((line, at) => {
    const directive = DIRECTIVE.exec(line)?.[1];
    // A condition around the whole object only says whether it is installed.
    if (line.startsWith("kind:")) depth = 0;
    if (/^(if|with|range)$/.test(directive ?? "") && !/\{\{-?\s*end\b/.test(line)) depth++;
    if (directive === "end") depth = Math.max(0, depth - 1);
    if (depth > 0) optional.add(document.firstLine + at);
    return directive === undefined ? line : "";
  });
  const isTemplate = /(:|^ *-) +\{\{/m.test(text);
  return {
    kind: /^kind: *["']?(\w+)/m.exec(text)?.[1] ?? "",
    text,
    entries: entriesOf({ ...document, lines }, isWhole && !isTemplate),
    isOptional: (line) => optional.has(line),
  };
}

/** Only those that hold a match of `wanted` are parsed. */
export function* manifestsOf({ passages, isWhole }: FileSide, wanted: RegExp): Iterable<Manifest> {
  for (const document of passages.flatMap(documentsOf)) {
    const text = document.lines.join("\n");
    if (wanted.test(text)) yield manifestOf(document, text, isWhole);
  }
}
