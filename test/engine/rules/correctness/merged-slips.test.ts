import { expect, test } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { findingsOf, reviewChange } from "../../../support/repository.ts";
import { ruleCases } from "../../../support/rule-cases.ts";

const actions = (last) => ({
  "a.php": `<?php\nfunction a($req) { return $req->id; }\nfunction b() { return $req->id; }\nfunction c($request) { return ${last}->id; }\n`,
});
changeCases("unknown-name", {
  faulty: [["a slip that the file has made before", actions("$request"), actions("$req"), { line: 4 }]],
  safe: [["the earlier slip", actions("$req"), actions("$request")]],
});

const copy = (step, end) => ({ "a.py": `def copy(pet):\n    twin = dict()\n    twin.${step}(pet)\n${end}` });
changeCases("missing-return", {
  faulty: [
    [
      "a value that is filled and dropped",
      copy("update", "    return twin\n"),
      copy("update", ""),
      { severity: "Medium" },
    ],
  ],
  safe: [["a value that is put to work", copy("send", "    return twin\n"), copy("send", "")]],
});

const pad = (wait, more = {}) => ({
  "a.js": `export async function size(pad) {\n  const all = ${wait}pad.load(1);\n  return all.text;\n}\n`,
  ...more,
});
const BUILDER = {
  "b.js":
    "export async function all() {\n  const a = await Pet.query();\n  const b = await Pet.query();\n  return [a, b];\n}\n",
};
const loader = (modifier) => ({ "b.js": `export class Pad {\n  ${modifier}load(n) { return n; }\n}\n` });
changeCases("floating-promise", {
  faulty: [["an await that is lost, on any object", pad("await "), pad(""), { line: 2, severity: "Medium" }]],
  safe: [
    [
      "a builder that others await as it is",
      BUILDER,
      { "c.js": "export const some = async () => await Pet.query().whereIn(1);\n" },
    ],
    ["a function that is made synchronous", pad("await ", loader("async ")), pad("", loader(""))],
  ],
});

const START = { "README.md": "# Shop\n" };
const style = (field, other) => ({
  "a.js": `export function wrap(style) {\n  const inputSuffix = style.${field} || "";\n  const outputSuffix = style.output_suffix || "";\n  return [inputSuffix, outputSuffix, style.${other}];\n}\n`,
});
changeCases("copy-slip", {
  faulty: [["a neighbour's field", START, style("output_suffix", "input_suffix"), { line: 2 }]],
  safe: [["one field for two names, where there is no other", START, style("output_suffix", "prefix")]],
});

const reader = (first) => ({
  "a.py": `def read(path):\n    ${first}\n    try:\n        with open(path) as file:\n            pages = parse(file)\n    except Exception as error:\n        print(error)\n    return pages\n\ndef parse(file):\n    return file\n`,
});
changeCases("unset-variable", {
  faulty: [["a value that a failed `with` leaves out", START, reader("pass"), { line: 8 }]],
  safe: [["a first value", START, reader("pages = []")]],
});

const hooks = (second) => ({
  "a.test.js": `import { act } from "@testing-library/react";\ntest("a", async () => {\n  await act(async () => load());\n  act(${second});\n  expect(1).toBe(1);\n});\n`,
});
const store = (modifier) => ({
  "a.js": `export class Store {\n  async isOpen() { return true; }\n}\nexport const f = async (one) => await one.isOpen();\n`,
  "b.js": `export class Door {\n  ${modifier}isOpen() {\n    return true;\n  }\n}\n`,
});
const ASKS = { "c.js": "export async function g(one) {\n  if (one.isOpen()) return 1;\n}\n" };
changeCases("floating-promise", {
  faulty: [
    ["`act` with an async callback", START, hooks("async () => save()"), { line: 4 }],
    ["a method that is async wherever it is declared", store("async "), ASKS, { line: 2 }],
    [
      "a callback that awaits and is not async",
      START,
      { "a.js": "export async function f(all) {\n  all.forEach((one) => { await one.save(); });\n}\n" },
      { severity: "High" },
    ],
  ],
  safe: [
    ["`act` with a plain callback", START, hooks("() => save()")],
    ["a method with a plain namesake", store(""), ASKS],
  ],
});

const feeder = (name, end = "") => ({
  "a.py": `def feed(first, pets):\n    for pet in pets:\n        give(${name})\n${end}\ndef give(one):\n    return one\n`,
});
changeCases("copy-slip", {
  faulty: [["a loop's variable that another displaces", feeder("pet"), feeder("first"), { line: 3 }]],
  safe: [
    ["a variable that is still read", feeder("pet", "        pet.rest()\n"), feeder("first", "        pet.rest()\n")],
  ],
});

