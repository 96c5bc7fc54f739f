import type { z } from "zod";
import type { ToolSpec } from "../model.ts";

/** A call that cannot be answered. Its message tells the model what to do. */
export class ToolError extends Error {}

export interface Tool<Context> {
  spec: ToolSpec;
  /** Checks the input, and gives the call with a key that is the same for equal inputs. */
  prepare(input: unknown): { key: string; answer(context: Context): Promise<string[]> };
}

export function defineTool<Context, Input extends z.ZodObject>(
  spec: { name: string; description: string; input: Input },
  answer: (input: z.infer<Input>, context: Context) => Promise<string[]>,
): Tool<Context> {
  return {
    spec,
    prepare(input) {
      const parsed = spec.input.safeParse(input);
      if (!parsed.success) {
        const fields = Object.entries(spec.input.shape).map(([name, field]) => `${name} (${field.def.type})`);
        throw new ToolError(`Bad input. Call ${spec.name} with an object of ${fields.join(", ") || "no fields"}.`);
      }
      return { key: JSON.stringify([spec.name, parsed.data]), answer: (context) => answer(parsed.data, context) };
    },
  };
}
