/** Reads the parts of SARIF 2.1.0 that say what another tool found, and where. Section numbers are the standard's. */
import * as z from "zod";
import { MEGABYTE } from "../../shared/bytes.ts";
import { sum } from "../../shared/collections.ts";
import { Problem } from "../../shared/problem.ts";
import { refuseMisreadUtf16, withoutBom } from "../../shared/text.ts";
import { code, plural, shortened } from "../../shared/wording.ts";

export const SARIF_LIMITS = { bytes: 10 * MEGABYTE, runs: 100, results: 50_000 } as const;
/** Its text, its parsed values and their checked copies are held at once. */
const MEMORY_FOR_A_BYTE = 8;
const MAX_URI_LENGTH = 2000;
const MAX_BASES = 8;
const MAX_LOCATIONS = 10;
const MAX_TAGS = 50;

const text = z.string().nullish();
const integer = z.int().nullish();
const level = z.enum(["none", "note", "warning", "error"]);
const strings = z.record(z.string(), z.object({ text })).nullish();
/** A property bag is free in form, so a value of another type is no error. */
const properties = z
  .object({
    tags: z.array(z.string()).optional().catch(undefined),
    precision: z.string().optional().catch(undefined),
    "security-severity": z.union([z.string(), z.number()]).optional().catch(undefined),
  })
  .nullish();
const artifactLocation = z.object({ uri: text, uriBaseId: text, index: integer });
const reference = z.object({
  id: text,
  index: integer,
  toolComponent: z.object({ name: text, guid: text, index: integer }).nullish(),
});
const configuration = z.object({ level: level.nullish() }).nullish();
const rule = z.object({
  id: text,
  shortDescription: z.object({ text }).nullish(),
  helpUri: text,
  messageStrings: strings,
  defaultConfiguration: configuration,
  properties,
});
const component = z.object({
  name: z.string().trim().min(1),
  guid: text,
  rules: z.array(rule).nullish(),
  globalMessageStrings: strings,
});
const physicalLocation = z.object({
  artifactLocation: artifactLocation.nullish(),
  region: z.object({ startLine: integer, endLine: integer }).nullish(),
});
const result = z.object({
  ruleId: text,
  ruleIndex: integer,
  rule: reference.nullish(),
  kind: text,
  level: level.nullish(),
  message: z.object({ text, markdown: text, id: text, arguments: z.array(z.string()).nullish() }),
  locations: z.array(z.object({ physicalLocation: physicalLocation.nullish() })).nullish(),
  suppressions: z.array(z.object({ status: text })).nullish(),
  baselineState: text,
  fixes: z.array(z.object({ description: z.object({ text }).nullish() })).nullish(),
  properties,
});
const invocation = z.object({
  executionSuccessful: z.boolean().nullish(),
  ruleConfigurationOverrides: z.array(z.object({ descriptor: reference, configuration })).nullish(),
});
const run = z.object({
  tool: z.object({ driver: component, extensions: z.array(component).nullish() }),
  invocations: z.array(invocation).nullish(),
  originalUriBaseIds: z.record(z.string(), artifactLocation).nullish(),
  artifacts: z.array(z.object({ location: artifactLocation.nullish() })).nullish(),
  results: z.array(result).nullish(),
});
/** Lists are counted before their items are checked, since each fault in one takes memory. */
const outline = z.object({
  version: z.literal("2.1.0", { error: 'must be "2.1.0"' }),
  runs: z.array(z.unknown(), { error: "must be a list of runs" }),
});

type Run = z.infer<typeof run>;
type Result = z.infer<typeof result>;
type Component = z.infer<typeof component>;
type Descriptor = z.infer<typeof rule>;
export type Level = z.infer<typeof level>;

export interface ToolLocation {
  /** With its bases put before it, and otherwise as the tool wrote it. */
  uri: string;
  line: number | null;
  endLine: number | null;
}

