import { expect, test } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { hunk } from "../../../support/diffs.ts";
import { editCases } from "../../../support/edit-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { asyncPy, cs, java, php, py, rs, ts } from "../in-function.ts";

ruleCases("floating-promise", {
  faulty: [
    ["an await in a plain function", "a.py", "def run(a):\n    »return await a.read()"],
    [
      "a callback that hands on a promise",
      ...ts(
        "»input.map((x) => store(x));\n»input.forEach((x) => store(x));\nreturn 1;",
        "async function store(x) { await put(x); }",
      ),
    ],
    [
      "a local function",
      ...ts("»store(input);\nreturn 1;", "async function store(x) { await put(x); }"),
      { replacement: { text: "await store(input);" } },
    ],
    [
      "a method of an interface",
      "a.ts",
      'interface Mailer { send(to: string): Promise<void> }\nclass A {\nconstructor(private mailer: Mailer) {}\nasync go() {\n»this.mailer.send("a");\n}\n}',
    ],
    ["forEach", ...ts("»input.forEach(async (x) => { await put(x); });")],
    ["a library call", ...ts("»prisma.user.update({ where: input });\n»fs.promises.unlink(input);")],
    ["then alone", "a.js", "function f() {\n»load().then((x) => show(x));\n}"],
    ["what is awaited elsewhere", ...ts('await audit.write("a");\n»audit.write("b");')],
    [
      "a condition",
      ...ts('»if (!allowed(input)) throw new Error("no");', "const allowed = async (x) => (await get(x)).ok;"),
    ],
    ["a coroutine", "a.py", "class A:\n    async def put(self): ...\n    async def go(self):\n        »self.put()"],
    ["a sleep", ...asyncPy("»asyncio.sleep(1)")],
    ["a typed session", "a.py", "async def f(db: AsyncSession):\n    »db.commit()"],
    ["a future", ...java("»CompletableFuture.runAsync(() -> send());\nreturn null;")],
    ["a Mono", ...java("»audit();\nreturn null;", "Mono<Void> audit() { return sink.write(); }")],
    ["a discarded future", ...rs("»let _ = flush();\n»tokio::time::sleep(d);\nOk(())", "async fn flush() {}")],
    ["a method", "a.rs", "impl A {\nasync fn put(&self) {}\nasync fn go(&self) {\n»self.put();\n}\n}"],
    ["a task", ...cs("»_db.SaveChangesAsync();\nreturn null;")],
    ["a request", ...php("»$client->postAsync($given);")],
  ],
  safe: [
    [
      "a function whose only wait has a handler",
      "a.ts",
      "async function ping() {\nawait send().catch(warn).finally(done);\n}\nexport async function f() {\nping();\nawait rest();\n}",
    ],
    [
      "a callback for the next tick",
      "a.ts",
      'import { nextTick } from "vue";\nexport async function f() {\nawait nextTick();\nnextTick(() => focus());\nrest();\n}',
    ],
    [
      "mapped promises that are gathered",
      ...ts(
        "const all = input.map((x) => store(x));\nawait Promise.all(all);",
        "async function store(x) { await put(x); }",
      ),
    ],
    ["an update that is no model's", ...ts("const gauge = new Gauge();\ngauge.update(input, 1, { unit: 'ms' });")],
    [
      "void, catch and a variable",
      ...ts(
        "void store(1);\nstore(2).catch(log);\nconst p = store(3);\nawait Promise.all([p, store(4)]);\nreturn store(5);",
        "async function store(x) { await put(x); }",
      ),
    ],
    [
      "a function that handles its errors",
      ...ts("ping();", "async function ping() { try { await get(); } catch (e) { log(e); } }"),
    ],
    ["a namesake", "a.ts", "class A {\nasync flush() {}\ngo() { this.out.flush(); }\n}"],
    ["a callback", ...ts("db.query(input, (e) => done(e));")],
    ["mapped promises", ...ts("await Promise.all(input.map(async (x) => { await put(x); }));")],
    [
      "a scheduled coroutine",
      ...py("self.task = asyncio.create_task(put())\nasyncio.run(put())", "async def put(): ..."),
    ],
    ["a decorated function", ...py("put()", "@async_to_sync\nasync def put(): ...")],
    ["a handled future", ...java("CompletableFuture.runAsync(this::send).exceptionally(e -> log(e));\nreturn null;")],
    ["a result", "a.rs", "async fn put() {}\nfn go() -> impl Future {\ntokio::spawn(put());\nput()\n}"],
    ["a discard", ...cs("_ = WarmAsync();\nreturn LoadAsync();")],
    ["a void method", ...cs("StartAsync();\nreturn null;", "void StartAsync() {}")],
  ],
});

