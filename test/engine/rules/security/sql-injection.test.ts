import { expect, test } from "vitest";
import { hunk, newSideOf } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { django, php, sinatra } from "./handlers.ts";

const TRACED = { severity: "Critical" };
const UNKNOWN = { severity: "High", priority: "P1" };
const route = (body) => `app.get("/", async (req, res) => {\n${body}\n});`;
const flask = (body) => `@app.get("/")\ndef index():\n${body.replace(/^/gm, "    ")}`;
const go = (body) => `package api\nfunc (s *Server) list(w http.ResponseWriter, r *http.Request) {\n${body}\n}`;
const spring = (parameters, body) => `class Users {\n@GetMapping("/") Object list(${parameters}) {\n${body}\n}\n}`;
const axum = (parameters, body) => `async fn list(${parameters}) {\n${body}\n}`;
const aspnet = (parameters, body) =>
  `class Users : ControllerBase {\n[HttpGet] public object List(${parameters}) {\n${body}\n}\n}`;
const rails = (body) => `class UsersController < ApplicationController\ndef index\n${body}\nend\nend`;

const finder = (clause) => `package store
type Finder struct { clauses []string; db *sql.DB }
func (f *Finder) Near(r *http.Request) { f.clauses = append(f.clauses, ${clause}) }
func (f *Finder) Run() (*sql.Rows, error) {
sql := strings.Join(f.clauses, " ")
»return f.db.Query(sql)
}`;

