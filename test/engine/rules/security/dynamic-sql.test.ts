import { expect, test } from "vitest";
import { ChangedFile } from "../../../../src/engine/ingest/changed-file.ts";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { dynamicSql } from "../../../../src/engine/rules/security/dynamic-sql.ts";
import { newFile } from "../../../support/diffs.ts";
import { unlimited } from "../../../support/syntax.ts";

function hitsIn(text) {
  const file = new ChangedFile(readDiff(newFile("db/a.sql", text)).files[0], null);
  return [...dynamicSql({ file, parsed: {}, change: { mask: (one) => one }, budget: unlimited(), limit: 0 })];
}

const pg = (body) =>
  `CREATE FUNCTION f(who text, n int) RETURNS void AS $$ DECLARE q text; BEGIN\n${body}\nEND $$ LANGUAGE plpgsql;`;
const tsql = (body) => `CREATE PROC dbo.p @who nvarchar(50), @n int AS DECLARE @q nvarchar(max)\n${body}`;
const mysql = (body) => `DELIMITER //\nCREATE PROCEDURE p(IN who VARCHAR(9)) BEGIN ${body} END //`;
const javascript = (body) => `CREATE PROCEDURE p(who STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$\n${body}\n$$;`;

test.each([
  ["concatenation", pg("EXECUTE 'DELETE FROM t WHERE a = ''' || who || '''';")],
  ["%s beside %I", pg("RETURN QUERY EXECUTE format('SELECT %I FROM t ORDER BY %s', n, who);")],
  ["a variable", pg("q := 'SELECT 1 FROM ' || lower(who);\nEXECUTE q USING n;")],
  ["an extension's function", pg("EXECUTE 'SELECT ' || who;").replace(" f(", " @extschema@.f(")],
  ["EXEC", tsql("EXEC ('SELECT 1 FROM ' + @who)")],
  ["sp_executesql of joined text", tsql("SET @q += N' AND a = ' + @who\nEXEC sp_executesql @q, N'@n int', @n")],
  ["a branch", tsql("IF @who IS NOT NULL SET @q = @q + @who\nEXEC (@q)")],
  ["PREPARE", mysql("SET @q = CONCAT('SELECT 1 FROM ', who); PREPARE s FROM @q; EXECUTE s;")],
  [
    "Snowflake Scripting",
    "CREATE PROCEDURE p(who STRING) RETURNS STRING AS BEGIN\nLET r RESULTSET := (EXECUTE IMMEDIATE 'DROP TABLE ' || :who);\nEND;",
  ],
  ["Oracle", "CREATE PROCEDURE p(who IN VARCHAR2) IS q VARCHAR2(99); BEGIN\nOPEN c FOR 'SELECT 1 FROM ' || who;\nEND;"],
  ["a JavaScript procedure", javascript('snowflake.execute({ sqlText: "DELETE FROM " + WHO });')],
])("finds %s", (_name, text) => {
  expect(hitsIn(text)).toMatchObject([{ line: 2, severity: "High", title: expect.stringContaining("who` becomes") }]);
});

test.each([
  ["%I and %L", pg("EXECUTE format('SELECT %1$I FROM t WHERE a = %1$L LIMIT %2$s', who, n);")],
  ["quoting", pg("EXECUTE 'SELECT ' || quote_ident(who) || ' LIMIT ' || n || who::int;")],
  ["a function's result", pg("SELECT start_job('for ' || who) INTO q;\nEXECUTE 'SELECT end_job(' || q || ')';")],
  ["USING", pg("EXECUTE 'SELECT 1 FROM t ' || 'WHERE a = $1' USING who || '%';")],
  ["a choice", pg("EXECUTE 'SELECT 1 ORDER BY ' || CASE who WHEN 'a' THEN 'a' ELSE 'b' END;")],
  ["an allow-list", pg("IF who NOT IN ('a', 'b') THEN RAISE EXCEPTION 'no'; END IF;\nEXECUTE 'SELECT ' || who;")],
  [
    "bound parameters",
    tsql("SET @q = N'SELECT ' + QUOTENAME(@who)\nEXEC sp_executesql @q, N'@w nvarchar(50)', @w = @who"),
  ],
  ["a procedure's argument", tsql("SET @q = 'Hello ' + @who\nEXEC dbo.Log @q")],
  ["binds", javascript('snowflake.execute({ sqlText: "DELETE FROM t WHERE a = ?", binds: ["%" + WHO] });')],
])("leaves %s alone", (_name, text) => expect(hitsIn(text)).toEqual([]));
