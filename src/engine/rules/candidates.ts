/** Runs one rule on one file, and makes candidates of its hits in the light of their context. */

import { isAtLeast, type SpecialistName } from "../../contract/vocabulary.ts";
import { code } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import { hitsInCallees } from "./across-files.ts";
import { countBefore, newHits } from "./code-hits.ts";
import type { MovedCode } from "./moved-code.ts";
import type { ChangeContext, GraphContext, LineHit, Rule } from "./rule.ts";
import type { RuleSettings } from "./settings.ts";

/** A file that already does something this often has made it its way. */
const HABIT = 3;

export interface Application {
  rule: Rule;
  specialist: SpecialistName;
  settings: RuleSettings;
  context: ChangeContext;
  moved: MovedCode;
}

/** Most rules answer at once, and to await each of them would cost more than many of them do. */
type Soon<T> = T | Promise<T>;

const whenReady = <T, U>(value: Soon<T>, next: (value: T) => Soon<U>): Soon<U> =>
  value instanceof Promise ? value.then(next) : next(value);

function mayReport(rule: Rule, line: number, parsed: ChangeContext["parsed"]): boolean {
  const readsMarkup = rule.readsMarkup || rule.fix !== undefined || "hazard" in rule;
  return (Boolean(rule.roles?.test) || !parsed.isInTest(line)) && (readsMarkup || !parsed.isInMarkup(line));
}

function hitsOf({ rule }: Application, context: ChangeContext): Soon<LineHit[]> {
  let hits = "check" in rule ? newHits(rule, context) : [];
  if ("check" in rule && context.neighbours) hits = [...hits, ...hitsInCallees(rule, context)];
  return whenReady("checkChange" in rule ? rule.checkChange(context) : [], (ofChange) => {
    const ofFile = [...hits, ...ofChange];
    return whenReady("checkGraph" in rule && hasGraph(context) ? rule.checkGraph(context) : [], (ofGraph) =>
      [...ofFile, ...ofGraph].filter(({ line }) => mayReport(rule, line, context.parsed)),
    );
  });
}

const hasGraph = (context: ChangeContext): context is GraphContext => Boolean(context.graph);

/** Why the fault, although real, is not this change's. */
function excuseFor(hit: LineHit, { rule, settings, context, moved }: Application): string | undefined {
  const from = "checkGraph" in rule ? null : moved.origin(context.file, hit);
  if (from) return `The code was moved here from ${code(from)}, and is not new`;
  const count = rule.habit && !settings.isDemanded && "check" in rule ? countBefore(rule, context) : 0;
  return count >= HABIT ? `The file already does this in ${count} places` : undefined;
}

export function candidatesOf(application: Application): Soon<Candidate[]> {
  return whenReady(hitsOf(application, application.context), (hits) =>
    hits.length === 0 && !application.settings.override ? [] : judged(hits, application),
  );
}

async function judged(all: readonly LineHit[], application: Application): Promise<Candidate[]> {
  const { context, settings } = application;
  const { override } = settings;
  const hits = all.filter(({ severity }) => isAtLeast(settings.severityOf(severity), settings.least));
  const candidates = hits.map((hit) => ({ ...candidateOf(hit, application), excuse: excuseFor(hit, application) }));
  if (!override) return candidates;
  if (override.allowsAll) return candidates.map((candidate) => overridden(candidate, override.source));
  const stricter = await hitsOf(application, { ...context, limit: override.profileLimit });
  const lines = new Set(hits.map(({ line }) => line));
  const allowed = stricter.filter(({ line }) => !lines.has(line));
  return [...candidates, ...allowed.map((hit) => overridden(candidateOf(hit, application), override.source))];
}

/** The note that takes the place of a finding which the project's conventions contradict. */
function overridden(candidate: Candidate, source: string): Candidate {
  return {
    ...candidate,
    title: `profile rule overridden by ${source}`,
    detail: `${candidate.title}. The project's conventions allow this, so ${code(candidate.rule)} is not raised.`,
    fix: "None is needed.",
    source,
    severity: "Info",
    evidenceTier: "project-historical",
    priority: undefined,
    check: undefined,
    decision: undefined,
    replacement: undefined,
    lean: undefined,
  };
}

function candidateOf(hit: LineHit, { rule, specialist, settings, context: { file, change } }: Application): Candidate {
  const side = file.diff.status === "deleted" ? "old" : "new";
  const severity = settings.severityOf(hit.severity);
  const candidate: Candidate = {
    specialist,
    rule: rule.id,
    origin: "checkGraph" in rule ? "graph" : "rule",
    reports: rule.reports,
    file: file.path,
    line: hit.line,
    endLine: hit.endLine ?? hit.line,
    symbol: hit.symbol ?? "",
    title: hit.title,
    detail: hit.detail,
    fix: hit.fix ?? settings.fix,
    source: hit.convention ?? settings.source,
    severity,
    confidence: hit.confidence ?? rule.confidence,
    certainty: hit.certainty ?? "ordinary",
    effort: hit.effort ?? rule.effort,
    priority: hit.priority,
    metr: rule.metr ?? "code-quality",
    cleanCode: rule.cleanCode,
    lean: rule.lean,
    check: hit.check,
    secretCheck: hit.secretCheck,
    basis: hit.basis,
    joinedBy: hit.joinedBy,
    // A project that has turned the rule down has taken that decision already.
    decision: severity === "High" || severity === "Critical" ? hit.decision : undefined,
    replacement: hit.replacement,
    isLinted: !settings.isDemanded && change.isLinted(rule.lintedAs ?? []),
    evidenceTier: hit.convention ? "project-historical" : settings.evidenceTier,
    evidence: hit.evidence ?? [{ file: file.path, line: hit.line, quote: file.lineAt(hit.line, side) ?? "" }],
  };
  return hit.overriddenBy ? overridden(candidate, hit.overriddenBy) : candidate;
}
