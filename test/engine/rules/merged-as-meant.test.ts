/** Code that projects merged on purpose, each beside the fault that it resembles. */
import { changeCases } from "../../support/change-cases.ts";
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
