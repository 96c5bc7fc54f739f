/** What `doctor` found when it tried each service. */
import * as z from "zod";

export const diagnosisQuerySchema = z.object({ repo: z.string().trim().min(1).max(1000).optional() });

const checkSchema = z.object({
  name: z.string().describe("Such as `Model`, `Store` or `GitHub: posting`."),
  state: z.enum(["ok", "failed", "skipped"]),
  detail: z.string().describe("What was tried, or what went wrong."),
  advice: z.string().nullable().describe("What to do about it."),
});

export const diagnosisSchema = z.object({
  ok: z.boolean().describe("No check failed."),
  checks: z.array(checkSchema),
});

export type Check = z.infer<typeof checkSchema>;
export type Diagnosis = z.infer<typeof diagnosisSchema>;
