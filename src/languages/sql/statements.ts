/** Splits tokens into statements. Procedural code comes out flat: `IF …`, `THEN`, `BEGIN` and `END IF` are each one. */
import { keyAt, keywords, reads, type SqlTokens } from "./phrases.ts";
import type { SqlToken } from "./tokens.ts";

export interface SqlStatement {
  tokens: SqlTokens;
  /** Its first word. */
  head: string;
  /** What ended it. With `nothing` the text ran out, so in a hunk it may go on. */
  endedBy: "semicolon" | "statement" | "fence" | "batch" | "nothing";
}

const STARTERS = keywords(
  "SELECT INSERT UPDATE DELETE MERGE TRUNCATE CREATE ALTER DROP GRANT REVOKE DENY EXEC EXECUTE DECLARE SET IF WHILE " +
    "RETURN THROW RAISERROR PRINT COMMIT ROLLBACK",
);
const BLOCK_WORDS = keywords("BEGIN THEN ELSE ELSIF ELSEIF END LOOP");
/** After one of these, no statement can start. */
const JOINERS = keywords(
  "ON FOR DO OR AND BEFORE AFTER OF KEY WITH UNION ALL EXCEPT INTERSECT MINUS EXPLAIN ANALYZE INSTEAD ALSO QUERY IN " +
    "SELECT WHERE BY WHEN THEN ELSE DISTINCT CREATE DELETE UPDATE",
);
const OBJECTS = keywords("TABLE VIEW DATABASE SCHEMA PROC PROCEDURE FUNCTION TRIGGER ROLE SERVER LOGIN USER");
const WRITES = keywords("INSERT UPDATE DELETE MERGE");
const TAKES_SELECT = keywords("INSERT REPLACE WITH CREATE ALTER");
const BLOCK_NAMES = keywords("IF LOOP CASE WHILE FOR REPEAT TRY CATCH TRAN TRANSACTION WORK ATOMIC");
const PRIVILEGES = keywords("GRANT REVOKE DENY");

/** The statement being read. */
class StatementBuilder {
  readonly tokens: SqlToken[] = [];
  readonly #open: number[] = [];
  /** Its words outside parentheses. */
  readonly #seen = new Set<string>();
  #cases = 0;

  get head(): string {
    return keyAt(this.tokens, 0);
  }

  add(token: SqlToken): void {
    const at = this.tokens.push(token) - 1;
    if (token.key === "(") this.#open.push(at);
    else if (token.key === ")") this.#close(at);
    else if (this.#open.length === 0) {
      this.#seen.add(token.key);
      if (token.key === "CASE" && at > 0) this.#cases++;
      else if (token.key === "END" && this.#cases > 0) this.#cases--;
    }
  }

  finish(endedBy: SqlStatement["endedBy"]): SqlStatement {
    while (this.#open.length > 0) this.#close(this.tokens.length);
    return { tokens: this.tokens, head: this.head, endedBy };
  }

  /** T-SQL needs no semicolons, and procedural code has none before its blocks. */
  endsBefore(all: SqlTokens, at: number): boolean {
    const key = keyAt(all, at);
    const last = this.tokens.at(-1);
    if (!last || this.#open.length > 0 || this.#cases > 0 || last.key === ".") return false;
    if (BLOCK_WORDS.has(this.head) && !this.head.endsWith("IF"))
      return this.tokens.length > 1 || !/^(BEGIN|END)$/.test(this.head) || !this.#namesBlock(all, at);
    if (BLOCK_WORDS.has(key)) return key !== "THEN" || !this.#seen.has("MERGE");
    const isJoined = JOINERS.has(last.key) || (last.kind === "symbol" && last.key !== ")");
    const endsOption = last.key === "ON" && (this.head === "SET" || this.#seen.has("NOCOUNT"));
    return STARTERS.has(key) && (!isJoined || endsOption) && !this.#continuesWith(all, at);
  }

  #namesBlock(all: SqlTokens, at: number): boolean {
    const key = keyAt(all, at);
    if (key !== "IF" && key !== "WHILE") return BLOCK_NAMES.has(key);
    return this.head === "END" && all[at]?.line === this.tokens[0]?.line;
  }

  #continuesWith(all: SqlTokens, at: number): boolean {
    const [key, next, seen] = [keyAt(all, at), keyAt(all, at + 1), this.#seen];
    if (PRIVILEGES.has(this.head) || (this.head === "ALTER" && seen.has("PRIVILEGES")))
      return !seen.has("TO") && !seen.has("FROM");
    if (key === "IF") {
      const exists = next === "NOT" ? at + 2 : at + 1;
      return keyAt(all, exists) === "EXISTS" && !reads(all, exists + 1, "(");
    }
    if (this.head === "IF" || this.head === "WHILE") return next === "(" && key === "UPDATE";
    if (key === "SET") return !next.startsWith("@") || (seen.has("UPDATE") && !seen.has("SET"));
    if (key === "DROP" || key === "ALTER") return this.head === "ALTER" && !OBJECTS.has(next);
    if (key === "EXECUTE") return /^(AS|FUNCTION|PROCEDURE)$/.test(next);
    if (key === "SELECT") {
      const isRoutine = seen.has("PROCEDURE") || seen.has("PROC");
      return TAKES_SELECT.has(this.head) && !seen.has("SELECT") && !seen.has("VALUES") && !isRoutine;
    }
    const isFunction = next === "(" && (key === "INSERT" || key === "TRUNCATE");
    return isFunction || (this.head === "WITH" && WRITES.has(key) && !seen.has("SELECT"));
  }

  #close(at: number): void {
    const start = this.#open.pop();
    const opener = start === undefined ? undefined : this.tokens[start];
    if (opener) opener.width = at - (start ?? 0);
  }
}

/** The tokens hold no comments. A fence or a batch's end with no statement before it gives an empty one. */
export function splitStatements(tokens: SqlTokens): SqlStatement[] {
  const statements: SqlStatement[] = [];
  let draft = new StatementBuilder();
  const end = (by: SqlStatement["endedBy"]): void => {
    if (draft.tokens.length > 0 || by === "fence" || by === "batch") statements.push(draft.finish(by));
    draft = new StatementBuilder();
  };
  for (const [at, token] of tokens.entries()) {
    if (token.kind === "fence" || token.kind === "batch") end(token.kind);
    else if (token.key === ";") end("semicolon");
    else {
      if (draft.endsBefore(tokens, at)) end("statement");
      draft.add(token);
    }
  }
  end("nothing");
  return statements;
}
