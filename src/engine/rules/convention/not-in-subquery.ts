import { identityOf, inside, reads, type SqlTokens, shapeOf, unquoted } from "../../../languages/sql/phrases.ts";
import { selectList, tableRead } from "../../../languages/sql/tables.ts";
import type { TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule } from "../rule.ts";
import { newSqlHits, shown } from "../sql-files.ts";

function* subqueriesIn(tokens: SqlTokens, context: ChangeContext): Iterable<TextHit> {
  for (let at = 0; at < tokens.length; at++) {
    const [not, opener] = [tokens[at], tokens[at + 2]];
    if (!not || !opener || !reads(tokens, at, "NOT", "IN", "(", "SELECT")) continue;
    const query = inside(tokens, at + 2);
    at += 2 + opener.width;
    const column = selectList(query)?.columns[0]?.at(-1);
    const table = tableRead(query);
    // A key is never null, and an expression such as `COALESCE(…)` may have seen to it.
    if (tokens[at]?.key !== ")" || !table || !column || /^(id|rowid|\))$/i.test(unquoted(column))) continue;
    if (shapeOf(query).includes("IS NOT NULL")) continue;
    yield {
      line: not.line,
      endLine: column.line,
      identity: identityOf([column]) + table.id,
      title: "`NOT IN` matches nothing once the subquery returns a null",
      detail: `If ${shown(unquoted(column), context)} is null in any row of ${shown(table.text, context)} that the subquery reads, this condition holds for no row at all.`,
    };
  }
}

export const notInSubquery: ChangeRule = {
  id: "not-in-subquery",
  summary: "`NOT IN` is used with a subquery that may return a null.",
  severity: "Low",
  confidence: 70,
  effort: "XS",
  roles: { script: "Low" },
  habit: true,
  checkChange: (context) =>
    newSqlHits(context, ({ statements }) => statements.flatMap(({ tokens }) => [...subqueriesIn(tokens, context)])),
};
