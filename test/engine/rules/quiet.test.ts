/** What applications merge every day, and what must still be raised beside it. */
import { expect, test } from "vitest";
import { newFile } from "../../support/diffs.ts";
import { reviewChange } from "../../support/repository.ts";
import { review } from "../../support/service.ts";

const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line.replaceAll("N", at)}\n`).join("");
const steps = (count) => ({ "a.js": `export function f() {\n${lines(count, "  stepN();")}}\n` });

test("a function past the limit is raised again only when it grows by a quarter", async () => {
  const reports = await Promise.all(
    [
      [80, 95],
      [80, 110],
      [55, 62],
    ].map(([from, to]) => reviewChange(steps(from), steps(to), "specialists=pattern")),
  );
  expect(reports.map(rulesOf)).toEqual([[], ["long-function"], ["long-function"]]);
});

test("a function that is long, complex and deep is one finding that says all three", async () => {
  const body = `${lines(35, "  if (aN)\n    stepN();")}${lines(5, "if (bN) {")}go();}}}}}`;
  const { findings } = await review(newFile("a.js", `function f() {\n${body}\n}`), "specialists=pattern");
  expect(findings).toMatchObject([{ detail: expect.stringMatching(/paths.*nested.*lines of code/) }]);
});

test.each([
  ["a.py", `def table():\n    return {\n${lines(90, '        "kN": "vN",')}    }`],
  ["a.go", `package a\nfunc table() Limits {\n\treturn Limits{\n${lines(90, '\t\tKN: "vN",')}\t}\n}`],
])("a table of data is not a long function (%s)", async (path, code) => {
  expect(rulesOf(await review(newFile(path, code), "specialists=pattern"))).toEqual([]);
});

test.each([
  [
    "a.ts",
    "const u = new URL(SOURCE);\nexport const f = () => db.query(`SET search_path TO '${u.searchParams.get(\"schema\")}'`);",
    "process.env.DB_URL",
    "link()",
  ],
  [
    "a.py",
    "def f(given):\n    db.execute(f\"SELECT a FROM t WHERE b = '{SOURCE}'\")",
    "settings.region",
    "given.region",
  ],
  [
    "a.js",
    "export function f(SOURCE) {\n  return db.query(`SELECT a FROM t WHERE b = '${config.region}'`);\n}",
    "other",
    "config",
  ],
  [
    "a.rb",
    "class A\n  attr_reader :since\n  def initialize(n)\n    @since = SOURCE\n  end\n  def f\n    db.exec_query(\"select a from t where b > '#{since}'\")\n  end\nend",
    "n.days.ago",
    "n",
  ],
])(
  "a setting or a time is not an injection, and another value there is (%s)",
  async (path, code, harmless, unknown) => {
    const reports = await Promise.all(
      [harmless, unknown].map((value) => review(newFile(path, code.replace("SOURCE", value)), "specialists=security")),
    );
    expect(reports.map(rulesOf)).toEqual([[], ["sql-injection"]]);
  },
);

test("a helper that other files give only constants is not an injection", async () => {
  const ask = (argument) =>
    reviewChange(
      { "README.md": "# Shop\n" },
      {
        "count.js":
          "export function count(state) {\n  return db.query(`SELECT count(*) FROM t WHERE s = '${state}'`);\n}\n",
        "open.js": 'import { count } from "./count.js";\nexport const open = () => count("open");\n',
        "other.js": `import { count } from "./count.js";\nexport const other = (given) => count(${argument});\n`,
      },
      "specialists=security",
    );
  expect([rulesOf(await ask('"closed"')), rulesOf(await ask("given"))]).toEqual([[], ["sql-injection"]]);
});

test("a client that checks each address as it connects is not SSRF", async () => {
  const code = (check) => `function lookup(host, done) { resolve(host, (ip) => done(${check}, ip)); }
