import { baseName } from "../../../shared/paths.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { Side } from "../../ingest/diff/types.ts";
import { freshHits, type TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule } from "../rule.ts";
import { isMigrationFile, isSetUp, scriptsOf, shown } from "../sql-files.ts";
import { codeOperations } from "./migrations/code-operations.ts";
import { isRollbackFile } from "./migrations/direction.ts";
import { hazardsIn, type MigrationSetting } from "./migrations/hazards.ts";
import { editToHistory, isBaseline, isCreatedEarlier } from "./migrations/history.ts";
import type { Operation } from "./migrations/operation.ts";
import { remarkOn } from "./migrations/remarks.ts";
import { sqlOperations } from "./migrations/sql-operations.ts";

const WIDENS = /(?<![a-z])(widen|increas|enlarg|expand|extend|longer|grow)/i;
const NARROWS = /(?<![a-z])(narrow|shrink|shorten)/i;
const MINDS_LOCKS = /concurrently|disable_ddl_transaction|\b(\d{1,4} ?m|millions?|billions?)( of)? rows\b/i;
const IMPORTS_FRAMEWORK = /^from alembic import .{0,40}\bop\b|< ActiveRecord::Migration\[/;
/** In a SQL file that is no migration, clearing and indexing tables is routine, and other rules judge it. */
const ROUTINE_ELSEWHERE = new Set(["delete-rows", "locking-index", "drop-schema", "rename-table"]);

function applies({ path, traits, diff }: ChangedFile): boolean {
  if (diff.status === "deleted" || isRollbackFile(path)) return false;
  if (isMigrationFile(path)) return true;
  if (traits.isDatabaseScript) return !isSetUp(path) && !/(^|\/)((drop|clean|destroy)[^/]*$|macros\/)/i.test(path);
  const isInFolder = /(^|\/)(versions|db)\//.test(path);
  return isInFolder && (diff.hunks[0]?.lines.slice(0, 30).some(({ text }) => IMPORTS_FRAMEWORK.test(text)) ?? false);
}

function operationsOn(side: Side, context: ChangeContext): Operation[] {
  const { file, parsed, budget } = context;
  const fromCode = parsed.sources(side).flatMap((source) => {
    budget.charge(source.size);
    return codeOperations(source, file.path);
  });
  return [...fromCode, ...scriptsOf(context, side).flatMap((script) => sqlOperations(script, file.whole))];
}

function hitsAmong(operations: readonly Operation[], context: ChangeContext): TextHit[] {
  const { file, change } = context;
  const text = [file.path, ...file.excerpts("new").flatMap(({ lines }) => lines)].join("\n");
  const setting: MigrationSetting = {
    isNew: (id) => isCreatedEarlier(id, file, change),
    isBaseline: isBaseline(file.path),
    intent: WIDENS.test(text) ? "widen" : NARROWS.test(baseName(file.path)) ? "narrow" : null,
  };
  const isMigration = !file.traits.isDatabaseScript || isMigrationFile(file.path);
  const mindsLocks = MINDS_LOCKS.test(text);
  return hazardsIn(operations, setting)
    .filter(({ kind, table }) => isMigration || !(ROUTINE_ELSEWHERE.has(kind) || table.includes("{")))
    .map((hazard) => {
      const { kind, table, column = "", to = "", from = "", line, endLine } = hazard;
      const names = {
        table: table ? shown(table, context) : "the table",
        column: shown(table ? `${table}.${column}` : column, context),
        to: shown(to, context),
        from: shown(from, context),
      };
      const identity = [kind, table, column, to].join(" ").toLowerCase();
      return { ...remarkOn(hazard, names, mindsLocks), line, endLine, identity };
    });
}

export const destructiveMigration: ChangeRule = {
  id: "destructive-migration",
  summary: "A migration loses data, breaks running code, locks a table, or is edited after it was merged.",
  severity: "High",
  confidence: 88,
  effort: "M",
  area: "Governance",
  source: "universal:schema-change",
  roles: { script: "High" },
  checkChange(context) {
    const { file } = context;
    if (!applies(file)) return [];
    const existed = file.diff.status !== "added";
    const operations = { new: operationsOn("new", context), old: existed ? operationsOn("old", context) : [] };
    const hits = freshHits(file, (side) => hitsAmong(operations[side], context));
    const isHistory = file.diff.status === "modified" && isMigrationFile(file.path);
    return isHistory ? [...hits, ...editToHistory(file, operations.new, operations.old)] : hits;
  },
};
