/** Code that projects merged on purpose, each beside the fault that it resembles. */
import { expect, test } from "vitest";
import { changeCases } from "../../support/change-cases.ts";
import { reviewChange } from "../../support/repository.ts";
import { ruleCases } from "../../support/rule-cases.ts";

const START = { "README.md": "# Shop\n" };

const spawning = (call) => `const { spawn } = require("child_process");\nexports.run = (folder) => {\n  ${call};\n};`;
ruleCases("command-injection", {
  faulty: [["an argument under a shell", "a.js", spawning('»spawn("ls -l", [folder], { shell: true })')]],
  safe: [
    ["a value among the options", "a.js", spawning('spawn("npm start", { cwd: folder, shell: true })')],
    ["the program's own root", "a.js", spawning('spawn("ls " + global.root_path, { shell: true })')],
  ],
});

const finder = (sql) => ({ "a.py": `def find(cursor, name, kind):\n    cursor.execute(f"${sql}")\n` });
const BY_NAME = finder("SELECT id FROM pets WHERE name = '{name}'");
changeCases("sql-injection", {
  faulty: [["a further value", BY_NAME, finder("SELECT id FROM pets WHERE name = '{name}' AND kind = '{kind}'"), {}]],
  safe: [["an old doubt whose text is edited", BY_NAME, finder("SELECT id, age FROM pets WHERE name = '{name}'")]],
});

const hooks = (option) => ({
  "app/controllers/hooks_controller.rb": `class HooksController < ApplicationController\n  skip_before_action :verify_authenticity_token, ${option}\nend\n`,
});
changeCases("insecure-config", {
  faulty: [["a further action", hooks("only: :create"), hooks("only: [:create, :destroy]"), { line: 2 }]],
  safe: [["another style of hash", hooks(":only => :create"), hooks("only: :create")]],
});

const remover = (test) => ({
  "a.js": `export async function remove(pets, id) {\n  const row = await pets.get(id);\n${test}  return row.name;\n}\n`,
});
const TESTED = remover('  if (!row || !row.id) throw new Error("gone");\n');
changeCases("unchecked-null", {
  faulty: [["a test that goes", TESTED, remover(""), {}]],
  safe: [["a test that is shortened", TESTED, remover('  if (!row?.id) throw new Error("gone");\n')]],
});

const clock = (head, own) => ({ "clock.js": `${head}function show() {\n${own}  return format(1);\n}\n` });
const OWN_FORMAT = clock("", "  function format(time) {\n    return time;\n  }\n");
const counter = (parameters, ...calls) => ({
  "a.js": `function count(${parameters}) {\n  return not ? 0 : list.length;\n}\nexport function all(done) {\n${calls.map((args) => `  count(${args});\n`).join("")}}\n`,
});
changeCases("broken-caller", {
  faulty: [
    ["a function that goes", OWN_FORMAT, clock("", ""), {}],
    ["a call that keeps its old order", counter("list, not", "[], 1"), counter("done, list, not", "[], 1"), {}],
  ],
  safe: [
    ["a function that becomes a global", OWN_FORMAT, clock("/* global format */\n", "")],
    [
      "a rewritten call that leaves an argument out",
      counter("list, not", "[]", "[], true"),
      counter("done, list, not", "done, []", "done, [], true"),
    ],
    [
      "a module's own doc string",
      { "a.py": '__doc__ = "Tool"\ndef usage():\n    print(__doc__)\n' },
      { "a.py": '"""Tool"""\ndef usage():\n    print(__doc__)\n' },
    ],
  ],
});

const guide = (heading) => ({
  "CLAUDE.md": `# Guide\n\n## ${heading}\n\n### Assertions\n\n- Use \`==\`, not \`>=\`\n`,
});
const COMPARES = { "a.py": "def is_full(count):\n    return count >= 2\n" };
changeCases("project-convention", {
  faulty: [
    ["a ban for all code", guide("Style"), COMPARES, { line: 2 }],
    ["a ban under a heading on more than tests", guide("Style and testing"), COMPARES, { line: 2 }],
    ["a ban for tests, in a test", guide("Testing"), { "tests/test_a.py": COMPARES["a.py"] }, { line: 2 }],
  ],
  safe: [["a ban for tests, in other code", guide("Testing"), COMPARES]],
});

