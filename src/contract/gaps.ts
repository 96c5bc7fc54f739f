/** What a review did not look at. Programs go by `code` and `paths`; `text` is for people and may be reworded. */
import * as z from "zod";
import { code } from "../shared/wording.ts";
import { SPECIALIST_NAMES } from "./vocabulary.ts";

/** docs/api.md says what each means. */
export const GAP_CODES = [
  "diff-unread",
  "file-skipped",
  "file-unparsed",
  "language-unknown",
  "source-unread",
  "outside-paths",
  "config-invalid",
  "config-previewed",
  "snapshot-partial",
  "snapshot-mismatch",
  "pull-request-unread",
  "context-unavailable",
  "commits-unread",
  "graph-off",
  "graph-needs-repository",
  "graph-focused",
  "graph-over-limit",
  "graph-failed",
  "callers-unseen",
  "callers-unread",
  "not-asked-for",
  "rules-unfinished",
  "model-off",
  "model-unfinished",
  "model-skipped",
  "model-over-budget",
  "verifier-unfinished",
  "explanation-missing",
  "editor-missing",
  "conventions-unchecked",
  "tool-unfinished",
  "tool-results-unplaced",
  "report-cut",
  "not-saved",
  "decisions-damaged",
  "other",
] as const;
export type GapCode = (typeof GAP_CODES)[number];

export const gapSchema = z.object({
  code: z.string().describe(`Later versions add to these: ${GAP_CODES.join(", ")}.`),
  text: z.string(),
  paths: z.array(z.string()).describe("The files that it is about. Empty when it is about the whole change."),
  unfinished: z.boolean().describe("It makes the review incomplete."),
  specialists: z.array(z.enum(SPECIALIST_NAMES)).optional().describe("Those that it is about, if only some."),
});

export type Gap = z.infer<typeof gapSchema>;

export function gap(code: GapCode, text: string, paths: readonly string[] = []): Gap {
  return { code, text, paths: [...paths], unfinished: false };
}

/** A gap in what was asked for and configured, which makes the review incomplete. */
export function unfinished(code: GapCode, text: string, paths: readonly string[] = []): Gap {
  return { ...gap(code, text, paths), unfinished: true };
}

interface GapFields {
  gaps: string[];
  unfinished?: string[];
  gap_details?: Gap[];
}

/** The three fields of a report that list its gaps. */
export function gapFields(gaps: readonly Gap[]): GapFields {
  const open = gaps.filter((one) => one.unfinished).map(({ text }) => text);
  return { gaps: gaps.map(({ text }) => text), unfinished: open.length > 0 ? open : undefined, gap_details: [...gaps] };
}

type WithGaps = GapFields & { overall: { complete: boolean }; files: Array<{ path: string }> };

/** A report's gaps. One that was stored with sentences only gets the code `other`, and the files that each names. */
export function gapsIn(report: WithGaps): Gap[] {
  if (report.gap_details) return report.gap_details;
  const open = report.overall.complete ? [] : (report.unfinished ?? report.gaps);
  return report.gaps.map((text) => ({
    code: "other",
    text,
    paths: report.files.map(({ path }) => path).filter((path) => text.includes(code(path))),
    unfinished: open.includes(text),
  }));
}

export function unfinishedIn(report: WithGaps): Gap[] {
  return gapsIn(report).filter((one) => one.unfinished);
}

/** Some changed code was read by nobody, so the review cannot approve it. */
export function hasUnreadSource(gaps: readonly Gap[]): boolean {
  return gaps.some((one) => one.code === "source-unread" || one.code === "outside-paths");
}

/** Why the review does not stand for the whole change: it was narrowed to paths, or previewed a config. */
export function caveatsIn(report: Pick<GapFields, "gap_details">): Gap[] {
  return report.gap_details?.filter((one) => one.code === "outside-paths" || one.code === "config-previewed") ?? [];
}

export function withGap<Report extends WithGaps>(report: Report, added: Gap): Report {
  return { ...report, ...gapFields([...gapsIn(report), added]) };
}