/** None of its text is masked or shortened yet. */
export interface ToolResult {
  rule: string;
  level: Level;
  securitySeverity: number | null;
  precision: string | undefined;
  tags: readonly string[];
  message: string;
  /** For the message's placeholders. Null if it is no template. */
  arguments: readonly string[] | null;
  advice: string;
  helpUri: string;
  locations: ToolLocation[];
  /** The tool itself sets it aside: it is suppressed, in the baseline, or a check that passed. */
  isSetAside: boolean;
}

export interface ToolRun {
  name: string;
  /** False if it failed, or gave no list of results (§3.14.23). */
  isFinished: boolean;
  results: ToolResult[];
}

function uriOf(given: z.infer<typeof artifactLocation>, { artifacts, originalUriBaseIds: bases }: Run): string | null {
  const location = given.uri ? given : artifacts?.[given.index ?? -1]?.location;
  let { uri, uriBaseId } = location ?? {};
  for (let depth = 0; uri && uriBaseId && depth < MAX_BASES && !/^([a-z][\w+.-]*:|[/\\])/i.test(uri); depth++) {
    const base = bases?.[uriBaseId];
    if (base?.uri) uri = `${base.uri.slice(0, MAX_URI_LENGTH).replace(/\/$/, "")}/${uri}`;
    uriBaseId = base?.uriBaseId;
  }
  return uri && uri.length <= MAX_URI_LENGTH ? uri : null;
}

function locationsOf({ locations }: Result, within: Run): ToolLocation[] {
  return (locations ?? []).slice(0, MAX_LOCATIONS).flatMap(({ physicalLocation: place }) => {
    const uri = place?.artifactLocation && uriOf(place.artifactLocation, within);
    // Some tools write 0 for the file as a whole.
    return uri ? [{ uri, line: place.region?.startLine || null, endLine: place.region?.endLine ?? null }] : [];
  });
}

function isSetAside({ suppressions, baselineState, kind }: Result): boolean {
  const isSuppressed =
    suppressions?.length && suppressions.every(({ status }) => (status ?? "accepted") === "accepted");
  return (
    Boolean(isSuppressed) ||
    /^(unchanged|absent)$/.test(baselineState ?? "") ||
    /^(pass|notApplicable)$/.test(kind ?? "")
  );
}

/** Finds a result's rule, in the driver or in an extension (§3.52). */
function ruleFinderOf({ tool }: Run): (result: Result) => { owner: Component; descriptor?: Descriptor } {
  const all = [...(tool.extensions ?? []), tool.driver];
  const byName = new Map(all.flatMap((one) => [one.name, one.guid ?? one.name].map((key) => [key, one] as const)));
  const byId = new Map(all.flatMap((owner) => (owner.rules ?? []).map((one) => [one.id, { owner, descriptor: one }])));
  return ({ rule, ruleId, ruleIndex }) => {
    const named = rule?.toolComponent;
    const owner = tool.extensions?.[named?.index ?? -1] ?? byName.get(named?.guid ?? named?.name ?? "") ?? tool.driver;
    const descriptor = owner.rules?.[rule?.index ?? ruleIndex ?? -1];
    const id = ruleId ?? rule?.id ?? "";
    // An id may add a part to its rule's, as `CA2101/1` does.
    return descriptor ? { owner, descriptor } : (byId.get(id) ?? byId.get(id.replace(/\/[^/]*$/, "")) ?? { owner });
  };
}

