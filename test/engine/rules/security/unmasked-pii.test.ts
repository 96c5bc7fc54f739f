import { expect, test } from "vitest";
import { hunk, newFile } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const RULE = "unmasked-pii";
const table = (columns) => `CREATE TABLE hr.staff (\nhired TIMESTAMP_NTZ,\n${columns}\n);`;
const ATTACH = "ALTER TABLE staff MODIFY COLUMN ssn SET MASKING POLICY hide;";

ruleCases(RULE, {
  faulty: [
    [
      "columns of a new table",
      "a.sql",
      table("»ssn STRING,\nwork_email STRING"),
      { severity: "Critical", end_line: 4, title: "Personal data in `ssn` and `work_email` is not masked" },
    ],
    ["the column that was left out", "a.sql", `${table("ssn STRING,\n»date_of_birth DATE")}\n${ATTACH}`],
    ["an added column", "snowflake/a.sql", "»ALTER TABLE staff ADD COLUMN passport_number VARCHAR;"],
    ["a view", "snowflake/a.sql", "CREATE VIEW v AS SELECT id,\n»s.ssn AS code\nFROM staff s;", { severity: "High" }],
    [
      "SQL Server, where the file masks",
      "a.sql",
      "CREATE TABLE dbo.Staff (\nEmail nvarchar(9) MASKED WITH (FUNCTION = 'email()'),\n»PhoneNumber nvarchar(9));",
      { severity: "High" },
    ],
  ],
  safe: [
    [
      "a policy or a tag in place",
      "a.sql",
      table("ssn STRING WITH MASKING POLICY hide,\nemail STRING WITH TAG (pii = 'email')"),
    ],
    [
      "names that only mention it",
      "a.sql",
      table("email_hash STRING,\nssn_last4 STRING,\nhas_phone BOOLEAN,\nsupport_email STRING"),
    ],
    ["PostgreSQL", "a.sql", "CREATE TABLE staff (id bigserial, email varchar(99), ssn text);"],
    [
      "a view that hashes",
      "snowflake/a.sql",
      "CREATE VIEW v AS SELECT SHA2(email) AS email FROM staff WHERE ssn IS NOT NULL;",
    ],
    ["a view of a masked table", "a.sql", `${ATTACH}\nCREATE VIEW v AS SELECT ssn FROM staff;`],
  ],
});

test("a policy in another file of the change counts", async () => {
  const report = await review(newFile("a.sql", table("ssn STRING")) + newFile("policies.sql", ATTACH));
  expect(linesReported(report, RULE)).toEqual([]);
});

test("a policy may lie below a hunk", async () => {
  const report = await review(hunk("a.sql", " CREATE TABLE staff (\n+ssn STRING,\n hired TIMESTAMP_NTZ\n );"));
  expect(linesReported(report, RULE)).toEqual([]);
});
