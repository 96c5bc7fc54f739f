import { z } from "zod";
import type { Assets } from "../core/assets.ts";
import { splitLines } from "../core/text.ts";
import { shortened } from "../core/wording.ts";
import type { Change } from "../ingest/change.ts";
import type { Model, Usage } from "../model/model.ts";
import type { Candidate } from "../report/candidate.ts";
import { EFFORTS, type PassState, SEVERITIES, type SpecialistName } from "../report/vocabulary.ts";
import type { Prompt } from "./prompt.ts";

const MAX_OUTPUT_TOKENS = 16_000;

const claimSchema = z.object({
  file: z.string().describe("The path, as in the diff's heading."),
  line: z.number().describe("The number that stands before the quoted line."),
  quote: z.string().describe("The faulty code, copied exactly from the diff, without line numbers or markers."),
  severity: z.enum(SEVERITIES),
  title: z.string().describe("The fault in one short sentence."),
  detail: z.string().describe("What goes wrong, for which input, in this code's own names."),
  suggested_fix: z.string(),
  effort: z.enum(EFFORTS),
  confidence: z.number().describe("From 0 to 100."),
  convention: z
    .string()
    .describe("The line of the project's conventions that the code breaks, such as CLAUDE.md:L12, or empty."),
});
/** One schema for all specialists, since it is part of the prefix that they share in the prompt cache. */
const replySchema = z.object({ findings: z.array(claimSchema) });

export interface ModelPassOutcome {
  state: PassState;
  reason: string | null;
  candidates: Candidate[];
  usage: Usage;
}

export interface ModelPassInput {
  name: SpecialistName;
  model: Model;
  prompt: Prompt;
  change: Change;
  /** What its rules found, so that it is not said twice. */
  known: readonly Candidate[];
  assets: Assets;
  signal: AbortSignal;
}

export async function runModelPass({
  name,
  model,
  prompt,
  change,
  known,
  assets,
  signal,
}: ModelPassInput): Promise<ModelPassOutcome> {
  const found = known
    .slice(0, 50)
    .map(({ file, line, title }) => `- ${JSON.stringify(change.mask(`${file}:${line} ${title}`))}`);
  const brief = [
    assets.template(`briefs/${name}`),
    ...(found.length > 0 ? ["Rules have already reported:", ...found] : []),
  ].join("\n");
  const { system, context } = prompt;
  const outcome = await model.ask({ system, context, brief, reply: replySchema, maxTokens: MAX_OUTPUT_TOKENS, signal });
  const { usage } = outcome;
  if (outcome.status === "aborted") return { state: "timed_out", reason: "Its time ran out", candidates: [], usage };
  if (outcome.status === "failed") return { state: "failed", reason: outcome.reason, candidates: [], usage };
  const candidates = outcome.reply.findings.map((claim) => candidateOf(claim, name, change));
  return { state: "done", reason: null, candidates, usage };
}

function candidateOf(
  claim: z.infer<typeof claimSchema>,
  specialist: SpecialistName,
  { conventions, mask }: Change,
): Candidate {
  const line = Math.max(1, Math.round(claim.line));
  const [, path, cited] = /^(.+):L(\d+)$/.exec(claim.convention) ?? [];
  const citesConvention = conventions.files.some(
    (file) => file.path === path && splitLines(file.text)[Number(cited) - 1]?.trim(),
  );
  return {
    specialist,
    rule: `model-${specialist}`,
    origin: "model",
    file: claim.file,
    line,
    endLine: line,
    symbol: "",
    title: shortened(mask(claim.title), 200),
    detail: shortened(mask(claim.detail), 3000),
    fix: shortened(mask(claim.suggested_fix), 3000),
    source: citesConvention ? claim.convention : `model:${specialist}`,
    severity: claim.severity,
    confidence: Math.round(Math.min(100, Math.max(0, claim.confidence))),
    certainty: "uncertain",
    effort: claim.effort,
    metr: specialist === "convention" ? "style" : "code-quality",
    evidenceTier: citesConvention ? "project-historical" : "self-assessment",
    evidence: [{ file: claim.file, line, quote: claim.quote }],
  };
}
