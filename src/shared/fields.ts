/** Named values from outside: a query, a form or a JSON object. */

import type { z } from "zod";
import { Problem } from "./problem.ts";
import { refuseMisreadUtf16 } from "./text.ts";
import { code } from "./wording.ts";

export type Fields = ReadonlyArray<readonly [name: string, value: unknown]>;

export function jsonObject(source: string, what: string): object {
  refuseMisreadUtf16(source, what);
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch {
    // The parser's own message would quote the input, which may hold a secret.
    throw new Problem(
      "invalid_json",
      `${what} is not valid JSON. Build it with a tool such as jq, or send the diff alone without the JSON content type.`,
    );
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new Problem("invalid_json", `${what} must be a JSON object.`);
}

export function parseFields<T>(fields: Fields, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(Object.fromEntries(fields));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Problem("invalid_field", `${code(issue?.path.join(": ") ?? "")} ${issue?.message}.`);
}
