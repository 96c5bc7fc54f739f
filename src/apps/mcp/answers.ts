/** What an agent is told. Each answer is cut to what it would act on, since it pays for every word. */
import * as z from "zod";
import { gapsIn } from "../../contract/gaps.ts";
import type { GraphAnswer } from "../../contract/impact.ts";
import type { Finding, Report } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { isRequired, shutsGate } from "../../engine/synthesis/decide.ts";
import { accountOf, leadingOf, othersThan } from "../../render/view/findings.ts";

const MAX_FINDINGS = 20;
const MAX_PLACES = 30;
const MAX_SYMBOLS = 20;
const MAX_LISTED = 10;

const at = ({ file, line }: { file: string; line: number }): string => `${file}:${line}`;

/** A tool has no `archive`, which is what the service asks for. */
export const inToolWords = (text: string): string =>
  text.replace(/(Send (?:it|the repository) as) `archive`/g, "$1 `files`");

function firstOf(all: readonly string[], most: number): string[] {
  return all.length > most ? [...all.slice(0, most), `and ${all.length - most} more`] : [...all];
}

/** A function, so that a Worker which serves no agent does not build them at its start. */
export function answerSchemas() {
  const lines = z.array(z.string());
  const symbol = { symbol: z.string(), at: z.string(), change: z.string().optional() };
  const finding = z.object({
    id: z.string(),
    severity: z.string(),
    blocks: z.boolean(),
    file: z.string(),
    line: z.int(),
    rule: z.string(),
    title: z.string(),
    detail: z.string(),
    fix: z.string(),
    replacement: z.object({ line: z.int(), end_line: z.int(), text: z.string() }).optional(),
  });
  const caller = z.object({
    at: z.string(),
    from: z.string().nullable(),
    precision: z.string(),
    test: z.boolean(),
    broken: z.boolean().optional(),
  });
  return {
    review: z.object({
      id: z.string(),
      decision: z.string(),
      gate: z.enum(["open", "shut"]),
      summary: z.string(),
      findings: z.array(finding),
      minor: lines,
      not_read: lines,
    }),
    callers: z.object({
      symbols: z.array(
        z.object({
          ...symbol,
          count: z.int(),
          callers: z.array(caller),
          not_listed: z.object({ count: z.int(), among_them_in: lines }).optional(),
          maybe_also_in: lines.optional(),
        }),
      ),
      notes: lines,
    }),
    impact: z.object({
      symbols: z.array(
        z.object({
          ...symbol,
          callers: z.int(),
          reaches: z.int(),
          is_lower_bound: z.boolean(),
          entry_points: lines,
          tested: z.string(),
        }),
      ),
      notes: lines,
    }),
    tests: z.object({ run: lines, untested: lines, unknown: lines, notes: lines }),
  };
}

type Answers = { [Name in keyof ReturnType<typeof answerSchemas>]: z.infer<ReturnType<typeof answerSchemas>[Name]> };

/** `isChosen` if the call said what to read. */
export function reviewAnswer(report: Report, isChosen: boolean): Answers["review"] {
  const { id, overall, files } = report;
  const open = report.findings.filter(({ cleared, severity }) => !cleared && severity !== "Info");
  const leading = leadingOf(open);
  const isWeighty = (one: Finding): boolean => isRequired(one) || (isAtLeast(one.severity, "Medium") && !one.quieted);
  const detailed = [...leading, ...open.filter((one) => !leading.includes(one) && isWeighty(one))].slice(
    0,
    MAX_FINDINGS,
  );
  const nothing = `There is no change to review.${isChosen ? "" : " For committed work, give `base`."}`;
  return {
    id,
    decision: overall.decision,
    gate: overall.gate,
    summary: files.length === 0 ? nothing : overall.summary,
    findings: detailed.map((one) => {
      const { id, severity, file, line, rule, title, suggested_fix: fix, replacement } = one;
      return {
        id,
        severity,
        blocks: shutsGate(one),
        file,
        line,
        rule,
        title,
        detail: accountOf(one),
        fix,
        replacement,
      };
    }),
    minor: firstOf(
      othersThan(detailed, open).map((one) => `${at(one)} ${one.title}`),
      MAX_LISTED,
    ),
    not_read: firstOf(
      gapsIn(report).map(({ text }) => inToolWords(text)),
      MAX_LISTED,
    ),
  };
}

const breaksCallers = ({ callers }: GraphAnswer["symbols"][number]): number =>
  Number(callers.some(({ broken }) => broken));

/** Those with broken callers come first, then those that reach furthest, and the notes count the rest. */
function symbolsOf<T>({ symbols, notes }: GraphAnswer, describe: (symbol: GraphAnswer["symbols"][number]) => T) {
  const ordered = symbols
    .filter(({ kind, change }) => kind !== "type" || change !== "modified" || symbols.length === 1)
    .sort((a, b) => breaksCallers(b) - breaksCallers(a) || b.radius - a.radius);
  const rest = ordered.length - MAX_SYMBOLS;
  return {
    symbols: ordered
      .slice(0, MAX_SYMBOLS)
      .map((one) => ({ symbol: one.qualified_name, at: at(one), change: one.change, ...describe(one) })),
    notes: [...notes, ...(rest > 0 ? [`${rest} more symbols changed. Ask for one by name.`] : [])],
  };
}

export function callersAnswer(answer: GraphAnswer): Answers["callers"] {
  const most = answer.symbols.length > 1 ? MAX_LISTED : MAX_PLACES;
  return symbolsOf(answer, ({ caller_count: count, callers, unread_uses: unread }) => {
    const ordered = callers.toSorted((a, b) => Number(b.broken ?? false) - Number(a.broken ?? false));
    const shown = ordered.slice(0, most);
    const files = [...new Set(ordered.slice(most).map(({ file }) => file))];
    return {
      count,
      callers: shown.map(({ file, line, ...rest }) => ({ at: at({ file, line }), ...rest })),
      not_listed:
        count > shown.length ? { count: count - shown.length, among_them_in: firstOf(files, most) } : undefined,
      maybe_also_in: unread,
    };
  });
}

export function impactAnswer(answer: GraphAnswer): Answers["impact"] {
  return symbolsOf(answer, (one) => ({
    callers: one.caller_count,
    reaches: one.radius,
    is_lower_bound: !one.radius_complete,
    entry_points: firstOf(
      one.entry_points.map((entry) => `${entry.name} at ${at(entry)}`),
      MAX_LISTED,
    ),
    tested: one.test_status,
  }));
}

export function testsAnswer({
  symbols,
  notes,
  test_files: run,
  untraced_files: untraced,
}: GraphAnswer): Answers["tests"] {
  const named = (status: string): string[] =>
    symbols
      .filter((one) => one.test_status === status && one.kind !== "type" && one.change !== "removed")
      .map((one) => one.qualified_name);
  return {
    run: firstOf(run, 2 * MAX_PLACES),
    untested: firstOf(named("untested"), MAX_PLACES),
    unknown: firstOf([...named("unknown"), ...untraced], MAX_PLACES),
    notes,
  };
}
