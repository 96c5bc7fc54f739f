/** Makes candidates of other tools' results on added lines, and accounts for all the rest. */
import { type Gap, gap } from "../../contract/gaps.ts";
import type { ToolAccount } from "../../contract/report.ts";
import type { Severity, SpecialistName } from "../../contract/vocabulary.ts";
import { paceOf } from "../../shared/budget.ts";
import { groupBy } from "../../shared/collections.ts";
import { code, listed, plural } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import { specialistOf, toolRuleId } from "../family.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { withoutValue } from "../ingest/secrets/credential-files.ts";
import { RULES } from "../rules/index.ts";
import { MAX_CANDIDATES } from "../rules/shortlist.ts";
import { WEIGHTS } from "../synthesis/calibrate.ts";
import { type Whereabouts, whereaboutsOf } from "./paths.ts";
import type { Level, ToolLocation, ToolResult, ToolRun } from "./sarif.ts";
import { lineOf, wordingOf } from "./wording.ts";

const MAX_NAME = 60;
const MAX_RULE_ID = 200;
const MAX_LINES_MARKED = 12;
const MAX_SECRETS = 20;
const WORK_FOR_A_RESULT = 500;

/** Many linters call every result an error, so that alone does not shut the gate. */
const BY_LEVEL: Record<Level, [ofSecurity: Severity, other: Severity]> = {
  error: ["High", "Medium"],
  warning: ["Medium", "Low"],
  note: ["Low", "Low"],
  none: ["Info", "Info"],
};
/** All lie where calibration leaves a severity as it is. */
const CONFIDENCE = new Map([
  ["very-high", 85],
  ["high", 80],
  ["low", 55],
]);
const USUAL_CONFIDENCE = 70;
const BY_TAG: ReadonlyArray<[RegExp, SpecialistName]> = [
  [/^(performance|efficiency)$/i, "performance"],
  [/^(maintainability|readability)$/i, "pattern"],
  [/^(style|convention)$/i, "convention"],
];
const OF_CREDENTIALS = /secret|passw|credential|api.?key|token|cwe-0*(798|259|321)\b/i;
const OUR_RULES = new Map(RULES.flatMap((rule) => (rule.lintedAs ?? []).map((id) => [id, rule.id] as const)));

interface Placed {
  file: ChangedFile;
  line: number;
  endLine: number;
}

export interface ToolOutcome {
  candidates: Candidate[];
  accounts: ToolAccount[];
  gaps: Gap[];
}

function isOfSecurity({ securitySeverity, tags }: ToolResult): boolean {
  return securitySeverity !== null || tags.some((tag) => /^(security$|owasp|cwe-\d)/i.test(tag));
}

/** The bands of `security-severity` are those of CVSS. */
function severityOf(result: ToolResult): Severity {
  const { securitySeverity: score, level } = result;
  if (score === null) return BY_LEVEL[level][isOfSecurity(result) ? 0 : 1];
  return score >= 9 ? "Critical" : score >= 7 ? "High" : score >= 4 ? "Medium" : "Low";
}

function placeAt(
  { line, endLine }: ToolLocation,
  file: Whereabouts,
  { narrowing }: Change,
): Placed | "elsewhere" | "unknown" {
  if (typeof file === "string") return file;
  if (file.isIgnored || !narrowing.includes(file) || file.diff.additions === 0) return "elsewhere";
  const isNew = file.diff.status === "added";
  if (line === null) return isNew ? { file, line: 1, endLine: 1 } : "unknown";
  // The tool has read another version of the file.
  if (file.whole && file.lineAt(line) === undefined) return "unknown";
  const last = Math.max(line, endLine ?? line);
  let first = file.firstTouched(line, last);
  while (first !== null && !file.isAdded(first)) first = file.firstTouched(first + 1, last);
  if (first === null) return "elsewhere";
  let end = first;
  while (end < Math.min(last, first + MAX_LINES_MARKED) && file.isAdded(end + 1)) end++;
  return { file, line: first, endLine: end };
}

