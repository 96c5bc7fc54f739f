import type { ColumnDefinition, Vocabulary } from "../../code/syntax/migrations.ts";
import { each } from "../migrations.ts";

const TABLE = [0, "table_name"];
const MODEL = [0, "model_name"];

const DEFAULT_LENGTHS: Readonly<Record<string, string>> = { Slug: "50", Email: "254", URL: "200" };

function definitionIn(text: string, table: string, column: string): ColumnDefinition | null {
  if (!/^\w+$/.test(table + column)) return null;
  const ofModel = new RegExp(`^migrations\\.(CreateModel|A(dd|lter)Field)\\(\\s*(\\w+=)?["']${table}["']`, "i");
  // A field's options run to the next field of the step.
  const field = new RegExp(
    `["']${column}["'],\\s*(?:field=)?[\\w.]*?(\\w+)Field\\(((?:(?!Field\\(|ForeignKey\\()[^])*)`,
  );
  const step = text.split(/(?=\bmigrations\.[A-Z])/).findLast((one) => ofModel.test(one) && field.test(one));
  const [, kind, options = ""] = field.exec(step ?? "") ?? [];
  if (!kind) return null;
  const option = (name: string): string | undefined => new RegExp(`\\b${name}=(\\w+)`).exec(options)?.[1];
  const length = kind === "Text" ? undefined : (option("max_length") ?? DEFAULT_LENGTHS[kind]);
  const digits = kind === "Decimal" ? `(${option("max_digits")},${option("decimal_places")})` : "";
  const type = length ? `varchar(${length})` : kind.replace("Positive", "").toLowerCase() + digits;
  return { type, isNullable: option("null") === "True", hasDefault: /\bdefault=/.test(options) };
}

export const ALEMBIC_AND_DJANGO: Vocabulary = {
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
    AlterField: { kind: "restate-column", table: MODEL, column: [1, "name"] },
    AddIndex: { kind: "locking-index", table: MODEL },
    ...each("RunPython update", { kind: "backfill" }),
  },
  definitionIn,
  inTable: {
    add_column: { kind: "add-column", column: [0, "column"] },
    drop_column: { kind: "drop-column", column: [0, "column_name"] },
    alter_column: { kind: "alter-column", column: [0, "column_name"] },
  },
  requiresByDefault: /^(?!ManyToMany|\w*Auto|Generated|Generic)\w+(Field|ForeignKey)$|^ForeignKey$/,
};
