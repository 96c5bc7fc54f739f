import * as z from "zod";
import { AUDIENCES, DEPTHS, SPECIALIST_NAMES } from "./vocabulary.ts";

const count = z.int().nonnegative();

export const readingSchema = z.object({
  model: z.string(),
  depth: z.enum(DEPTHS),
  max_cost_usd: z.number().describe("The cap that held: the one asked for, or less where the server's limits say so."),
  skipped: z.string().nullable().describe("Why no model was asked at all."),
  groups: count.describe("The groups of related files that the change was split into."),
  cached_groups: count.describe("Those that cost nothing, because nothing they rest on had changed."),
  lines: count.describe("Changed lines that were there for the model to read."),
  lines_read: count.describe("Those that at least one specialist read."),
  unread: z.array(z.string()).describe("Files that were left, wholly or in part, for lack of money or time."),
  not_asked: z
    .array(z.object({ specialist: z.enum(SPECIALIST_NAMES), files: z.array(z.string()) }))
    .optional()
    .describe("The files for which a specialist had no pass, because they hold nothing of its kind."),
  mechanical: z
    .array(z.object({ file: z.string(), kind: z.enum(["move", "formatting", "rename"]), checked: z.boolean() }))
    .describe("Files that were classed and not read. `checked` when both sides prove the class."),
});

export const explanationSchema = z.object({
  audience: z.enum(AUDIENCES),
  summary: z.string().optional().describe("What the change does, in one sentence."),
  paragraphs: z.array(z.string()),
});

export type ModelReading = z.infer<typeof readingSchema>;
export type Explanation = z.infer<typeof explanationSchema>;
