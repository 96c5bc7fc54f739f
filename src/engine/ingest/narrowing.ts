/** A review of a part of a change. The rest stays in view, so that a lock file or a test outside the part still counts. */
import { type Gap, gap } from "../../contract/gaps.ts";
import { code, listed, plural } from "../../shared/wording.ts";
import type { FileDiff } from "./diff/types.ts";

const MAX_PATHS_NAMED = 100;
/** These are about the configs and the upload, wherever their files lie. */
const ABOUT_THE_WHOLE = /^(config|snapshot)-/;

export class Narrowing {
  /** Null when they leave nothing out. */
  readonly paths: readonly string[] | null;
  readonly #outside: ReadonlySet<string>;

  /** A file that is renamed is inside if either of its names is. */
  constructor(files: readonly FileDiff[], paths: readonly string[] | undefined) {
    const isInside = (path: string | null): boolean =>
      paths?.some((one) => one === "" || path === one || path?.startsWith(`${one}/`)) ?? true;
    this.#outside = new Set(files.flatMap(({ path, oldPath }) => (isInside(path) || isInside(oldPath) ? [] : [path])));
    this.paths = paths && this.#outside.size > 0 ? paths : null;
  }

  readonly includes = ({ path }: { path: string }): boolean => !this.#outside.has(path);

  /** Without those that are only about the rest, and with one that names the rest. */
  gapsAmong(gaps: readonly Gap[]): Gap[] {
    if (!this.paths) return [...gaps];
    const outside = [...this.#outside];
    const matters = ({ code, paths }: Gap): boolean =>
      paths.length === 0 || ABOUT_THE_WHOLE.test(code) || paths.some((path) => this.includes({ path }));
    const text = `${plural(outside.length, "changed file")} outside ${listed(this.paths.map(code))}: ${listed(outside.map(code), 3)}.`;
    return [gap("outside-paths", text, outside.slice(0, MAX_PATHS_NAMED)), ...gaps.filter(matters)];
  }
}
