/** What each framework's schema calls mean. */
import type { OperationKind } from "./operation.ts";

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

export interface Vocabulary {
  /** Calls that name their table. */
  calls: Readonly<Record<string, MigrationVerb>>;
  /** Calls on the object that an `open-table` call hands out. */
  inTable: Readonly<Record<string, MigrationVerb>>;
  /** Its columns are `NOT NULL` unless they say otherwise. */
  requiresByDefault?: RegExp;
}

function each(names: string, meaning: MigrationVerb): Record<string, MigrationVerb> {
  return Object.fromEntries(names.split(" ").map((name) => [name, meaning]));
}

const TABLE = [0, "table_name"];
const MODEL = [0, "model_name"];

const ALEMBIC_AND_DJANGO: Vocabulary = {
  calls: {
    create_table: { kind: "create-table", table: TABLE },
    batch_alter_table: { kind: "open-table", table: TABLE },
    drop_table: { kind: "drop-table", table: TABLE },
    rename_table: { kind: "rename-table", table: [0, "old_table_name"], to: [1, "new_table_name"] },
    add_column: { kind: "add-column", table: TABLE, column: [1, "column"] },
    drop_column: { kind: "drop-column", table: TABLE, column: [1, "column_name"] },
    alter_column: { kind: "alter-column", table: TABLE, column: [1, "column_name"] },
    create_index: { kind: "locking-index", table: [1, "table_name"] },
    CreateModel: { kind: "create-table", table: [0, "name"] },
    DeleteModel: { kind: "drop-table", table: [0, "name"] },
    RenameModel: { kind: "rename-table", table: [0, "old_name"], to: [1, "new_name"] },
    AddField: { kind: "add-column", table: MODEL, column: [1, "name"] },
    RemoveField: { kind: "drop-column", table: MODEL, column: [1, "name"] },
    RenameField: { kind: "rename-column", table: MODEL, column: [1, "old_name"], to: [2, "new_name"] },
    AlterField: { kind: "other" },
    AddIndex: { kind: "locking-index", table: MODEL },
    ...each("RunPython update", { kind: "backfill" }),
  },
  inTable: {
    add_column: { kind: "add-column", column: [0, "column"] },
    drop_column: { kind: "drop-column", column: [0, "column_name"] },
    alter_column: { kind: "alter-column", column: [0, "column_name"] },
  },
  requiresByDefault: /^(?!ManyToMany|\w*Auto|Generated|Generic)\w+(Field|ForeignKey)$|^ForeignKey$/,
};

const RAILS_TYPES = "column string text integer bigint float decimal datetime date time boolean binary json jsonb uuid";
const RAILS: Vocabulary = {
  calls: {
    ...each("create_table create_join_table", { kind: "create-table", table: [0] }),
    change_table: { kind: "open-table", table: [0] },
    ...each("drop_table drop_join_table", { kind: "drop-table", table: [0] }),
    rename_table: { kind: "rename-table", table: [0], to: [1] },
    ...each("truncate truncate_tables", { kind: "delete-rows", table: [0] }),
    ...each("add_column add_reference add_belongs_to", { kind: "add-column", table: [0], column: [1] }),
    ...each("remove_column remove_reference remove_belongs_to", { kind: "drop-column", table: [0], column: [1] }),
    remove_columns: { kind: "drop-column", table: [0], column: [1], many: true },
    rename_column: { kind: "rename-column", table: [0], column: [1], to: [2] },
    change_column: { kind: "retype-column", table: [0], column: [1], to: [2] },
    change_column_null: { kind: "require-column", table: [0], column: [1] },
    add_index: { kind: "locking-index", table: [0] },
    ...each("update_all update update! update_column update_columns save save!", { kind: "backfill" }),
  },
  inTable: {
    ...each(`${RAILS_TYPES} references belongs_to`, { kind: "add-column", column: [0] }),
    ...each("remove remove_references", { kind: "drop-column", column: [0], many: true }),
    rename: { kind: "rename-column", column: [0], to: [1] },
    change: { kind: "retype-column", column: [0], to: [1] },
  },
};

const BUILDER_TYPES =
  "string char text integer bigInteger tinyInteger smallInteger tinyint smallint unsignedInteger unsignedBigInteger " +
  "float double decimal boolean date dateTime datetime time timestamp json jsonb uuid enum enu binary foreignId";
const BUILDER: Vocabulary["inTable"] = {
  ...each(BUILDER_TYPES, { kind: "add-column", column: [0] }),
  ...each("dropColumn dropColumns dropConstrainedForeignId", { kind: "drop-column", column: [0], many: true }),
  renameColumn: { kind: "rename-column", column: [0], to: [1] },
  dropNullable: { kind: "require-column", column: [0] },
};

/** Also Sequelize and TypeORM, which share most of these names. */
const KNEX: Vocabulary = {
  calls: {
    ...each("createTable createTableIfNotExists", { kind: "create-table", table: [0] }),
    ...each("table alterTable", { kind: "open-table", table: [0] }),
    ...each("dropTable dropTableIfExists", { kind: "drop-table", table: [0] }),
    renameTable: { kind: "rename-table", table: [0], to: [1] },
    addColumn: { kind: "add-column", table: [0], column: [1] },
    ...each("removeColumn dropColumn dropColumns", { kind: "drop-column", table: [0], column: [1] }),
    renameColumn: { kind: "rename-column", table: [0], column: [1], to: [2] },
    ...each("update bulkUpdate", { kind: "backfill" }),
  },
  inTable: BUILDER,
};

const LARAVEL: Vocabulary = {
  calls: {
    "Schema.create": { kind: "create-table", table: [0] },
    "Schema.table": { kind: "open-table", table: [0] },
    ...each("Schema.drop dropIfExists", { kind: "drop-table", table: [0] }),
    "Schema.rename": { kind: "rename-table", table: [0], to: [1] },
    "Schema.dropColumns": { kind: "drop-column", table: [0], column: [1] },
    ...each("update save", { kind: "backfill" }),
  },
  inTable: BUILDER,
  requiresByDefault: /^[a-z]/,
};

const COLUMN = { table: [1, "table"], column: [0, "name"] };
const ENTITY_FRAMEWORK: Vocabulary = {
  calls: {
    CreateTable: { kind: "create-table", table: [0, "name"] },
    DropTable: { kind: "drop-table", table: [0, "name"] },
    RenameTable: { kind: "rename-table", table: [0, "name"], to: ["newName"] },
    AddColumn: { kind: "add-column", ...COLUMN },
    DropColumn: { kind: "drop-column", ...COLUMN },
    RenameColumn: { kind: "rename-column", ...COLUMN, to: [2, "newName"] },
    AlterColumn: { kind: "alter-column", ...COLUMN },
    CreateIndex: { kind: "locking-index", table: [1, "table"] },
    UpdateData: { kind: "backfill" },
  },
  inTable: {},
};

/** By language. The others write their migrations in SQL. */
export const VOCABULARIES: Readonly<Record<string, Vocabulary>> = {
  python: ALEMBIC_AND_DJANGO,
  ruby: RAILS,
  javascript: KNEX,
  typescript: KNEX,
  php: LARAVEL,
  csharp: ENTITY_FRAMEWORK,
};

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
