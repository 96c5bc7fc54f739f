import { type DiffText, isBlank, type ScannedEntry, skipWhile } from "./patch.ts";

const COMMIT = /^commit ([0-9a-f]{7,64})(?:$| \(|\t)/;
const FIELD = /^(?:[A-Z][A-Za-z ]{1,16}:|(?:tree|parent|author|committer|gpgsig|mergetag|gpg:) | (?! {3}))/;
const ONELINE = /^([0-9a-f]{7,64}) /;
const MESSAGE_INDENT = "    ";

/** Reads a commit's header and message as `git log` and `git show` print them. */
export function readLogHeader({ lines }: DiffText, start: number): ScannedEntry | null {
  const id = COMMIT.exec(lines[start] ?? "")?.[1];
  if (id === undefined) return null;
  const fieldsEnd = skipWhile(lines, start + 1, (line) => FIELD.test(line));
  const next = skipWhile(lines, fieldsEnd, (line) => isBlank(line) || line.startsWith(MESSAGE_INDENT));
  const message = lines
    .slice(skipWhile(lines, fieldsEnd, isBlank), next)
    .map((line) => line.slice(MESSAGE_INDENT.length));
  const subjectEnd = skipWhile(message, 0, (line) => !isBlank(line));
  const commit = {
    id,
    subject: message.slice(0, subjectEnd).join(" "),
    body: message.slice(subjectEnd).join("\n").trim(),
  };
  return { patch: { commit, fromLog: true, time: timeOf(lines.slice(start + 1, fieldsEnd)), changes: [] }, next };
}

/** Reads a commit's line of `git log --oneline`. */
export function readOnelineHeader({ lines }: DiffText, at: number): ScannedEntry | null {
  const line = lines[at] ?? "";
  const id = ONELINE.exec(line)?.[1];
  if (id === undefined) return null;
  const commit = { id, subject: withoutDecoration(line.slice(id.length + 1)), body: "" };
  return { patch: { commit, fromLog: true, time: null, changes: [] }, next: at + 1 };
}

/** A subject may begin with brackets of its own, so only what clearly names refs is dropped. */
function withoutDecoration(text: string): string {
  const end = text.startsWith("(") ? text.indexOf(") ") : -1;
  return end > 0 && /HEAD|tag: |\/|\b(?:main|master)\b/.test(text.slice(0, end)) ? text.slice(end + 2) : text;
}

function timeOf(fields: string[]): number | null {
  const field = fields.findLast((line) => /^(?:Commit|Author)?Date:/.test(line)) ?? "";
  const text = field.slice(field.indexOf(":") + 1).trim();
  // Date.parse would also find a date in "3 days ago".
  const time = /\d\d:\d\d|\d{4}-\d\d/.test(text) ? Date.parse(text) : Number.NaN;
  return Number.isNaN(time) ? null : time;
}