test.each([["a.ts", " async function f() {\n+  fetch(url)"]])(
  "what a hunk may have cut off is not called missing (%s)",
  async (path, text) => {
    const { findings } = await review(hunk(path, text, 20));
    expect(findings.filter(({ rule }) => rule === "floating-promise")).toEqual([]);
  },
);

const vault = {
  "src/vault.ts": `export class Vault {
  async isOpen() { return await probe(); }
  async seal() { await lock(); }
  async ping() { try { await probe(); } catch (error) { report(error); } }
  isEmpty() { return true; }
}
`,
};
const usingVault = (body) => ({
  "src/audit.ts": `import type { Vault } from "./vault.ts";\nexport async function audit(vault: Vault) {\n${body}\n}\n`,
});

changeCases("floating-promise", {
  faulty: [
    [
      "a tested promise from another file",
      vault,
      usingVault("if (!vault.isOpen()) return;"),
      { line: 3, replacement: { text: "if (!await vault.isOpen()) return;" } },
    ],
    ["a dropped promise from another file", vault, usingVault("vault.seal();"), { line: 3 }],
    [
      "once what its own file shows too",
      vault,
      usingVault("await vault.seal();\nvault.seal();"),
      { line: 4, places: [] },
    ],
  ],
  safe: [
    ["another file's plain method", vault, usingVault("if (vault.isEmpty()) vault.isEmpty();")],
    ["another file's method that handles its errors", vault, usingVault("vault.ping();")],
    [
      "an edit inside the callback of an old chain",
      { "src/a.ts": "export function open() {\n  load().then((page) => {\n    show(page);\n  });\n}\n" },
      { "src/a.ts": "export function open() {\n  load().then((page) => {\n    show(page, 1);\n  });\n}\n" },
    ],
    [
      "a call that only moved",
      { ...vault, ...usingVault("vault.seal();") },
      usingVault("if (due) {\n  vault.seal();\n}"),
    ],
  ],
});

const STORE = "export async function load(id) {\n  return id;\n}\nexport async function isAdmin(id) {\n  return id;\n}";
const using = (body) => ({
  "src/store.js": STORE,
  "src/use.js": `import { isAdmin, load } from "./store.js";\nimport db from "db";\nexport async function use(id) {\n⟦→${body}\n⟧}`,
  "src/other.js":
    'import db from "db";\nexport async function other() {\n  await db.has(1);\n  await db.has(2);\n  await db.tell(1);\n  db.tell(2);\n  db.tell(3);\n}',
});

editCases("floating-promise", {
  faulty: [
    [
      "a member of a promise",
      using("const pet = load(id);\nreturn pet.name;"),
      { severity: "Medium", replacement: { text: "const pet = await load(id);" } },
    ],
    [
      "a check of access",
      using("const ok = isAdmin(id);\nif (!ok) throw new Error('no');"),
      { severity: "High", priority: "P1" },
    ],
    [
      "a call that others await",
      using("if (db.has(id)) return 1;"),
      { evidence: [{ file: "src/other.js" }, {}, { file: "src/use.js" }] },
    ],
  ],
  safe: [
    ["a promise that is awaited later", using("const pet = load(id);\nreturn (await pet).name;")],
    [
      "a context that awaits it",
      {
        "a.py":
          "import aiohttp\n⟦→async def a(s: aiohttp.ClientSession):\n    async with s.post(1) as reply:\n        return reply.status⟧",
      },
    ],
    ["a promise that is gathered", using("const pet = load(id);\nreturn Promise.all([pet]);")],
    ["a call that the project leaves to run", using("await db.tell(4);\ndb.tell(5);")],
    ["a call that nobody awaits", using("if (db.knows(id)) return 1;")],
  ],
});

