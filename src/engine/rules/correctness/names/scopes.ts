import type { Scopes } from "../../../../code/names/scopes.ts";
import type { Source } from "../../../../code/syntax/source.ts";

const made = new WeakMap<Source, Scopes>();

/** Null unless the whole file is in view and parsed cleanly, since any part of it may bind a name. */
export function scopesOf(source: Source | undefined): Scopes | null {
  const table = source?.language.names;
  if (!table || !source.whole || source.errors.length > 0) return null;
  const scopes = made.get(source) ?? table.scopesOf(source);
  made.set(source, scopes);
  return scopes;
}

/** A comment on the line, or on the one above, says that the author knows. */
export function isExcused(source: Source, offset: number): boolean {
  const line = source.lineAt(offset);
  const above = source.text.slice(source.startOf(line - 1) ?? 0, source.startOf(line) ?? 0);
  const own = source.text.slice(source.startOf(line) ?? 0, source.startOf(line + 1) ?? undefined);
  return source.language.names?.excuse?.test(/^\s*[/#{]/.test(above) ? above + own : own) ?? false;
}
