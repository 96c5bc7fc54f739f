import { dialectOf, type SqlDialect } from "./dialect.ts";
import { find, keyAt, keywords, nameAt, past, type SqlTokens } from "./phrases.ts";
import { type SqlStatement, splitStatements } from "./statements.ts";
import { tokenize } from "./tokens.ts";

/** Statements that belong together: one procedure, function, trigger or task, or all those outside any. */
export interface Unit {
  /** Null outside a routine. A routine's first statement is its header. */
  routine: { name: string; afterName: number } | null;
  statements: SqlStatement[];
}

/** A SQL file, one hunk of it, or the SQL in a string of another language. */
export interface Script {
  dialect: SqlDialect | null;
  statements: readonly SqlStatement[];
  units: readonly Unit[];
  comments: SqlTokens;
}

export interface ScriptPlace {
  path: string;
  firstLine: number;
  startsFile: boolean;
}

const DEFINED = keywords("PROCEDURE PROC FUNCTION TRIGGER TASK EVENT RULE TABLE VIEW INDEX TYPE POLICY DEFAULT");
const ROUTINES = keywords("PROCEDURE PROC FUNCTION TRIGGER TASK EVENT RULE");
export const IF_EXISTS = keywords("IF NOT EXISTS ONLY");

export function readScript(text: string, { path, firstLine, startsFile }: ScriptPlace): Script {
  const tokens = tokenize(text, firstLine, startsFile);
  const dialect = dialectOf(tokens, path);
  const split = splitStatements(tokens.filter(({ kind }) => kind !== "comment"));
  return {
    dialect,
    statements: split.filter((statement) => statement.tokens.length > 0),
    units: unitsOf(split, dialect),
    comments: tokens.filter(({ kind }) => kind === "comment"),
  };
}

function routineOf({ head, tokens }: SqlStatement, dialect: SqlDialect | null): Unit["routine"] {
  const at = head === "CREATE" || (head === "ALTER" && dialect === "tsql") ? find(tokens, DEFINED) : -1;
  const name = ROUTINES.has(keyAt(tokens, at)) ? nameAt(tokens, past(tokens, at + 1, IF_EXISTS)) : null;
  return name && { name: name.text, afterName: name.next };
}

/** 1 for the start of a block and -1 for its end. Transactions, `END IF` and `END LOOP` are neither. */
export function blockStep({ head, tokens }: SqlStatement): number {
  if (head !== "BEGIN" && head !== "END") return 0;
  if (tokens.length > 1 && !/^(TRY|CATCH|ATOMIC)$/.test(keyAt(tokens, 1))) return 0;
  return head === "BEGIN" ? 1 : -1;
}

function unitsOf(statements: readonly SqlStatement[], dialect: SqlDialect | null): Unit[] {
  const outside: Unit = { routine: null, statements: [] };
  const units = [outside];
  let open: { unit: Unit; depth: number; isFenced: boolean; declares: boolean } | null = null;
  for (const statement of statements) {
    const routine = routineOf(statement, dialect);
    if (routine) {
      open = { unit: { routine, statements: [] }, depth: 0, isFenced: false, declares: false };
      units.push(open.unit);
    }
    if (statement.tokens.length > 0) (open?.unit ?? outside).statements.push(statement);
    if (!open) continue;
    const { endedBy, head } = statement;
    open.depth += blockStep(statement);
    open.declares = head !== "BEGIN" && (open.declares || head === "DECLARE");
    const runsToBatch = open.isFenced || open.declares || dialect === "tsql" || dialect === "oracle";
    if (endedBy === "fence" && !open.isFenced) open.isFenced = true;
    else if (endedBy === "fence" || endedBy === "batch") open = null;
    else if (endedBy === "semicolon" && open.depth <= 0 && !runsToBatch) open = null;
  }
  return units;
}