const ADMIN = `def set_up(name):\n    »if not User.objects.filter(username=name).exists():\n        User.objects.create(username=name)`;
ruleCases("check-then-insert", {
  faulty: [["a view", "shop/views.py", ADMIN]],
  safe: [["the command that installs", "shop/cli/shop_init.py", ADMIN]],
});

const MODELS = { "app.py": "from pydantic import BaseModel\n\nclass Pet(BaseModel):\n    name: str\n" };
changeCases("undeclared-package", {
  faulty: [["a package that nothing brings", { "requirements.txt": "flask\n" }, MODELS, { line: 1 }]],
  safe: [["a package that its framework brings", { "requirements.txt": "fastapi\n" }, MODELS]],
});

const step = (at) => `    try:\n        db.execute("DELETE FROM t${at}")\n    except OperationalError:\n        pass\n`;
const upgrade = (count) => ({
  "a.py": `def upgrade(db):\n${Array.from({ length: count }, (_, at) => step(at)).join("")}`,
});
changeCases("swallowed-error", {
  faulty: [
    ["a second lost write", upgrade(1), upgrade(2), { severity: "Medium" }],
    ["one more step of a routine, as a nit", upgrade(5), upgrade(6), { severity: "Low" }],
  ],
  safe: [],
});

const keyed = (first, rest) => ({
  "a.py": `def auth(api, user):\n    if ${first}:\n        secrets = api.load_secrets(user)\n        return api.render(secrets)\n${rest}`,
});
const REFUSES = keyed("user.is_admin", "    else:\n        return error(), 403\n");
changeCases("access-check-removed", {
  faulty: [
    [
      "a test that goes with its refusal",
      REFUSES,
      { "a.py": "def auth(api, user):\n    secrets = api.load_secrets(user)\n    return api.render(secrets)\n" },
      {},
    ],
  ],
  safe: [
    [
      "a refusal that moves below its branch",
      keyed('api.check_apikey(user)["ok"]', "    else:\n        return error(), 401\n"),
      keyed('api.check_apikey(user)["ok"] ', "    else:\n        user = None\n    return error(), 401\n"),
    ],
  ],
});

const reading = (name) =>
  `import fs from "fs";\nexport async function ${name}(path) {\n  »return fs.readFileSync(path);\n}`;
ruleCases("blocking-in-async", {
  faulty: [
    ["a server's work", "server/keys.ts", reading("show"), { severity: "Medium" }],
    ["a server's start, as a nit", "server/keys.ts", reading("init"), { severity: "Low" }],
  ],
  safe: [],
});

const view = (name) => `export function Tags({ api, show }) {\n  »api.${name}().then(show);\n}`;
ruleCases("floating-promise", {
  faulty: [["a component's write", "Tags.jsx", view("saveTags"), { severity: "Low" }]],
  safe: [["a component's read", "Tags.jsx", view("getTags")]],
});

const reads = (path) => ({ [path]: "export const target = process.env.PROXY_TARGET;\n" });
changeCases("undocumented-setting", {
  faulty: [["a setting deep in the code", START, reads("src/proxy.js"), { line: 1 }]],
  safe: [
    ["a setting in a file of settings", START, reads("config/proxy.js")],
    ["a bundler's setting", START, reads("vite.config.js")],
  ],
});

const renaming = (body) => ({ "migrations/2_pets.js": `exports.up = (knex) => knex.schema.table("pets", ${body});\n` });
changeCases("destructive-migration", {
  faulty: [
    [
      "a column renamed on its table",
      START,
      renaming('(table) => table.renameColumn("nick", "name")'),
      { title: "`pets.nick` is renamed to `name`" },
    ],
  ],
  safe: [["a column's name taken for a table's", START, renaming('() => other.renameColumn("nick", "name")')]],
});

const submitting = (owner) => ({
  "a.py": `def add(state, text):\n    return state + text\n\ndef wire(${owner}):\n    ${owner}.submit(add, [1, 2])\n`,
});
changeCases("wrong-arguments", {
  faulty: [["a job for a pool", START, submitting("pool"), { line: 5 }]],
  safe: [["a form's event of the same name", START, submitting("textbox")]],
});

