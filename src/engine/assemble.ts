import { type Gap, gap, gapFields, hasUnreadSource } from "../contract/gaps.ts";
import type { Report } from "../contract/report.ts";
import { SPECIALIST_NAMES } from "../contract/vocabulary.ts";
import { baseName } from "../shared/paths.ts";
import { listed } from "../shared/wording.ts";
import type { Dispatched } from "./dispatch.ts";
import type { Change, Submission } from "./ingest/change.ts";
import { contentOf } from "./ingest/pull-request.ts";
import { NO_USAGE } from "./model-review/usage.ts";
import type { ReviewOptions } from "./options.ts";
import type { Preflight } from "./preflight.ts";
import { bounded } from "./synthesis/bounds.ts";
import { actionsFor, decide } from "./synthesis/decide.ts";
import { dimensionsOf } from "./synthesis/dimensions.ts";
import { dashboardOf, leanCountsOf, positivesOf, questionsOf } from "./synthesis/overview.ts";
import { describePullRequest, gapsOfContext } from "./synthesis/pull-request.ts";
import type { Triaged } from "./synthesis/triage.ts";
import { gapsOfUnreadSource } from "./synthesis/unread-source.ts";
import { writtenRules } from "./synthesis/written-rules.ts";

interface ReportParts {
  id: string;
  submission: Submission;
  options: ReviewOptions;
  /** The server has one, whether or not it was used. */
  hasModel: boolean;
  change: Change;
  survey: Preflight;
  dispatched: Dispatched;
  triaged: Triaged;
}

function gapsOf({ change, survey, dispatched, options }: ReportParts, leftOut: readonly Gap[]): Gap[] {
  const gaps = [...leftOut, ...dispatched.gaps, ...change.gaps];
  if (change.reviewed.length === 0) return gaps;
  if (dispatched.specialists.every(({ rules }) => rules === "off"))
    return [
      gap("not-asked-for", "The code itself: only the change's size was analysed."),
      ...gaps.filter((one) => one.code !== "not-asked-for"),
    ];
  if (dispatched.specialists.every(({ model }) => model === "off")) {
    const cause = options.model === "off" ? "the model was switched off" : "no model is set up";
    gaps.push(gap("model-off", `Logic, edge cases and design: only rules ran, because ${cause}.`));
  }
  gaps.push(...survey.gaps, ...(change.pullRequest ? gapsOfContext(change.pullRequest) : []));
  return gaps.sort((a, b) => Number(b.unfinished) - Number(a.unfinished));
}

function isNarrowed({ submission, options, hasModel, change }: ReportParts): boolean {
  const isPartial = options.specialists.length < SPECIALIST_NAMES.length || options.graph === "skip";
  const hasOwnInput =
    submission.hasOwnFiles === true || submission.configs !== undefined || change.narrowing.paths !== null;
  return isPartial || (hasModel && options.model === "off") || options.language !== null || hasOwnInput;
}

export function assemble(parts: ReportParts): Report {
  const { id, submission, options, change, survey, dispatched } = parts;
  const { triaged, impact, gaps: leftOut } = bounded(parts.triaged, survey.impact);
  const { reference, pullRequest } = submission;
  const { graph } = survey;
  // The decision and the counts rest on all findings, whether or not they are listed.
  const { findings } = parts.triaged;
  const { specialists, examined, read } = dispatched;
  const usage = read?.usage ?? NO_USAGE;
  const written = writtenRules(change, dispatched);
  const gaps = change.narrowing.gapsAmong([
    ...gapsOf(parts, leftOut),
    ...gapsOfUnreadSource(change, dispatched),
    ...written.gaps,
  ]);
  const narrowedTo = change.narrowing.paths ? [...change.narrowing.paths] : undefined;
  const complete = !gaps.some(({ unfinished }) => unfinished);
  return {
    schema_version: 1,
    id,
    target: reference ?? `${submission.diff ? "diff" : "files"}${narrowedTo ? ` in ${listed(narrowedTo, 3)}` : ""}`,
    change_id: (pullRequest ? reference?.toLowerCase() : options.changeId) ?? undefined,
    narrowed_to: narrowedTo,
    pull_request: pullRequest && { ...describePullRequest(pullRequest, change.mask), narrowed: isNarrowed(parts) },
    timestamp: new Date().toISOString(),
    mode: reference && !pullRequest ? "degraded-no-gh" : graph ? "full" : "degraded-no-graph",
    overall: decide(findings, specialists, {
      complete,
      areGapsAccepted: false,
      hasUnreadSource: hasUnreadSource(gaps),
      isRedundant: contentOf(pullRequest?.staleness)?.isRedundant === true,
      fileCount: change.reviewed.length,
      narrowedTo,
    }),
    convention_sources: {
      claude_md_present: change.conventions.files.some(({ path }) => baseName(path) === "CLAUDE.md"),
      files: change.conventions.files.map(({ path }) => path),
      language_profiles: [...change.profiles.keys()],
      statements: written.statements,
    },
    files: change.reviewed.map(({ path, language, role, skipped, diff }) => {
      const { oldPath, status, additions, deletions, binary } = diff;
      return { path, old_path: oldPath, status, language, role, additions, deletions, binary, skipped };
    }),
    complexity: change.size,
    specialists,
    tools: dispatched.tools,
    graph: {
      scope: graph?.scope ?? "none",
      files: graph?.after.side.corpus.loadedCount ?? 0,
      ...(graph?.after.side.corpus.counts ?? { parsed: 0, cached: 0 }),
      build_seconds: survey.buildSeconds,
    },
    impact,
    architecture: survey.architecture,
    reading: read?.reading,
    explanation: read?.explanation,
    findings: triaged.findings,
    positives: change.reviewed.length > 0 ? positivesOf(dispatched.praise, findings, change) : [],
    actions: actionsFor(triaged.findings, complete),
    questions: questionsOf(triaged.findings),
    suppressions: triaged.suppressions,
    dimensions: dimensionsOf({ findings, specialists, examined, change, gaps, impact: graph && survey.impact }),
    risk_dashboard: dashboardOf(findings, triaged.findings),
    lean_tags: leanCountsOf(findings),
    triage: triaged.rows,
    ...gapFields(gaps.map((one) => ({ ...one, text: change.mask(one.text) }))),
    usage: {
      input_tokens: usage.inputTokens,
      cached_tokens: usage.cachedTokens,
      output_tokens: usage.outputTokens,
      cost_usd: Math.round(usage.costUsd * 1e6) / 1e6,
    },
    stored: "no",
  };
}