ruleCases("sql-injection", {
  faulty: [
    [
      "the path of a database, as a nit",
      "app/a.py",
      "def attach(cursor, path):\n    »cursor.execute(f\"ATTACH DATABASE '{path}' AS old\")",
      { severity: "Low" },
    ],

    [
      "a column's name, as a nit",
      "app/a.py",
      'def clear(cursor, field):\n    »cursor.execute(f"UPDATE pets SET {field} = NULL")',
      { severity: "Low" },
    ],
    [
      "a name to sort by",
      "app/a.py",
      'def load(cursor, key):\n    »cursor.execute(f"SELECT id FROM pets ORDER BY {key}")',
      { severity: "Medium" },
    ],

    ["a clause kept in a receiver's field", "a.go", finder(`"AND town = '" + r.FormValue("town") + "'"`), TRACED],
    ["a template literal", "a.ts", route("»db.query(`SELECT * FROM t WHERE a = ${req.query.a}`);"), TRACED],
    [
      "a destructured value",
      "a.js",
      route('const { a } = req.body;\n»pool.query("SELECT * FROM t WHERE a = " + a);'),
      TRACED,
    ],
    [
      "joined clauses",
      "a.ts",
      route(
        'const parts = ["1=1"];\nparts.push(`a = ${req.query.a}`);\n»db.query(`SELECT * FROM t WHERE ${parts.join(" AND ")}`);',
      ),
      TRACED,
    ],
    [
      "a mapped list",
      "a.ts",
      route("»db.query(`SELECT * FROM t WHERE a IN (${req.body.ids.map((id) => `'${id}'`).join()})`);"),
      TRACED,
    ],
    ["a whole statement from the request", "a.ts", route("»db.query(req.body.sql);"), TRACED],
    [
      "a cast that checks nothing",
      "a.ts",
      route("const a = req.query.a as number;\n»db.query(`SELECT * FROM t WHERE a = ${a}`);"),
      TRACED,
    ],
    [
      "a helper that builds the text",
      "a.ts",
      `const where = (a) => "a = '" + a + "'";\n${route('»db.query("SELECT * FROM t WHERE " + where(req.query.a));')}`,
      TRACED,
    ],
    [
      "a helper that runs it",
      "a.ts",
      `function find(a) {\n»return db.query("SELECT * FROM t WHERE a = " + a);\n}\n${route("find(req.params.a);")}`,
      TRACED,
    ],
    [
      "a check that only logs",
      "a.ts",
      route(
        'const by = req.query.by;\nif (!COLUMNS.includes(by)) log(by);\n»db.query("SELECT * FROM t ORDER BY " + by);',
      ),
      TRACED,
    ],
    [
      "a check for emptiness",
      "a.ts",
      route('const a = req.query.a;\nif (!a) return;\n»db.query("SELECT * FROM t WHERE a = " + a);'),
      TRACED,
    ],
    [
      "Prisma's unsafe form",
      "a.tsx",
      route("»prisma.$queryRawUnsafe(`SELECT * FROM t WHERE a = ${req.query.a}`);"),
      TRACED,
    ],
    [
      "a parameter",
      "a.ts",
      "export function find(name: string) {\n»return db.query(`SELECT * FROM t WHERE name = '${name}'`);\n}",
      UNKNOWN,
    ],
    ["an f-string", "a.py", flask('a = request.args["a"]\n»cur.execute(f"SELECT * FROM t WHERE a = {a}")'), TRACED],
    [
      "percent formatting",
      "a.py",
      flask('»cursor.execute("SELECT * FROM t WHERE a = \'%s\'" % request.form.get("a"))'),
      TRACED,
    ],
    [
      "format inside text()",
      "a.py",
      `from sqlalchemy import text\n${flask('»db.session.execute(text("SELECT * FROM t WHERE a = {}".format(request.args["a"])))')}`,
      TRACED,
    ],
    [
      "a route's parameter",
      "a.py",
      '@router.get("/")\ndef index(name: str):\n»    conn.execute("SELECT * FROM t WHERE name = \'" + name + "\'")',
      TRACED,
    ],
    [
      "Sprintf",
      "a.go",
      go('q := fmt.Sprintf("SELECT * FROM t WHERE a = \'%s\'", r.URL.Query().Get("a"))\n»s.db.Query(q)'),
      TRACED,
    ],
    [
      "Fprintf into a builder",
      "a.go",
      go(
        'var b strings.Builder\nfmt.Fprintf(&b, "SELECT * FROM t ORDER BY %s", r.FormValue("by"))\n»s.db.QueryContext(ctx, b.String())',
      ),
      TRACED,
    ],
    [
      "GORM",
      "a.go",
      'package api\nfunc list(c *gin.Context) {\n»db.Where("name = \'" + c.Query("name") + "\'").Find(&users)\n}',
      TRACED,
    ],
    [
      "JPQL",
      "A.java",
      spring(
        "@RequestParam String name",
        '»return em.createQuery("select u from User u where u.name = \'" + name + "\'");',
      ),
      TRACED,
    ],
    [
      "formatted",
      "A.java",
      spring(
        "@PathVariable String name",
        "»return jdbc.queryForList(\"SELECT * FROM t WHERE name = '%s'\".formatted(name));",
      ),
      TRACED,
    ],
    [
      "a captured name",
      "a.rs",
      axum(
        "Path(name): Path<String>",
        "let sql = format!(\"SELECT * FROM t WHERE name = '{name}'\");\n»sqlx::query(&sql).fetch_all(&pool).await;",
      ),
      TRACED,
    ],
    [
      "a command's text",
      "A.cs",
      aspnet(
        "string name",
        "var cmd = conn.CreateCommand();\n»cmd.CommandText = $\"SELECT * FROM t WHERE name = '{name}'\";\nreturn cmd;",
      ),
      TRACED,
    ],
    [
      "FromSqlRaw",
      "A.cs",
      aspnet(
        "[FromQuery] string name",
        '»return _db.Users.FromSqlRaw("SELECT * FROM t WHERE name = \'" + name + "\'");',
      ),
      TRACED,
    ],
    [
      "a superglobal",
      "a.php",
      '<?php\n$id = $_GET["id"];\n»mysqli_query($conn, "SELECT * FROM t WHERE id = $id");',
      TRACED,
    ],
    [
      "appending",
      "a.php",
      '<?php\n$sql = "SELECT * FROM t";\n$sql .= " ORDER BY " . $_POST["by"];\n»$pdo->prepare($sql);',
      TRACED,
    ],
    ["where", "a.rb", rails("»User.where(\"name = '#{params[:name]}'\")"), TRACED],
    [
      "a heredoc",
      "a.rb",
      rails(
        "sql = <<~SQL\n  SELECT * FROM t WHERE a = #{params[:a]}\nSQL\n»ActiveRecord::Base.connection.execute(sql)",
      ),
      TRACED,
    ],

    [
      "Django's query",
      ...django('»Item.objects.raw("SELECT * FROM t WHERE a = \'%(a)s\'" % {"a": request.GET.get("a")})'),
      TRACED,
    ],
    [
      "a parsed query",
      "a.ts",
      'export function GET(request) {\nconst { searchParams } = new URL(request.url);\n»sql.unsafe(`SELECT * FROM t ORDER BY ${searchParams.get("by")}`);\n}',
      TRACED,
    ],
    [
      "a decoded body",
      "a.go",
      go('var in Filter\njson.NewDecoder(r.Body).Decode(&in)\n»s.db.Query("SELECT * FROM t WHERE a = " + in.A)'),
      TRACED,
    ],
    ["escaping for HTML", ...php("»$pdo->query('SELECT * FROM t WHERE a = ' . htmlspecialchars($_GET['a']));"), TRACED],
    [
      "a method that holds the parameters",
      "a.rb",
      rails('»User.order(Arel.sql("#{filters[:by]} DESC"))\nend\ndef filters\nparams.permit(:by)'),
      TRACED,
    ],
    ["Sequel", ...sinatra("»DB[\"SELECT * FROM t WHERE a = '#{name}'\"].all"), TRACED],
    [
      "a pattern that is not anchored",
      "a.ts",
      route('const a = req.query.a;\nif (!/^\\d+/.test(a)) return;\n»db.query("SELECT * FROM t WHERE a = " + a);'),
      TRACED,
    ],
  ],
  safe: [
    [
      "a date that is checked by a helper",
      "a.php",
      "<?php\nif (IsIsoDate($_GET['day'])) {\n  $day = $_GET['day'];\n  $pdo->query(\"SELECT * FROM meals WHERE day = '$day'\");\n}",
    ],

    [
      "a value in a migration",
      "app/migrations/0002_a.py",
      "def forward(cursor, name):\n    cursor.execute(f\"DELETE FROM tags WHERE name = '{name}'\")",
    ],

    [
      "a record's own key",
      "src/a.js",
      "class Pet extends Model {\n  touch() {\n    return db.query(`UPDATE pets SET seen = 1 WHERE id = '${this.id}'`);\n  }\n}",
    ],
    [
      "a setting under a computed name",
      "src/a.js",
      "export function tune(name) {\n  return db.query(`PRAGMA cache_size = ${process.env[name]}`);\n}",
    ],

    [
      "what an injected repository returns",
      "a.php",
      '<?php\nclass A {\nprivate $tickets;\nfunction __construct(Tickets $ticketRepo) { $this->tickets = $ticketRepo; }\nfunction f($db) {\n$done = $this->tickets->doneStates();\n$db->query("SELECT a FROM t WHERE state " . $done);\n}\n}',
    ],
    ["a placeholder kept in a receiver's field", "a.go", finder('fmt.Sprintf("AND town = $%d", len(f.clauses))')],
    [
      "a piece that a function makes",
      "a.ts",
      "export const all = () => db.query(`SELECT * FROM t ${ordering.clause()}`);",
    ],
    [
      "a schema's choices",
      "a.ts",
      `const Page = z.object({ by: z.enum(["a", "b"]) });\n${route('const { by } = Page.parse(req.query);\ndb.query("SELECT * FROM t ORDER BY " + by);')}`,
    ],
    [
      "a list of numbers",
      "a.ts",
      route("db.query(`SELECT * FROM t WHERE a IN (${req.body.ids.map(Number).join()})`);"),
    ],
    ["a list of numbers", "a.rb", rails("User.where(\"id IN (#{params[:ids].map(&:to_i).join(',')})\")")],
    [
      "a number in a struct",
      "a.go",
      go(
        'var in struct{ N int }\njson.NewDecoder(r.Body).Decode(&in)\ns.db.Query(fmt.Sprintf("SELECT * FROM t LIMIT %v", in.N))',
      ),
    ],
    [
      "generated placeholders",
      ...php(
        "$marks = implode(',', array_fill(0, count($_GET['ids']), '?'));\n$pdo->prepare(\"SELECT * FROM t WHERE a IN ($marks)\");",
      ),
    ],
    [
      "an enum",
      "a.py",
      `class By(str, Enum):\n    A = "a"\n${flask("cur.execute(f\"SELECT * FROM t ORDER BY {By(request.args['by']).value}\")")}`,
    ],
    [
      "a checked name that a format captures",
      "a.rs",
      axum(
        "Path(by): Path<String>",
        'if !COLUMNS.contains(&by.as_str()) { return; }\nsqlx::query(&format!("SELECT * FROM t ORDER BY {by}"));',
      ),
    ],
    ["bound values", "a.ts", route('db.query("SELECT * FROM t WHERE a = $1", [req.query.a]);')],
    [
      "a tagged template",
      "a.ts",
      route(
        "prisma.$queryRaw`SELECT * FROM t WHERE a = ${req.query.a}`;\ndb.execute(sql`SELECT * FROM t WHERE a = ${req.query.a}`);",
      ),
    ],
    ["a number", "a.ts", route("db.query(`SELECT * FROM t LIMIT ${Number(req.query.n)}`);")],
    [
      "an allow-list",
      "a.ts",
      route(
        'const by = req.query.by;\nif (!COLUMNS.includes(by)) return;\ndb.query("SELECT * FROM t ORDER BY " + by);',
      ),
    ],
    [
      "a choice of constants",
      "a.ts",
      route('const dir = req.query.dir === "up" ? "ASC" : "DESC";\ndb.query("SELECT * FROM t ORDER BY a " + dir);'),
    ],
    [
      "a table of columns",
      "a.js",
      `const columns = { a: "a" };\n${route('db.query("SELECT * FROM t ORDER BY " + (columns[req.query.by] ?? "id"));')}`,
    ],
    [
      "generated placeholders",
      "a.ts",
      route(
        "const marks = req.body.ids.map((_, i) => `$${i + 1}`).join();\ndb.query(`SELECT * FROM t WHERE a IN (${marks})`, req.body.ids);",
      ),
    ],
    [
      "an overwritten value",
      "a.ts",
      route(
        'let by = req.query.by;\nif (by === "a") by = "a"; else by = "b";\ndb.query("SELECT * FROM t ORDER BY " + by);',
      ),
    ],
    ["a typed number", "a.ts", "export const page = (n: number) => db.query(`SELECT * FROM t LIMIT ${n}`);"],
    [
      "its own table's name",
      "a.ts",
      "class Repo {\nconstructor(private table: string) {}\nall() { return this.db.query(`SELECT * FROM ${this.table}`); }\n}",
    ],
    [
      "a query that is not SQL",
      "a.ts",
      route("search.query(`title:${req.query.q}`);\ncache.get(`user:${req.params.id}`);"),
    ],
    ["a wrapper", "a.ts", "export const run = (sql: string) => db.query(sql);"],
    ["a test", "test/a.test.ts", "function seed(name) { db.query(`INSERT INTO t VALUES ('${name}')`); }"],
    ["bound values", "a.py", flask('cur.execute("SELECT * FROM t WHERE a = %s", (request.args["a"],))')],
    [
      "an allow-list",
      "a.py",
      flask(
        'by = request.args["by"]\nif by not in ("a", "b"):\n    abort(400)\ncur.execute(f"SELECT * FROM t ORDER BY {by}")',
      ),
    ],
    [
      "generated placeholders",
      "a.py",
      flask(
        'ids = request.json["ids"]\nmarks = ",".join("?" * len(ids))\ncur.execute(f"SELECT * FROM t WHERE a IN ({marks})", ids)',
      ),
    ],
    [
      "a route's integer",
      "a.py",
      '@router.get("/")\ndef index(n: int):\n    conn.execute(f"SELECT * FROM t LIMIT {n}")',
    ],
    [
      "a number verb",
      "a.go",
      go('n, _ := strconv.Atoi(r.FormValue("n"))\ns.db.Query(fmt.Sprintf("SELECT * FROM t LIMIT %d", n))'),
    ],
    [
      "a map look-up",
      "a.go",
      go(
        'by := r.FormValue("by")\nif _, ok := sortable[by]; !ok {\nreturn\n}\ns.db.Query("SELECT * FROM t ORDER BY " + by)',
      ),
    ],
    [
      "a switch",
      "a.go",
      go(
        'by := r.FormValue("by")\nswitch by {\ncase "a", "b":\ndefault:\nby = "id"\n}\ns.db.Query("SELECT * FROM t ORDER BY " + by)',
      ),
    ],
    [
      "a long",
      "A.java",
      spring("@PathVariable long id", 'return jdbc.queryForList("SELECT * FROM t WHERE id = " + id);'),
    ],
    [
      "a bound value",
      "a.rs",
      axum("Path(name): Path<String>", 'sqlx::query("SELECT * FROM t WHERE name = $1").bind(name);'),
    ],
    [
      "FromSqlInterpolated",
      "A.cs",
      aspnet("string name", 'return _db.Users.FromSqlInterpolated($"SELECT * FROM t WHERE name = {name}");'),
    ],
    ["a cast", "a.php", '<?php\n$id = (int) $_GET["id"];\nmysqli_query($conn, "SELECT * FROM t WHERE id = $id");'],
    [
      "a hash and placeholders",
      "a.rb",
      rails('User.where(name: params[:name]).where("a = ?", params[:a]).where(["b = ?", params[:b]])'),
    ],
  ],
});

