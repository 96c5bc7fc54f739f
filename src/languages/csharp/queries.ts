import { afterSql, inStatements, joinedBy, type QueryTable } from "../../code/queries/table.ts";

const named = (number: number): string => `@p${number}`;
// A null would count as a parameter that was not given.
const added = inStatements((command, values) =>
  values.map(
    (one, at) =>
      `${command}.Parameters.AddWithValue("${named(at + 1)}", ${/^"|"$/.test(one) ? one : `(object)${one} ?? System.DBNull.Value`});`,
  ),
);

export const queries: QueryTable = {
  opener: "{",
  pattern: joinedBy("+"),
  drivers: [
    { proof: /(^|\.)(Sql|Sqlite|SQLite|MySql)Command$/, placeholder: named, bind: added },
    { proof: /(^|\.)NpgsqlCommand$/, placeholder: named, bind: added, isTyped: true },
    {
      proof: /\.(FromSqlRaw|SqlQueryRaw|ExecuteSqlRaw(Async)?)$/,
      placeholder: (number) => `{${number - 1}}`,
      bind: afterSql(),
      isTyped: true,
    },
    {
      imported: { module: /^Dapper$/, usual: /\.(Query(First|Single)?(OrDefault)?|Execute(Scalar)?)(Async)?$/ },
      placeholder: named,
      bind: afterSql((values) => `new { ${values.map((one, at) => `p${at + 1} = ${one}`).join(", ")} }`),
      isTyped: true,
    },
  ],
  others: /^Oracle\b|\.(Odbc|OleDb)$/,
};
