import { identityOf, keyAt, linesOf, nameAt, reads, type SqlTokens, unquoted } from "../../../languages/sql/phrases.ts";
import { creationOf, isScratch, selectList, writeOf } from "../../../languages/sql/tables.ts";
import type { TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule } from "../rule.ts";
import { isMigrationFile, newSqlHits, shown } from "../sql-files.ts";

/** What a change of the source's columns does here. Null where the statement is not kept and run again. */
function harmOf(tokens: SqlTokens, context: ChangeContext): string | null {
  const { file } = context;
  const view = creationOf(tokens);
  if (view?.what === "VIEW" && !view.isTemporary)
    return `the view ${shown(view.name.text, context)} breaks, goes stale or exposes the new column`;
  const write = writeOf(tokens);
  if (write?.verb === "INSERT" && !isMigrationFile(file.path) && !isScratch(write.table.id))
    return `the insert into ${shown(write.table.text, context)} fails or puts values in the wrong columns`;
  // In a hunk, the `SELECT` may belong to an import CTE that opens out of view.
  const isModel = /(^|\/)models\//.test(file.path) && file.whole && !view && !write;
  return isModel ? "this model's columns change with it, unreviewed" : null;
}

function starIn(tokens: SqlTokens, context: ChangeContext): TextHit[] {
  const list = selectList(tokens);
  const star = list?.columns.find((column) => column.at(-1)?.key === "*");
  const source = list && star && keyAt(tokens, list.next) === "FROM" ? nameAt(tokens, list.next + 1) : null;
  if (!star || !source || isScratch(source.id)) return [];
  // The columns of a CTE are named in the same statement.
  const ctes = tokens.filter((_, at) => reads(tokens, at + 1, "AS", "(")).map((name) => unquoted(name).toLowerCase());
  const harm = ctes.includes(source.id) ? null : harmOf(tokens, context);
  if (!harm) return [];
  return [
    {
      ...linesOf(star),
      identity: `${identityOf(star)} ${source.id}`,
      title: "`SELECT *` leaves the columns open",
      detail: `When a column of ${shown(source.text, context)} is added, dropped or moved, ${harm}.`,
    },
  ];
}

export const selectStar: ChangeRule = {
  id: "select-star",
  summary: "A view, a model or an `INSERT … SELECT` takes its columns from `*`.",
  severity: "Low",
  confidence: 80,
  effort: "XS",
  topics: [{ words: /\bselect \*/i, rank: 14 }],
  metr: "style",
  lintedAs: ["AM04"],
  habit: true,
  checkChange: (context) =>
    newSqlHits(context, ({ statements }) => statements.flatMap(({ tokens }) => starIn(tokens, context))),
};
