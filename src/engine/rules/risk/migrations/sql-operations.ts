import {
  find,
  identityOf,
  isName,
  items,
  keyAt,
  keywords,
  linesOf,
  nameAt,
  past,
  type SqlTokens,
  shapeOf,
  unquoted,
  upTo,
} from "../../../../languages/sql/phrases.ts";
import { IF_EXISTS, type Script } from "../../../../languages/sql/script.ts";
import {
  alterationOf,
  columnsAdded,
  creationOf,
  isUnbounded,
  tableRead,
  writeOf,
} from "../../../../languages/sql/tables.ts";
import { type Operation, sectionOpenedBy } from "./operation.ts";

type SqlStep = Omit<Operation, "isDown" | "line" | "endLine"> & { tokens?: SqlTokens };

const ACTIONS = keywords("ADD DROP RENAME ALTER MODIFY CHANGE");
const NOT_COLUMNS = keywords(
  "CONSTRAINT INDEX KEY PRIMARY FOREIGN CHECK UNIQUE DEFAULT CLUSTERING ROW ALL SEARCH PERIOD SYSTEM AGGREGATION DATA",
);
const BEFORE_NAME = keywords("COLUMN IF EXISTS TABLE ONLY");
const AFTER_TYPE = keywords("USING NOT NULL DEFAULT COLLATE COMMENT AFTER FIRST CHARACTER UNSIGNED");
const FILLS_ITSELF = /\b(DEFAULT|GENERATED|IDENTITY|AUTO_?INCREMENT|(BIG|SMALL)?SERIAL|AS|ROWVERSION)\b/;
const PRISMA_WARNING = /about to drop the column `([^`\n]{1,128})` on the `([^`\n]{1,128})` table/g;

function added(column: SqlTokens, table: string, isComplete: boolean): SqlStep {
  const shape = shapeOf(column.slice(1));
  const isRequired = isComplete && /(?<!IS )\bNOT NULL\b/.test(shape) && !FILLS_ITSELF.test(shape);
  const step = { table, column: unquoted(column[0]), tokens: column };
  if (isRequired) return { ...step, kind: "add-required-column" };
  return { ...step, kind: /\bDEFAULT (?!NULL)/.test(shape) ? "backfill" : "add-column" };
}

function altered(action: SqlTokens, table: string): SqlStep[] {
  const verb = keyAt(action, 0);
  const at = past(action, 1, BEFORE_NAME);
  const column = unquoted(action[at]);
  const rest = action.slice(at + (verb === "CHANGE" ? 2 : 1));
  const shape = shapeOf(rest);
  if (verb === "CHANGE" && column.toLowerCase() !== unquoted(action[at + 1]).toLowerCase())
    return [{ kind: "rename-column", table, column, to: unquoted(action[at + 1]) }];
  if (/^(SET )?NOT NULL\b/.test(shape)) return [{ kind: "require-column", table, column }];
  const typeAt = /^SET DATA TYPE\b/.test(shape) ? 3 : Number(keyAt(rest, 0) === "TYPE");
  if (/^(SET|UNSET|DROP|ADD|COMMENT|RESTART|RESET)$/.test(keyAt(rest, typeAt))) return [];
  const to = [...rest.slice(typeAt, typeAt + 1), ...upTo(rest, typeAt + 1, AFTER_TYPE)].map(({ text }) => text);
  const isExplicit = /\bUSING \(?(LEFT|SUBSTR(ING)?|ROUND|TRUNC|FLOOR) \(/.test(shape);
  return [{ kind: "retype-column", table, column, to: to.join(" ").replace(/ ?([(),]) ?/g, "$1"), isExplicit }];
}

function stepsOfAction(action: SqlTokens, table: string, isComplete: boolean): SqlStep[] {
  const [verb, second] = [keyAt(action, 0), keyAt(action, 1)];
  if (verb === "ADD") return columnsAdded(action).map((column) => added(column, table, isComplete));
  if (NOT_COLUMNS.has(second) && (action.length > 2 || second === "DEFAULT")) return [];
  const at = past(action, 1, BEFORE_NAME);
  if (verb === "DROP") {
    if (second === "PARTITION") return [{ kind: "drop-table", table: `${table} ${unquoted(action[2])}` }];
    // In `DROP PROJECTION p`, the first of two names is a kind of object.
    if (at === 1 && isName(action[2]) && second !== "(" && !/^(CASCADE|RESTRICT)$/.test(keyAt(action, 2))) return [];
    return [{ kind: "drop-column", table, column: unquoted(action[keyAt(action, at) === "(" ? at + 1 : at]) }];
  }
  if (verb !== "RENAME") return altered(action, table);
  const to = nameAt(action, Math.max(find(action, "TO"), find(action, "AS"), 0) + 1)?.text;
  const isColumn = find(action, "TO") > 1;
  return [
    isColumn ? { kind: "rename-column", table, column: unquoted(action[at]), to } : { kind: "rename-table", table, to },
  ];
}

/** In `DROP COLUMN a, b` and `ADD a int, b int`, the later items borrow the first one's verb. */
function stepsOfActions(actions: SqlTokens[], table: string, isComplete: boolean): SqlStep[] {
  let verb: SqlTokens = [];
  return actions.flatMap((action, at) => {
    const hasVerb = ACTIONS.has(keyAt(action, 0));
    if (hasVerb) verb = /^(ADD|DROP COLUMN)\b/.test(shapeOf(action.slice(0, 2))) ? action.slice(0, 1) : [];
    else if (verb.length === 0 || /^(ALGORITHM|LOCK|SET|ENGINE)$/.test(keyAt(action, 0))) return [];
    const steps = stepsOfAction(hasVerb ? action : [...verb, ...action], table, isComplete || at < actions.length - 1);
    return steps.map((step) => ({ tokens: action, ...step }));
  });
}

function namesAfter(tokens: SqlTokens, at: number): string[] {
  return items(tokens.slice(past(tokens, at, BEFORE_NAME))).flatMap((item) => nameAt(item, 0)?.text ?? []);
}

function indexBuild(tokens: SqlTokens, shape: string, dialect: Script["dialect"]): SqlStep[] {
  const table = nameAt(tokens, past(tokens, find(tokens, "ON") + 1, IF_EXISTS))?.text ?? "";
  const isExplicit = /\b(ALGORITHM = COPY|LOCK = (SHARED|EXCLUSIVE)|ONLINE = OFF)\b/.test(shape);
  const locksByDefault = dialect === "postgresql" || dialect === "tsql" || dialect === null;
  const locks = isExplicit || (locksByDefault && !/\b(CONCURRENTLY|ON ONLY|ONLINE = ON|LOCK = NONE)\b/.test(shape));
  return locks ? [{ kind: "locking-index", table, isExplicit }] : [];
}

function stepsOf(tokens: SqlTokens, isComplete: boolean, dialect: Script["dialect"]): SqlStep[] {
  const opening = shapeOf(tokens.slice(0, 5));
  const alteration = opening.startsWith("ALTER TABLE") ? alterationOf(tokens) : null;
  if (alteration) return stepsOfActions(alteration.actions, alteration.table.text, isComplete);
  // A hunk that starts below its `ALTER TABLE`.
  if (/^(ADD|DROP|RENAME|ALTER) COLUMN\b/.test(opening)) return stepsOfActions(items(tokens), "", isComplete);
  if (/^DROP TABLE\b/.test(opening)) return namesAfter(tokens, 2).map((table) => ({ kind: "drop-table", table }));
  if (/^DROP (SCHEMA|DATABASE)\b/.test(opening))
    return namesAfter(tokens, 2).map((table) => ({ kind: "drop-schema", table }));
  if (/^TRUNCATE\b/.test(opening)) return namesAfter(tokens, 1).map((table) => ({ kind: "delete-rows", table }));
  if (/^CREATE (UNIQUE )?((NON)?CLUSTERED )?INDEX\b/.test(opening))
    return isComplete ? indexBuild(tokens, shapeOf(tokens), dialect) : [];
  if (/^RENAME TABLE\b/.test(opening)) {
    return items(tokens.slice(2)).map((pair) => {
      return { kind: "rename-table", table: nameAt(pair, 0)?.text ?? "", to: nameAt(pair, find(pair, "TO") + 1)?.text };
    });
  }
  if (/^EXEC(UTE)? (SYS \. )?SP_RENAME\b/.test(opening)) return renamedByProcedure(tokens);
  return stepsOfData(tokens, isComplete);
}

function renamedByProcedure(tokens: SqlTokens): SqlStep[] {
  const [name = "", to, kind] = tokens.filter((token) => token.kind === "string").map(unquoted);
  const dot = name.lastIndexOf(".");
  if (kind === undefined) return [{ kind: "rename-table", table: name, to }];
  return /^column$/i.test(kind)
    ? [{ kind: "rename-column", table: name.slice(0, dot), column: name.slice(dot + 1), to }]
    : [];
}

function stepsOfData(tokens: SqlTokens, isComplete: boolean): SqlStep[] {
  const created = creationOf(tokens);
  // A view under a table's old name keeps that name working, so it counts as the table's return.
  if (created) return [{ kind: created.isTemporary ? "create-temporary" : "create-table", table: created.name.text }];
  const write = writeOf(tokens);
  if (!write) return [];
  const table = write.table.text;
  if (write.verb === "UPDATE") return [{ kind: "backfill", table }];
  if (write.verb === "DELETE")
    return [{ kind: isComplete && isUnbounded(tokens, write) ? "delete-rows" : "backfill", table }];
  const source = tableRead(tokens);
  return source ? [{ kind: "copy-rows", table: source.text, to: table }] : [];
}

/** What a script does when it is run. The bodies of the routines that it defines are not run by it. */
export function sqlOperations(script: Script, isWhole: boolean): Operation[] {
  const sections = script.comments.flatMap(({ text, line }) => {
    const direction = sectionOpenedBy(text);
    return direction ? [{ line, direction }] : [];
  });
  const run = new Set(script.units.flatMap(({ routine, statements }) => (routine ? [] : statements)));
  let next = 0;
  const operations = script.statements.flatMap((statement): Operation[] => {
    const { tokens, endedBy } = statement;
    while ((sections[next]?.line ?? Number.POSITIVE_INFINITY) < linesOf(tokens).line) next++;
    const isDown = sections[next - 1]?.direction === "down";
    const steps = run.has(statement) ? stepsOf(tokens, isWhole || endedBy !== "nothing", script.dialect) : [];
    const whole = { ...linesOf(tokens), isDown };
    const placed = steps.map(({ tokens: own, ...step }) => ({ ...whole, ...step, ...(own ? linesOf(own) : {}) }));
    return [...placed, { ...whole, kind: "other", table: "", text: identityOf(tokens) }];
  });
  return [...droppedByRebuild(script, operations), ...operations];
}

/** On SQLite, Prisma drops a column by rebuilding its table, which only its own warning tells from a harmless rebuild. */
function droppedByRebuild({ comments, dialect }: Script, operations: readonly Operation[]): Operation[] {
  if (dialect !== "sqlite") return [];
  const drops = new Map(operations.filter(({ kind }) => kind === "drop-table").map((drop) => [drop.table, drop]));
  return [...(comments[0]?.text ?? "").matchAll(PRISMA_WARNING)].flatMap(([, column, table = ""]) => {
    const drop = drops.get(table);
    return drop ? [{ ...drop, kind: "drop-column" as const, column }] : [];
  });
}
