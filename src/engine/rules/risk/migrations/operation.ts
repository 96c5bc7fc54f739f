/** One step of a migration, in the same terms for SQL and for every framework. */

export type OperationKind =
  | "create-table"
  | "create-temporary"
  | "drop-table"
  | "drop-schema"
  | "rename-table"
  | "delete-rows"
  | "copy-rows"
  | "backfill"
  | "add-column"
  | "add-required-column"
  | "require-column"
  | "drop-column"
  | "rename-column"
  | "retype-column"
  | "locking-index"
  | "other";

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
  /** It runs on a rollback. */
  isDown: boolean;
  line: number;
  endLine: number;
  /** Every statement or call also gives one `other`, with its text in a form that layout does not change. */
  text?: string;
}
