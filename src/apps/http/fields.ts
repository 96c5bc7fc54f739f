import type { z } from "zod";
import { type Given, refuseUnknown } from "../../service/request-options.ts";
import { Problem } from "../../shared/problem.ts";
import { decodeText, refuseMisreadUtf16 } from "../../shared/text.ts";
import { code } from "../../shared/wording.ts";
import { readBytes } from "./body.ts";

const MAX_FIELDS_BYTES = 64 * 1024;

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

export function parseFields<T>(fields: Given, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(Object.fromEntries(fields));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Problem("invalid_field", `${code(issue?.path.join(": ") ?? "")} ${issue?.message}.`);
}

/** A few fields, from the query and from a body of JSON or of `name=value` pairs, whatever its content type says. */
export async function readFields<T>(request: Request, schema: z.ZodType<T> & { shape: object }): Promise<T> {
  const text = decodeText(await readBytes(request, MAX_FIELDS_BYTES)).trim();
  const body = /^[{[]/.test(text) ? Object.entries(jsonObject(text, "The body")) : [...new URLSearchParams(text)];
  const fields = [...new URL(request.url).searchParams, ...body];
  refuseUnknown(fields, Object.keys(schema.shape));
  return parseFields(fields, schema);
}
