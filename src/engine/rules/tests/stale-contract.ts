import * as z from "zod";
import { declaredName, enclosingSymbol } from "../../../code/syntax/shapes.ts";
import { concatenated } from "../../../shared/bytes.ts";
import { sha256 } from "../../../shared/hash.ts";
import { code } from "../../../shared/wording.ts";
import type { Snapshot } from "../../ingest/snapshot/snapshot.ts";
import type { ChangeContext, ChangeRule, LineHit, RuleMessage } from "../rule.ts";

const EVIDENCE = ".cocoplus/contract-evidence.json";

const evidenceSchema = z.record(z.string(), z.unknown());
const recordSchema = z.object({ tier: z.enum(["e2e", "reference"]), source_hash: z.string() });

const contractOf = (name: string): string => `outcomes/${name}/contract.md`;

/** The changed functions that have a contract, each with its first changed line. */
function underContract(
  { file, parsed }: ChangeContext,
  snapshot: Snapshot,
): Map<string, { line: number; symbol: string }> {
  const found = new Map<string, { line: number; symbol: string }>();
  for (const source of parsed.sources("new")) {
    for (const func of source.all("function")) {
      const name = declaredName(func);
      if (!name || found.has(name) || snapshot.size(contractOf(name)) === null) continue;
      const { line, endLine } = source.linesOf(func);
      const touched = file.firstTouched(line, endLine);
      if (touched !== null) found.set(name, { line: touched, symbol: enclosingSymbol(func) });
    }
  }
  return found;
}

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function stale(name: string, reason: string): RuleMessage {
  return {
    title: `The contract of ${code(name)} has no fresh evidence`,
    detail: `${code(name)} is changed and is bound by ${code(contractOf(name))}, but ${reason}.`,
    check: `Compare the entry for ${code(name)} in ${code(EVIDENCE)} with the SHA-256 of the files that have that name in their path, joined in path order.`,
    certainty: "proven",
    priority: "P1",
  };
}

function unchecked(name: string, path: string): RuleMessage {
  return {
    title: `The evidence for the contract of ${code(name)} could not be checked`,
    detail: `The bytes of ${code(path)} are needed, and it is binary, is not UTF-8 or was too large to keep.`,
    fix: `Check the entry for ${code(name)} in ${code(EVIDENCE)} in a checkout.`,
    severity: "Medium",
    certainty: "uncertain",
  };
}

async function faultOf(name: string, snapshot: Snapshot): Promise<RuleMessage | null> {
  if (snapshot.size(EVIDENCE) === null) return stale(name, `there is no ${code(EVIDENCE)}`);
  const text = await snapshot.read(EVIDENCE);
  if (text === null) return unchecked(name, EVIDENCE);
  const evidence = evidenceSchema.safeParse(parsedJson(text)).data;
  if (!evidence) return stale(name, `${code(EVIDENCE)} is not a JSON object`);
  if (!Object.hasOwn(evidence, name)) return stale(name, `${code(EVIDENCE)} has no record for it`);
  const record = recordSchema.safeParse(evidence[name]).data;
  if (!record) return stale(name, "its record needs a `tier` of `e2e` or `reference`, and a `source_hash`");
  const parts: Uint8Array[] = [];
  for (const path of snapshot.list().filter((one) => one.includes(name))) {
    const part = snapshot.bytes(path);
    if (part === null) return unchecked(name, path);
    parts.push(part);
  }
  const isFresh = (await sha256(concatenated(parts))) === record.source_hash.toLowerCase();
  return isFresh ? null : stale(name, "the `source_hash` of its record is not that of the files as they are now");
}

export const staleContract: ChangeRule = {
  id: "stale-contract",
  summary: "A function with an outcome contract is changed, and its end-to-end evidence is missing or out of date.",
  severity: "Critical",
  confidence: 99,
  effort: "S",
  area: "Governance",
  source: "universal:outcome-contract",
  roles: { script: "Critical", example: "Critical" },
  async checkChange(context) {
    const { snapshot } = context.change;
    if (!snapshot) return [];
    const hits: LineHit[] = [];
    for (const [name, place] of underContract(context, snapshot)) {
      const fault = await faultOf(name, snapshot);
      if (fault) hits.push({ ...fault, ...place });
    }
    return hits;
  },
};