const wrapper = (head) => ({ ...START, "modules/llama.py": `${head}def load():\n    return 1\n` });
const CACHE = { "modules/llama_hf.py": "from llama import Cache\n" };
changeCases("unknown-import", {
  faulty: [["a name that the module beside it lacks", wrapper(""), CACHE, { line: 1 }]],
  safe: [["a package that a module of its name wraps", wrapper("from llama import Model\n"), CACHE]],
});

const queries = (mark) => ({
  "a.py": `from db import queued\n\nclass Keys:\n${["add", "drop", "list"].map((name) => `${mark}    def ${name}(self):\n        self.cursor.run()\n`).join("\n")}`,
});
const DTO = { ...START, "Card.php": "<?php\nclass Card {\n  public function name() { return 1; }\n}\n" };
const getting = (owner) => ({
  "a.php": `<?php\nfunction f(${owner}) {\n  return ${owner}->get(Card::class)->count();\n}\n`,
});
changeCases("unknown-member", {
  faulty: [
    ["a field that plain methods lack", START, queries(""), {}],
    ["a method of what a container makes", DTO, getting("$container"), { line: 3 }],
  ],
  safe: [
    ["a field of methods that are run on another object", START, queries("    @queued\n")],
    ["a group that is filed under a class", DTO, getting("$groups")],
  ],
});

const STORE = {
  ...START,
  "Store.php": "<?php\nclass Store {\n  public function get($key) {}\n  public function set($key) {}\n}\n",
};
const caching = (name) => ({
  "a.php": `<?php\nfunction f($conn) {\n  $conn->set(1);\n  $conn->get(1);\n  $conn->${name}();\n}\n`,
});
const cipher = (name) => ({ ...START, "a.php": `<?php\nreturn [\\Cose\\Algorithms::${name}];\n` });
changeCases("misspelt-member", {
  faulty: [["a constant that loses its capitals", cipher("ALGORITHM_EDDSA"), cipher("ALGORITHM_EdDSA"), {}]],
  safe: [
    ["a library's longer method", { ...STORE, ...caching("get") }, caching("getResultCode")],
    ["a constant that gains its capitals", cipher("ALGORITHM_EdDSA"), cipher("ALGORITHM_EDDSA")],
  ],
});

const failing = (parameters, body) => ({
  "a.js": `function fail(${parameters}) {\n  return ${body};\n}\nexport const stop = () => fail("late");\n`,
});
const component = (markup, options) => ({
  ...START,
  "A.vue": `<template>\n  ${markup}\n</template>\n<script>\nexport default {\n  data() {\n    return {\n      rows: [],\n    };\n  },\n${options}\n};\n</script>\n`,
});
const watching = (watcher) =>
  component(
    "<p />",
    `  watch: {\n${watcher}\n  },\n  methods: {\n    size() {\n      return this.rows.length;\n    },\n  },`,
  );
changeCases("broken-caller", {
  faulty: [["a new parameter that is needed", failing("why", "why"), failing("why, code", "why + code.trim()"), {}]],
  safe: [
    ["a new parameter that is only stored", failing("why", "{ why }"), failing("why, code", "{ why, code }")],
    [
      "a watcher that gets options",
      watching("    rows() {\n      this.size();\n    },"),
      watching("    rows: {\n      deep: true,\n      handler() {\n        this.size();\n      },\n    },"),
    ],
  ],
});

const taking = (parameter, markup) =>
  component(markup, `  methods: {\n    take(${parameter}) {\n      return ${parameter};\n    },\n  },`);
changeCases("unknown-name", {
  faulty: [],
  safe: [
    [
      "a component's data, when a parameter of its name goes",
      taking("rows", "<p />"),
      taking("all", '<p :a="rows" />'),
    ],
  ],
});

test("a class that moves away from its last use is one finding", async () => {
  const user = (head) => `from nzb import ${head}\n\ndef grab(job):\n    raise Rejected(Job)\n`;
  const types = "class Job:\n    pass\n\nclass Rejected(Exception):\n    pass\n";
  const before = { ...START, "nzb.py": types, "grab.py": user("Job, Rejected") };
  const edits = { "nzb.py": null, "jobs.py": types, "grab.py": user("Job").replace("nzb", "jobs") };
  const { findings } = await reviewChange(before, edits);
  expect(findings.filter(({ title }) => title.includes("Rejected"))).toHaveLength(1);
});