const inCSharp = (line) => `class A {\n  async Task F() {\n    ${line}\n    await Run();\n  }\n}`;

ruleCases("floating-promise", {
  faulty: [["a library's async method", "A.cs", inCSharp("»store.SaveAsync(1);")]],
  safe: [["the set-up of a mock", "A.cs", inCSharp("store.Setup(s => s.Count()).ReturnsAsync(1);")]],
});

const SENDS =
  "== b.py\nasync def a(ctx):\n    await ctx.send(1)\n    await ctx.send(2)\n    await ctx.store.of(3).clear()\n    await ctx.store.of(4).clear()\n== a.py\nasync def f(ctx, other):\n    await other.send(5)\n    await other.of(6)\n";

markedCases("floating-promise", {
  faulty: [
    ["a parameter's method that all other code awaits", `${SENDS}+    ctx.send(7)`, { line: 4 }],
    [
      "a lost `await` on an element's method",
      "== a.js\nexport async function f(team, rows) {\n-  await rows[0].destroy();\n+  rows[0].destroy();\n  await team.destroy();\n}",
      { line: 2 },
    ],
    [
      "a transaction's end",
      "== a.js\nexport async function f(transaction) {\n+  transaction.commit();\n}",
      { line: 2 },
    ],
    [
      "a call of what `promisify` made",
      "== a.js\nconst copy = util.promisify(fs.copy);\nexport async function f(a) {\n+  copy(a);\n}",
      { line: 3 },
    ],
  ],
  safe: [
    [
      "a call of which others await only a later step",
      `${SENDS}+    entry = ctx.store.of(7)\n+    await entry.clear()`,
    ],
    ["another object's method of an awaited name", `${SENDS}+    other.queue.send(7)`],
  ],
});

ruleCases("floating-promise", {
  faulty: [
    ["a coroutine that is returned", "a.py", "async def load():\n    return 1\nasync def f():\n    »return load()"],
    [
      "a base's coroutine that is returned",
      "a.py",
      "class A(B):\n    async def load(self):\n        »return super().load()",
    ],
  ],
  safe: [
    [
      "a coroutine that a plain function hands on",
      "a.py",
      "async def load():\n    return 1\ndef f():\n    return load()",
    ],
    ["a promise that is returned", "a.js", "async function load() {}\nasync function f() {\n  return load();\n}"],
  ],
});

markedCases("floating-promise", {
  faulty: [
    [
      "a promise that is looped over",
      "== a.js\nasync function load() {}\nexport async function f() {\n+  const rows = load();\n+  for (const row of rows) show(row);\n}",
      { line: 3 },
    ],
    [
      "a request's body",
      '== a.py\nfrom fastapi import Request\nasync def f(request: Request):\n+    body = request.json()\n    return body["id"]',
      { line: 3 },
    ],
  ],
  safe: [
    [
      "a stream that is looped over",
      "== a.js\nexport async function f(db) {\n+  for await (const row of fetch(db)) show(row);\n}",
    ],
  ],
});

ruleCases("floating-promise", {
  faulty: [
    [
      "a promise that leaves its `try`",
      "a.js",
      "async function f(url) {\n  try {\n    »return fetch(url);\n  } catch (error) {\n    return fallBack(error);\n  }\n}",
    ],
  ],
  safe: [
    [
      "a promise after the wait that the `try` is for",
      "a.js",
      "async function f() {\n  try {\n    const url = await find();\n    return fetch(url);\n  } catch (error) {\n    return fallBack(error);\n  }\n}",
    ],
  ],
});
