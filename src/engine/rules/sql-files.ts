/** What the rules for SQL share: a file's scripts, read once, and what its path says of it. */

import { isMigration, registry } from "../../languages/index.ts";
import { readScript, type Script } from "../../languages/sql/script.ts";
import type { SqlStatement } from "../../languages/sql/statements.ts";
import { baseName } from "../../shared/paths.ts";
import { code, shortened } from "../../shared/wording.ts";
import type { Side } from "../ingest/diff/types.ts";
import type { ParsedFile } from "../ingest/parsed-file.ts";
import { freshHits, type TextHit } from "./fresh-hits.ts";
import type { ChangeContext, LineHit } from "./rule.ts";

/** Keyed by the parsed file, so that tokens are let go with the trees. */
const SCRIPTS = new WeakMap<ParsedFile, Partial<Record<Side, Script[]>>>();

/** One script for a whole file, or one for each hunk. None for a file that is not SQL. */
export function scriptsOf({ file, parsed, budget }: ChangeContext, side: Side): readonly Script[] {
  if (!file.traits.isDatabaseScript) return [];
  const sides = SCRIPTS.get(parsed) ?? {};
  SCRIPTS.set(parsed, sides);
  sides[side] ??= file.excerpts(side).map(({ lines, firstLine }) => {
    const text = lines.join("\n");
    budget.charge(text.length >> 1);
    return readScript(text, { path: file.path, firstLine, startsFile: firstLine === 1 });
  });
  return sides[side];
}

/** Judges both sides, and keeps what the change brought about. */
export function newSqlHits(context: ChangeContext, check: (script: Script) => Iterable<TextHit>): LineHit[] {
  return freshHits(context.file, (side) => scriptsOf(context, side).flatMap((script) => [...check(script)]));
}

/** Its end is in view. Only then may a rule say that a clause is missing from it. */
export function endsInView({ endedBy }: SqlStatement, { file }: ChangeContext): boolean {
  return file.whole || endedBy !== "nothing";
}

/** A name from the file for use in a sentence. */
export function shown(text: string, { change }: ChangeContext): string {
  return code(shortened(change.mask(text)));
}

const SQL_MIGRATION =
  /(^|\/)(changelogs?|changes|changesets?|deploy|drizzle|evolutions|patches|upgrades?|\w+[-_]migrations?)\/|(^|[/._-])(up|migration)\.sql$/i;

/** Besides the usual folders, a numbered SQL file or one in a migration tool's folder. */
export function isMigrationFile(path: string): boolean {
  if (isMigration(path)) return true;
  return (
    registry.textLanguageOf(path)?.traits?.isDatabaseScript === true &&
    (SQL_MIGRATION.test(path) || /^\d{3,}/.test(baseName(path)))
  );
}

/** Code that one process runs at a time, to set a database up or to clear it. */
export function isSetUp(path: string): boolean {
  const isNamedSo =
    /(^|[/._-])(seeds?|seeders?|fixtures?|reset|teardown|uninstall|initdb)([/._-]|$)|Seed(er|Data)\.\w+$/i.test(path);
  return isNamedSo || /(^|\/)(Reset|Seed|Teardown|Uninstall)(?!Password)[A-Z]\w*\.sql$/.test(path);
}
