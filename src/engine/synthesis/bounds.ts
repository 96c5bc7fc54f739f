/** Keeps a report storable. Each list has a limit in entries and in characters, and what is left out is named. */

import { type Gap, gap } from "../../contract/gaps.ts";
import type { Impact, ImpactSymbol } from "../../contract/impact.ts";
import type { Finding } from "../../contract/report.ts";
import { groupBy } from "../../shared/collections.ts";
import { code, listed, plural, tally } from "../../shared/wording.ts";
import { isRequired, shutsGate } from "./decide.ts";
import type { Triaged } from "./triage.ts";

export const BOUNDS = {
  findings: { entries: 1000, characters: 1_500_000 },
  triage: { entries: 2000, characters: 500_000 },
  suppressions: { entries: 1000, characters: 200_000 },
  symbols: { entries: 1000, characters: 700_000 },
  owners: { entries: 200, characters: 500_000 },
} as const;

const SYMBOL_ORDER: readonly ImpactSymbol["change"][] = ["removed", "signature", "modified", "added"];

interface Parted<T> {
  kept: T[];
  left: T[];
}

/** Keeps those of the lowest rank, and the earliest within a rank, in their own order. The first always fits. */
function within<T>(
  items: readonly T[],
  bound: { entries: number; characters: number },
  rankOf: (item: T) => number,
): Parted<T> {
  const kept = new Set<T>();
  let size = 0;
  for (const item of items.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    size += JSON.stringify(item).length;
    if (kept.size === bound.entries || (size > bound.characters && kept.size > 0)) break;
    kept.add(item);
  }
  return { kept: items.filter((item) => kept.has(item)), left: items.filter((item) => !kept.has(item)) };
}

function countsBy<T>(items: readonly T[], nameOf: (item: T) => string): string {
  return tally(Array.from(groupBy(items, nameOf), ([name, { length }]) => [name, length] as const));
}

/** `findings` come the most severe first. Other tools' never take the room of ours. */
export function boundedFindings(findings: readonly Finding[]): Parted<Finding> {
  const rankOf = (one: Finding): number =>
    Number(!one.lead) + Number(!isRequired(one)) + (one.origin === "tool" ? 3 : 0);
  return within(findings, BOUNDS.findings, rankOf);
}

function gapOfFindings({ kept, left }: Parted<Finding>): Gap {
  const severities = Array.from(
    groupBy(left, ({ severity }) => severity),
    ([severity, { length }]) => plural(length, severity, severity),
  );
  const text = `Left out of the report, past the ${kept.length.toLocaleString("en")} most severe: ${plural(left.length, "finding")} (${severities.join(", ")}), ${countsBy(left, ({ rule }) => rule)}.`;
  // What is not listed cannot be cleared, so clearing all that is listed must not open the gate.
  return { ...gap("report-cut", text), unfinished: left.some(shutsGate) };
}

export function bounded(triaged: Triaged, impact: Impact): { triaged: Triaged; impact: Impact; gaps: Gap[] } {
  const findings = boundedFindings(triaged.findings);
  const ids = new Set(findings.kept.map(({ id }) => id));
  const rows = within(triaged.rows, BOUNDS.triage, ({ finding }) => (finding ? (ids.has(finding) ? 0 : 2) : 1));
  const suppressions = within(triaged.suppressions, BOUNDS.suppressions, ({ added, outcome }) =>
    Number(!added || outcome !== "silenced"),
  );
  const symbols = within(impact.symbols, BOUNDS.symbols, ({ change }) => SYMBOL_ORDER.indexOf(change));
  const owners = within(impact.owners, BOUNDS.owners, ({ changed }) => -changed.length);
  const leftOut = <T>({ left }: Parted<T>, noun: string, describe: (left: T[]) => string): Gap[] =>
    left.length > 0
      ? [gap("report-cut", `Left out of the report, for room: ${plural(left.length, noun)}, ${describe(left)}.`)]
      : [];
  return {
    triaged: { ...triaged, findings: findings.kept, rows: rows.kept, suppressions: suppressions.kept },
    impact: { ...impact, symbols: symbols.kept, owners: owners.kept },
    gaps: [
      ...(findings.left.length > 0 ? [gapOfFindings(findings)] : []),
      ...leftOut(rows, "triage row", (left) => countsBy(left, ({ disposition }) => disposition)),
      ...leftOut(suppressions, "suppression", (left) => countsBy(left, ({ outcome }) => outcome)),
      ...leftOut(symbols, "changed symbol", (left) => countsBy(left, ({ change }) => change)),
      ...leftOut(owners, "code owner", (left) => listed(left.map(({ owner }) => code(owner)))),
    ],
  };
}
