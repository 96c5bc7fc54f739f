/** What GitLab checks in a new note. */
import { linesOf } from "./diff.ts";
import { Refused, Violation } from "./refused.ts";

const NOT_TEXT = /^ ?(`{3,}).*\n[\s\S]*?^ ?\1$|<!--.*?-->|\\.|(`+).*?(?<!`)\2(?!`)|\]\(http[^)]*\)/gm;
const REFERENCE = /[#!&$]\d|[~%][\w"]|(?<!\w)@\w|[*[][a-z_]+:\w/;

/** GitLab would take these, and act on them. A slash counts even within a fence, where older releases can miss the fence. */
export function checkBody(body) {
  if (typeof body !== "string" || body.trim() === "") throw new Refused(400, "body is missing");
  if (body.length > 1_000_000) throw new Refused(400, "Note is too long");
  const [action] = /^\/\w+/m.exec(body.replaceAll("\r", "")) ?? [];
  if (action) throw new Violation(`${action} could run as a quick action`);
  // Only a backslash before the mark itself stops a link.
  const text = body.replace(NOT_TEXT, (match) => (/^\\[^#!&$~%@^]/.test(match) ? match[1] : " "));
  const [reference] = REFERENCE.exec(text) ?? [];
  if (reference) throw new Violation(`${reference} would link`);
}

export function checkPosition(request, position) {
  for (const name of ["base_sha", "start_sha", "head_sha", "position_type", "old_path", "new_path"])
    if (!position[name]) throw new Refused(400, `position[${name}] is missing`);
  const isCurrent = Object.entries(request.refs).every(([name, sha]) => position[name] === sha);
  const file = request.diffs.find((one) => one.old_path === position.old_path && one.new_path === position.new_path);
  const lines = isCurrent && file ? linesOf(file) : [];
  const lineAt = (place) => lines.find((line) => line.old_line === place.old_line && line.new_line === place.new_line);
  if (!lineAt(position))
    throw new Refused(400, `400 Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}`);
  for (const end of Object.values(position.line_range ?? {}))
    if (lineAt(end)?.code !== end.line_code || end.type !== (end.old_line ? "old" : "new"))
      throw new Violation(`${end.line_code} is not the code and type of its line`);
}
