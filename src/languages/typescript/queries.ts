import { nextInChain } from "../../code/flow/ingredients.ts";
import {
  afterSql,
  asList,
  type Driver,
  dollarNumber,
  type QueryTable,
  questionMark,
} from "../../code/queries/table.ts";
import { simpleName } from "../../code/syntax/shapes.ts";

function callsOf(modules: string, methods: string): Pick<Driver, "proof" | "imported"> {
  return {
    proof: new RegExp(String.raw`^(${modules})(\(\))?(\.\w+(\(\))?)*\.(${methods})$`),
    imported: {
      module: new RegExp(`^(node:)?(${modules})$`),
      usual: new RegExp(String.raw`^(this\.)?(db|pool|conn|connection|client|Pool(Client|Connection)?)\.(${methods})$`),
    },
  };
}

export const queries: QueryTable = {
  opener: "${",
  pattern: (before, value, after) => `\`${before}\${${value}}${after}\``,
  drivers: [
    { ...callsOf("pg", "query"), placeholder: dollarNumber, bind: afterSql(asList) },
    {
      ...callsOf("mysql2?|mysql2/promise", "query|execute"),
      placeholder: questionMark,
      // It writes an object out as SQL, and a request can hold one.
      bind: afterSql((values) => asList(values.map((one) => (one.startsWith("`") ? one : `String(${one})`)))),
    },
    { ...callsOf("sqlite3", "all|get|run|each"), placeholder: questionMark, bind: afterSql(asList) },
    {
      ...callsOf("better-sqlite3|sqlite(?=\\.DatabaseSync)", "prepare"),
      placeholder: questionMark,
      bind({ call, values }) {
        const run = nextInChain(call);
        const isFree = run?.args.length === 0 && /^(all|get|run|iterate)$/.test(simpleName(run) ?? "");
        return isFree ? [{ at: run.end - 1, text: values.join(", ") }] : null;
      },
    },
  ],
  others: /^(knex|sequelize|typeorm|mssql|oracledb|postgres|pg-promise|drizzle-orm|kysely)\b/,
};
