import { type Gap, gap } from "../../contract/gaps.ts";
import { groupBy } from "../../shared/collections.ts";
import { code, listed } from "../../shared/wording.ts";
import type { ChangedFile } from "./changed-file.ts";

const OTHER_CODE =
  /\.(c|h|cc|cpp|cxx|hpp|m|mm|kt|kts|swift|scala|dart|lua|pl|pm|r|jl|ex|exs|erl|hs|ml|clj|groovy|fs|vb|zig|nim|sol|sh|bash|zsh|ps1|vue|svelte|astro|erb|jsp|cshtml|razor|tf|ipynb)$/i;
const UNREADABLE = new Set(["binary", "symlink", "submodule"]);

const pathsOf = (files: readonly ChangedFile[]): string[] => files.map(({ path }) => path);
const names = (files: readonly ChangedFile[]): string => listed(pathsOf(files).map(code));

/** Names the files that rules pass over by design. */
export function gapsOfFiles(files: readonly ChangedFile[]): Gap[] {
  const gaps: Gap[] = [];
  for (const [reason, group] of groupBy(files, ({ skipped }) => skipped)) {
    if (reason === null) continue;
    gaps.push(
      gap(
        "file-skipped",
        `Skipped (${reason}${UNREADABLE.has(reason) ? "" : "; searched only for secrets"}): ${names(group)}.`,
        pathsOf(group),
      ),
    );
  }
  const unknown = files.filter(
    ({ skipped, language, path, diff }) => !skipped && !language && diff.additions > 0 && OTHER_CODE.test(path),
  );
  if (unknown.length > 0) {
    gaps.push(
      gap(
        "language-unknown",
        `No rules for the language of ${names(unknown)}, so they looked only for secrets and conflict markers.`,
        pathsOf(unknown),
      ),
    );
  }
  return gaps;
}
