import type { Change } from "../../ingest/change.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import { codeLines } from "../prose.ts";

const EFFECT =
  /\b((hot|bug)?fix|prevent|secur|fast|speed|slow|perf\b|performan|optimi[sz]|improv|resolv|solv|avoid|ensur|guarantee|harden|protect|mitigat|patch|repair|correct|reduc|stop|clos(e|ing)|enabl|disabl|allow|support|handl|safe|vulnerab|cve-|no longer|so that|no-?op|without chang|work(s|around))/i;
const TRAILER = /^(Signed-off-by|Co-authored-by|Reviewed-by|Change-Id):/i;
const LINK = /https?:\/\/[^\s)]+/g;
/** Backticks, a call, snake or camel case, a dotted name, a flag, a variable, a tag or an operator. */
const CODE = /`|\w\(|\w_\w|[a-z][A-Z]|[a-zA-Z]{2}\.[a-zA-Z]{2}|(^|\s)--?[a-z]|[$@]\w|\$ |<\/?[a-z]|::|->|[={}]|;\s*$/;

export function makesClaim({ title, description, commits }: Change["intent"]): boolean {
  const hasBody = (body: string): boolean => body.split("\n").some((line) => line.trim() !== "" && !TRAILER.test(line));
  return (
    (description ?? "").trim() !== "" ||
    EFFECT.test(title ?? "") ||
    commits.some(({ subject, body }) => EFFECT.test(subject) || hasBody(body))
  );
}

export function namesCode(text: string): boolean {
  return CODE.test(text.replace(LINK, ""));
}

export function proseNamesCode(file: ChangedFile): boolean {
  return (["old", "new"] as const).some((side) =>
    file.excerpts(side).some(({ lines, firstLine }) => {
      const isCode = codeLines(lines, firstLine === 1, file.path);
      const isChanged = (line: number): boolean => (side === "new" ? file.isAdded(line) : file.isRemoved(line));
      return lines.some((text, at) => isChanged(firstLine + at) && (isCode[at] === true || namesCode(text)));
    }),
  );
}
