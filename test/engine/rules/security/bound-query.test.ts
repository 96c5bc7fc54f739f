import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { newFile } from "../../../support/diffs.ts";
import { findingsOf } from "../../../support/repository.ts";
import { review } from "../../../support/service.ts";

/** The code with the rule's replacement; null if it finds the fault and offers none. */
async function mended(path, code) {
  const [finding, other] = findingsOf(await review(newFile(path, code)), "sql-injection");
  expect([finding?.rule, other]).toEqual(["sql-injection", undefined]);
  if (!finding.replacement) return null;
  const { line, end_line: end, text } = finding.replacement;
  const lines = code.split("\n");
  const result = [...lines.slice(0, line - 1), text, ...lines.slice(end)].join("\n");
  const again = await review(newFile(path, result));
  expect([...findingsOf(again, "sql-injection"), ...findingsOf(again, "syntax-error")]).toEqual([]);
  return result;
}

const python = (module) => (body) => ["a.py", `import ${module}\n\ndef find(conn, name, age):\n    ${body}\n`];
const script = (setUp) => (body) => ["a.js", `${setUp}\nexport async function find(req) {\n  ${body}\n}\n`];
const go = (driver, rest) => (body) => [
  "a.go",
  `package a\n\nimport (\n\t"fmt"\n\t_ "${driver}"\n)\n\nfunc Find(db *sql.DB, name string) {\n\t${body}\n\t${rest}\n}\n`,
];
const sqlite = python("sqlite3");
const psycopg = python("psycopg2");
const pg = script('import { Pool } from "pg";\nconst pool = new Pool();');
const ruby = (body) => ["a.rb", `class A\n  def find\n    ${body}\n  end\nend\n`];
const php = (body) => ["a.php", `<?php\nfunction find(PDO $pdo, $db) {\n    $name = $_GET['name'];\n    ${body}\n}\n`];
const java = (body) => [
  "A.java",
  `class A {\n  JdbcTemplate jdbc;\n  public void find(Connection conn, String name) {\n    ${body}\n  }\n}\n`,
];
const csharp = (body) => [
  "A.cs",
  `using Dapper;\nclass A {\n  public void Find(SqlConnection conn, string name) {\n    ${body}\n  }\n}\n`,
];
const FROM = "SELECT * FROM t WHERE";

test.each([
  [psycopg, `conn.cursor().execute(f"${FROM} a = '{name}'")`, `conn.cursor().execute("${FROM} a = %s", (name,))`],
  [
    pg,
    `await pool.query(\`${FROM} a = '\${req.query.a}' AND b = \${req.query.b}\`);`,
    `await pool.query(\`${FROM} a = $1 AND b = $2\`, [req.query.a, req.query.b]);`,
  ],
  [
    pg,
    `pool.query('${FROM} a ILIKE \\'' + req.query.a + '%\\'', (error) => done(error));`,
    `pool.query('${FROM} a ILIKE $1', [\`\${req.query.a}%\`], (error) => done(error));`,
  ],
  [
    script('const db = require("mysql2").createPool({});'),
    `db.query("${FROM} a = '" + req.body.a + "'");`,
    `db.query("${FROM} a = ?", [String(req.body.a)]);`,
  ],
  [
    script('import Database from "better-sqlite3";\nconst db = new Database("a");'),
    `db.prepare("${FROM} a = " + req.params.a).get();`,
    `db.prepare("${FROM} a = ?").get(req.params.a);`,
  ],
  [
    go("github.com/lib/pq", 'fmt.Println("done")'),
    `db.Query(fmt.Sprintf("${FROM} a = '%s'", name))`,
    `db.Query("${FROM} a = $1", name)`,
  ],
  [
    go("github.com/go-sql-driver/mysql", ""),
    `db.ExecContext(ctx, "DELETE FROM t WHERE a = '" + name + "'")`,
    'db.ExecContext(ctx, "DELETE FROM t WHERE a = ?", name)',
  ],
  [ruby, `User.where("a LIKE '%#{params[:a]}%'")`, 'User.where("a LIKE ?", "%#{params[:a]}%")'],
  [ruby, `User.find_by_sql("${FROM} a = #{params[:a]}")`, `User.find_by_sql(["${FROM} a = ?", params[:a]])`],
  [
    php,
    `$rows = $pdo->query("${FROM} a = '$name'");`,
    `$rows = $pdo->prepare("${FROM} a = ?");\n    $rows->execute([$name]);`,
  ],
  [php, `DB::select("${FROM} a = '" . $name . "' LIMIT 1");`, `DB::select("${FROM} a = ? LIMIT 1", [$name]);`],
  [java, `jdbc.query("${FROM} a = '" + name + "'", mapper);`, `jdbc.query("${FROM} a = ?", mapper, name);`],
  [
    java,
    `try (var s = conn.prepareStatement("${FROM} a = '" + name + "'")) {\n      s.execute();\n    }`,
    `try (var s = conn.prepareStatement("${FROM} a = ?")) {\n      s.setObject(1, name);\n      s.execute();\n    }`,
  ],
  [
    csharp,
    `using var c = new SqlCommand($"${FROM} a = '{name}'", conn);`,
    `using var c = new SqlCommand("${FROM} a = @p1", conn);\n    c.Parameters.AddWithValue("@p1", (object)name ?? System.DBNull.Value);`,
  ],
  [csharp, `conn.Query<T>($"${FROM} a = '{name}'");`, `conn.Query<T>("${FROM} a = @p1", new { p1 = name });`],
  [csharp, `db.Users.FromSqlRaw($"${FROM} a = '{name}'");`, `db.Users.FromSqlRaw("${FROM} a = {0}", name);`],
])("binds the values, case %#", async (file, before, after) => {
  expect(await mended(...file(before))).toBe(file(after)[1]);
});

