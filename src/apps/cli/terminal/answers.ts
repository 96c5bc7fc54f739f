/** The subcommands' answers, for a person. Each is a list of lines. */
import type { Audit, Gate, Publication, RulingAnswer } from "../../../contract/answers.ts";
import type { AuditEntry } from "../../../contract/audit.ts";
import { plural } from "../../../shared/wording.ts";
import { findingLine, section } from "./report.ts";
import type { TerminalStyle } from "./style.ts";
import { harmless, oneLine } from "./text.ts";

export function gateLines(answer: Gate, style: TerminalStyle): string[] {
  const { gate, open_findings: open, gaps, caveats = [], unacknowledged } = answer;
  const { bold, green, red } = style.colours;
  const causes = [...open.map((finding) => findingLine(finding, style)), ...gaps.map((gap) => style.prose(gap))];
  return [
    ...section("Open", causes, style),
    ...section("XL efforts, to acknowledge with yes or defer", unacknowledged.map(oneLine), style),
    ...section(
      "Not looked at",
      caveats.map((text) => style.prose(text)),
      style,
    ),
    bold(
      (gate === "open" ? green : red)(
        `The gate is ${gate}${caveats.length > 0 ? ", for this review and not for the whole change" : ""}.`,
      ),
    ),
  ];
}

function actionOf(entry: AuditEntry): string {
  if (entry.action === "publish") return `Published ${entry.head_sha.slice(0, 7)}${entry.url ? `: ${entry.url}` : ""}`;
  if (entry.action === "accept-gaps") return `Accepted ${plural(entry.gaps.length, "gap")}: "${entry.rationale}"`;
  if (entry.action === "reopen-gaps") return `Took the acceptance of the gaps back: "${entry.rationale}"`;
  const { id, rule, file, line } = entry.finding;
  const finding = `${id} (${rule} at ${file}:${line})`;
  if (entry.action !== "acknowledge")
    return `${entry.action === "clear" ? "Cleared" : "Reopened"} ${finding}: "${entry.rationale}"`;
  return `${entry.answer === "yes" ? "Took on" : "Deferred"} ${finding}`;
}

export function rulingLines(answer: RulingAnswer, style: TerminalStyle): string[] {
  const status = answer.commit_status;
  const told = status && ("error" in status ? status.error : `The commit status is now ${status.state}.`);
  return [oneLine(actionOf(answer.entry)), ...(told ? [style.prose(told)] : []), ...gateLines(answer, style)];
}

export function auditLines({ entries }: Audit, style: TerminalStyle): string[] {
  if (entries.length === 0) return ["Nothing has been decided or published."];
  return entries.map((entry) => {
    const who = [entry.by, entry.key && `key ${entry.key}`].filter(Boolean).join(", ");
    return `${style.colours.dim(entry.at)} ${oneLine(`${who && `${who}: `}${actionOf(entry)}`)}`;
  });
}

export function publicationLines(publication: Publication, style: TerminalStyle): string[] {
  const { bold } = style.colours;
  const { dry_run: isDry, posted, url, payload, commit_status: status, resolved_threads: threads, notes } = publication;
  const preview =
    isDry && payload
      ? [
          bold(`The review (${payload.event})`),
          harmless(payload.body),
          ...payload.comments.flatMap(({ path, line, body }) => ["", bold(`${oneLine(path)}:${line}`), harmless(body)]),
          "",
        ]
      : [];
  const outcome = isDry
    ? "This was a dry run, and nothing was posted. Add --confirm to post it."
    : `${posted ? "Posted" : "There was nothing new to post"}${url ? `: ${oneLine(url)}` : "."}`;
  return [
    ...preview,
    ...(isDry && !payload ? ["There is nothing new to post."] : []),
    ...notes.map((note) => style.prose(note)),
    ...(status ? [`Commit status: ${status.state}. ${oneLine(status.description)}`] : []),
    ...(threads.length > 0 ? [`${isDry ? "Would resolve" : "Resolved"} ${plural(threads.length, "thread")}.`] : []),
    bold(outcome),
  ];
}
