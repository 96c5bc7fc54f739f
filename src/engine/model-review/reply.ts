import * as z from "zod";
import { DIMENSIONS, EFFORTS, LEAN_TAGS, SEVERITIES, SPECIALIST_NAMES } from "../../contract/vocabulary.ts";

const KINDS = ["fault", "edge-case", "scope", "collateral-effects", "defensive-code", ...LEAN_TAGS] as const;

const support = z.object({
  file: z.string(),
  line: z.number(),
  quote: z.string().describe("One line, copied exactly."),
  note: z.string().describe("What it shows, in a few words."),
});

const claim = z.object({
  file: z.string().describe("The path, as in the diff's heading."),
  line: z.number().describe("The number before the first quoted line."),
  quote: z.string().describe("The faulty code, copied exactly from one place, without numbers or marks."),
  removed: z.boolean().describe("The quote is from lines marked `-`."),
  title: z.string().describe("The fault, in at most 12 words."),
  detail: z.string().describe("What goes wrong and for which input or state, in one to three sentences."),
  support: z.array(support).describe("Up to three lines elsewhere that the claim rests on."),
  suggested_fix: z.string().describe("One sentence."),
  replacement: z.string().describe("Code to put in place of the quote, if that alone is the whole fix. Else empty."),
  quick_check: z.string().describe("For High and Critical: how to see the fault in a minute. Else empty."),
  convention: z
    .string()
    .describe(
      "What it breaks: a convention such as CLAUDE.md:L12, `description`, `ticket`, or `check:` and a failed check's name. Else empty.",
    ),
  area: z.enum(SPECIALIST_NAMES),
  kind: z.enum(KINDS).describe("`fault` unless your brief names another."),
  severity: z.enum(SEVERITIES),
  effort: z.enum(EFFORTS).describe("XS is under 30 minutes, S 2 hours, M a day, L 3 days."),
  confidence: z.number().describe("From 0 to 100."),
});

const verdict = z.object({
  claim: z.string().describe("The claim's id."),
  reason: z.string().describe("The fact in the code that settles it, in one or two sentences."),
  result: z.enum(["upheld", "refuted", "unsettled"]),
  severity: z.enum(SEVERITIES),
  same_as: z.string().describe("The id of another claim, rule finding or thread that is the same fault. Else empty."),
});

/** One schema for specialists, verifier and explanation: it is part of the prefix that they share in the cache. */
export const replySchema = z.object({
  findings: z.array(claim).default([]),
  examined: z
    .array(z.object({ dimension: z.enum(DIMENSIONS), evidence: z.string() }))
    .default([])
    .describe("For each dimension that your brief names: what you checked, in one short sentence."),
  verdicts: z.array(verdict).default([]).describe("Only when you are asked to judge claims."),
  summary: z.string().default("").describe("One sentence. Only when you are asked to explain the change."),
  explanation: z.array(z.string()).default([]).describe("Paragraphs. Only when you are asked to explain the change."),
});

export type Reply = z.infer<typeof replySchema>;
export type Claim = z.infer<typeof claim>;
export type Verdict = z.infer<typeof verdict>;