const kennel = (field, more = {}) => ({
  "a.py": `class Kennel:\n    def fill(self):\n        self.${field} = 1\n    def left(self):\n        return self._free_places\n`,
  ...more,
});
const reads = (field) => ({ "a.php": `<?php\nfunction f($shop) {\n  return $shop->${field};\n}\n` });
const ends = (method) => ({ "a.rb": `def f(path)\n  path.end_with?("a") || path.${method}("/")\nend\n` });
changeCases("misspelt-member", {
  faulty: [
    ["a write that nothing reads", START, kennel("free_places"), { line: 3 }],
    ["a long name that is cut short", reads("opening_time_zone"), reads("opening_time_zon"), { line: 3 }],
    ["an inner plural", reads("openings_dir"), reads("opening_dir"), { line: 3 }],
    ["a question without its mark", START, ends("end_with"), { line: 2 }],
  ],
  safe: [
    [
      "a write that a page reads",
      START,
      kennel("free_places", {
        "a.html": "{{ kennel.free_places }}\n",
        "b.py": "def reset(kennel):\n    kennel._free_places = 0\n",
      }),
    ],
    [
      "a getter beside a setter",
      { "b.js": "export function setBounds(a) {}\n" },
      { "a.js": "export const f = (win) => win.setBounds(win.getBounds());\n" },
    ],
    [
      "an older spelling that is tested for",
      START,
      { "a.js": "export const f = (os) => (os.tmpDir ? os.tmpDir() : os.tmpdir());\n" },
    ],
    ["a singular", reads("opening_time_zones"), reads("opening_time_zone")],
    ["a method that the project adds", { "b.rb": "class String\n  def end_with(a); end\nend\n" }, ends("end_with")],
  ],
});

const wrapper = (name, keyword) => ({ "a.js": `export function ${name}(shop) {\n  ${keyword}shop.look();\n}\n` });
const counter = (end) => ({
  "a.js": `export function getCount(shop) {\n  const all = shop.count();\n  shop.note(all);\n${end}}\n`,
});
changeCases("missing-return", {
  faulty: [
    ["a last statement that gave the result", counter("  return all;\n"), counter(""), { severity: "Medium" }],
    ["a result that the name promises", wrapper("getPet", "return "), wrapper("getPet", ""), { line: 2 }],
  ],
  safe: [["a result that nothing promises", wrapper("closeShop", "return "), wrapper("closeShop", "")]],
});

const promised = (guard, rest) =>
  `export const f = (a) => new Promise((resolve, reject) => {\n  if (!a) { ${guard} }\n  ${rest}\n});`;
ruleCases("missing-return", {
  faulty: [["work after a rejection", "a.js", promised("»reject(1);", "a.send(resolve);")]],
  safe: [
    ["a rejection that leaves", "a.js", promised("return reject(1);", "a.send(resolve);")],
    ["a second settling", "a.js", promised("reject(1);", "resolve(a);")],
  ],
});

ruleCases("constant-condition", {
  faulty: [
    [
      "a late bracket",
      "a.php",
      "<?php\n»if (count($a > 0)) { f(); }",
      { replacement: { text: "if (count($a) > 0) { f(); }" } },
    ],
    ["an assigned constant", "a.js", 'let a;\n»if (a = "open") f();'],
  ],
  safe: [
    ["an assigned result", "a.php", "<?php\nif ($a = f()) { g($a); }"],
    ["an assignment in brackets of its own", "a.js", "let a;\nif ((a = 1)) f();"],
  ],
});

ruleCases("misused-name", {
  faulty: [
    ["a built-in in a text", "a.py", 'def f(a):\n    »return "%s!" % filter'],
    ["a built-in's member", "a.py", "def f(a):\n    »return input.strip()"],
  ],
  safe: [
    ["a built-in as a key", "a.py", "def f(a):\n    return sorted(a, key=len), type[a], max.__name__"],
    ["a variable of that name", "a.py", "def f(a):\n    return [id[0] for id in a]"],
  ],
});

ruleCases("syntax-error", {
  faulty: [
    ["a lost comma", "a.php", "<?php\n»f($a $b->c());"],
    ["a lost join", "a.js", 'export const f = (a) => {\n  »return "<" + a[0] ">";\n};'],
  ],
  safe: [["a block that is handed on", "a.rb", "def f(a, &)\n  g(a, &)\nend"]],
});

