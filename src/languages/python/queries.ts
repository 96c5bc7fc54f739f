import { afterSql, type Driver, type QueryTable, questionMark } from "../../code/queries/table.ts";

const asTuple = afterSql((values) => `(${values.join(", ")}${values.length === 1 ? "," : ""})`);
const USUAL =
  /^((self|g)\.)?(_?(cur|curs|cursor|c|conn|con|connection|cnx|db)|local:[a-z_]+\(\))(\.cursor\(\))?\.execute$/;

function driver(modules: string, placeholder: Driver["placeholder"]): Driver {
  return {
    proof: new RegExp(
      String.raw`^(${modules})(\.\w+)*\.(connect\(\)|Connection|Cursor|connection)(\.cursor\(\))?\.execute$`,
    ),
    imported: { module: new RegExp(String.raw`^(${modules})(\.|$)`), usual: USUAL },
    placeholder,
    bind: asTuple,
  };
}

const percent = (): string => "%s";

export const queries: QueryTable = {
  opener: "{",
  pattern: (before, value, after) =>
    /^[\w.]+$/.test(value) ? `f"${before}{${value}}${after}"` : `"${before}{}${after}".format(${value})`,
  drivers: [
    driver("sqlite3|aiosqlite|pyodbc|duckdb", questionMark),
    driver(String.raw`psycopg2?|pymysql|MySQLdb|mysql\.connector|django\.db`, percent),
    { proof: /\.objects\.raw$/, placeholder: percent, bind: asTuple },
  ],
  others: /sqlalchemy|sqlmodel|asyncpg|oracle|peewee|databases|pymssql|snowflake|cassandra|clickhouse|mariadb/i,
};