function toolRunOf(within: Run): ToolRun {
  const { tool, invocations, results } = within;
  const ruleOf = ruleFinderOf(within);
  const overrides = new Map(
    (invocations ?? [])
      .flatMap((one) => one.ruleConfigurationOverrides ?? [])
      .map(({ descriptor: { id, index }, configuration }) => [
        id ?? tool.driver.rules?.[index ?? -1]?.id,
        configuration?.level,
      ]),
  );
  const read = (one: Result): ToolResult => {
    const { owner, descriptor } = ruleOf(one);
    const { message } = one;
    const id = one.ruleId ?? one.rule?.id ?? descriptor?.id ?? "";
    const key = message.id ?? "";
    const template = descriptor?.messageStrings?.[key]?.text ?? owner.globalMessageStrings?.[key]?.text;
    const configured = overrides.get(id) ?? descriptor?.defaultConfiguration?.level ?? "warning";
    const score = Number(one.properties?.["security-severity"] ?? descriptor?.properties?.["security-severity"]);
    return {
      rule: id,
      level: one.level ?? ((one.kind ?? "fail") === "fail" ? configured : "none"),
      securitySeverity: score > 0 && score <= 10 ? score : null,
      precision: descriptor?.properties?.precision,
      tags: [descriptor, one].flatMap((part) => part?.properties?.tags?.slice(0, MAX_TAGS) ?? []),
      message: message.text || template || message.markdown || descriptor?.shortDescription?.text || "",
      // Few tools double the braces of a message that has no placeholders.
      arguments: message.arguments ?? (!message.text && template ? [] : null),
      advice: one.fixes?.[0]?.description?.text ?? "",
      helpUri: descriptor?.helpUri ?? "",
      locations: locationsOf(one, within),
      isSetAside: isSetAside(one),
    };
  };
  return {
    name: tool.driver.name,
    isFinished: Boolean(results) && !invocations?.some(({ executionSuccessful }) => executionSuccessful === false),
    results: (results ?? []).map(read),
  };
}

function checked<T>(value: unknown, schema: z.ZodType<T>, what: string, path: PropertyKey[] = []): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const place = z.core.toDotPath([...path, ...(issue?.path ?? [])]);
  const cause = place === "" ? "it must be a JSON object with `runs`" : `${code(shortened(place))}: ${issue?.message}`;
  throw new Problem("invalid_sarif", `${what} is not SARIF 2.1.0: ${cause}. Use the tool's SARIF output format.`);
}

function jsonOf(source: string, what: string): unknown {
  refuseMisreadUtf16(source, what);
  if (source.trim() === "") throw new Problem("invalid_sarif", `${what} is empty. Did the tool fail?`);
  try {
    return JSON.parse(withoutBom(source));
  } catch {
    // The parser's own message would quote the input, which may hold a secret.
    const cure = "Send the file's content, uncompressed, with none of the tool's other output in it.";
    throw new Problem("invalid_sarif", `${what} is not valid JSON. ${cure}`);
  }
}

function refuseOver(count: number, limit: number, noun: string): void {
  if (count <= limit) return;
  const detail = `The SARIF holds more than ${plural(limit, noun)} in all. Run the tools on the changed files only.`;
  throw new Problem("sarif_too_large", detail, 413);
}

/** Each log is its text, or the value that the text stands for. */
export function readSarif(logs: readonly unknown[], roomBytes: number): ToolRun[] {
  const bytes = sum(logs, (log) => (typeof log === "string" ? log : JSON.stringify(log)).length);
  refuseOver(bytes, Math.min(SARIF_LIMITS.bytes, Math.floor(roomBytes / MEMORY_FOR_A_BYTE)), "byte");
  const counts = { runs: 0, results: 0 };
  return logs.flatMap((log, at) => {
    const what = logs.length > 1 ? `SARIF log ${at + 1} of ${logs.length}` : "The SARIF log";
    const { runs } = checked(typeof log === "string" ? jsonOf(log, what) : log, outline, what);
    counts.runs += runs.length;
    refuseOver(counts.runs, SARIF_LIMITS.runs, "run");
    return runs.map((one, index) => {
      counts.results += z.object({ results: z.array(z.unknown()) }).safeParse(one).data?.results.length ?? 0;
      refuseOver(counts.results, SARIF_LIMITS.results, "result");
      return toolRunOf(checked(one, run, what, ["runs", index]));
    });
  });
}
