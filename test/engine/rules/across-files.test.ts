import { expect, test } from "vitest";
import { newFile } from "../../support/diffs.ts";
import { findingsOf, reviewChange } from "../../support/repository.ts";
import { review } from "../../support/service.ts";

const FIND = "export function find(name: string) {\n  return db.query(`SELECT * FROM t WHERE name = '${name}'`);\n}\n";
const route = (body, names = "find") =>
  `import { ${names} } from "./store";\napp.get("/", async (req, res) => {\n  ${body}\n});\n`;
const injections = async (before, edits) => findingsOf(await reviewChange(before, edits), "sql-injection");

test("a changed function is fed request input by a caller in another file", async () => {
  const found = await injections(
    { "store.ts": "export function find(name: string) {}\n", "web.ts": route("find(req.query.name);") },
    { "store.ts": FIND },
  );
  expect(found).toMatchObject([{ file: "store.ts", line: 2, severity: "Critical" }]);
  expect(found[0].evidence[0]).toEqual({
    file: "web.ts",
    line: 3,
    quote: "find(req.query.name);",
    note: "the value enters",
  });
});

test("an added call hands request input to a query that was there before", async () => {
  const found = await injections({ "store.ts": FIND }, { "web.ts": route("find(req.query.name);") });
  expect(found).toMatchObject([
    { file: "web.ts", line: 3, severity: "Critical", evidence: [{ file: "web.ts" }, { file: "store.ts", line: 2 }] },
  ]);
  expect(
    await injections({ "store.ts": FIND }, { "web.ts": route('find(String(Number(req.query.name))); find("a");') }),
  ).toEqual([]);
});

test("a fault that both files bring is reported once", async () => {
  expect(await injections({}, { "store.ts": FIND, "web.ts": route("find(req.query.name);") })).toMatchObject([
    { file: "store.ts", severity: "Critical" },
  ]);
});

test("touching a function does not make its old fault new", async () => {
  expect(
    await injections(
      { "store.ts": FIND, "web.ts": route("find(req.query.name);") },
      { "store.ts": FIND.replace("  return", "  log();\n  return") },
    ),
  ).toEqual([]);
});

test("a helper in another file passes input on, or cleans it", async () => {
  const store =
    'export const where = (name: string) => `name = \'${name}\'`;\nexport const side = (way: string) => (way === "up" ? "ASC" : "DESC");\n';
  const query = (part) => ({ "web.ts": route(`db.query("SELECT * FROM t " + ${part});`, "side, where") });
  expect(await injections({ "store.ts": store }, query("where(req.query.name)"))).toMatchObject([
    { file: "web.ts", severity: "Critical" },
  ]);
  expect(await injections({ "store.ts": store }, query('"ORDER BY a " + side(req.query.way)'))).toEqual([]);
});

test("the same holds for other hazards and languages", async () => {
  const before = {
    "files.py": 'def read(name):\n    with open("/srv/" + name) as file:\n        return file.read()\n',
  };
  const report = await reviewChange(before, {
    "web.py": 'from files import read\n\n@app.get("/")\ndef view():\n    return read(request.args["name"])\n',
  });
  expect(findingsOf(report, "path-traversal")).toMatchObject([{ file: "web.py", line: 5 }]);
});

test("a stored procedure that splices its parameter is an injection too", async () => {
  const sql =
    "CREATE FUNCTION f(name text) RETURNS void AS $$\nBEGIN\n  EXECUTE 'DELETE FROM t WHERE a = ''' || name || '''';\nEND;\n$$ LANGUAGE plpgsql;";
  expect(findingsOf(await review(newFile("db/f.sql", sql)), "sql-injection")).toMatchObject([
    { line: 3, severity: "High" },
  ]);
});

test("a helper with a view's signature takes no input while it is only called with constants", async () => {
  const helper = {
    "shop/stream.py":
      'from django.http import HttpResponse\n\ndef replace(request, target):\n    return HttpResponse(f"<div id={target}></div>")\n',
  };
  const uses = [
    'from shop.stream import replace\n\ndef index(request):\n    return replace(request, "list")\n',
    'from shop.stream import replace\n\nurlpatterns = [path("<target>", replace)]\n',
  ];
  const counts = [];
  for (const use of uses) counts.push(findingsOf(await reviewChange({ "shop/use.py": use }, helper), "xss").length);
  expect(counts).toEqual([0, 1]);
});
