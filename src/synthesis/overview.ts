/** The report's tables: each restates the findings, or the lack of them, from another side. */
import { code, listed, plural } from "../core/wording.ts";
import type { Change } from "../ingest/change.ts";
import type { Impact } from "../report/impact-schema.ts";
import type { Finding, Report, SpecialistReport } from "../report/schema.ts";
import { CATEGORIES, DASHBOARD_AREAS, type DIMENSIONS, LEAN_TAGS, type SpecialistName } from "../report/vocabulary.ts";
import type { Praise } from "../specialists/praise.ts";
import { blocks } from "./decide.ts";

type Dimension = Report["dimensions"][number];
type Area = (typeof DASHBOARD_AREAS)[number];

interface Sweep {
  specialists: SpecialistName[];
  /** What the rules look for. Null where rules alone cannot clear it. */
  examined: string | null;
  needsGraph?: true;
}

const SWEEPS: Record<(typeof DIMENSIONS)[number], Sweep> = {
  Correctness: { specialists: ["correctness"], examined: null },
  Security: { specialists: ["security"], examined: "injection, secrets, weak cryptography and unsafe settings" },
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
  "Edge cases": { specialists: [], examined: null },
  "Breaking changes": {
    specialists: ["risk"],
    examined: "callers left behind, removed public symbols, import cycles and migrations",
    needsGraph: true,
  },
  Documentation: {
    specialists: ["documentation"],
    examined: "docs that name what is gone, and undocumented additions",
    needsGraph: true,
  },
};

function sweep(
  name: Dimension["name"],
  findings: readonly Finding[],
  reports: readonly SpecialistReport[],
  change: Change,
  impact: Impact | null,
): Dimension {
  const { specialists, examined, needsGraph } = SWEEPS[name];
  const categories: string[] = specialists.map((one) => CATEGORIES[one].category);
  const ids = findings
    .filter(({ category, severity }) => severity !== "Info" && categories.includes(category))
    .map(({ id }) => id);
  if (ids.length > 0) return { name, result: "FINDING", evidence: listed(ids, 8) };
  const read = change.files.filter(({ skipped }) => skipped === null);
  const coded = read.filter(({ language }) => language !== null);
  if (read.every(({ role }) => role === "documentation") && name !== "Documentation" && name !== "Security")
    return { name, result: "N/A", evidence: "No code changed." };
  const own = reports.filter((report) =>
    (specialists.length > 0 ? specialists : ["correctness"]).includes(report.name),
  );
  if (
    own.some(
      ({ rules, model }) =>
        [rules, model].some((state) => state === "failed" || state === "timed_out") || rules === "off",
    )
  ) {
    return { name, result: "NOT ASSESSED", evidence: "Its specialist did not run to the end." };
  }
  if (own.every(({ model }) => model === "done"))
    return {
      name,
      result: "CLEAR",
      evidence: `Rules and the model read the changed lines of ${plural(read.length, "file")}.`,
    };
  if (examined === null)
    return { name, result: "NOT ASSESSED", evidence: "Rules alone cannot clear this, and no model ran." };
  if (needsGraph && !impact) return { name, result: "NOT ASSESSED", evidence: "It needs the code graph." };
  const unsure =
    name === "Testing"
      ? (impact?.symbols.filter(
          ({ kind, change: how, test_status, file }) =>
            kind !== "type" && how !== "removed" && test_status === "unknown" && change.file(file)?.role === "source",
        ) ?? [])
      : [];
  if (unsure.length > 0)
    return {
      name,
      result: "NOT ASSESSED",
      evidence: `The graph cannot tell whether a test reaches ${listed(
        unsure.map(({ qualified_name }) => code(qualified_name)),
        3,
      )}.`,
    };
  if (coded.length === 0)
    return { name, result: "NOT ASSESSED", evidence: "No changed file is in a language that the rules know." };
  return { name, result: "CLEAR", evidence: `Rules looked in ${plural(coded.length, "file")} for ${examined}.` };
}

export function dimensionsOf(
  findings: readonly Finding[],
  reports: readonly SpecialistReport[],
  change: Change,
  impact: Impact | null,
): Dimension[] {
  return (Object.keys(SWEEPS) as Array<Dimension["name"]>).map((name) =>
    sweep(name, findings, reports, change, impact),
  );
}

function areaOf({ rule, category, label, evidence_tier: tier }: Finding): Area {
  if (rule === "unmasked-pii" || rule === "secret-in-log") return "Compliance";
  if (
    /^(overbroad-grant|new-dependency|stale-contract|destructive-migration)$/.test(rule) ||
    label === "BLOCKED" ||
    tier === "project-historical"
  )
    return "Governance";
  if (category === "Security") return "Security";
  if (category === "Tests") return "Testing";
  return category === "Risk" || category === "Performance" || rule === "surprising-coupling"
    ? "Architecture"
    : "Maintainability";
}

export function dashboardOf(findings: readonly Finding[]): Report["risk_dashboard"] {
  return DASHBOARD_AREAS.map((area) => {
    const own = findings.filter((finding) => finding.severity !== "Info" && areaOf(finding) === area);
    const blocking = own.filter(blocks).length;
    const important = own.filter(({ label }) => label === "important").length;
    return { area, blocking, important, minor: own.length - blocking - important, findings: own.map(({ id }) => id) };
  });
}

export function leanCountsOf(findings: readonly Finding[]): Report["lean_tags"] {
  const counts = LEAN_TAGS.map((tag) => [tag, findings.filter(({ lean_tag }) => lean_tag === tag).length]);
  return Object.fromEntries(counts) as Report["lean_tags"];
}

/** What the findings could not settle, as they ask it. */
export function questionsOf(findings: readonly Finding[]): string[] {
  return findings.flatMap(({ id, file, line, detail, title }) => {
    const question = detail.split(/(?<=[.?])\s+(?=[A-Z`])/).find((sentence) => sentence.endsWith("?"));
    return question ? [`${id} at ${code(`${file}:${line}`)}: ${title}. ${question}`] : [];
  });
}

export const NOTHING_TO_PRAISE =
  "The scope of this review was limited, and it found nothing that it could praise with evidence.";

/** One of each kind, and none for a file that has a serious finding. */
export function positivesOf(praise: readonly Praise[], findings: readonly Finding[], { mask }: Change): string[] {
  const faulted = new Set(
    findings.filter(({ severity }) => severity === "Critical" || severity === "High").map(({ file }) => file),
  );
  const earned = praise.filter(({ file }) => !faulted.has(file));
  const firsts = earned.filter(({ kind }, at) => earned.findIndex((other) => other.kind === kind) === at);
  return firsts.length > 0
    ? firsts.map(({ file, line, text }) => mask(`${code(`${file}:${line}`)}: ${text}.`))
    : [NOTHING_TO_PRAISE];
}
