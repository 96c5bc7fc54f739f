/** A result for each of the eight dimensions. One is clear only with a line that says what was examined. */

import { type Gap, hasUnreadSource } from "../../contract/gaps.ts";
import type { Impact } from "../../contract/impact.ts";
import type { Finding, Report, SpecialistReport } from "../../contract/report.ts";
import { DIMENSIONS, isUnfinished, type SpecialistName } from "../../contract/vocabulary.ts";
import { registry } from "../../languages/index.ts";
import { code, listed, plural, shortened } from "../../shared/wording.ts";
import { dimensionOf } from "../family.ts";
import type { Change } from "../ingest/change.ts";

type Dimension = Report["dimensions"][number];
type Result = Omit<Dimension, "name">;

/** What each specialist's model pass says that it checked. */
export type Examined = ReadonlyMap<SpecialistName, ReadonlyArray<{ dimension: Dimension["name"]; evidence: string }>>;

export interface Swept {
  findings: readonly Finding[];
  specialists: readonly SpecialistReport[];
  examined: Examined;
  change: Change;
  gaps: readonly Gap[];
  /** Null without a graph. */
  impact: Impact | null;
}

interface Sweep {
  specialists: SpecialistName[];
  /** What the rules look for. Null where they have nothing to say. */
  examined: string | null;
  /** What only a reader sees. Rules alone cannot clear a dimension that has this. */
  beyondRules?: string;
  needsGraph?: true;
}

const SWEEPS: Record<(typeof DIMENSIONS)[number], Sweep> = {
  Correctness: {
    specialists: ["correctness"],
    examined: "swallowed errors, lost promises, leaks, races and conflict markers",
    beyondRules: "whether the logic is right",
  },
  Security: {
    specialists: ["security"],
    examined: "injection, secrets, weak cryptography and unsafe settings",
    beyondRules: "missing access checks or flaws of design",
  },
  Performance: {
    specialists: ["performance"],
    examined: "queries in loops, blocking calls, unbounded reads and missing timeouts",
  },
  "Code quality": {
    specialists: ["pattern", "convention"],
    examined: "size, duplication, idioms and the project's conventions",
  },
  Testing: {
    specialists: ["tests"],
    examined: "focused, skipped and empty tests, and changed code that no test reaches",
    needsGraph: true,
  },
  "Edge cases": { specialists: ["correctness"], examined: null },
  "Breaking changes": {
    specialists: ["risk"],
    examined: "callers left behind, removed public symbols, import cycles and migrations",
    beyondRules: "changed behaviour, data formats or callers in other repositories",
    needsGraph: true,
  },
  Documentation: {
    specialists: ["documentation"],
    examined: "docs that name what is gone, and undocumented additions",
    needsGraph: true,
  },
};

const unassessed = (evidence: string): Result => ({ result: "NOT ASSESSED", evidence });

function clearedByRules(
  name: Dimension["name"],
  own: readonly SpecialistReport[],
  { change, impact, gaps }: Swept,
): Result {
  const { examined, beyondRules, needsGraph } = SWEEPS[name];
  const [{ model = "off", reason = null } = {}] = own;
  const cause = `${(model === "off" ? "No model ran" : (reason ?? "The model did not say what it examined")).replace(/\.$/, "")}.`;
  if (examined === null) return unassessed(`Rules alone cannot clear this. ${cause}`);
  if (needsGraph && !impact) return unassessed("It needs the code graph.");
  if (needsGraph && gaps.some((one) => one.code === "callers-unseen" && one.paths.length > 0))
    return unassessed("The upload does not hold all the changed files.");
  const unsure = (name === "Testing" ? (impact?.symbols ?? []) : []).filter(
    ({ kind, change: how, test_status, file }) =>
      kind !== "type" && how !== "removed" && test_status === "unknown" && change.file(file)?.role === "source",
  );
  const names = listed(
    unsure.map(({ qualified_name }) => code(qualified_name)),
    3,
  );
  if (unsure.length > 0) return unassessed(`The graph cannot tell whether a test reaches ${names}.`);
  const known = change.reviewed.filter(({ skipped, language }) => skipped === null && language !== null);
  if (known.length === 0) return unassessed("No changed file is in a language that the rules know.");
  const coded = known.filter(({ language }) => !registry.named(language)?.text.faults);
  if (coded.length === 0)
    return unassessed(
      `In scripts and infrastructure, rules look only for a few grave faults of security and data loss. ${cause}`,
    );
  const looked = `Rules looked in ${plural(coded.length, "file")} for ${examined}.`;
  if (beyondRules) return unassessed(`${looked} They cannot see ${beyondRules}. ${cause}`);
  return hasUnreadSource(gaps)
    ? unassessed(`${looked} Other changed code went unread.`)
    : { result: "CLEAR", evidence: looked };
}

function sweep(name: Dimension["name"], swept: Swept): Result {
  const { specialists } = SWEEPS[name];
  const { findings, change, gaps } = swept;
  const ids = findings
    .filter((finding) => finding.severity !== "Info" && dimensionOf(finding) === name)
    .map(({ id }) => id);
  if (ids.length > 0) return { result: "FINDING", evidence: listed(ids, 8) };
  const isOnlyProse = change.reviewed.every(({ skipped, role }) => skipped !== null || role === "documentation");
  const isAllSeen = !hasUnreadSource(gaps) && !gaps.some((one) => one.code === "diff-unread");
  if (isOnlyProse && isAllSeen && name !== "Documentation" && name !== "Security")
    return { result: "N/A", evidence: "No code changed." };
  const own = swept.specialists.filter((report) => specialists.includes(report.name));
  if (own.some(({ rules, model }) => rules === "off" || isUnfinished(rules) || isUnfinished(model)))
    return unassessed("Its specialist did not run to the end.");
  const said = specialists
    .flatMap((one) => swept.examined.get(one) ?? [])
    .filter(({ dimension, evidence }) => dimension === name && evidence.trim() !== "")
    .map(({ evidence }) => evidence.trim());
  if (said.length === 0) return clearedByRules(name, own, swept);
  if (name === "Breaking changes" && gaps.some((one) => one.code === "snapshot-mismatch"))
    return unassessed("The upload does not fit the diff, so callers are not known.");
  return { result: "CLEAR", evidence: shortened(change.mask([...new Set(said)].join(" ")), 500) };
}

export function dimensionsOf(swept: Swept): Dimension[] {
  return DIMENSIONS.map((name) => ({ name, ...sweep(name, swept) }));
}