const route = (work) =>
  `app.delete("/:id", async (req, res) => {\n  const result = ${work};\n  »res.send(result);\n});`;
const cookie = (args) => `export function show(c, box) {\n  »box.innerHTML = getCookie(${args});\n}`;
ruleCases("xss", {
  faulty: [
    ["an id that is echoed", "a.js", route("req.params.id")],
    ["a request's cookie", "a.js", cookie('c, "font"')],
  ],
  safe: [
    ["what a service answers", "a.js", route("await users.remove(res.locals.access, { id: req.params.id })")],
    ["a page's own cookie", "a.js", cookie('"font"')],
  ],
});

const logging = (other) =>
  `def check(api_key):\n    shown_api_key = f"{api_key[:4]}****"\n    if len(api_key) < 9:\n        shown_api_key = ${other}\n    »log.error(f"Refused {shown_api_key}")`;
ruleCases("secret-in-log", {
  faulty: [["a key that is masked on one path", "a.py", logging("api_key")]],
  safe: [["a key that is masked on every path", "a.py", logging('"*" * 8')]],
});

const drawing = (line) => `import random\ndef make(keys):\n    »${line}`;
ruleCases("weak-crypto", {
  faulty: [["a key of random letters", "a.py", drawing('api_key = "".join(random.choice(keys) for _ in range(9))')]],
  safe: [
    ["one of several keys", "a.py", drawing("api_key = random.choice(keys)")],
    ["a language model's tokens", "a.py", drawing("tokens = random.choices(keys, k=9)")],
  ],
});

const updating = (next) => `export function rename(id) {\n  »return Pet.updateOne(id).${next};\n}`;
ruleCases("floating-promise", {
  faulty: [["a field of an update", "a.js", updating("modifiedCount")]],
  safe: [["an update that is refined", "a.js", updating("set({ old: true })")]],
});

const redirecting = (owner) =>
  `import { Response } from "express";\nexport function f(res: Response, a: boolean) {\n  if (a) {\n    »${owner}.redirect("/");\n  }\n}`;
ruleCases("missing-return", {
  faulty: [["a reply that is only made", "a.ts", redirecting("NextResponse")]],
  safe: [["a reply that Express sends", "a.ts", redirecting("res")]],
});

ruleCases("constant-condition", {
  faulty: [["a name that is tested twice", "a.js", "function f(a, b) {\n  »if (a && b && a) go();\n}"]],
  safe: [["a name that ends a chain as its value", "a.js", "function f(a) {\n  return a && a.ready && a;\n}"]],
});

const zipping = (source) =>
  `import io, zipfile\ndef unpack(data):\n    »archive = zipfile.ZipFile(${source})\n    archive.extractall("x")`;
ruleCases("resource-leak", {
  faulty: [["an archive on disk", "a.py", zipping("data")]],
  safe: [["an archive in memory", "a.py", zipping("io.BytesIO(data)")]],
});

const ACCOUNT = "<?php\n»create(['email' => 'a@b.c', 'password' => 'blank123']);";
ruleCases("hardcoded-secret", {
  faulty: [["an account's password", "app/SetupAccount.php", ACCOUNT]],
  safe: [["a dummy account's password", "app/SetupDummyAccount.php", ACCOUNT]],
});

const named = (page) => ({
  [page]: "Call `to_lines()`.\n",
  "a.py": "def to_lines():\n    return []\n\ndef other():\n    return 1\n",
});
const WITHOUT = { "a.py": "def other():\n    return 1\n" };
changeCases("stale-doc", {
  faulty: [["a manual", named("docs/export.md"), WITHOUT, {}]],
  safe: [["an old plan", named("docs/TODO_export.md"), WITHOUT]],
});

test("a library's copy is known by its banner below a directive", async () => {
  const copy = "// @ts-nocheck\n/*!\n * Tool v1\n */\nbox.innerHTML = location.href;\n";
  const { findings } = await reviewChange(START, { "src/js/vendors/tool.ts": copy });
  expect(findings).toEqual([]);
});