const player = (body) => ({
  "a.js": `const client = {};\nclient.stop = function () {\n  ${body}\n};\nmodule.exports = client;\n`,
});
const FORWARDS = { "a.rb": "def f(a, &)\n  g(\n    a,\n    mode: 1,\n    &\n  )\nend\n" };
changeCases("unknown-member", {
  faulty: [["a missing method", START, player("client.pause();"), { line: 3 }]],
  safe: [
    [
      "a standard class that is reopened",
      START,
      { "lib/http.rb": "module Net\n  class HTTP\n    def drain\n      shut_down(1)\n    end\n  end\nend\n" },
    ],
    [
      "a gem's class that is extended",
      START,
      { "lib/gem_ext/pool.rb": "class Pool\n  def drain\n    shut_down(1)\n  end\nend\n" },
    ],
    ["a callback's own object, under another name", START, player("each(function () { var a = this; a.pause(); });")],
  ],
});
test("a block that is handed on in a line of its own is no syntax error", async () => {
  expect(findingsOf(await reviewChange(START, FORWARDS), "syntax-error")).toEqual([]);
});

const pages = (args) => ({
  "a.py": `def page(version, locale):\n    return version\n\ndef show(version, locale_param):\n    return page(${args})\n`,
});
changeCases("wrong-arguments", {
  faulty: [["a swap with a longer name", START, pages("locale_param, version"), { line: 5 }]],
  safe: [
    [
      "a class's macro that a method is named after",
      START,
      { "tag.rb": "class Tag < Record\n  before_save :before_save\n  def before_save\n    1\n  end\nend\n" },
    ],
    ["a longer name in its place", START, pages("version, locale_param")],
  ],
});

const LOOSE = { "lib/a.rb": "def scope\n  1\nend\n" };
changeCases("wrong-arguments", {
  faulty: [["a loose function", LOOSE, { "b.rb": "def f\n  scope(1)\nend\n" }, { line: 2 }]],
  safe: [
    [
      "a lambda under a key",
      { "a.rb": 'ALL = { "scope" => -> { 1 } }.freeze\n' },
      { "b.rb": "def f\n  scope(1)\nend\n" },
    ],
    ["a base's macro of the same name", LOOSE, { "pet.rb": "class Pet < Record\n  scope :old, 1\nend\n" }],
  ],
});

const leaving = (head) => `<?php\n${head}function f($a) {\n  if (!$a) {\n    »redirect("/");\n  }\n  return 1;\n}`;
ruleCases("missing-return", {
  faulty: [["Laravel's redirect", "a.php", leaving("namespace App;\n")]],
  safe: [["an older application's redirect", "a.php", leaving("")]],
});

const HOOKS = { "hooks.php": "<?php\nfunction trigger_save() {}\nfunction trigger_load() {}\n" };
const triggering = (name) => ({
  "a.php": `<?php\nfunction f() {\n  trigger_save();\n  trigger_load();\n  ${name}(1);\n}\n`,
});
changeCases("unknown-name", {
  faulty: [["a function of the project's family", HOOKS, triggering("trigger_send"), { line: 5 }]],
  safe: [["PHP's own function with that prefix", HOOKS, triggering("trigger_error")]],
});

const customer = (wait, use) => ({
  "a.js": `export async function card(shop, id) {\n  const found = ${wait}shop.customers.retrieve(id, {\n    full: true,\n  });\n  return ${use};\n}\n`,
});
changeCases("floating-promise", {
  faulty: [
    ["an await lost from a call of several lines", customer("await ", "found.card"), customer("", "found.card"), {}],
    ["a promise that is spread", customer("await ", "{ ...found }"), customer("", "{ ...found }"), { line: 2 }],
  ],
  safe: [["such a call that is handed on", customer("await ", "found"), customer("", "found")]],
});

const setUp = (outer, inner) => ({
  "a.js": `export function init(ssh, git) {\n  ${outer}ssh.init().then(function () {\n    ${inner}git.init().then(function () {\n      git.ready = true;\n    });\n  });\n}\n`,
});
const peers = (end) => ({
  "a.ts": `export async function peers(net: Net): Promise<number[]> {\n  try {\n    const all = await net.scan();\n    net.keep(all);\n${end}  } catch {\n    return [];\n  }\n}\n`,
});
changeCases("missing-return", {
  faulty: [
    ["a step that no longer waits", setUp("return ", "return "), setUp("return ", ""), { line: 3 }],
    ["the result of a try", peers("    return all;\n"), peers(""), { title: "`all` is no longer returned" }],
  ],
  safe: [["a step of a chain that nobody waits for", setUp("", "return "), setUp("", "")]],
});

