import type { Finding } from "../src/contract/report.ts";
import type { Evaluated, Reviewed } from "./evaluate.ts";
import type { Judgement } from "./judge.ts";
import { type Label, nameOf } from "./labels.ts";

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ");
}

function labelText({ file, line, text }: Label): string {
  return oneLine(`${file}:${line ?? "?"} ${text}`);
}

function standingOf(judgement: Judgement | undefined): string {
  if (!judgement) return "finding";
  if (judgement.labels.length > 0) return "match";
  if (judgement.rejected.length > 0) return "matches a rejected label";
  return judgement.isWorthwhile ? "unmatched, true" : "unmatched";
}

function findingLines({ lead, severity, rule, file, line, title, detail }: Finding, judgement?: Judgement): string[] {
  const heading = `  [${standingOf(judgement)}] ${oneLine(`${lead ? "LEADS " : ""}${severity} ${rule} ${file}:${line} ${title}`)}`;
  const notes = judgement && [
    ...judgement.labels.map((label) => `label: ${labelText(label)}`),
    ...judgement.rejected.map((label) => `rejected label: ${labelText(label)}`),
    `judge: ${judgement.reason}`,
  ];
  return [heading, ...[detail, ...(notes ?? [])].map((note) => `      ${oneLine(note)}`)];
}

function reviewText(
  { pull, judgements }: Evaluated,
  { variant, findings, report }: Reviewed,
  isJudged: boolean,
): string {
  const matched = new Set(findings.flatMap((finding) => judgements.get(finding)?.labels ?? []));
  const missed = isJudged ? pull.labels.filter((label) => !matched.has(label)) : [];
  return [
    `${nameOf(pull)}, ${variant}`,
    ...findings.flatMap((finding) => findingLines(finding, judgements.get(finding))),
    ...missed.map((label) => `  [miss] ${labelText(label)}`),
    ...report.triage
      .filter(({ disposition }) => disposition === "dropped")
      .map(({ location, claim, reason }) => `  [dropped] ${oneLine(`${location} ${claim}: ${reason}`)}`),
  ].join("\n");
}

/** Without the judge it shows no label, so whoever answers reviews may read it. */
export function detailsOf(results: readonly Evaluated[], isJudged: boolean): string {
  return results.flatMap((result) => result.reviews.map((one) => reviewText(result, one, isJudged))).join("\n\n");
}
