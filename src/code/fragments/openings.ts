import { groupBy } from "../../shared/collections.ts";
import { type IndentedStatement, statementsOf, ternaryBalance, widthOf } from "./closings.ts";
import type { NestingLevel } from "./nesting.ts";
import type { HunkReading } from "./readings.ts";
import { CLOSERS } from "./scanner.ts";
import { type FragmentTable, type Opener, spellOut } from "./table.ts";

/** Invented lines that lead from the top of a file into a scope. The cost counts the evidence against them. */
interface Path {
  scope: string;
  text: string;
  cost: number;
}

const KEPT_PER_SCOPE = 2;
const MAX_OPENINGS = 6;
/** In units of one misplaced statement. */
const COST = {
  laterOpener: 0.002,
  deeper: 0.02,
  section: -0.4,
  follows: -1.5,
  tooDeep: 0.3,
  tooShallow: 0.5,
  wrongMargin: 2.5,
};

const costing = ({ scope, text, cost }: Path, more: number): Path => ({ scope, text, cost: cost + more });

const closerOf = (opener: Opener<string>): string | undefined => opener.closer ?? CLOSERS[opener.text.slice(-1)];

/** What starts the expression that `rest` finishes. Undefined when the scope holds no expressions. */
function valueStart(table: FragmentTable, scope: string, rest: string): string | undefined {
  const { value, ternary = "_ ? " } = table.scopes[scope] ?? {};
  return value === undefined ? undefined : value + ternary.repeat(Math.max(0, -ternaryBalance(rest)));
}

function enter(table: FragmentTable, from: Path, opener: Opener<string>, rest: string): Path | undefined {
  if (opener.within?.includes(from.scope) === false) return undefined;
  const start = opener.within ? "" : valueStart(table, from.scope, rest);
  if (start === undefined) return undefined;
  const cost = from.cost + COST.laterOpener * table.openers.indexOf(opener) + (opener.follows ? COST.follows : 0);
  return {
    scope: opener.opens,
    text: `${from.text}${table.scopes[from.scope]?.start ?? ""}${start}${opener.text}\n`,
    cost,
  };
}

const routesByTable = new WeakMap<FragmentTable, Path[]>();

/** The shortest way into each scope. */
function routesOf(table: FragmentTable): Path[] {
  const known = routesByTable.get(table);
  if (known) return known;
  const routes: Path[] = [{ scope: "file", text: "", cost: 0 }];
  for (const from of routes) {
    for (const opener of table.openers) {
      if (opener.follows || routes.some((route) => route.scope === opener.opens)) continue;
      const route = enter(table, from, opener, "");
      if (route) routes.push({ ...route, cost: COST.deeper + COST.laterOpener * table.openers.indexOf(opener) });
    }
  }
  routesByTable.set(table, routes);
  return routes;
}

function marginCost(route: Path, margin: number): number {
  const depth = route.text.split("\n").length - 1;
  if (margin === Number.POSITIVE_INFINITY) return 0;
  if ((depth === 0) !== (margin === 0)) return COST.wrongMargin;
  return margin < 2 * depth ? COST.tooShallow : 0;
}

const marginOf = (statements: IndentedStatement[]): number =>
  statements.reduce((least, { indentation }) => Math.min(least, widthOf(indentation)), Number.POSITIVE_INFINITY);

const isNotResumed = ({ text }: IndentedStatement, index: number): boolean => index > 0 || !text.startsWith('""');

const homesOf = (table: FragmentTable, statement: string): string[] | undefined =>
  table.statements.find(([pattern]) => pattern.test(statement))?.[1];

/** Charges each path for the statements that cannot stand in its scope, and keeps the best few of each scope. */
function weigh(table: FragmentTable, paths: Path[], statements: IndentedStatement[], section: string): Path[] {
  const homes = statements.map(({ text }) => homesOf(table, text));
  // The header names a declaration at the left margin, so it speaks only of the level just inside that.
  const margin = marginOf(statements);
  const hint = margin <= 4 ? section : "";
  const byScope = groupBy(paths, ({ scope }) => scope);
  return Object.entries(table.scopes).flatMap(([name, scope]) => {
    const best = byScope.get(name)?.sort((a, b) => a.cost - b.cost);
    if (!best) return [];
    const misplaced = homes.filter((scopes) => scopes && !scopes.includes(name)).length;
    const tooDeep = scope.shallow && margin > 4 && Number.isFinite(margin);
    const cost = misplaced + (tooDeep ? COST.tooDeep : 0) + (scope.section?.test(hint) ? COST.section : 0);
    return best.slice(0, KEPT_PER_SCOPE).map((path) => costing(path, cost));
  });
}

function descend(table: FragmentTable, paths: Path[], level: NestingLevel, rest: string): Path[] {
  const openers = table.openers.filter(
    (it) => !it.unclosed && closerOf(it) === level.closer && it.follows?.test(rest) !== false,
  );
  const deeper: Path[] = [];
  for (const path of paths) {
    for (const opener of openers) {
      const entered = enter(table, path, opener, rest);
      if (entered) deeper.push(entered);
    }
  }
  return deeper.length > 0 ? deeper : paths;
}

/** What the hunk's first statement may need before it, the likeliest first. */
function leadsOf(table: FragmentTable, scope: string, first: string, inString: boolean): string[] {
  const value = valueStart(table, scope, first);
  if (inString) return [value ?? ""];
  const leads = table.leads.flatMap((lead) => {
    const start = lead.within ? "" : value;
    const fits = start !== undefined && lead.statement.test(first) && lead.within?.includes(scope) !== false;
    return fits ? `${start}${lead.text}\n` : [];
  });
  if (leads.length > 0) return leads;
  // What cannot start a statement here may be the value of one that starts on the line above.
  return value && homesOf(table, first)?.includes(scope) === false ? [`${value}\n`, ""] : [""];
}

export interface HunkOpening {
  text: string;
  cost: number;
}

/**
 * Ways to open all that a hunk starts inside, the likeliest first: a beam search from its outermost level inwards.
 * With `anyMargin`, indented code may still be in the `file` scope.
 */
export function openingsOf(
  table: FragmentTable,
  reading: HunkReading,
  section: string,
  anyMargin = false,
): HunkOpening[] {
  const { base, ended } = reading.scan.nesting;
  const hint = section.slice(0, 200);
  let statements = statementsOf(base.skeleton, table.continues);
  // A resumed string stands at the margin only because its opening was put there.
  const margin = marginOf(reading.opening && ended.length === 0 ? statements.filter(isNotResumed) : statements);
  let paths = routesOf(table).map((it) => costing(it, anyMargin ? 0 : marginCost(it, margin)));
  paths = weigh(table, paths, statements, hint);
  for (const level of ended.slice().reverse()) {
    paths = descend(table, paths, level, statements[0]?.text ?? "");
    statements = statementsOf(level.skeleton, table.continues);
    paths = weigh(table, paths, statements, hint);
  }
  const first = statements[0]?.text ?? "";
  const inString = reading.opening !== "" && first.startsWith('""');
  const openings = paths.flatMap(({ scope, text, cost }) =>
    leadsOf(table, scope, first, inString).map((lead, rank) => ({
      text: text + (table.scopes[scope]?.start ?? "") + lead,
      cost: cost + rank * COST.laterOpener,
    })),
  );
  const best = openings.sort((a, b) => a.cost - b.cost).slice(0, MAX_OPENINGS);
  return best.map(({ text, cost }) => ({ text: spellOut(text) + reading.opening, cost }));
}
