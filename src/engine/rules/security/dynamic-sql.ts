/** SQL injection inside stored routines: a text parameter is joined into a statement that is then executed. */
import {
  find,
  inside,
  items,
  keyAt,
  keywords,
  linesOf,
  past,
  type SqlTokens,
  shapeOf,
  upTo,
} from "../../../languages/sql/phrases.ts";
import type { Unit } from "../../../languages/sql/script.ts";
import type { SqlStatement } from "../../../languages/sql/statements.ts";
import type { TextHit } from "../fresh-hits.ts";
import type { ChangeContext, LineHit } from "../rule.ts";
import { newSqlHits, shown } from "../sql-files.ts";
import { HARMLESS_TYPE, type Splice, type Splices, spliceIn } from "./dynamic-sql/splices.ts";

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
