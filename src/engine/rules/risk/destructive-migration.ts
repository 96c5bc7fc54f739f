import { idOf } from "../../../languages/sql/phrases.ts";
import { baseName } from "../../../shared/paths.ts";
import { listed } from "../../../shared/wording.ts";
import type { Change } from "../../ingest/change.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { Side } from "../../ingest/diff/types.ts";
import { freshHits, type TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { isMigrationFile, isSetUp, scriptsOf, shown } from "../sql-files.ts";
import { codeOperations } from "./migrations/code-operations.ts";
import { hazardsIn, type MigrationSetting } from "./migrations/hazards.ts";
import { isRollbackFile, type Operation, sectionOpenedBy } from "./migrations/operation.ts";
import { DROPS, dropped, remarkOn } from "./migrations/remarks.ts";
import { withRestatedResolved } from "./migrations/restated.ts";
import { sqlOperations } from "./migrations/sql-operations.ts";
import { concurrentInTransaction } from "./migrations/transactions.ts";

// A migration's place among the others.

const CREATES =
  /(?:create table(?: if not exists)?|create_?table|Schema::create|CreateModel)[\s(]{1,40}(?:name ?[:=] ?)?["'`:]?([\w."]{1,128})/gi;
const OPENS_ROLLBACK = /\b(def|function|void|async|const|exports\.) ?(self\.)?down(grade)?\b|^\s*down\b/i;
const CREATORS = new WeakMap<Change, Map<string, string>>();

/** For each table that a new migration of the change creates, the first such file. */
function creatorsIn(change: Change): ReadonlyMap<string, string> {
  const known = CREATORS.get(change);
  if (known) return known;
  const creators = new Map<string, string>();
  for (const file of change.files) {
    const { path } = file;
    if (file.diff.status !== "added" || !isMigrationFile(path) || isRollbackFile(path)) continue;
    const lines = file.excerpts("new")[0]?.lines ?? [];
    const end = lines.findIndex((line) => OPENS_ROLLBACK.test(line) || sectionOpenedBy(line) === "down");
    for (const [, name = ""] of (end === -1 ? lines : lines.slice(0, end)).join("\n").matchAll(CREATES)) {
      const id = idOf(name.replaceAll('"', ""));
      if (path <= (creators.get(id) ?? path)) creators.set(id, path);
    }
  }
  CREATORS.set(change, creators);
  return creators;
}

function isCreatedEarlier(id: string, { path }: ChangedFile, change: Change): boolean {
  return (creatorsIn(change).get(id) ?? path) < path;
}

function isBaseline(path: string): boolean {
  const name = path.split("/").slice(-2).join("/");
  return !isMigrationFile(path) || /(^|[/_.-])(init|initial|baseline|schema|create|V?0*1_)/i.test(name);
}

/** Flyway's `R__` files, unnumbered helpers, and a file that gathers the steps of a coming release are meant to be edited. */
function runsOnce(path: string): boolean {
  const name = baseName(path);
  if (/^v?\d+\.\d+\.\d+\.\w+$/.test(name)) return false;
  return /^(V?\d|m\d|Version\d|[\da-f]{12}_)/i.test(name) || /(^|\/)\d[^/]*\/(migration|up)\.sql$/.test(path);
}

const CHECKSUMMED = /(^|\/)V\d[^/]*$|\/migration\.sql$/;
const WRITES_ROWS = /^(update|delete|insert|with|select|set) /;

/** The first step that the change adds to, or takes from, a migration that existed before it. */
function editToHistory(file: ChangedFile, after: readonly Operation[], before: readonly Operation[]): LineHit[] {
  if (!runsOnce(file.path)) return [];
  const steps = (operations: readonly Operation[]) => operations.filter(({ text, isDown }) => text && !isDown);
  const [now, then] = [steps(after), steps(before)];
  const known = new Set(then.map(({ text }) => text));
  const edited = now.find(({ text }) => !known.has(text));
  if (!edited && now.length >= then.length) return [];
  const touched = file.firstTouched(edited?.line ?? 1, Number.POSITIVE_INFINITY);
  const line = touched === null ? undefined : [touched, touched - 1].find((one) => file.isInHunk(one));
  if (line === undefined) return [];
  return [
    {
      line,
      title: "A migration that is already merged is edited",
      detail:
        "Databases that have run this migration will not run it again, so they end up different from new ones. Tools that keep checksums, such as Flyway and Prisma, also object to it.",
      fix: "Put the change in a new migration, unless this one has not run anywhere yet.",
      // A step is taken out, or one for data edited, so that the migration runs at all. Those who ran it need nothing.
      severity: CHECKSUMMED.test(file.path) || (edited && !WRITES_ROWS.test(edited.text ?? "")) ? "Medium" : "Low",
      confidence: 75,
    },
  ];
}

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

/** It restates migrations that have run already, and names them. */
function isSquash(file: ChangedFile): boolean {
  return (
    /squashed/.test(baseName(file.path)) &&
    [...file.changedLines("new")].some(([, text]) => /^\s+replaces = /.test(text))
  );
}

function operationsOn(side: Side, context: ChangeContext): Operation[] {
  const { file, parsed, budget } = context;
  const fromCode = parsed.sources(side).flatMap((source) => {
    budget.charge(source.size);
    return codeOperations(source, file.path);
  });
  return [...fromCode, ...scriptsOf(context, side).flatMap((script) => sqlOperations(script, file.whole))];
}

/** The settings of tools that keep a schema fit for two releases at once. */
const ROLLING_DEPLOY =
  /(^|\/)(\.squawk\.toml|(strong|online|safe_pg)_migrations\.rb|\.django_migration_linter\.cfg|atlas\.hcl)$/;

/** Its code changes with its schema, and nothing in the repository keeps an old release running through a deploy. */
function stopsToMigrate({ snapshot, files }: Change): boolean {
  const changesCode = files.some(({ role, dialect, path }) => role === "source" && dialect && !isMigrationFile(path));
  return changesCode && snapshot?.hasAllSource === true && !snapshot.list().some((path) => ROLLING_DEPLOY.test(path));
}

function hitsAmong(operations: readonly Operation[], context: ChangeContext): TextHit[] {
  const { file, change } = context;
  const text = [file.path, ...file.excerpts("new").flatMap(({ lines }) => lines)].join("\n");
  const setting: MigrationSetting = {
    isNew: (id) => isCreatedEarlier(id, file, change),
    insertsRows: /\binsert\s+into\b/i.test(text),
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
      const remark = remarkOn(hazard, names, mindsLocks);
      const isNit = (kind === "rename-table" || kind === "rename-column") && stopsToMigrate(change);
      return { ...remark, severity: isNit ? "Low" : remark.severity, line, endLine, identity };
    });
}