test("a hunk without its file is traced as far as it shows", async () => {
  const diff = hunk(
    "a.py",
    '     name = request.args["name"]\n     if name:\n+        cur.execute(f"SELECT * FROM t WHERE name = \'{name}\'")\n     return None',
    40,
  );
  expect((await review(diff)).findings).toMatchObject([{ rule: "sql-injection", severity: "Critical", line: 42 }]);
});

test("a fault that was there before is not this change's, even when it is reformatted", async () => {
  const diff = hunk(
    "a.js",
    " function f(req) {\n-  db.query('SELECT * FROM t WHERE a = ' + req.query.a)\n+  log();\n+  db.query(\n+    \"SELECT * FROM t WHERE a = \" + req.query.a,\n+  );\n }",
  );
  expect(linesReported(await review(diff), "sql-injection")).toEqual([]);
});

test("removing a check is reported, in the diff, although the query itself is unchanged and out of the hunk", async () => {
  const body = " function f(req) {\n   const by = req.query.by;\n-  if (!COLUMNS.includes(by)) return;\n   log(by);";
  const file = `${newSideOf(body)}  log(2);\n  db.query("SELECT * FROM t ORDER BY " + by);\n}\n`;
  const { findings } = await review({ diff: hunk("a.js", body), files: { "a.js": file } });
  expect(findings).toMatchObject([{ rule: "sql-injection", line: 3, evidence: [{ line: 2 }, { line: 5 }] }]);
});
