import * as z from "zod";

const count = z.int().nonnegative();
const place = z.object({ file: z.string(), line: z.int().positive() });

const caller = place.extend({
  precision: z
    .enum(["resolved", "inferred", "name"])
    .describe("By scope, import or type; very likely; or only spelt alike."),
  from: z.string().nullable().describe("The function that makes the call."),
  test: z.boolean(),
  broken: z.boolean().optional().describe("The change leaves it behind."),
});

const symbol = place.extend({
  name: z.string(),
  qualified_name: z.string(),
  kind: z.enum(["function", "method", "type"]),
  change: z.enum(["added", "modified", "signature", "removed"]),
  caller_count: count.describe("Direct call sites of any precision. For a removed symbol, those that remain."),
  callers: z.array(caller).describe("Up to 100 of them, the most certain first."),
  unread_uses: z
    .array(z.string())
    .optional()
    .describe("Up to 20 files that hold its name but that the graph cannot read, so `callers` may be short."),
  callers_before: count.describe("Resolved and inferred call sites before the change."),
  callers_after: count.describe("The same, after it."),
  radius: count.describe("Functions outside tests that call it, directly or not. Reach is not risk."),
  radius_complete: z
    .boolean()
    .describe("False when callers were not followed to the end, so that the radius is a lower bound."),
  entry_points: z.array(place.extend({ name: z.string() })),
  test_status: z.enum(["tested", "untested", "unknown"]).describe("`untested` only with proof."),
  tests: z.array(place).describe("Up to 20 places where a test calls it or one of its callers."),
});

export const impactSchema = z.object({
  symbols: z.array(symbol),
  events: z
    .array(z.object({ name: z.string(), emitters: z.array(place), subscribers: z.array(place) }))
    .describe("Named events that the changed code emits or handles."),
  owners: z
    .array(z.object({ owner: z.string(), changed: z.array(z.string()), reached: z.array(z.string()) }))
    .describe("From CODEOWNERS, with their changed files and those that call the change."),
});

const hub = place.extend({ name: z.string(), callers: count });

export const architectureSchema = z.object({
  hubs: z.array(hub),
  untested_hubs: z.array(hub).describe("No call from a test leads to them."),
  bridges: z.array(z.string()),
  communities: z.array(
    z.object({
      name: z.string().describe("The folder that most of its files are in."),
      centre: z.string().describe("Its most used file."),
      files: count,
    }),
  ),
  cycles: z.array(z.array(z.string())),
  surprising_couplings: z.array(z.object({ from: z.string(), to: z.string() })),
  large_functions: z.array(place.extend({ name: z.string(), lines: count })),
});

export type Impact = z.infer<typeof impactSchema>;
export type ImpactSymbol = z.infer<typeof symbol>;
export type ArchitectureReport = z.infer<typeof architectureSchema>;

export const graphAnswerSchema = z.object({
  symbols: z.array(symbol.partial({ change: true }).omit({ callers_before: true, callers_after: true })),
  test_files: z
    .array(z.string())
    .describe("The tests that reach those symbols or what they break, and those that changed."),
  untraced_files: z
    .array(z.string())
    .describe("Changed files that no known test reaches, and that have no symbol above."),
  notes: z.array(z.string()).describe("Other symbols of that name, and what the graph could not see."),
});
export type GraphAnswer = z.infer<typeof graphAnswerSchema>;

const words = z.string().trim().max(400, "must be at most 400 characters");
export const graphQuerySchema = z.object({ symbol: words.optional(), file: words.optional() });
export type GraphQuery = z.infer<typeof graphQuerySchema>;
