import type { Scopes } from "../../../../code/names/scopes.ts";
import type { Source } from "../../../../code/syntax/source.ts";

const MAX_COMMENT_LINES = 3;
const made = new WeakMap<Source, Scopes>();

/** Null unless the whole file is in view and parsed cleanly, since any part of it may bind a name. */
export function scopesOf(source: Source | undefined): Scopes | null {
  const table = source?.language.names;
  if (!table || !source.whole || source.errors.length > 0) return null;
  const scopes = made.get(source) ?? table.scopesOf(source);
  made.set(source, scopes);
  return scopes;
}

/** A comment on the line, or just above it, says that the author knows. */
export function isExcused(source: Source, offset: number): boolean {
  const line = source.lineAt(offset);
  const linesFrom = (first: number): string =>
    source.text.slice(source.startOf(first) ?? 0, source.startOf(line + 1) ?? undefined);
  let first = line;
  while (first > Math.max(1, line - MAX_COMMENT_LINES) && /^\s*[/#{]/.test(linesFrom(first - 1))) first--;
  return source.language.names?.excuse?.test(linesFrom(first)) ?? false;
}