const pets = (more) => ({
  "shop/models.py": `from django.db import models\n\nclass Pet(models.Model):\n    name = models.TextField()\n${more}`,
});
const migration = (column) =>
  `from django.db import migrations\n\noperations = [migrations.AddField(model_name="pet", name="${column}")]\n`;
const SHOP = { ...pets(""), "shop/migrations/0001_name.py": migration("name") };
const WITH_AGE = pets("    age = models.IntegerField()\n");
changeCases("missing-migration", {
  faulty: [["a column with none", SHOP, WITH_AGE, { line: 5 }]],
  safe: [["a migration past the thousandth", SHOP, { ...WITH_AGE, "shop/migrations/1070_age.py": migration("age") }]],
});

const parser = (home) => ({
  ...START,
  "Parser.cs": `namespace App.${home};\npublic static class Parser {\n  public static int Read() { return 1; }\n}\n`,
});
const parsing = (home) => ({
  "A.cs": `using App.${home};\nnamespace App.Files;\nclass A {\n  int F() { return Parser.Parser.Read(); }\n}\n`,
});
changeCases("unknown-member", {
  faulty: [["a type's name given twice", parser("Text"), parsing("Text"), { line: 4 }]],
  safe: [["a type in a namespace of its name", parser("Parser"), parsing("Parser")]],
});

const sync = (body) => ({
  ...START,
  "app/models/sync.rb": `class Sync < ApplicationRecord\n  def run\n    start!\n  end\n\n${body}end\n`,
});
const OWN_START = sync("  private\n\n  def start!\n    1\n  end\n");
const PATCH = {
  "a.rb": "Rack::Request.new(1)\n",
  "config/initializers/rack.rb": "module Rack\n  class Request\n  end\nend\n",
};
changeCases("broken-caller", {
  faulty: [["a private method that goes", OWN_START, sync(""), {}]],
  safe: [
    ["a method that an event now makes", OWN_START, sync("  aasm do\n    event :start\n  end\n")],
    ["a library's module that is no longer reopened", PATCH, { "config/initializers/rack.rb": "SIZE = 1\n" }],
  ],
});

const options = (markup, script) => ({
  ...START,
  "A.vue": `<template>\n  ${markup}\n</template>\n<script setup>\n${script}\n</script>\n`,
});
const LOOP = '<p v-for="(name, f) in all" :key="f" />';
const macro = (head, inner) => ({
  ...START,
  "a.rs": `${head}macro_rules! json {\n    ($name:ty) => {\n${inner}        impl ToSql for $name {\n            fn to_sql(&self, out: &mut Output) {}\n        }\n    };\n}\n`,
});
changeCases("unknown-name", {
  faulty: [],
  safe: [
    [
      "a loop's variable, when one of its name goes",
      options("<p />", "const all = [1].map((f) => f);"),
      options(LOOP, "const all = [];"),
    ],
    [
      "an import that moves into a macro",
      macro("use diesel::Output;\n", ""),
      macro("", "        use diesel::Output;\n"),
    ],
  ],
});

const loaded = (lines) => ({
  "a.php": `<?php\nfunction f($users, $id) {\n${lines}\n    return 0;\n  }\n  return $user["name"];\n}\n`,
});
const FOUND = loaded("  $user = $users->find($id);\n  if (!$user) {");
changeCases("unchecked-null", {
  faulty: [["a test of something else", FOUND, loaded("  $user = $users->find($id);\n  if (!$id) {"), {}]],
  safe: [
    ["a test against false", FOUND, loaded("  $user = $users->find($id);\n  if ($user === false) {")],
    ["a test that holds the assignment", FOUND, loaded("  if (!$user = $users->find($id)) {")],
  ],
});

const owned = (filter) => ({
  "a.js": `export async function drop(userId, queryId) {\n  await prisma.link.deleteMany({\n    where: { ${filter} },\n  });\n}\n`,
});
changeCases("access-check-removed", {
  faulty: [["an owner's filter that goes", owned("userId: userId, old: true"), owned("old: true"), {}]],
  safe: [["a filter by another variable", owned("userId: userId, old: true"), owned("userId: queryId, old: true")]],
});

const years = (parameters) =>
  `class User < Record\n  def years${parameters}\n    »ActiveRecord::Base.connection.select_all("SELECT year FROM points WHERE user_id = #{id}")\n  end\nend`;
