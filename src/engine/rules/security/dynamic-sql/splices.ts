/** Which parameter of a routine, if any, an expression puts into a string unquoted. */
import {
  after,
  inside,
  items,
  keyAt,
  keywords,
  type SqlTokens,
  shapeOf,
  unquoted,
} from "../../../../languages/sql/phrases.ts";

export interface Splice {
  parameter: string;
  /** Where it was first joined to other text; null while it stands alone. */
  line: number | null;
}

/** By the variable's name in capitals. */
export type Splices = Map<string, Splice>;

const MAX_DEPTH = 12;
/** What can stand before parentheses whose text comes out again. Any other function quotes it or computes a result. */
const KEEPS_TEXT = keywords(
  "CONCAT CONCAT_WS FORMAT REPLACE COALESCE ISNULL IFNULL NVL NULLIF LOWER UPPER TRIM LTRIM RTRIM BTRIM LEFT RIGHT " +
    "SUBSTR SUBSTRING CAST TRY_CAST CONVERT TO_CHAR TO_VARCHAR ARRAY_TO_STRING IF IFF IIF THEN ELSE",
);
const CHOOSES = keywords("IF IFF IIF");
const JOINS = keywords("|| + += CONCAT CONCAT_WS FORMAT REPLACE");
export const HARMLESS_TYPE =
  /\b((TINY|SMALL|BIG|PLS_)?INT(EGER|\d)?|NUMBER|NUMERIC|DECIMAL|FLOAT|REAL|DOUBLE|MONEY|BIT|BOOL(EAN)?|DATE\w*|TIME\w*|INTERVAL|UUID|UNIQUEIDENTIFIER|REG[A-Z]+|OID)\b/;

/** The arguments of PostgreSQL's `format` that fill a `%s`; `%I` and `%L` quote theirs. */
function formatted([pattern = [], ...values]: SqlTokens[]): SqlTokens[] {
  const holes = pattern.map(unquoted).join("").replaceAll("%%", "");
  let next = 0;
  const raw = new Set<SqlTokens>();
  for (const [, position, type] of holes.matchAll(/%(?:(\d+)\$)?-?\d{0,4}([sIL])/g)) {
    next = position ? Number(position) : next + 1;
    const value = values[next - 1];
    if (type === "s" && value) raw.add(value);
  }
  return [pattern, ...raw];
}

/** The arguments whose text can come out of a call. */
function passedOn(name: string, within: SqlTokens): SqlTokens[] {
  if (/^[A-Z_]/.test(name) && !KEEPS_TEXT.has(name)) return [];
  if (keyAt(within, 0) === "SELECT") return [];
  const values = items(within);
  if (name === "FORMAT") return formatted(values);
  if (name === "REPLACE" && values[1]?.[0]?.text.endsWith("''''")) return [];
  if (
    /^(TRY_)?CAST$/.test(name) &&
    HARMLESS_TYPE.test(shapeOf(within.slice(within.findLastIndex(({ key }) => key === "AS"))))
  )
    return [];
  return CHOOSES.has(name) ? values.slice(1) : values;
}

export function spliceIn(tokens: SqlTokens, known: Splices, depth = 0): Splice | null {
  if (depth > MAX_DEPTH) return null;
  const isJoined = tokens.some(({ key }) => JOINS.has(key));
  let isChoosing = false;
  for (let at = 0; at < tokens.length; at = after(tokens, at)) {
    const key = keyAt(tokens, at);
    // What a `CASE` tests does not reach its result.
    if (key === "CASE" || key === "WHEN" || key === "THEN") isChoosing = key !== "THEN";
    const next = after(tokens, at);
    if (isChoosing || (keyAt(tokens, next) === "::" && HARMLESS_TYPE.test(keyAt(tokens, next + 1)))) continue;
    const found =
      key === "("
        ? passedOn(keyAt(tokens, at - 1), inside(tokens, at))
            .map((value) => spliceIn(value, known, depth + 1))
            .find((splice) => splice !== null)
        : known.get(key);
    if (found) return { ...found, line: found.line ?? (isJoined ? (tokens[at]?.line ?? null) : null) };
  }
  return null;
}