const bridge = (test, more = "") => ({
  ...START,
  "a.php": `<?php\nclass Feed {\n  private $feedUrl = "";\n  public function link() {\n    return !empty($this->${test})${more} ? 1 : 0;\n  }\n}\n`,
});
const failure = (end) => ({
  ...START,
  "a.php": `<?php\nclass Failure extends Exception {\n  private $body;\n  public function __construct($body) {\n    $this->body = $body;\n  }\n  public function text() {\n    return $this->body${end};\n  }\n}\n`,
});
const requests = (other) => ({
  "boards.js": "function fetchBoard() {}\nexport default { fetchBoard };\n",
  "index.js": `import boards from "./boards";\nimport core from "${other}";\nexport default { ...core, ...boards };\n`,
  "core.js": "function fetchCore() {}\nexport default { fetchCore };\n",
});
const asking = (name) => ({ "a.js": `import requests from "./index";\nexport const go = () => requests.${name}();\n` });
changeCases("unknown-member", {
  faulty: [
    ["a test of a mistyped field", bridge("feedUrl"), bridge("feedUri"), { severity: "Medium" }],
    ["a field that is called as a method", failure(""), failure("()"), { line: 8 }],
    ["a name that no spread part has", requests("./core"), asking("fetchBoards"), { line: 2 }],
  ],
  safe: [
    ["a test of a field of another name", bridge("feedUrl"), bridge("mirror")],
    ["a test of both spellings", bridge("feedUrl"), bridge("feedUri", " || $this->feedUrl")],
    ["a name that a spread part has", requests("./core"), asking("fetchCore")],
    ["a spread of a library", requests("core-requests"), asking("fetchBoards")],
  ],
});

ruleCases("misused-name", {
  faulty: [
    ["a call of the environment", "a.py", 'import os\n»port = os.environ("PORT")\n'],
    ["a call of the arguments", "a.js", "»const [, , path] = process.argv();\n"],
  ],
  safe: [["an object of the same name", "a.js", 'export const read = (process) => process.env("PORT");\n']],
});

const asker = (parameter, body = "prompt") => ({
  "a.py": `def run(${parameter}):\n    print(1)\n    return len(${body})\n\nif __name__ == "__main__":\n    prompt = "a"\n    run(prompt)\n`,
});
const manifest = (fields) => ({ "package.json": JSON.stringify({ name: "shop", ...fields }) });
const HERE = { "a.js": 'import { join } from "node:path";\nexport const views = join(__dirname, "views");\n' };
const loading = (made) => ({
  "a.ts": `import { join } from "node:path";\n${made}export const tool = require(join("a", "b"));\n`,
});
const ES_MODULES = manifest({ type: "module" });
const table = (start) => ({ "a.js": `${start}.up = function (pets) {\n  old_pets.clear();\n};\n` });
changeCases("unknown-name", {
  faulty: [
    ["a renamed parameter with an outer namesake", asker("prompt"), asker("text"), { line: 1, severity: "Medium" }],
    ["a name of CommonJS in an ES module", ES_MODULES, HERE, { title: "`__dirname` is not defined" }],
    ["a lost stand-in for it", { ...ES_MODULES, ...loading("const require = () => 1;\n") }, loading(""), {}],
    ["a name in snake case in a server's module", START, table("exports"), { line: 2 }],
  ],
  safe: [
    ["a parameter that is renamed with its use", asker("prompt"), asker("text", "text")],
    ["a parameter that gives way to the outer variable", asker("prompt"), asker("")],
    ["a name of CommonJS where imports are compiled", manifest({}), HERE],
    ["a name of CommonJS in a bundled program", manifest({ type: "module", devDependencies: { esbuild: "1" } }), HERE],
    ["a name in snake case that a page may supply", START, table("window")],
  ],
});

const counts = (last) =>
  `function f(nodes, groups, flows) {\n  if (nodes > 0) {\n    say("a", nodes);\n  }\n  if (groups > 0) {\n    say("b", groups);\n  }\n  if (flows > 0) {\n    ${last}\n  }\n}`;
ruleCases("copy-slip", {
  faulty: [["a count of two branches above", "a.js", counts('»say("c", nodes);')]],
  safe: [["each branch with its own count", "a.js", counts('say("c", flows);')]],
});

test("a slip that one rule proves and another guesses is one finding", async () => {
  const { findings } = await reviewChange(bridge("feedUrl"), bridge("feedUri"));
  expect(findings.map(({ rule }) => rule)).toEqual(["unknown-member"]);
});

