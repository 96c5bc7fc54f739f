/** One step of a migration, in the same terms for SQL and for every framework. */

import type { OperationKind } from "../../../../code/syntax/migrations.ts";

export interface Operation {
  kind: OperationKind;
  /** Empty when it is out of view or computed. */
  table: string;
  column?: string;
  /** A new name, a new type, or the table that rows are copied to. */
  to?: string;
  /** The type that the column had, where the migration says. */
  from?: string;
  /** The migration asks for the harm in so many words: it cuts values short, or demands a lock. */
  isExplicit?: boolean;
  /** An earlier step has moved the values of the dropped column elsewhere. */
  isCopied?: boolean;
  /** It runs on a rollback. */
  isDown: boolean;
  line: number;
  endLine: number;
  /** Every statement or call also gives one `other`, with its text in a form that layout does not change. */
  text?: string;
}

/** Telling a migration from its rollback. */

const DOWN_PATH =
  /(^|[/._-])(down|downgrade|rollbacks?|revert|undo)(\/|\.\w+$)|(^|\/)(U\d[\d._]*__|(rollback|undo)[_-])/i;
/** The comments with which goose, dbmate, sql-migrate, node-pg-migrate, Play and MyBatis divide a file. */
const SECTION =
  /^(?:--|#|\/\*)[\s#=/-]{0,40}(?:\+goose |\+migrate |migrate:|[!@])?(up|down|undo|rollback)s?(?: migration| notransaction| transaction:\w+)?[\s:=*/-]{0,80}$/i;
const DOWN_FUNCTION = /^_?(down(grade)?|reverse|backwards?|undo|revert|rollback)(?![a-z])|_(down|reverse|backwards?)$/;

export function isRollbackFile(path: string): boolean {
  return DOWN_PATH.test(path);
}

export function sectionOpenedBy(comment: string): "up" | "down" | null {
  const word = SECTION.exec(comment)?.[1];
  if (!word) return null;
  return word.toLowerCase() === "up" ? "up" : "down";
}

export function namesRollback(name: string): boolean {
  return DOWN_FUNCTION.test(name.charAt(0).toLowerCase() + name.slice(1));
}

/** Calls and options that mean the same in every migration framework. */

/** Calls whose first argument is SQL. */
export const RUNS_SQL =
  /^(exec(ute)?(_?(sql|query|update|unprepared|context|driver_sql))?|RunSQL|raw|query|sql|addSql|statement|unprepared|update|delete)$/i;
/** Calls that empty the table or model that they are called on. */
export const EMPTIES = /^(truncate|del|delete|delete_all|destroy_all)$/;
/** Options and chained calls, by what they say of a column. */
export const TRAITS = {
  nullable: ["nullable", "null", "allowNull"],
  required: ["notNullable"],
  filled:
    "default server_default db_default defaultValue defaultValueSql defaultTo computedColumnSql rowVersion useCurrent auto_now auto_now_add autoIncrement autoincrement storedAs virtualAs Computed Identity".split(
      " ",
    ),
  restated: ["change", "alter"],
  concurrent: ["algorithm", "postgresql_concurrently", "Annotation"],
  newName: ["new_column_name"],
  newType: ["type_", "type"],
  oldType: ["existing_type", "oldType"],
} as const;