ruleCases("sql-injection", {
  faulty: [["an id that is passed in", "user.rb", years("(id)")]],
  safe: [["a record's own id, with no receiver", "user.rb", years("")]],
});

const CLASS = { "a.php": "<?php\nclass PetStore {}\n" };
changeCases("project-convention", {
  faulty: [["a style for types", { "CLAUDE.md": "- Types use snake_case\n" }, CLASS, { line: 2 }]],
  safe: [["a list that also asks for return types", { "CLAUDE.md": "- snake_case, explicit return types\n" }, CLASS]],
});

const signUp = (test) => ({
  "a.py": `def sign_up(name):\n    if ${test}:\n        User.objects.create(username=name)\n`,
});
const RACY = signUp("not User.objects.filter(username=name).exists()");
changeCases("check-then-insert", {
  faulty: [["a new race", signUp("name"), RACY, {}]],
  safe: [["an old race with another filter", RACY, signUp("not User.objects.filter(username=name, old=0).exists()")]],
});

const listing = (text, rest) => ({
  "a.js": `app.get("/", (req, res) => {\n  db.query("SELECT ${text} FROM pets WHERE kind = " + req.query.kind, ${rest});\n});\n`,
});
changeCases("sql-injection", {
  faulty: [["old input in an edited statement", listing("id", "[]"), listing("age", "[]"), { severity: "Critical" }]],
  safe: [["old input beside another argument", listing("id", "[]"), listing("id", "done")]],
});

const page = (base) =>
  `class Pets < ${base}\n  def show\n    if @old\n      »render Old.new\n    end\n    render List.new\n  end\nend`;
ruleCases("missing-return", {
  faulty: [["a controller that renders twice", "a.rb", page("ApplicationController")]],
  safe: [["a view that renders two parts", "a.rb", page("Phlex::HTML")]],
});

const spec = (start) => `export function login() {\n  ${start}("/");\n  »newCampaign().then(show);\n}`;
ruleCases("floating-promise", {
  faulty: [["a chain with no handler", "a.js", spec("page.visit")]],
  safe: [["a chain of Cypress's own", "a.js", spec("cy.visit")]],
});

const suite = (opening) => ({
  "src/db.integration.ts": `import { db } from "./db";\n${opening}\n  beforeEach(db.clear);\n});\n`,
});
const DB = { "src/db.ts": "export const db = { clear() {}, run(work) { work(); } };\n" };
const own = (name) => ({
  [`src/${name}.php`]: `<?php\nnamespace Shop;\nclass ${name} {}\n`,
  "src/Cart.php": `<?php\nnamespace Shop\\Carts;\nuse Shop\\${name};\n`,
});
const throwing = (name) => ({ "run.php": `<?php\nfunction f() {\n  throw new ${name}("a");\n}\n` });
changeCases("unknown-name", {
  faulty: [
    ["a runner's name outside a suite", DB, suite("db.run(() => {"), { line: 3 }],
    ["a project's class without its namespace", own("Refusal"), throwing("Refusal"), { line: 3 }],
  ],
  safe: [
    ["a runner's name in a suite of any file name", DB, suite('describe("db", () => {')],
    ["the language's class of the same name", own("Exception"), throwing("Exception")],
  ],
});

const PAIRS = {
  "CLAUDE.md": "- Use `str | None` instead of `Optional[str]`, and `list[str]` instead of `List[str]`\n",
};
changeCases("project-convention", {
  faulty: [["the second pair's rejected form", PAIRS, { "a.py": "names: List[str] = []\n" }, { line: 1 }]],
  safe: [["the second pair's preferred form", PAIRS, { "a.py": "names: list[str] = []\n" }]],
});

const hook = (test) =>
  `class Agent:\n    async def step(self):\n        if ${test}:\n            await self.on_step(1)\n        else:\n            »self.on_step(1)`;
ruleCases("floating-promise", {
  faulty: [["a call that one branch forgets to await", "a.py", hook("self.is_first")]],
  safe: [
    ["a callback that may be plain", "a.py", hook("iscoroutinefunction(self.on_step)")],
    [
      "a loop that is awaited for nothing",
      "a.js",
      "const all = [];\nasync function f() {\n  await all.forEach(g);\n  all.forEach(g);\n}",
    ],
  ],
});

