/** Inputs of any size. A salt gives other content of the same shape, which no cache has seen. */
import { hunk } from "../test/support/diffs.ts";
import { tarGz } from "../test/support/repository.ts";
import { USUAL_DIFF } from "./usual-diff.ts";

/** The usual diff, so many times over in other folders. */
export function diffOf(times: number, salt = "") {
  const copy = (at) =>
    USUAL_DIFF.replace(/ ([ab])\//g, ` $1/part${at}${salt}/`).replaceAll("PAGE_SIZE", `PAGE_SIZE${at}${salt}`);
  return Array.from({ length: times }, (_, at) => copy(at)).join("");
}

const pathOf = (at) => `src/area${at % 40}/module${at}.ts`;

/** About 4 KB, as a source file usually is. Each module calls the one at half its number. */
function moduleOf(at, salt) {
  const parent = at >> 1;
  const step = (n) => `
/** Adds up the lines of kind ${n} that are still open. */
export function total${at}Kind${n}(lines: Line[], rate: number): number {
  let total = 0;
  for (const line of lines) {
    if (line.kind !== "${salt}${n}" || line.closedAt !== null) continue;
    total += ${at > 0 && n === 0 ? `scale${parent}(line.amount, rate)` : "line.amount * rate"};
  }
  return total;
}
`;
  const head = at > 0 ? `import { scale${parent} } from "../area${parent % 40}/module${parent}.ts";\n` : "";
  const scale = `export function scale${at}(amount: number, rate: number): number {\n  return amount * rate;\n}\n`;
  return scale + head + Array.from({ length: 12 }, (_, n) => step(n)).join("");
}

/** A repository as tar.gz, and a diff that renames a function in `changed` of its files and leaves the callers. */
export async function repositoryOf(files: number, { salt = "", changed = 1 } = {}) {
  const renamed = (at) => at >= 1 && at <= changed;
  const texts = Array.from({ length: files }, (_, at) => moduleOf(at, salt));
  const after = texts.map((text, at) => (renamed(at) ? text.replace(`scale${at}(`, `rescale${at}(`) : text));
  const diff = texts
    .map((text, at) =>
      renamed(at)
        ? hunk(pathOf(at), `-${text.split("\n", 1)}\n+${after[at].split("\n", 1)}\n   return amount * rate;`)
        : "",
    )
    .join("");
  return { diff, archive: await tarGz(Object.fromEntries(after.map((text, at) => [pathOf(at), text]))) };
}
