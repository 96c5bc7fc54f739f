import { z } from "zod";
import { splitLines } from "../../core/text.ts";
import { cachedByContent } from "../../store/cached.ts";
import type { Cache } from "../../store/store.ts";

const statementSchema = z.object({ rule: z.string(), limit: z.int().positive(), line: z.int().positive() });

/** A line of a conventions file that the rules can follow without a model. */
export type Statement = z.infer<typeof statementSchema>;

const LIMITS: ReadonlyArray<[rule: string, subject: RegExp, amount: RegExp]> = [
  ["complex-function", /\bcomplexity\b/i, /\b(\d{1,3})\b/],
  ["long-function", /\b(functions?|methods?)\b/i, /\b(\d{1,4})[ -]lines?\b/i],
];

export function compileStatements(markdown: string): Statement[] {
  return splitLines(markdown).flatMap((numbered, index) => {
    const text = numbered.replace(/^\s*\d+[.)]\s/, "");
    return LIMITS.flatMap(([rule, subject, amount]) => {
      const limit = subject.test(text) ? Number(amount.exec(text)?.[1]) : 0;
      return limit > 0 ? [{ rule, limit, line: index + 1 }] : [];
    });
  });
}

export function loadStatements(texts: readonly string[], cache: Cache): Promise<Statement[][]> {
  return cachedByContent(
    cache,
    { kind: "conventions", version: 1, schema: z.array(statementSchema) },
    texts,
    compileStatements,
  );
}