const carrying = (target) => ({
  "a.js": `export function f(input) {\n  input.fieldWizard = 1;\n  input.${target} = input.fieldwizard;\n}\n`,
});
changeCases("misspelt-member", {
  faulty: [["a name in another case", START, carrying("other"), { line: 3 }]],
  safe: [["a spelling that is carried over", START, carrying("fieldWizard")]],
});

const update = (value) => `<?php\nfunction f($request) {\n  ${value}\n  »echo "<b>" . $request->body . "</b>";\n}`;
ruleCases("xss", {
  faulty: [["the body of a request", "a.php", update("")]],
  safe: [
    [
      "the body of an answer",
      "a.php",
      '<?php\nfunction f($url) {\n  $request = Requests::get($url);\n  echo "<b>" . $request->body . "</b>";\n}',
    ],
    ["CodeIgniter's escaping", "a.php", '<?php\necho "<b>" . esc($_GET["a"]) . "</b>";'],
  ],
});

const answers = (user) => ({ ...START, "app/models/answer.rb": "class Answer\nend\n", [user]: "Answer.new\n" });
const NO_ANSWERS = { "app/models/answer.rb": null };
changeCases("broken-caller", {
  faulty: [
    ["a model that code still needs", answers("lib/stats.rb"), NO_ANSWERS, { severity: "Critical" }],
    [
      "one that only an old migration names",
      answers("db/migrate/20180119204200_sync.rb"),
      NO_ANSWERS,
      { severity: "Medium" },
    ],
  ],
  safe: [],
});

const marking = (opening, more) => ({
  "a.js": `export async function mark(id) {\n${opening ? "  await knex.transaction(async () => {\n" : ""}  await knex("mails").where("id", id).update({ sent: true });\n${more}${opening ? "  });\n" : ""}}\n`,
});
const COUNT = '  await knex("counts").insert({ mail: id });\n';
changeCases("safeguard-removed", {
  faulty: [["a transaction around two writes", marking(true, COUNT), marking(false, COUNT), {}]],
  safe: [["a transaction around one", marking(true, ""), marking(false, "")]],
});

test("a small bundle that is built again is not reviewed as code", async () => {
  const bundle = (name) => ({
    "static/js/page.js": `!function(){const ${name}=1;${name}=2;${"a.b(c);".repeat(600)}}();\n`,
  });
  const report = await reviewChange({ ...START, ...bundle("i") }, bundle("o"));
  expect(report.findings).toEqual([]);
  expect(report.gaps.join()).toContain("static/js/page.js");
});

test("a migration's renames are one finding", async () => {
  const renames = ["carts", "pets"].map((name) => `ALTER TABLE ${name} RENAME TO shop_${name};\n`).join("");
  const { findings } = await reviewChange(START, { "migrations/0042_prefix.sql": renames });
  expect(findings).toMatchObject([{ severity: "High", line: 1, places: [{ line: 2 }] }]);
});

const patched = (kin) => ({
  "app/Check.php": `<?php\nnamespace Keys\\Steps;\nuse Keys\\${kin};\nclass Check implements Step {}\n`,
});
const RECORD = { ...START, "app/Record.php": "<?php\nnamespace Keys;\nclass Record {}\n" };
const LINK = { "a.js": 'import { router } from "inertia";\nexport const go = () => router.visit(route("home"));\n' };
changeCases("unknown-name", {
  faulty: [
    ["a name that the project's namespace lacks", RECORD, patched("Record"), { line: 4 }],
    ["a name one letter from an import", { "composer.json": "{}" }, LINK, { line: 2 }],
  ],
  safe: [
    ["a name in a library's namespace", RECORD, patched("Credential")],
    ["Ziggy's global", { "composer.json": '{"require":{"tightenco/ziggy":"2"}}' }, LINK],
  ],
});

