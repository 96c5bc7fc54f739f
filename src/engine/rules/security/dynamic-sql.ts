/** SQL injection inside stored routines: a text parameter is joined into a statement that is then executed. */
import {
  after,
  find,
  inside,
  items,
  keyAt,
  keywords,
  linesOf,
  past,
  type SqlTokens,
  shapeOf,
  unquoted,
  upTo,
} from "../../../languages/sql/phrases.ts";
import type { Unit } from "../../../languages/sql/script.ts";
import type { SqlStatement } from "../../../languages/sql/statements.ts";
import type { TextHit } from "../fresh-hits.ts";
import type { ChangeContext, LineHit } from "../rule.ts";
import { newSqlHits, shown } from "../sql-files.ts";

// Which parameter of a routine, if any, an expression puts into a string unquoted.

interface Splice {
  parameter: string;
  /** Where it was first joined to other text; null while it stands alone. */
  line: number | null;
}

/** By the variable's name in capitals. */
type Splices = Map<string, Splice>;

const MAX_DEPTH = 12;
/** What can stand before parentheses whose text comes out again. Any other function quotes it or computes a result. */
const KEEPS_TEXT = keywords(
  "CONCAT CONCAT_WS FORMAT REPLACE COALESCE ISNULL IFNULL NVL NULLIF LOWER UPPER TRIM LTRIM RTRIM BTRIM LEFT RIGHT " +
    "SUBSTR SUBSTRING CAST TRY_CAST CONVERT TO_CHAR TO_VARCHAR ARRAY_TO_STRING IF IFF IIF THEN ELSE",
);
const CHOOSES = keywords("IF IFF IIF");
const JOINS = keywords("|| + += CONCAT CONCAT_WS FORMAT REPLACE");
const HARMLESS_TYPE =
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