app.get("/", (req, res) => https.get(req.query.url, { lookup: lookup }, (answer) => answer.pipe(res)));`;
  const reports = await Promise.all(
    ["isPrivate(ip)", "null"].map((check) => review(newFile("a.js", code(check)), "specialists=security")),
  );
  expect(reports.map(rulesOf)).toEqual([[], ["ssrf"]]);
});

test("a swallowed error is not new because its comment went, and a second one is", async () => {
  const handler = (comment) => `  try { await send(); } catch (e) {${comment}}\n\n\n\n`;
  const file = (...handlers) => ({ "a.js": `export async function f() {\n${handlers.join("")}}\n` });
  const old = file(handler(" /* best effort */ "));
  const edits = [file(handler("")), file(handler(" /* best effort */ "), handler(""))];
  const reports = await Promise.all(edits.map((edit) => reviewChange(old, edit, "specialists=correctness")));
  expect(reports.map((report) => rulesOf(report).filter((rule) => rule === "swallowed-error"))).toEqual([
    [],
    ["swallowed-error"],
  ]);
});

test("a document is not stale for naming a setting that is still read", async () => {
  const old = { "README.md": "Set `SMTP_HOST`.\n", "settings.py": 'import os\nSMTP_HOST = os.getenv("SMTP_HOST")\n' };
  const ask = (name) =>
    reviewChange(
      old,
      { "settings.py": `import os\nMAIL = {"host": os.getenv("${name}")}\n` },
      "specialists=documentation",
    );
  expect([rulesOf(await ask("SMTP_HOST")), rulesOf(await ask("MAIL_HOST"))]).toEqual([
    [],
    expect.arrayContaining(["stale-doc"]),
  ]);
});

test.each([
  ["three parameters", "$controller, $action, ...$args"],
  ["a handler's parameters", "$request, $response, $args"],
])("a helper with %s gives input only when it is given some", async (_name, parameters) => {
  const old = { "url.php": `<?php\nfunction link_to(${parameters}) {\n  return "/" . $args;\n}\n` };
  const ask = (value) =>
    reviewChange(old, { "page.php": `<?php\necho "<b>" . link_to("a", "b", ${value});\n` }, "specialists=security");
  expect([rulesOf(await ask('"c"')), rulesOf(await ask('$_GET["c"]'))]).toEqual([[], ["xss"]]);
});

test("an application has no public API to lose, and a library has", async () => {
  const code = (more) => ({ "store/store.go": `package store\n\nfunc Open() {}\n${more}` });
  const library = { "go.mod": "module example.com/shop\n", ...code("func Close() {}\n") };
  const application = { ...library, Dockerfile: "FROM scratch\nEXPOSE 80\n" };
  const reports = await Promise.all(
    [application, library].map((old) => reviewChange(old, code(""), "specialists=risk")),
  );
  expect(reports.map(rulesOf)).toEqual([[], ["public-api-removed"]]);
});

test("a sweep over merged migrations is one finding", async () => {
  const history = (type) =>
    Object.fromEntries([1, 2, 3, 4].map((n) => [`migrations/00${n}_a.sql`, `ALTER TABLE pets ADD c${n} ${type};\n`]));
  const { findings } = await reviewChange(history("int"), history("bigint"), "specialists=risk");
  expect(findings.map(({ title }) => title)).toEqual(["4 migrations that are already merged are edited"]);
});

test("a column that is made again is lost only if nothing fills it", async () => {
  const code = (fill) => `exports.up = async (knex) => {
  await knex.schema.alterTable("pets", (table) => { table.dropColumn("kind"); });
  await knex.schema.alterTable("pets", (table) => { table.string("kind"); });
  ${fill}
};`;
  const ask = (fill) => review(newFile("migrations/002_kind.js", code(fill)), "specialists=risk");
  const reports = await Promise.all(['await knex("pets").update(saved);', ""].map(ask));
  expect(reports.map(rulesOf)).toEqual([[], ["destructive-migration"]]);
});

const branchy = (name) => `export function ${name}(a) {\n${lines(11, "  if (a.bN) stepN();")}}\n`;

test("the oversized functions of a change are one finding that names them all", async () => {
  const files = {
    "a.js": branchy("f"),
    "b.js": branchy("g"),
    "c.js": "export const h = (a, b, c, d, e) => [a, b, c, d, e];\n",
  };
  const diff = Object.entries(files).map(([path, code]) => newFile(path, code));
  const { findings } = await review(diff.join(""), "specialists=pattern");
  expect(findings).toMatchObject([
    {
      detail: expect.stringContaining("`f` has 12"),
      places: [{ file: "b.js" }, { file: "c.js", title: expect.stringContaining("5 positional") }],
      evidence: [{ file: "a.js" }, { file: "b.js" }, { file: "c.js" }],
    },
  ]);
});

test("a suppressed function is not named with the others", async () => {
  const comment = "// deep-review-ignore complex-function: one branch for each field\n";
  const diff = newFile("a.js", branchy("f")) + newFile("b.js", comment + branchy("g"));
  const { findings } = await review(diff, "specialists=pattern");
  expect(findings).toMatchObject([{ file: "a.js", detail: expect.not.stringContaining("b.js") }]);
});

test("another nit is one finding once it is in four files", async () => {
  const ask = (names) =>
    review(names.map((name) => newFile(`${name}.js`, "try { draw(); } catch {}")).join(""), "specialists=correctness");
  const reports = await Promise.all([ask(["a", "b", "c"]), ask(["a", "b", "c", "d"])]);
  expect(reports.map(({ findings }) => findings.length)).toEqual([3, 1]);
});

test("copies in the same file of each backend's folder are not duplicates", async () => {
  const code = `export function f(a) {
  const rows = load(a.id, a.kind);
  if (rows.length > a.limit) {
    warn(a.id, rows.length, a.limit);
  }
  return render(rows.slice(0, a.limit), a.kind);
}`;
  const ask = (paths) => review(paths.map((path) => newFile(path, code)).join(""), "specialists=pattern");
  const reports = await Promise.all([
    ask(["db/mysql/store.js", "db/postgres/store.js", "db/sqlite/store.js"]),
    ask(["db/a.js", "db/b.js", "db/c.js"]),
  ]);
  expect(reports.map(rulesOf)).toEqual([[], ["duplicate-block"]]);
});

test.each([
  ["alone", "total += User.objects.get(pk=pk).age", "Medium"],
  ["over what a caller names", "total += User.objects.get(pk=pk).age", "Low", "keys"],
  [
    "over a few rows",
    "total += User.objects.get(pk=pk).age",
    "Low",
    "Visit.objects.filter(day=1).values_list('user')[:5]",
  ],
  ["over one row at most", "total += User.objects.get(pk=pk).age", "Low", "Visit.objects.filter(day=1).findOne()"],
  ["on a branch", "if pk not in ages:\n            ages[pk] = User.objects.get(pk=pk).age", "Low"],
  ["beside a write", "Visit.objects.create(user=User.objects.get(pk=pk))", "Low"],
  ["beside a service's command", "user_service.mark(User.objects.get(pk=pk))", "Low"],
])("a read in a loop %s", async (_name, body, severity, rows = "Visit.objects.filter(day=1).values_list('user')") => {
  const code = `def f(keys, ages, total):\n    for pk in ${rows}:\n        ${body}`;
  const { findings } = await review(newFile("a.py", code), "specialists=performance");
  expect(findings).toMatchObject([{ rule: "query-in-loop", severity }]);
});

test("a promise that a page's handler leaves to run is a nit, and on a server it is more", async () => {
  const code = "async function send() { await post(); }\nexport function onChange() {\n  send();\n}\nawait send();";
  const ask = (path) => review(newFile(path, code), "specialists=correctness");
  const reports = await Promise.all(["app/frontend/form.js", "server/form.js"].map(ask));
  expect(reports.map(({ findings }) => findings.map(({ severity }) => severity))).toEqual([["Low"], ["Medium"]]);
  const neverAwaited = await review(
    newFile("server/form.js", code.replace("await send();", "")),
    "specialists=correctness",
  );
  expect(neverAwaited.findings).toMatchObject([{ rule: "floating-promise", severity: "Low" }]);
});

test.each([
  ["a log that may fail", "a.js", "export function f(a) {\n  try {\n    logger.debug(a);\n  } catch {}\n}"],
  [
    "an alias among documented types",
    "a.ts",
    "/** A. */\nexport class A {}\n/** B. */\nexport class B {}\nexport type Size = 1 | 2;",
  ],
  [
    "a short method among documented ones",
    "a.ts",
    "export class A {\n/** A. */\nup() {}\n/** B. */\ndown() {}\nstop() {}\n}",
  ],
])("%s is no finding", async (_name, path, code) => {
  expect(rulesOf(await review(newFile(path, code)))).toEqual([]);
});

test("a setting is left undocumented only outside the project's scripts", async () => {
  const server =
    'import express from "express";\nconst app = express();\napp.get("/", run);\napp.listen(process.env.SHOP_PORT);\n';
  const reports = await Promise.all(
    ["scripts/mock.js", "src/shop.js"].map((path) => reviewChange({ "README.md": "# Shop\n" }, { [path]: server })),
  );
  expect(reports.map((report) => rulesOf(report).includes("undocumented-setting"))).toEqual([false, true]);
});

test("a Medium fault that is repeated word for word in many files is one finding", async () => {
  const code = (name) => `def ${name}(pet):\n    return pet.owner == pet.owner\n`;
  const diff = (names) => names.map((name) => newFile(`${name}.py`, code(name))).join("");
  const counts = [];
  for (const names of [
    ["a", "b"],
    ["a", "b", "c", "d"],
  ]) {
    const { findings } = await review(diff(names), "specialists=correctness");
    counts.push(findings.filter(({ severity }) => severity === "Medium").length);
  }
  expect(counts).toEqual([2, 1]);
});

test("all that is done with one unchecked path is one finding", async () => {
  const code =
    'import os\nfrom flask import request\ndef swap():\n    path = FOLDER + request.args["name"]\n    os.remove(path)\n    open(path, "w")\n    os.remove(FOLDER + request.args["old"])';
  const { findings } = await review(newFile("a.py", code), "specialists=security");
  expect(findings).toMatchObject([{ line: 5, places: [{ line: 6 }] }, { line: 7 }]);
});

test("a drop that is written once for each database is one decision", async () => {
  const diff = ["mysql", "sqlite"]
    .map((name) => newFile(`migrations/${name}/0042_tidy.sql`, "DROP TABLE carts;"))
    .join("");
  const { findings } = await review(diff, "specialists=risk");
  expect(findings).toMatchObject([{ label: "BLOCKED", places: [{ file: "migrations/sqlite/0042_tidy.sql" }] }]);
});

test("a nit in many files keeps every one of its places", async () => {
  const paths = Array.from({ length: 14 }, (_, at) => `m${at + 10}.js`);
  const { findings } = await review(paths.map((path) => newFile(path, branchy("f"))).join(""), "specialists=pattern");
  const { file, places } = findings.find(({ rule }) => rule === "complex-function");
  expect([file, ...places.map((place) => place.file)]).toEqual(paths);
});
