import fc from "fast-check";
import { expect, test } from "vitest";
import { readScript } from "../../../src/languages/sql/script.ts";

const read = (text, firstLine = 1) => readScript(text, { path: "a.sql", firstLine, startsFile: firstLine === 1 });
const heads = (text, firstLine) =>
  read(text, firstLine)
    .statements.map(({ head }) => head)
    .join(" ");

test.each([
  ["comments and strings", "-- drop table a;\nselect 'x; drop table b' /* ; */, \"c;\", `d;`, [e;f];", "SELECT"],
  ["doubled and escaped quotes", "select 'it''s; a', 'it\\'s; \\'b\\' ;', 'C:\\'; drop table a", "SELECT DROP"],
  ["a dollar-quoted string", "comment on table a is $x$ drop table a; $x$; select 1", "COMMENT SELECT"],
  ["a dollar-quoted body", "do $$ begin if a then delete from b; end if; end $$;", "DO BEGIN IF THEN DELETE END END"],
  ["a body in another language", "create function f() language javascript as $$ if (a) { delete b.c; } $$;", "CREATE"],
  [
    "T-SQL with no semicolons",
    "declare @n int\nselect @n = 1 from a\nif @n = 0 insert a select 1\nelse update a set b = 1\ngo",
    "DECLARE SELECT IF INSERT ELSE UPDATE",
  ],
  [
    "MySQL's delimiter",
    "delimiter $$\ncreate procedure p() begin delete from a; end$$\ndelimiter ;\nselect 1;",
    "CREATE BEGIN DELETE END SELECT",
  ],
  ["Jinja", "{% set a = 'drop table b;' %}{# ; #}select {{ f('a;') }} from c", "SELECT"],
  [
    "CASE and MERGE",
    "merge into a using b on x when matched then update set c = case when d then 1 else 2 end when not matched then insert values (1)",
    "MERGE",
  ],
  [
    "verbs as clauses",
    "create trigger t before insert or update or delete on a for each row execute function f(); grant update, delete on a to b",
    "CREATE GRANT",
  ],
])("splits %s", (_name, text, expected) => expect(heads(text)).toBe(expected));

test("a hunk may start inside a comment or a body", () => {
  expect(heads("  drop table a;\n*/\nselect 1;", 20)).toBe("SELECT");
  expect(heads("end;\n$$ language plpgsql;\ndrop table a;", 20)).toBe("END LANGUAGE DROP");
});

test("positions count the lines inside tokens", () => {
  expect(read("select 'a\nb',\n  c", 10).statements[0].tokens.at(-1)).toMatchObject({ text: "c", line: 12, column: 2 });
});

test("a routine ends with its body", () => {
  const { units } = read(
    "create function f() returns void as $$ begin delete from a; end $$ language plpgsql; drop table b;",
  );
  expect(units.map(({ routine, statements }) => [routine?.name, statements.at(-1).head])).toEqual([
    [undefined, "DROP"],
    ["f", "END"],
  ]);
});

test.each([
  ["create table a (b timestamp_ntz)", "snowflake"],
  ["create or replace table a (b number(38, 0))", "snowflake"],
  ["create table a (b number(10), c varchar2(20))", "oracle"],
  ["create or replace table a (b string, c int64)", null],
  ["create table a (b jsonb, variant text)", "postgresql"],
  ["create table a (id int, variant_id int, b varchar(3))", null],
  ["create table a (b jsonb); create index c on a (variant, b)", "postgresql"],
])("the dialect of %s is %s", (text, dialect) => expect(read(text).dialect).toBe(dialect));

test("any text is read, with its tokens in order", () => {
  const piece = fc.constantFrom(
    ..."' \" $$ $a$ /* */ -- ( ) ; {{ [ \\ as if end begin case create function \n".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const lines = read(pieces.join(" "), 3).statements.flatMap(({ tokens }) => tokens.map(({ line }) => line));
      expect(lines).toEqual(lines.toSorted((a, b) => a - b));
    }),
    { seed: 1, numRuns: 300 },
  );
});
