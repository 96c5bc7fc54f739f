import type { Finding } from "../src/contract/report.ts";
import { CATEGORIES, isAtLeast, SPECIALIST_NAMES } from "../src/contract/vocabulary.ts";
import { addUsage, NO_USAGE } from "../src/engine/model-review/usage.ts";
import { sum } from "../src/shared/collections.ts";
import { plural } from "../src/shared/wording.ts";
import { CHARACTERS_PER_TOKEN } from "./estimate.ts";
import type { Evaluated, Plan, Reviewed, Variant } from "./evaluate.ts";
import { nameOf } from "./labels.ts";
import type { Call } from "./recording-model.ts";
import { score } from "./score.ts";
import { dollars, percent, table } from "./table.ts";

const SCORE_COLUMNS = ["match", "labels hit", "precision", "recall", "F1", "rejected", "other true"];
const LEGEND = `Findings of Low and above are scored. Every row's recall is over all labels.
match: findings that state a label's problem. rejected: findings that state a rejected label's.
other true: findings that match neither, but that the judge holds true and worth a comment. They do not raise precision.`;

function usageCells(calls: readonly Call[]): (string | number)[] {
  const { inputTokens, cachedTokens, outputTokens, costUsd } = calls
    .map(({ usage }) => usage)
    .reduce(addUsage, NO_USAGE);
  return calls.length === 0 ? [] : [calls.length, inputTokens, cachedTokens, outputTokens, dollars(costUsd)];
}

function sourceOf(calls: readonly Call[]): string {
  const offline = calls.filter(({ source }) => source === "offline").length;
  if (calls.length === 0) return "none";
  if (offline === 0) return `all ${calls.length} live, with the API's token counts`;
  const share = offline === calls.length ? `all ${offline}` : `${calls.length - offline} live and ${offline}`;
  return `${share} answered offline, so tokens and cost are estimates (${CHARACTERS_PER_TOKEN} characters a token, a simulated cache, no thinking)`;
}

function variantText(variant: Variant, results: readonly Evaluated[], isJudged: boolean): string {
  const reviews = results.flatMap(({ pull, reviews, judgements }) =>
    reviews.filter((one) => one.variant === variant).map((one) => ({ ...one, pull, judgements })),
  );
  const labelCount = sum(results, ({ pull }) => pull.labels.length);
  const calls = reviews.flatMap((one) => one.calls);
  const callsOf = (part: string): Call[] => calls.filter((call) => call.part === part);
  const scoreColumns = isJudged ? SCORE_COLUMNS : [];

  function row(name: string, keeps: (finding: Finding) => boolean, spent: readonly Call[]): (string | number)[] {
    const kept = reviews.flatMap(({ findings, judgements }) =>
      findings.filter(keeps).map((one) => judgements.get(one)),
    );
    const { matching, labelsMatched, precision, recall, f1, rejected, worthwhile } = score(
      kept.filter((judgement) => judgement !== undefined),
      labelCount,
    );
    const scores = [matching, labelsMatched, ...[precision, recall, f1].map(percent), rejected, worthwhile];
    return [name, kept.length, ...(isJudged ? scores : []), ...usageCells(spent)];
  }

  function median(measure: (review: Reviewed) => number): number {
    const sorted = reviews.map(measure).sort((a, b) => a - b);
    return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
  }

  const otherParts = new Set(calls.map(({ part }) => part).filter((part) => !Object.hasOwn(CATEGORIES, part)));
  return [
    `Variant ${variant}`,
    table([
      ["", "findings", ...scoreColumns, "calls", "input", "cached", "output", "cost"],
      row("overall", () => true, calls),
      row("leading", ({ lead }) => lead, []),
      row("the rest", ({ lead }) => !lead, []),
      row("Medium and above", ({ severity }) => isAtLeast(severity, "Medium"), []),
      row("rules only", ({ origin }) => origin !== "model", []),
      row("model only", ({ origin }) => origin === "model", calls),
      ...SPECIALIST_NAMES.map((name) => row(name, (one) => one.category === CATEGORIES[name].category, callsOf(name))),
      ...[...otherParts].sort().map((part) => [part, "", ...scoreColumns.map(() => ""), ...usageCells(callsOf(part))]),
    ]),
    `  A pull request, at the median: ${median(({ findings }) => findings.length)} findings, ${median(({ findings }) => findings.filter(({ lead }) => lead).length)} leading, ${dollars(median(({ report }) => report.usage.cost_usd ?? 0))}.`,
    `  Replies: ${sourceOf(calls)}.`,
    ...reviews
      .filter(({ report }) => !report.overall.complete)
      .map(({ pull, report }) => `  INCOMPLETE: ${nameOf(pull)}. ${report.gaps[0]}`),
  ].join("\n");
}

export function summaryOf(results: readonly Evaluated[], { variants, depth, modelName, isJudged }: Plan): string {
  const labels = sum(results, ({ pull }) => pull.labels.length);
  const rejected = sum(results, ({ pull }) => pull.rejected_labels.length);
  const judgeCalls = results.flatMap((one) => one.judgeCalls);
  return [
    `Sample: ${plural(results.length, "pull request")}, ${plural(labels, "label")}, ${plural(rejected, "rejected label")}. Depth ${depth}; requests and prices for ${modelName}.`,
    ...variants.map((variant) => variantText(variant, results, isJudged)),
    isJudged ? `${LEGEND}\nThe judge's replies: ${sourceOf(judgeCalls)}.` : "The findings were not judged.",
  ].join("\n\n");
}
