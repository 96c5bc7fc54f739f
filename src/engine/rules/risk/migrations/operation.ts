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
  /** It runs on a rollback. */
  isDown: boolean;
  line: number;
  endLine: number;
  /** Every statement or call also gives one `other`, with its text in a form that layout does not change. */
  text?: string;
}
