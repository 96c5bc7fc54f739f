/** A routine or script tests for a row in one statement and inserts it in another. */
import type { SqlDialect } from "../../../../languages/sql/dialect.ts";
import { find, keyAt, linesOf, type SqlName, type SqlTokens, shapeOf } from "../../../../languages/sql/phrases.ts";
import { blockStep, type Script, type Unit } from "../../../../languages/sql/script.ts";
import type { SqlStatement } from "../../../../languages/sql/statements.ts";
import { creationOf, isScratch, tableRead, writeOf } from "../../../../languages/sql/tables.ts";
import type { TextHit } from "../../fresh-hits.ts";
import type { ChangeContext } from "../../rule.ts";
import { isMigrationFile, isSetUp, shown } from "../../sql-files.ts";

const STATEMENTS_AHEAD = 60;
const STATEMENTS_BACK = 5;
const PROTECTED =
  /\b(UPDLOCK|HOLDLOCK|XLOCK|TABLOCKX?|SERIALIZABLE|LOCK TABLES?|FOR (NO KEY )?UPDATE|PG_(TRY_)?ADVISORY\w+|SP_GETAPPLOCK|GET_LOCK|UNIQUE_VIOLATION|DUP_VAL_ON_INDEX|2601|2627|1062|23505)\b/i;
