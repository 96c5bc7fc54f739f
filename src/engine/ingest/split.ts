import type { Complexity } from "../../contract/report.ts";
import { isMigration } from "../../languages/index.ts";
import { groupBy, sum } from "../../shared/collections.ts";
import { baseName } from "../../shared/paths.ts";
import { code, wordsOf } from "../../shared/wording.ts";
import type { ChangedFile } from "./changed-file.ts";

const PART_LINES = 800;
const MAX_DEPTH = 6;

type SplitPart = NonNullable<Complexity["split"]>[number];

const linesOf = (files: readonly ChangedFile[]): number => sum(files, ({ diff }) => diff.additions + diff.deletions);

/** `orders` for `orders.ts`, `orders.test.ts`, `test_orders.py` and `OrdersTest.java`. */
export function subjectOf({ path }: ChangedFile): string {
  return wordsOf(baseName(path).replace(/\.[^.]*$/, ""))
    .filter((word) => !/^(tests?|spec)$/.test(word))
    .join();
}

/** Goes down the folders until each group is small enough, or is one file. */
function byFolder(files: readonly ChangedFile[], depth: number): Array<[area: string, files: ChangedFile[]]> {
  return [...groupBy(files, ({ path }) => path.split("/").slice(0, depth).join("/"))].flatMap(([area, group]) =>
    linesOf(group) >= PART_LINES && group.length > 1 && depth < MAX_DEPTH
      ? byFolder(group, depth + 1)
      : [[area, group]],
  );
}

/** Parts that could be reviewed one after another: the schema, then the code by area with its tests, then the docs. */
export function proposeSplit(files: readonly ChangedFile[]): SplitPart[] {
  const kinds = groupBy(files, ({ path, role }) =>
    isMigration(path) || /\.(prisma|proto|graphql|ddl)$/.test(path)
      ? "schema"
      : role === "test" || role === "documentation"
        ? role
        : "code",
  );
  const groups: Array<{ areas: string[]; files: ChangedFile[]; lines: number }> = [];
  for (const [area, group] of byFolder(kinds.get("code") ?? [], 1)) {
    const last = groups.at(-1);
    const lines = linesOf(group);
    if (last && last.lines + lines < PART_LINES / 2) {
      last.areas.push(area);
      for (const file of group) last.files.push(file);
      last.lines += lines;
    } else groups.push({ areas: [area], files: group, lines });
  }
  const bySubject = new Map(groups.flatMap((group) => group.files.map((file) => [subjectOf(file), group] as const)));
  const otherTests = (kinds.get("test") ?? []).filter((test) => !bySubject.get(subjectOf(test))?.files.push(test));
  const titleOf = ([first = "", ...others]: string[]): string =>
    `The code in ${code(first)}${others.length > 0 ? " and beside it" : ""}`;
  const parts: Array<[title: string, files: ChangedFile[] | undefined]> = [
    ["Schema and migrations", kinds.get("schema")],
    ...groups.map(({ areas, files: own }): [string, ChangedFile[]] => [titleOf(areas), own]),
    ["The other tests", otherTests],
    ["Documentation", kinds.get("documentation")],
  ];
  return parts.flatMap(([title, own = []]) =>
    own.length > 0 ? [{ title, lines: linesOf(own), files: own.map(({ path }) => path) }] : [],
  );
}
