/** Lets whoever applies a replacement see that its file is still the one that was reviewed. */
import type { Replacement, Report, TextDigest } from "../contract/report.ts";
import { sha256 } from "../shared/hash.ts";
import type { Change } from "./ingest/change.ts";
import type { ChangedFile } from "./ingest/changed-file.ts";

/** Of lines and not of bytes, since a checkout may have other line endings than the commit. */
export function digestOfLines(lines: readonly string[], blanked: readonly number[]): Promise<string> {
  const isBlank = new Set(blanked);
  return sha256(lines.map((line, at) => (isBlank.has(at + 1) ? "\n" : `${line}\n`)).join(""));
}

/** A report may show all of a file but its secret, and a digest that covered that would let guesses be tested. */
function maskedLinesOf({ diff }: ChangedFile, { mask }: Change): number[] {
  return diff.hunks.flatMap(({ lines }) => {
    const masked = mask(lines.map(({ text }) => text).join("\n")).split("\n");
    return lines.flatMap(({ text, newLine }, at) => (newLine !== null && masked[at] !== text ? [newLine] : []));
  });
}

async function digestOf(path: string, change: Change): Promise<TextDigest | undefined> {
  const file = change.file(path);
  const [whole] = file?.whole && !change.holdsCredentials(path) ? file.excerpts("new") : [];
  if (!file || !whole) return undefined;
  const masked = maskedLinesOf(file, change);
  return { sha256: await digestOfLines(whole.lines, masked), masked_lines: masked };
}

export async function withTextDigests(report: Report, change: Change): Promise<Report> {
  const isMendable = ({ replacement }: { replacement?: Replacement }): boolean => replacement !== undefined;
  const paths = new Set(report.findings.filter((one) => [one, ...one.places].some(isMendable)).map(({ file }) => file));
  const files: Report["files"] = [];
  for (const file of report.files)
    files.push(paths.has(file.path) ? { ...file, text_digest: await digestOf(file.path, change) } : file);
  return { ...report, files };
}