const UPSERTS = /\b(ON CONFLICT|ON DUPLICATE|INSERT (OR )?(IGNORE|REPLACE))\b/;
const ROWS_AFFECTED = /\b(FOUND|NOTFOUND|ROWCOUNT|SQLROWCOUNT|SQLNOTFOUND|ROW_COUNT|NO_DATA_FOUND)\b/;
const SAYS_ABSENT = /^\w+ (\( )*NOT\b|\bIS NULL\b|NOTFOUND|NO_DATA_FOUND|(?<![<>!] ?)= (0|FALSE)\b|< 1\b/;
const SAYS_PRESENT = /\b(EXISTS|FOUND|IS NOT NULL)\b|(>|<>|!=) 0\b|>?= (1|TRUE)\b|^\w+ (\( )?@?\w+( \))?$/;

const UPSERT: Record<SqlDialect, string> = {
  snowflake:
    "Use one `MERGE … WHEN NOT MATCHED THEN INSERT`. Snowflake does not enforce unique keys on standard tables, so nothing else stops the duplicate.",
  postgresql: "Put a unique constraint on the key, and use one `INSERT … ON CONFLICT`.",
  sqlite: "Put a unique constraint on the key, and use one `INSERT … ON CONFLICT`.",
  mysql: "Put a unique key on the columns, and use one `INSERT … ON DUPLICATE KEY UPDATE`.",
  tsql: "Use one `MERGE … WITH (HOLDLOCK)`, or check `WITH (UPDLOCK, HOLDLOCK)` in the same transaction as the insert.",
  oracle: "Use one `MERGE`, with a unique constraint on the key.",
};

interface Branches {
  taken: SqlStatement[];
  otherwise: SqlStatement[];
  following: SqlStatement[];
}

/** Divides the statements after an `IF`, which ends at `END IF`, or in T-SQL after one statement or block. */
function branchesOf(ahead: readonly SqlStatement[]): Branches {
  const branches: Branches = { taken: [], otherwise: [], following: [] };
  const hasThen = ahead[0]?.head === "THEN";
  let part: keyof Branches = "taken";
  let depth = 0;
  for (const [at, statement] of ahead.entries()) {
    const { head, tokens } = statement;
    branches[part].push(statement);
    if (part === "following") continue;
    if (hasThen) {
      depth += Number(head === "IF") - Number(head === "END" && keyAt(tokens, 1) === "IF");
      if (depth < 0) part = "following";
      else if (depth === 0 && head.startsWith("ELS")) part = "otherwise";
    } else {
      depth += blockStep(statement);
      if (depth <= 0 && head !== "ELSE" && head !== "IF")
        part = ahead[at + 1]?.head === "ELSE" ? "otherwise" : "following";
    }
  }
  return branches;
}

function variableSet(tokens: SqlTokens): string {
  const into = find(tokens, "INTO");
  const at = into === -1 ? Number(/^(SET|SELECT|DECLARE|LET)$/.test(keyAt(tokens, 0))) : into + 1;
  return keyAt(tokens, keyAt(tokens, at) === ":" ? at + 1 : at);
}

/** The statement that looks for the row: the condition itself, or an earlier one whose result it tests. */
function lookupOf(
  condition: SqlStatement,
  earlier: readonly SqlStatement[],
): { tokens: SqlTokens; table: SqlName } | null {
  const tested = new Set(condition.tokens.map(({ key }) => key));
  const testsRowsAffected = ROWS_AFFECTED.test(shapeOf(condition.tokens));
  const lookup = [...earlier, condition].findLast((statement) => {
    const { tokens } = statement;
    if (!tokens.some(({ key }) => key === "WHERE")) return false;
    return statement === condition || testsRowsAffected || tested.has(variableSet(tokens));
  });
  const write = lookup && writeOf(lookup.tokens);
  const table = lookup && (write ? write.verb === "UPDATE" && write.table : tableRead(lookup.tokens));
  return lookup && table ? { tokens: lookup.tokens, table } : null;
}

/** The statements that run when the row was not found. */
function whenAbsent({ tokens }: SqlStatement, { taken, otherwise, following }: Branches): SqlStatement[] {
  // What a subquery's own conditions say is beside the point.
  const subquery = tokens.findIndex(({ key }, at) => key === "(" && keyAt(tokens, at + 1) === "SELECT");
  const own = subquery === -1 ? tokens : tokens.toSpliced(subquery + 1, (tokens[subquery]?.width ?? 1) - 1);
  const test = own.map(({ key, text }) => key || text).join(" ");
  if (SAYS_ABSENT.test(test)) return taken;
  if (!SAYS_PRESENT.test(test)) return [];
  const leaves = taken.some(({ head }) => /^(RETURN|RAISE|THROW|SIGNAL|LEAVE|RAISE_APPLICATION_ERROR)$/.test(head));
  return leaves ? [...otherwise, ...following] : otherwise;
}

function* racesIn({ routine, statements }: Unit, { dialect }: Script, context: ChangeContext): Iterable<TextHit> {
  const { file } = context;
  // A guarded insert in a migration or a seed is there to be run twice, by one process at a time.
  if (!routine && (isMigrationFile(file.path) || isSetUp(file.path))) return;
  if (!statements.some(({ head }) => head === "INSERT")) return;
  if (statements.some(({ tokens }) => PROTECTED.test(tokens.map(({ text }) => text).join(" ")))) return;
  const created = new Set(statements.map(({ tokens }) => creationOf(tokens)?.name.id));
  const reported = new Set<SqlStatement>();
  for (const [at, condition] of statements.entries()) {
    if (!/^(IF|ELSIF|ELSEIF|EXCEPTION)$/.test(condition.head)) continue;
    const lookup = lookupOf(condition, statements.slice(Math.max(0, at - STATEMENTS_BACK), at));
    if (!lookup || isScratch(lookup.table.id) || created.has(lookup.table.id)) continue;
    const insert = whenAbsent(condition, branchesOf(statements.slice(at + 1, at + STATEMENTS_AHEAD))).find(
      ({ head, tokens }) => head === "INSERT" && writeOf(tokens)?.table.id === lookup.table.id,
    );
    if (!insert || reported.has(insert) || UPSERTS.test(shapeOf(insert.tokens))) continue;
    reported.add(insert);
    const table = shown(lookup.table.text, context);
    const [{ line }, written] = [linesOf(lookup.tokens), linesOf(insert.tokens)];
    yield {
      line,
      endLine: written.endLine,
      symbol: routine?.name,
      identity: `${routine?.name} ${lookup.table.id}`.toLowerCase(),
      title: `The check and the insert into ${table} can race`,
      detail: `Two sessions can both find no row in ${table}, and then both insert it: one fails on the key, or the row is duplicated.`,
      fix: dialect ? UPSERT[dialect] : undefined,
      confidence: file.whole ? undefined : 65,
      evidence: [line, written.line].map((one) => ({ file: file.path, line: one, quote: file.lineAt(one) ?? "" })),
    };
  }
}

export function racesInSql(script: Script, context: ChangeContext): TextHit[] {
  return script.units.flatMap((unit) => [...racesIn(unit, script, context)]);
}
