import { dialectOf, roleOf, unreviewableByName } from "../../../languages/index.ts";
import { shortened } from "../../../shared/wording.ts";
import type { Change } from "../../ingest/change.ts";

/** For the rows of one result, which leaves room for the sentences around them. */
export const ROOM = 7000;
export const MAX_LINE = 300;
const MAX_EXCERPT = 160;
const MAX_NAME = 240;
/** Whatever could start a new line or drive a terminal. A space takes its place, so nothing is joined after masking. */
const CONTROL = /(?!\t)[\p{Cc}\u2028\u2029]/gu;
const ROLE_ORDER = ["source", "script", "test", "example", "documentation"];

/** Lower for the files that a reviewer wants to see first. */
export function rankOf(path: string): number {
  const rank = unreviewableByName(path) ? ROLE_ORDER.length : ROLE_ORDER.indexOf(roleOf(path));
  return 2 * rank + Number(dialectOf(path) === null);
}

/** `./src/` and `/src/` mean `src/`. */
export function relativePath(path: string): string {
  return path.replace(/^(\.?\/)+|^\.$/, "");
}

function fitting(rows: readonly string[], room = ROOM): string[] {
  let left = room;
  return rows.filter((row) => {
    left -= row.length + 1;
    return left >= 0;
  });
}

/** The rows that fit, and how many of `total` did not. */
export function withRest(rows: readonly string[], total: number, room = ROOM): string[] {
  const shown = fitting(rows, room);
  return total > shown.length ? [...shown, `And ${total - shown.length} more.`] : shown;
}

/** Masked lines `from` to `to`, as far as they fit. */
export function numbered(lines: readonly string[], from: number, to: number, room = ROOM): string[] {
  const rows = lines
    .slice(from - 1, to)
    .map((line, at) => `${from + at} ${shortened(line.replace(CONTROL, " "), MAX_LINE)}`);
  return fitting(rows, room);
}

/** A masked line in brief, keeping `focus` in view. */
export function excerpt(line: string, focus: string): string {
  const text = line.trim();
  const start = text.length > MAX_EXCERPT ? text.indexOf(focus) - MAX_EXCERPT / 4 : 0;
  const rest = start > 0 ? `…${text.slice(start).replace(/^[\udc00-\udfff]/, "")}` : text;
  return shortened(rest.replace(CONTROL, " "), MAX_EXCERPT);
}

/** Writes the repository's paths and names so that none can pass for our own words. */
export class Writer {
  readonly #change: Change;

  constructor(change: Change) {
    this.#change = change;
  }

  quote(name: string): string {
    return JSON.stringify(shortened(this.#change.mask(name), MAX_NAME)).replace(CONTROL, " ");
  }

  place(path: string, line: number): string {
    return `${this.quote(path)}:${line}`;
  }
}