test.each([
  ["a table's name", sqlite, `conn.execute(f"SELECT * FROM {name} WHERE a = '{age}'")`],
  ["an order", sqlite, 'conn.execute(f"SELECT * FROM t ORDER BY {name}")'],
  ["a list", sqlite, `conn.execute(f"${FROM} a IN ({name})")`],
  [
    "a count, which text would never be below",
    sqlite,
    'conn.execute(f"SELECT a FROM t GROUP BY a HAVING count(*) > {age}")',
  ],
  ["a pattern with more than wildcards", sqlite, `conn.execute(f"${FROM} a LIKE 'x-{name}%'")`],
  ["a format of the value", sqlite, `conn.execute(f"${FROM} a = {name!r}")`],
  ["a name in double quotes", sqlite, `conn.execute(f'${FROM} a = "{name}"')`],
  ["a statement that binds nothing", sqlite, `conn.execute(f"CREATE VIEW v AS ${FROM} a = '{name}'")`],
  ["other parameters", sqlite, `conn.execute(f"${FROM} a = '{name}' AND b = ?", (age,))`],
  [
    "a value that is escaped",
    sqlite,
    `b = age.replace("'", "''")\n    conn.execute(f"${FROM} a = '{name}' AND b = '{b}'")`,
  ],
  ["a value that is SQL", sqlite, `b = "now()"\n    conn.execute(f"${FROM} a = '{name}' AND b < {b}")`],
  ["a value that changes on the way", sqlite, `q = f"${FROM} a = '{name}'"\n    name = age\n    conn.execute(q)`],
  ["SQL that is also logged", sqlite, `q = f"${FROM} a = '{name}'"\n    conn.execute(q)\n    log(q)`],
  ["a percent sign beside %s", psycopg, `conn.execute(f"${FROM} a = '{name}' AND b LIKE 'x%'")`],
  ["no driver", python("os"), `conn.execute(f"${FROM} a = '{name}'")`],
  ["two drivers", python("sqlite3, psycopg2"), `conn.execute(f"${FROM} a = '{name}'")`],
  ["a wrapper", sqlite, `db = Wrapper(conn)\n    db.execute(f"${FROM} a = '{name}'")`],
  [
    "a connection from elsewhere",
    script('import { db } from "./db.js";\nimport pg from "pg";'),
    `db.query("${FROM} a = " + req.query.a);`,
  ],
  ["the last use of fmt", go("github.com/lib/pq", ""), `db.Query(fmt.Sprintf("${FROM} a = '%s'", name))`],
  ["an object that may not be PDO", php, `$rows = $db->query("${FROM} a = '$name'");`],
  ["a statement under a bare if", php, `if ($db)\n        $rows = $pdo->query("${FROM} a = '$name'");`],
  ["text for a number in JDBC", java, `jdbc.update("DELETE FROM t WHERE a = " + name);`],
])("offers none for %s", async (_, file, body) => {
  expect(await mended(...file(body))).toBeNull();
});

test("in SQLite the mended Python gives the same rows, and takes a quote for data", async () => {
  const bodies = [
    `return conn.execute(f"SELECT name FROM t WHERE name = '{name}' AND age >= {age}")`,
    `return conn.execute("SELECT name FROM t WHERE name LIKE '%" + name + "%' AND age = " + str(age))`,
    `return conn.execute("SELECT name FROM t WHERE name LIKE '%s%%'" % name)`,
    `return conn.execute("SELECT name FROM t WHERE name = '{n}' AND age = {}".format(age, n=name))`,
    `query = (\n        "SELECT name FROM t "\n        f"WHERE name = '{name}' "\n        "ORDER BY age"\n    )\n    cur = conn.cursor()\n    return cur.execute(query)`,
    `conn.execute(f"""\n        INSERT INTO u VALUES ('{name}', {age})\n    """)\n    return conn.execute("SELECT t.name FROM t JOIN u USING (name, age)")`,
  ];
  const faulty = bodies.map((body) => sqlite(body)[1]);
  const fixed = await Promise.all(faulty.map((code) => mended("a.py", code)));
  const harness = `
import json, sqlite3, sys
def rows(code, name):
    conn, scope = sqlite3.connect(":memory:"), {}
    conn.executescript("CREATE TABLE t (name TEXT, age INT); CREATE TABLE u (name TEXT, age INT)")
    conn.executemany("INSERT INTO t VALUES (?, 30)", [("Ann",), ("O'Neil",)])
    exec(code, scope)
    try: return [row[0] for row in scope["find"](conn, name, "30")]
    except sqlite3.Error: return "error"
print(json.dumps([[rows(code, "Ann"), rows(code, "O'Neil")] for code in json.load(sys.stdin)]))`;
  const run = (codes) => JSON.parse(execFileSync("python3", ["-c", harness], { input: JSON.stringify(codes) }));
  expect(run(faulty)).toEqual(bodies.map(() => [["Ann"], "error"]));
  expect(run(fixed)).toEqual(bodies.map(() => [["Ann"], ["O'Neil"]]));
});
