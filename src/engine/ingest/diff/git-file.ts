import { unfinished } from "../../../contract/gaps.ts";
import { readHunks, startsLabels } from "./hunks.ts";
import { LEFT_OUT } from "./leave-out.ts";
import { changeOf, type DiffText, type FilePatch, type ScannedEntry, skipWhile } from "./patch.ts";
import { NO_FILE, pathOf, readLabel, shown, splitPair, unquote } from "./paths.ts";
import { refusal } from "./refusals.ts";

export const GIT_HEADER = "diff --git ";
const FIELD =
  /^(old mode|new mode|new file mode|deleted file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) /;
const INDEX = /^([0-9a-f]+)\.\.([0-9a-f]+)(?: (\d+))?/;
/** No blob, or the empty one under SHA-1 or SHA-256. */
const NO_CONTENT = /^(?:0+$|e69d|473a)/;

/** Reads one file of a git diff, from its `diff --git` line. */
export function readGitFile(source: DiffText, start: number): ScannedEntry | null {
  const { lines } = source;
  if (!lines[start]?.startsWith(GIT_HEADER)) return null;
  const bodyAt = skipWhile(lines, start + 1, (line) => FIELD.test(line));
  const body = lines[bodyAt] ?? "";
  const labels = startsLabels(lines, bodyAt) ? lines.slice(bodyAt, bodyAt + 2) : [];
  const change = describe(readPath(lines[start] ?? "", labels), readFields(lines.slice(start + 1, bodyAt)));

  if (labels.length > 0 || body.startsWith("@@")) {
    const { hunks, next } = readHunks(source, bodyAt + labels.length, "git");
    return { change: { ...change, hunks }, next };
  }
  if (body === LEFT_OUT) return { change: { ...change, isLeftOut: true }, next: bodyAt + 1 };
  if (body === "GIT binary patch" || body.startsWith("Binary file")) {
    return { change: { ...change, binary: true }, next: skipBinaryData(lines, bodyAt + 1) };
  }
  const saysNothing = change.status === "modified" && change.oldMode === change.newMode;
  if (saysNothing || body.startsWith("--- ")) throw refusal("truncated_diff", start);
  if (!hidesContent(change)) return { change, next: bodyAt };
  return {
    change,
    next: bodyAt,
    unread: unfinished("diff-unread", `The content of ${shown(change.path)} changes, but the diff does not show how.`, [
      change.path,
    ]),
  };
}

function readFields(lines: string[]): Map<string, string> {
  return new Map(
    lines.map((line) => {
      const name = FIELD.exec(line)?.[1] ?? "";
      return [name, line.slice(name.length + 1)];
    }),
  );
}

function describe(headerPath: string, fields: Map<string, string>): FilePatch {
  const [, oldBlob = null, newBlob = null, mode = null] = INDEX.exec(fields.get("index") ?? "") ?? [];
  const from = fields.get("rename from") ?? fields.get("copy from");
  const to = fields.get("rename to") ?? fields.get("copy to");
  return changeOf(to === undefined ? headerPath : unquote(to), {
    oldPath: from === undefined ? null : unquote(from),
    status: statusOf(fields),
    oldMode: (fields.get("old mode") ?? fields.get("deleted file mode"))?.trim() ?? mode,
    newMode: (fields.get("new mode") ?? fields.get("new file mode"))?.trim() ?? mode,
    oldBlob,
    newBlob,
  });
}

function statusOf(fields: Map<string, string>): FilePatch["status"] {
  if (fields.has("new file mode")) return "added";
  if (fields.has("deleted file mode")) return "deleted";
  if (fields.has("rename from")) return "renamed";
  return fields.has("copy from") ? "copied" : "modified";
}

function readPath(header: string, labels: string[]): string {
  const [oldName, newName] = splitNames(header.slice(GIT_HEADER.length), readLabel(labels[1]?.slice(4) ?? "").name);
  const isDeleted = labels[1]?.startsWith(`+++ ${NO_FILE}`);
  return isDeleted ? pathOf(unquote(newName), unquote(oldName)) : pathOf(unquote(oldName), unquote(newName));
}

/** Spaces in the names are not quoted, and with --no-index the two may be unrelated. */
function splitNames(names: string, newLabel: string): [string, string] {
  if (newLabel && names.endsWith(` ${newLabel}`)) return [names.slice(0, -newLabel.length - 1), newLabel];
  const halves = splitPair(names, " ");
  const prefixAt = names.search(/ "?b\//);
  const isMisplaced = /^"?a\//.test(names) && prefixAt >= 0 && !/^"?b\//.test(halves[1]) && halves[0] !== halves[1];
  return isMisplaced ? [names.slice(0, prefixAt), names.slice(prefixAt + 1)] : halves;
}

function skipBinaryData(lines: readonly string[], start: number): number {
  let at = start;
  while (/^(?:literal|delta) \d+$/.test(lines[at] ?? "")) {
    at = skipWhile(lines, at + 1, (line) => /^[A-Za-z]\S+$/.test(line));
    if (lines[at] === "") at++;
  }
  return at;
}

function hidesContent({ oldBlob, newBlob }: FilePatch): boolean {
  return oldBlob !== newBlob && [oldBlob, newBlob].some((blob) => blob !== null && !NO_CONTENT.test(blob));
}
