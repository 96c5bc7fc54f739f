/** A migration's place among the others. */

import { idOf } from "../../../../languages/sql/phrases.ts";
import { baseName } from "../../../../shared/paths.ts";
import type { Change } from "../../../ingest/change.ts";
import type { ChangedFile } from "../../../ingest/changed-file.ts";
import type { LineHit } from "../../rule.ts";
import { isMigrationFile } from "../../sql-files.ts";
import { isRollbackFile, sectionOpenedBy } from "./direction.ts";
import type { Operation } from "./operation.ts";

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

export function isCreatedEarlier(id: string, { path }: ChangedFile, change: Change): boolean {
  return (creatorsIn(change).get(id) ?? path) < path;
}

export function isBaseline(path: string): boolean {
  const name = path.split("/").slice(-2).join("/");
  return !isMigrationFile(path) || /(^|[/_.-])(init|initial|baseline|schema|create|V?0*1_)/i.test(name);
}

/** Flyway's `R__` files and unnumbered helpers are meant to be edited. */
function runsOnce(path: string): boolean {
  const name = baseName(path);
  return /^(V?\d|m\d|Version\d|[\da-f]{12}_)/i.test(name) || /(^|\/)\d[^/]*\/(migration|up)\.sql$/.test(path);
}

/** The first step that the change adds to, or takes from, a migration that existed before it. */
export function editToHistory(file: ChangedFile, after: readonly Operation[], before: readonly Operation[]): LineHit[] {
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
      severity: "Medium",
      confidence: 75,
    },
  ];
}
