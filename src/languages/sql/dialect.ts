import { keyAt, keywords, type SqlTokens } from "./phrases.ts";

export type SqlDialect = "snowflake" | "tsql" | "oracle" | "postgresql" | "mysql" | "sqlite";

/** Words, and pairs joined by `+`, that only one dialect has. The first dialect with a mark wins. */
const MARKS: ReadonlyArray<[SqlDialect, ReadonlySet<string>]> = [
  [
    "snowflake",
    keywords(
      "TIMESTAMP_NTZ TIMESTAMP_LTZ TIMESTAMP_TZ ACCOUNTADMIN SECURITYADMIN MASKING+POLICY USE+WAREHOUSE USE+ROLE " +
        "USE+SCHEMA ON+WAREHOUSE WAREHOUSE+= SECURE+VIEW TRANSIENT+TABLE DYNAMIC+TABLE COPY+GRANTS FUTURE+TABLES " +
        "DATA_RETENTION_TIME_IN_DAYS CHANGE_TRACKING UUID_STRING LATERAL+FLATTEN ::+VARIANT " +
        "SQLROWCOUNT RESULTSET LANGUAGE+JAVASCRIPT",
    ),
  ],
  ["tsql", keywords("DBO NVARCHAR DATETIME2 UNIQUEIDENTIFIER NOCOUNT @@ROWCOUNT SP_EXECUTESQL GETDATE SYSUTCDATETIME")],
  ["oracle", keywords("VARCHAR2 DUP_VAL_ON_INDEX PLS_INTEGER RAISE_APPLICATION_ERROR")],
  ["postgresql", keywords("PLPGSQL JSONB TIMESTAMPTZ SERIAL BIGSERIAL BYTEA CONCURRENTLY GEN_RANDOM_UUID USING+GIN")],
  ["mysql", keywords("AUTO_INCREMENT ENGINE+= UNSIGNED DUPLICATE+KEY SIGNAL+SQLSTATE")],
  ["sqlite", keywords("PRAGMA KEY+AUTOINCREMENT WITHOUT+ROWID")],
];

const BY_PATH: ReadonlyArray<[SqlDialect, RegExp]> = [
  ["snowflake", /snowflake|snowsql|schemachange/i],
  ["tsql", /mssql|sqlserver|tsql/i],
  ["oracle", /oracle/i],
  ["postgresql", /postgres|pgsql|supabase/i],
  ["mysql", /mysql|mariadb/i],
  ["sqlite", /sqlite/i],
];

/** Null unless the path or the text gives it away. */
export function dialectOf(tokens: SqlTokens, path: string): SqlDialect | null {
  const named = BY_PATH.find(([, pattern]) => pattern.test(path));
  if (named) return named[0];
  const seen = new Set<string>();
  for (const [at, { key }] of tokens.entries()) seen.add(key).add(`${key}+${keyAt(tokens, at + 1)}`);
  const marked = MARKS.find(([, marks]) => [...marks].some((mark) => seen.has(mark)));
  return marked?.[0] ?? byHabits(tokens, seen);
}

function byHabits(tokens: SqlTokens, seen: ReadonlySet<string>): SqlDialect | null {
  const batch = tokens.find(({ kind }) => kind === "batch")?.text ?? "";
  if (/^go/i.test(batch)) return "tsql";
  if (/^delimiter/i.test(batch) || tokens.some(({ text }) => text.startsWith("`"))) return "mysql";
  if (tokens.some(({ kind, text }) => kind === "comment" && /\bsnowflake\b(?![ -]?(id|schema))/i.test(text)))
    return "snowflake";
  const isVariantColumn = (at: number): boolean =>
    keyAt(tokens, at) === "VARIANT" && tokens[at - 1]?.kind === "word" && /^([(,]|COLUMN)$/.test(keyAt(tokens, at - 2));
  if (seen.has("VARIANT") && seen.has("TABLE") && tokens.some((_, at) => isVariantColumn(at))) return "snowflake";
  // Oracle has `NUMBER` and BigQuery has `STRING`, but neither has both, nor these beside `VARCHAR`.
  const traits = ["NUMBER+(", "NUMBER+,", "NUMBER+NOT", "STRING", "VARCHAR", "REPLACE+TABLE", "CLUSTER+BY"];
  const hasOwnType = seen.has("NUMBER") || seen.has("VARCHAR");
  const found = new Set(traits.filter((trait) => seen.has(trait)).map((trait) => trait.split("+")[0]));
  if (hasOwnType && found.size >= 2) return "snowflake";
  if (seen.has("EXECUTE+IMMEDIATE") && tokens.some(({ kind }) => kind === "fence")) return "snowflake";
  const isVariable = (at: number): boolean => keyAt(tokens, at).startsWith("@");
  return tokens.some(({ key }, at) => /^(DECLARE|IF|AS)$/.test(key) && isVariable(at + 1)) ? "tsql" : null;
}
