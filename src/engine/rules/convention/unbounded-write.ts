import { linesOf } from "../../../languages/sql/phrases.ts";
import type { Unit } from "../../../languages/sql/script.ts";
import { creationOf, isScratch, isUnbounded, writeOf } from "../../../languages/sql/tables.ts";
import type { TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule } from "../rule.ts";
import { endsInView, isMigrationFile, isSetUp, newSqlHits, shown } from "../sql-files.ts";

/** A staging table is there to be rewritten whole. */
const STAGING = /(^|[._])(stg|stage|staging|work)([._]|$)/;

function* writesIn({ routine, statements }: Unit, context: ChangeContext): Iterable<TextHit> {
  if (!routine && isMigrationFile(context.file.path)) return;
  const created = new Set(statements.map(({ tokens }) => creationOf(tokens)?.name.id));
  const writes = statements.map((statement) => ({ statement, write: writeOf(statement.tokens) }));
  const filled = new Set(writes.map(({ write }) => write?.verb === "INSERT" && write.table.id));
  for (const { statement, write } of writes) {
    if (!write || !endsInView(statement, context) || !isUnbounded(statement.tokens, write)) continue;
    const { verb, table } = write;
    const isRefresh = verb === "DELETE" && filled.has(table.id);
    if (isRefresh || created.has(table.id) || isScratch(table.id) || STAGING.test(table.id)) continue;
    const name = shown(table.text, context);
    yield {
      ...linesOf(statement.tokens),
      symbol: routine?.name,
      identity: `${verb} ${table.id}`,
      title: `\`${verb}\` reaches every row of ${name}`,
      detail: `The statement has no \`WHERE\`, so each run ${verb === "DELETE" ? "deletes" : "overwrites"} all rows of ${name}.`,
    };
  }
}

export const unboundedWrite: ChangeRule = {
  id: "unbounded-write",
  summary: "An `UPDATE` or `DELETE` outside a migration has no `WHERE`.",
  severity: "Medium",
  confidence: 80,
  effort: "XS",
  roles: { script: "Medium" },
  checkChange: (context) =>
    isSetUp(context.file.path)
      ? []
      : newSqlHits(context, ({ units }) => units.flatMap((unit) => [...writesIn(unit, context)])),
};