const MAX_DROPS_APART = 2;

/** A migration that clears a feature away is one decision, which rests on all that it drops. */
function withDropsJoined(hits: LineHit[], file: ChangedFile): LineHit[] {
  const drops = hits.filter(({ title }) => title.startsWith(DROPS)).sort((a, b) => a.line - b.line);
  const [first] = drops;
  if (!first || drops.length <= MAX_DROPS_APART) return hits;
  const names = drops.map(({ title }) => title.slice(DROPS.length));
  const joined: LineHit = {
    ...first,
    ...dropped(listed(names, names.length), "all that they hold"),
    title: `${DROPS}${listed(names, MAX_DROPS_APART)}`,
    evidence: drops.map(({ line }) => ({ file: file.path, line, quote: file.lineAt(line) ?? "" })),
    basis: names,
  };
  return [joined, ...hits.filter((hit) => !drops.includes(hit))];
}

const MAX_EDITS_NAMED = 3;
const SWEEPS = new WeakSet<Change>();

const isEditedMigration = ({ path, diff }: ChangedFile): boolean => diff.status === "modified" && isMigrationFile(path);

export const destructiveMigration: ChangeRule = {
  id: "destructive-migration",
  summary: "A migration loses data, breaks running code, locks a table, cannot run, or is edited after it was merged.",
  severity: "High",
  confidence: 88,
  effort: "M",
  area: "Governance",
  source: "universal:schema-change",
  roles: { script: "High" },
  async checkChange(context) {
    const { file } = context;
    if (!applies(file) || isSquash(file)) return [];
    const existed = file.diff.status !== "added";
    const operations = {
      new: await withRestatedResolved(operationsOn("new", context), context),
      old: existed ? await withRestatedResolved(operationsOn("old", context), context) : [],
    };
    const isHistory = isEditedMigration(file);
    const hits = withDropsJoined(
      freshHits(file, (side) => [...hitsAmong(operations[side], context), ...concurrentInTransaction(file, side)]),
      file,
    );
    if (!isHistory) return hits;
    // A sweep over the history, as for a new version of the framework, is one decision.
    const edited = context.change.files.filter(isEditedMigration).length;
    const edits = editToHistory(file, operations.new, operations.old);
    if (edited <= MAX_EDITS_NAMED || edits.length === 0) return [...hits, ...edits];
    if (SWEEPS.has(context.change)) return hits;
    SWEEPS.add(context.change);
    return [
      ...hits,
      ...edits.map((edit) => ({
        ...edit,
        severity: CHECKSUMMED.test(file.path) ? edit.severity : ("Low" as const),
        title: `${edited} migrations that are already merged are edited`,
      })),
    ];
  },
};