function candidateOf(tool: string, result: ToolResult, { file, line, endLine }: Placed, change: Change): Candidate {
  const id = lineOf(result.rule, MAX_RULE_ID, change.mask);
  // A plugin's name may stand before the id, as in `@typescript-eslint/no-explicit-any`.
  const kin = OUR_RULES.get(id) ?? OUR_RULES.get(id.slice(id.lastIndexOf("/") + 1));
  const tags = result.tags.map((tag) => tag.slice(0, MAX_NAME));
  const weaknesses = tags.flatMap((tag) => /\bcwe-0*(\d{1,4})\b/i.exec(tag)?.slice(1, 2) ?? []).map((n) => `CWE-${n}`);
  const tagged = BY_TAG.find(([pattern]) => tags.some((tag) => pattern.test(tag)))?.[1];
  const quote = file.lineAt(line) ?? "";
  const holdsSecret =
    OF_CREDENTIALS.test([id, ...weaknesses].join(" ")) || /hard.?coded/i.test(result.message.slice(0, MAX_RULE_ID));
  const values = holdsSecret ? quote.match(/(?<=(["'`]))[^"'`]{4,}(?=\1)|(?<=[=:] ?)[^\s"'`]{8,}$/g) : null;
  return {
    ...wordingOf(result, values?.slice(0, MAX_SECRETS) ?? [], change),
    specialist: isOfSecurity(result) ? "security" : (specialistOf({ rule: kin ?? "" }) ?? tagged ?? "correctness"),
    rule: toolRuleId(tool, id),
    origin: "tool",
    tool: { name: tool, rule: id, kin, weaknesses },
    file: file.path,
    line,
    endLine,
    symbol: "",
    source: weaknesses[0] ?? tool,
    severity: severityOf(result),
    confidence: CONFIDENCE.get(result.precision ?? "") ?? USUAL_CONFIDENCE,
    certainty: "ordinary",
    effort: "XS",
    metr: "code-quality",
    evidenceTier: "reference",
    evidence: [{ file: file.path, line, quote: values ? withoutValue(quote) : quote }],
    basis: [quote],
  };
}

function gapsOf({ name, finished, unplaced }: ToolAccount, uris: ReadonlySet<string>, { mask }: Change): Gap[] {
  const named = [...uris].slice(0, 3).map((uri) => code(lineOf(uri, MAX_RULE_ID, mask)));
  const examples = named.length > 0 ? `, such as in ${listed(named)}` : "";
  const lost = `${plural(unplaced, "result")} of ${code(name)} could not be placed on a line of the repository${examples}.`;
  return [
    ...(finished ? [] : [gap("tool-unfinished", `${code(name)} did not finish, so it may have more to report.`)]),
    ...(unplaced > 0 ? [gap("tool-results-unplaced", lost)] : []),
  ];
}

export async function weighToolRuns(runs: readonly ToolRun[], change: Change): Promise<ToolOutcome> {
  const pace = paceOf();
  const outcome: ToolOutcome = { candidates: [], accounts: [], gaps: [] };
  const kept: Array<{ account: ToolAccount; result: ToolResult; place: Placed; weight: number }> = [];
  for (const [name, own] of groupBy(runs, (run) => lineOf(run.name, MAX_NAME, change.mask))) {
    const finished = own.every(({ isFinished }) => isFinished);
    const account = { name, finished, results: 0, kept: 0, elsewhere: 0, set_aside: 0, unplaced: 0, left_out: 0 };
    const lost = new Set<string>();
    for (const { results } of own) {
      const files = whereaboutsOf(new Set(results.flatMap(({ locations }) => locations.map(({ uri }) => uri))), change);
      for (const result of results) {
        const places = result.locations.map((one) => placeAt(one, files.get(one.uri) ?? "unknown", change));
        const place = places.find((one) => typeof one !== "string");
        account.results++;
        if (result.isSetAside) account.set_aside++;
        else if (place) kept.push({ account, result, place, weight: WEIGHTS[severityOf(result)] });
        else if (places.includes("elsewhere")) account.elsewhere++;
        else {
          account.unplaced++;
          for (const { uri } of result.locations) lost.add(uri);
        }
      }
      await pace(WORK_FOR_A_RESULT + results.length);
    }
    outcome.accounts.push(account);
    outcome.gaps.push(...gapsOf(account, lost, change));
  }
  const surplus = kept.sort((a, b) => b.weight - a.weight).splice(MAX_CANDIDATES);
  for (const { account, result, place } of kept) {
    account.kept++;
    outcome.candidates.push(candidateOf(account.name, result, place, change));
    await pace(WORK_FOR_A_RESULT);
  }
  for (const { account } of surplus) account.left_out++;
  if (surplus[0]) {
    const text = `Not weighed, past the ${plural(MAX_CANDIDATES, "most severe result")} of other tools: ${plural(surplus.length, "result")}.`;
    outcome.gaps.push({ ...gap("report-cut", text), unfinished: surplus[0].weight >= WEIGHTS.High });
  }
  return outcome;
}