const handling = (first) => ({
  "a.py": `class Errors:\n    def save(${first}, row):\n        ${first}.add_row(row)\n`,
});
const settings = (name) => ({ "a.py": `class Settings(dict):\n    def __init__(self):\n        self.${name}()\n` });
changeCases("unknown-member", {
  faulty: [
    ["a method that its own object lacks", START, handling("self"), { line: 3 }],
    ["a method that no dictionary has", START, settings("parse_env"), { line: 3 }],
  ],
  safe: [
    ["a method of what is passed in the object's place", START, handling("session")],
    ["a dictionary's own method", START, settings("clear")],
  ],
});

const exempt = (method) =>
  `from django.views.decorators.csrf import csrf_exempt\n»@csrf_exempt\n@require_${method}\ndef media(request):\n    return request.user`;
ruleCases("insecure-config", {
  faulty: [["a view that writes", "views.py", exempt("POST")]],
  safe: [["a view that only reads", "views.py", exempt("GET")]],
});

const entries = (filter) => ({
  "app/Entries.php": `<?php\nclass Entries {\n  function of($member) {\n    return Entry::query()\n      ->where(${filter})\n      ->get();\n  }\n}\n`,
});
const BY_USER = entries("'user_id', $member->user_id");
changeCases("access-check-removed", {
  faulty: [["an owner filter that gives way to another test", BY_USER, entries("'open', true"), { line: 5 }]],
  safe: [["the same owner by another column", BY_USER, entries("'member_id', $member->getKey()")]],
});

const tagging = (body) => ({
  "src/store.rs": `impl Store {\n    async fn list(&self) {\n        let scripts = sqlx::query("select * from scripts").fetch_all(&self.pool).await?;\n        for script in scripts {\n            ${body};\n        }\n    }\n}\n`,
});
const tags = (mapper) =>
  `sqlx::query("select tag from tags where id = ?1").map(${mapper}).fetch_all(&self.pool).await?`;
changeCases("query-in-loop", {
  faulty: [["a new query", tagging("show(script)"), tagging(tags("tag_of")), { line: 5 }]],
  safe: [
    ["an old query whose argument is edited", tagging(tags("tag_of")), tagging(tags("|row| tag_of(&row)"))],
    ["a type's own function with a driver's name", tagging("show(script)"), tagging("Self::query_row(&script)")],
  ],
});

ruleCases("blocking-in-async", {
  faulty: [["a sleep", "src/setup.rs", "async fn run() {\n    »std::thread::sleep(pause);\n}"]],
  safe: [["a question to the user", "src/setup.rs", "async fn run() {\n    io::stdin().read_line(&mut answer);\n}"]],
});

const HELPER = {
  "db.js":
    "const { pool } = require('./pool');\nasync function query({ table, values, size }) {\n  return pool.query(`SELECT * FROM ${table} WHERE id = $1 LIMIT ${size}`, values);\n}\nmodule.exports = { query };\n",
};
const paging = (size) => ({
  "routes.js": `const db = require("./db");\nrouter.get("/items", async (req, res) => {\n  const query = { table: "items", values: [req.query.id], size: ${size} };\n  res.send(await db.query(query));\n});\n`,
});
changeCases("sql-injection", {
  faulty: [
    [
      "an option that a helper splices",
      HELPER,
      paging("req.query.size"),
      { line: 4, title: "Request input `size` reaches a SQL statement in `query`" },
    ],
  ],
  safe: [["an option that a helper binds", HELPER, paging("20")]],
});

const sorting = (order) =>
  `function list(options) {\n  return pool.query("SELECT * FROM pets WHERE id = $1 ORDER BY " + options.order, [options.id]);\n}\napp.get("/", (req, res) => res.send(list({ id: req.query.id, order: ${order} })));`;
ruleCases("sql-injection", {
  faulty: [["the option that is spliced", "a.js", sorting("req.query.order").replace("pool.query", "»pool.query")]],
  safe: [["another option than the one that is spliced", "a.js", sorting('"name"')]],
});

const limited = (mark, size) =>
  `app.get("/", (req, res) => {\n  ${mark}db.query("SELECT * FROM pets LIMIT " + ${size});\n});`;
ruleCases("sql-injection", {
  faulty: [
    ["a request's own `size`", "a.js", limited("»", "req.query.size")],
    ["a request's own `length`", "a.js", limited("»", "req.query.length")],
  ],
  safe: [["the length of a request's list", "a.js", limited("", "req.query.ids.length")]],
});
