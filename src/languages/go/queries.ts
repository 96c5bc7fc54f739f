import { afterSql, type Driver, dollarNumber, type QueryTable, questionMark } from "../../code/queries/table.ts";
import { receiverOf, simpleName } from "../../code/syntax/shapes.ts";

const USUAL = /(^|\.)(db|DB|tx|Tx|conn|Conn|pool|Pool|(Open|Begin|BeginTx)\(\))\.(Query(Row)?|Exec)(Context)?$/;

/** `database/sql` hands the SQL on as it is, so only a driver's import shows the placeholder. */
function driver(module: RegExp, placeholder: Driver["placeholder"]): Driver {
  return { imported: { module, usual: USUAL }, placeholder, bind: afterSql() };
}

export const queries: QueryTable = {
  pattern: (before, value, after) => [before && `"${before}"`, value, after && `"${after}"`].filter(Boolean).join("+"),
  drivers: [
    driver(/^github\.com\/(lib\/pq|jackc\/pgx)\b/, dollarNumber),
    driver(/^(github\.com\/(go-sql-driver\/mysql|mattn\/go-sqlite3)|modernc\.org\/sqlite)$/, questionMark),
  ],
  others: /gorm|mssql|godror|go-ora/,
  // Each other `Sprintf` may be dropped by a replacement of its own.
  mayDrop: (_, tree) =>
    tree.all("call").some((call) => {
      const receiver = receiverOf(call);
      return receiver !== null && simpleName(receiver) === "fmt" && simpleName(call) !== "Sprintf";
    }),
};