const submit = (parameter) => ({
  "a.js": `function submit(${parameter}) {\n  return email;\n}\nexport const retry = () => submit();\n`,
});
const SERVICE = { ...START, "Service.php": "<?php\nclass Service {\n  public function listPlugins($filter) {}\n}\n" };
const listing = (args) => ({ "a.php": `<?php\nfunction f($di) {\n  $di["plugins"]->listPlugins(${args});\n}\n` });
const LENIENT = { "Other.php": "<?php\nclass Other {\n  public function listPlugins() {}\n}\n" };
changeCases("wrong-arguments", {
  faulty: [
    ["nothing given to a pattern", START, submit("{ email }"), { line: 4 }],
    ["an argument lost on an unknown object", { ...SERVICE, ...listing("[]") }, listing(""), { severity: "Medium" }],
  ],
  safe: [
    ["a pattern with a default", START, submit("{ email } = {}")],
    ["a shorter call that another class takes", { ...SERVICE, ...LENIENT, ...listing("[]") }, listing("")],
    ["a new call on an unknown object", SERVICE, listing("")],
  ],
});

const getter = (start) => `export const site = {\n  get url() {\n    ${start}this.host + this.path;\n  },\n};`;
ruleCases("no-effect", {
  faulty: [["a sum that is not returned", "a.js", getter("»")]],
  safe: [["a sum that is returned", "a.js", getter("return ")]],
});

const runAll = (start) =>
  `export async function run(mods) {\n  await Promise.all(mods.map((mod) => {\n    ${start}mod.load();\n  }));\n}`;
ruleCases("floating-promise", {
  faulty: [["a list of nothing", "a.js", runAll("»")]],
  safe: [["a list of promises", "a.js", runAll("return ")]],
});

const popUp = (start) => ({
  "a.js": `async function confirm(page) {\n  try {\n    await page.ask();\n  } catch (error) {\n    page.warn(error);\n  }\n}\nexport async function save(page) {\n  ${start}confirm(page);\n  await page.send();\n}\n`,
});
changeCases("floating-promise", {
  faulty: [["a step that is overtaken", popUp("await "), popUp(""), { line: 9 }]],
  safe: [["a step that is sent to the background", popUp("await "), popUp("// In the background.\n  ")]],
});

const enhancing = (type) => `from text import enhance\ndef load(docs, enhance: ${type}):\n    »return enhance(docs)`;
ruleCases("misused-name", {
  faulty: [["a flag that hides a function", "a.py", enhancing("bool")]],
  safe: [["a function that hides another", "a.py", enhancing("Callable")]],
});

const PACKAGE = {
  "app/__init__.py": "",
  "app/browser/__init__.py": "",
  "app/browser/views.py": "class Page:\n    pass\n",
  "app/tools/__init__.py": "",
};
const SHORT = { "app/tools/a.py": "from browser.views import Page\nfrom app.browser import views\n" };
changeCases("unknown-import", {
  faulty: [["an import without its package", PACKAGE, SHORT, { line: 1 }]],
  safe: [
    ["a project that imports so elsewhere", { ...PACKAGE, "app/main.py": "import browser\n" }, SHORT],
    ["a declared package of that name", { ...PACKAGE, "requirements.txt": "browser==1\n" }, SHORT],
  ],
});

const typed = (head) => ({
  "a.py": `${head}from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from b import Step\n\ndef f(a: "Step", b: Step):\n    return a, b\n`,
});
const meteor = (cache) => ({ ...manifest({ dependencies: { "meteor-node-stubs": "1" } }), "cache.js": cache });
const publish = (head) => ({
  "a.js": `import Users from "./users";\n${head}export const all = () => Cache2.get(Users);\n`,
});
const IMPORTS_CACHE = publish('import { Cache2 } from "./cache";\n');
changeCases("unknown-name", {
  faulty: [
    ["a type checker's name in a signature", START, typed(""), { line: 5, severity: "Medium" }],
    ["a lost import in Meteor", { ...meteor("export const Cache2 = {};\n"), ...IMPORTS_CACHE }, publish(""), {}],
  ],
  safe: [
    ["annotations that the file defers", START, typed("from __future__ import annotations\n")],
    ["annotations that the version defers", { "pyproject.toml": 'requires-python = ">=3.14"\n' }, typed("")],
    ["a global of Meteor's", { ...meteor("Cache2 = {};\nexport { Cache2 };\n"), ...IMPORTS_CACHE }, publish("")],
  ],
});