function spliceIn(tokens: SqlTokens, known: Splices, depth = 0): Splice | null {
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

const MODES = keywords("IN INOUT VARIADIC");
const BEFORE_VARIABLE = keywords("DECLARE SET LET SELECT");
const ASSIGNS = keywords(":= = += DEFAULT");
const AFTER_TEXT = keywords("USING INTO , )");
const AFTER_PARAMETERS = keywords("AS WITH RETURNS");
const AFTER_VALUE = keywords("FROM INTO");
const VALIDATES = /\b(NOT IN \(|IN \( _|EXISTS \(|~|ANY \(|ALL \(|RLIKE|REGEXP\w*|SIMILAR TO|OBJECT_ID|TO_REGCLASS)/;
const MAX_LINES_APART = 12;

function textParameters(header: SqlTokens, afterName: number): Splices {
  const isEnclosed = keyAt(header, afterName) === "(";
  const list = isEnclosed ? inside(header, afterName) : upTo(header, afterName, AFTER_PARAMETERS);
  const known: Splices = new Map();
  for (const [position, parameter] of items(list).entries()) {
    const at = past(parameter, 0, MODES);
    const name = parameter[at];
    const type = shapeOf(parameter.length === 1 ? parameter : parameter.slice(at + 1));
    if (!name || name.key === "OUT" || HARMLESS_TYPE.test(type) || !/CHAR|TEXT|STRING|NAME|CLOB/.test(type)) continue;
    if (parameter.length > 1) known.set(name.key, { parameter: name.text, line: null });
    known.set(`$${position + 1}`, { parameter: `$${position + 1}`, line: null });
  }
  return known;
}

/** The expression whose value a statement runs as SQL. */
function textExecuted({ head, tokens }: SqlStatement): SqlTokens | null {
  if (head === "PREPARE") return tokens.slice(find(tokens, "FROM") + 1);
  const at = tokens.findIndex(({ key }) => key === "EXECUTE" || key === "EXEC");
  if (at === -1) {
    const query = head === "OPEN" ? find(tokens, "FOR") + 1 : 0;
    return query > 0 && !/^(SELECT|WITH)$/.test(keyAt(tokens, query)) ? upTo(tokens, query, AFTER_TEXT) : null;
  }
  const procedure = tokens.findIndex(({ key }) => key === "SP_EXECUTESQL");
  if (procedure !== -1) return upTo(tokens, procedure + 1, AFTER_TEXT);
  // In T-SQL, `EXEC name @argument` calls a procedure and binds what it is given.
  const isCall = keyAt(tokens, at + 1) !== "(" && tokens.some(({ key }) => key.startsWith("@"));
  return isCall ? null : upTo(tokens, at + 1, AFTER_TEXT);
}

function assign({ head, tokens }: SqlStatement, known: Splices): void {
  const start = past(tokens, 0, BEFORE_VARIABLE);
  const into = head === "SELECT" ? find(tokens, "INTO") : -1;
  const operator = into === -1 ? find(tokens, ASSIGNS, start) : 0;
  if (operator === -1 || (into === -1 && operator > start + 6) || /^(UPDATE|DELETE|INSERT|WHEN)$/.test(head)) return;
  const variable = keyAt(tokens, into === -1 ? start : into + (keyAt(tokens, into + 1) === ":" ? 2 : 1));
  const value = upTo(tokens, operator + 1, AFTER_VALUE);
  const appends = keyAt(tokens, operator) === "+=";
  const splice = spliceIn(value, known);
  if (splice) known.set(variable, { ...splice, line: splice.line ?? (appends ? linesOf(value).line : null) });
  // Text that was built unsafely may still be reached by another branch, so only a bare parameter is cleared.
  else if (!appends && known.get(variable)?.line === null) known.delete(variable);
}

function* executionsIn({ routine, statements }: Unit, context: ChangeContext): Iterable<TextHit> {
  const [header, ...body] = statements;
  if (!routine || !header) return;
  const known = textParameters(header.tokens, routine.afterName);
  yield* inJavaScript(header.tokens, known, routine.name, context);
  for (const statement of known.size > 0 ? body : []) {
    const { head, tokens } = statement;
    const text = textExecuted(statement);
    const splice = text && spliceIn(text, known);
    if (splice?.line) yield hitOf(splice, linesOf(tokens), routine.name, context);
    else if (/^(IF|ELSIF|ELSEIF|ASSERT)$/.test(head)) {
      if (VALIDATES.test(shapeOf(tokens))) for (const { key } of tokens) if (!known.get(key)?.line) known.delete(key);
    } else if (!text) assign(statement, known);
  }
}

/** Snowflake hands a JavaScript procedure its arguments as variables in capitals. */
function* inJavaScript(header: SqlTokens, known: Splices, name: string, context: ChangeContext): Iterable<TextHit> {
  const body = header.findLast(({ kind }) => kind === "string");
  if (!body || find(header, "JAVASCRIPT") === -1 || !body.text.includes("sqlText")) return;
  if (/\.(includes|test|indexOf)\(/.test(body.text)) return;
  for (const [offset, text] of body.text.split("\n").entries()) {
    if (!/["`][^"`]{0,200}\b(select|insert|update|delete|from|where|drop|alter|call|grant)\s/i.test(text)) continue;
    const joined = [...(text.split("binds")[0] ?? "").matchAll(/(?:\+ ?|\$\{)([A-Z_][A-Z\d_]*)\b(?!\.)/g)];
    const splice = joined.map(([, variable = ""]) => known.get(variable)).find((one) => one !== undefined);
    const line = body.line + offset;
    if (splice) yield hitOf({ ...splice, line }, { line, endLine: line }, name, context);
  }
}

function hitOf(splice: Splice, sink: { line: number; endLine: number }, name: string, context: ChangeContext): TextHit {
  const { file } = context;
  const parameter = shown(splice.parameter, context);
  const joined = splice.line ?? sink.line;
  const isNear = sink.line - joined <= MAX_LINES_APART;
  const quoted = (line: number, note?: string) => ({ file: file.path, line, quote: file.lineAt(line) ?? "", note });
  return {
    line: isNear || file.isAdded(sink.line) ? Math.min(sink.line, isNear ? joined : sink.line) : joined,
    endLine: sink.endLine,
    symbol: name,
    identity: `${name} ${splice.parameter}`.toLowerCase(),
    title: `${parameter} becomes part of a dynamic SQL statement`,
    detail: `${shown(name, context)} joins ${parameter} into text that it then executes. A caller who controls that value can rewrite the statement, with the rights that the routine runs under.`,
    check: `Call ${shown(name, context)} with a single quote in ${parameter}: a syntax error shows that it is read as SQL.`,
    severity: "High",
    certainty: "uncertain",
    confidence: 85,
    evidence: joined === sink.line ? undefined : [quoted(joined, "joined here"), quoted(sink.line, "executed here")],
  };
}

export function dynamicSql(context: ChangeContext): Iterable<LineHit> {
  return newSqlHits(context, ({ units }) => units.flatMap((unit) => [...executionsIn(unit, context)]));
}
