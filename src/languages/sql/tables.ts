/** Which table a statement is about. */
import { find, inside, items, keyAt, keywords, nameAt, past, type SqlName, type SqlTokens } from "./phrases.ts";
import { IF_EXISTS } from "./script.ts";

export interface Creation {
  what: "TABLE" | "VIEW";
  name: SqlName;
  isTemporary: boolean;
}

export interface Write {
  verb: "INSERT" | "UPDATE" | "DELETE";
  table: SqlName;
}

const MODIFIERS = keywords(
  "OR REPLACE ALTER GLOBAL LOCAL TEMP TEMPORARY VOLATILE TRANSIENT UNLOGGED SECURE MATERIALIZED DYNAMIC EXTERNAL " +
    "HYBRID ICEBERG VIRTUAL RECURSIVE",
);
const VERBS = keywords("INSERT UPDATE DELETE SELECT MERGE");
const BEFORE_TARGET = keywords("INTO FROM ONLY IGNORE OR REPLACE OVERWRITE LOW_PRIORITY");
const CONSTRAINTS = keywords("CONSTRAINT PRIMARY FOREIGN UNIQUE CHECK INDEX KEY FULLTEXT SPATIAL EXCLUDE PARTITION");
const CLAUSES = keywords("FROM INTO WHERE UNION EXCEPT INTERSECT");
const QUANTIFIERS = keywords("DISTINCT ALL");

export function creationOf(tokens: SqlTokens): Creation | null {
  if (keyAt(tokens, 0) !== "CREATE") return null;
  const at = past(tokens, 1, MODIFIERS);
  const what = keyAt(tokens, at);
  const name = nameAt(tokens, past(tokens, at + 1, IF_EXISTS));
  if ((what !== "TABLE" && what !== "VIEW") || !name) return null;
  return { what, name, isTemporary: tokens.slice(0, at).some(({ key }) => /^(TEMP|TEMPORARY|VOLATILE)$/.test(key)) };
}

/** The table of an `ALTER TABLE` or `ALTER VIEW`, and its actions. */
export function alterationOf(tokens: SqlTokens): { table: SqlName; actions: SqlTokens[] } | null {
  if (keyAt(tokens, 0) !== "ALTER" || !/^(TABLE|VIEW)$/.test(keyAt(tokens, 1))) return null;
  const table = nameAt(tokens, past(tokens, 2, IF_EXISTS));
  return table && { table, actions: items(tokens.slice(table.next)) };
}

export function writeOf(tokens: SqlTokens): Write | null {
  const at = keyAt(tokens, 0) === "WITH" ? find(tokens, VERBS) : 0;
  const verb = keyAt(tokens, at);
  if (verb !== "INSERT" && verb !== "UPDATE" && verb !== "DELETE") return null;
  const table = nameAt(tokens, past(tokens, at + 1, BEFORE_TARGET));
  return table && { verb, table };
}

/** The first table that a query names, inside parentheses too. */
export function tableRead(tokens: SqlTokens): SqlName | null {
  const from = tokens.findIndex(({ key }, at) => key === "FROM" && keyAt(tokens, at + 1) !== "(");
  return from === -1 ? null : nameAt(tokens, from + 1);
}

const BOUNDS = keywords("WHERE JOIN USING LIMIT TOP FROM PARTITION");

/** An `UPDATE` or `DELETE` that reaches every row. A template after the table may well hold the condition. */
export function isUnbounded(tokens: SqlTokens, { verb, table }: Write): boolean {
  if (verb === "INSERT" || /^(top|statistics)$/.test(table.id) || find(tokens, BOUNDS, table.next) !== -1) return false;
  const endsInTemplate = tokens.length > table.next && tokens.at(-1)?.kind === "template";
  return !endsInTemplate && (verb === "DELETE" || find(tokens, "SET", table.next) !== -1);
}

/** A table whose name says that it lasts no longer than the work in hand. */
export function isScratch(id: string): boolean {
  return /^[#@]|(^|[._])(tmp|temp|scratch)([._]|\d*$)/.test(id);
}

export function isConstraint(tokens: SqlTokens, at = 0): boolean {
  return CONSTRAINTS.has(keyAt(tokens, at));
}

/** The column definitions of an `ADD` action: one, or several in parentheses. */
export function columnsAdded(action: SqlTokens): SqlTokens[] {
  const isColumn = /^COLUMNS?$/.test(keyAt(action, 1));
  const at = past(action, isColumn ? 2 : 1, IF_EXISTS);
  if (keyAt(action, at) === "(") return items(inside(action, at)).filter((column) => !isConstraint(column));
  return isColumn || !isConstraint(action, at) ? [action.slice(at)] : [];
}

/** The columns of a statement's outermost `SELECT`, and the position after them. */
export function selectList(tokens: SqlTokens): { columns: SqlTokens[]; next: number } | null {
  const select = find(tokens, "SELECT");
  if (select === -1) return null;
  const next = find(tokens, CLAUSES, select + 1);
  const end = next === -1 ? tokens.length : next;
  return { columns: items(tokens.slice(past(tokens, select + 1, QUANTIFIERS), end)), next: end };
}
