/** How a language says what its frameworks' schema calls mean. */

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
  | "restate-column"
  | "locking-index"
  | "other";

/** Where an argument is: its position, or one of its keywords. */
export type Argument = ReadonlyArray<number | string>;

export interface MigrationVerb {
  /** With `alter-column`, the options say what changes. With `open-table`, the calls inside it do. */
  kind: OperationKind | "alter-column" | "open-table";
  table?: Argument;
  column?: Argument;
  to?: Argument;
  /** Every positional argument from `column` on names a column. */
  many?: true;
}

export interface ColumnDefinition {
  /** As SQL would put it, such as `varchar(80)`. */
  type: string;
  isNullable: boolean;
  hasDefault: boolean;
}

export interface Vocabulary {
  /** Calls that name their table. */
  calls: Readonly<Record<string, MigrationVerb>>;
  /** Calls on the object that an `open-table` call hands out. */
  inTable: Readonly<Record<string, MigrationVerb>>;
  /** Its columns are `NOT NULL` unless they say otherwise. */
  requiresByDefault?: RegExp;
  /** The last definition that a migration gives a column. A `restate-column` step does not say what it changes. */
  definitionIn?(text: string, table: string, column: string): ColumnDefinition | null;
}
