import { expect, test } from "vitest";
import { readOwners } from "../../../src/code/graph/owners.ts";
import { change, reviewChange } from "../../support/repository.ts";
import { post } from "../../support/service.ts";

const SHOP = {
  ".github/CODEOWNERS": "* @shop/all\n/src/routes/ @shop/web\n",
  "src/price.ts":
    "export function round(n: number) {\n  return Math.round(n);\n}\nexport function total(n: number) {\n  return round(n * 1.2);\n}\n",
  "src/cart.ts":
    'import { round, total } from "./price";\nexport function checkout(n: number) {\n  bus.emit("order.paid", total(n));\n  return round(n);\n}\n',
  "src/mail.ts": 'bus.on("order.paid", () => send());\n',
  "src/routes/cart.ts":
    'import { checkout } from "../cart";\nimport { total } from "../price";\napp.post("/cart", (req) => checkout(req.n));\nfunction quote() {\n  return total(1);\n}\napp.get("/quote", quote);\n',
  "test/cart.test.ts": 'import { checkout } from "../src/cart";\ntest("pays", () => expect(checkout(1)).toBe(1));\n',
};
const EDITS = {
  "src/price.ts": SHOP["src/price.ts"].replace("Math.round", "Math.floor").replace("1.2", "1.25"),
  "src/cart.ts": SHOP["src/cart.ts"].replace("round(n)", "total(round(n))"),
};

test("a changed function is given with its callers, radius, entry points and tests", async () => {
  const report = await reviewChange(SHOP, EDITS);
  expect(report).toMatchObject({ mode: "full", graph: { scope: "whole", files: 5 } });
  expect(report.impact.symbols.find(({ name }) => name === "total")).toEqual({
    name: "total",
    qualified_name: "total",
    kind: "function",
    file: "src/price.ts",
    line: 4,
    change: "modified",
    caller_count: 3,
    callers: [
      { file: "src/cart.ts", line: 3, precision: "resolved", from: "checkout", test: false },
      { file: "src/cart.ts", line: 4, precision: "resolved", from: "checkout", test: false },
      { file: "src/routes/cart.ts", line: 5, precision: "resolved", from: "quote", test: false },
    ],
    callers_before: 2,
    callers_after: 3,
    radius: 3,
    radius_complete: true,
    entry_points: [
      { name: "route GET /quote", file: "src/routes/cart.ts", line: 7 },
      { name: "route POST /cart", file: "src/routes/cart.ts", line: 3 },
    ],
    test_status: "tested",
    tests: [{ file: "test/cart.test.ts", line: 2 }],
  });
});

test("events and owners are named, and the owners are those from before the change", async () => {
  const { impact } = await reviewChange(SHOP, { ...EDITS, ".github/CODEOWNERS": "* @someone/else\n" });
  expect(impact.events).toEqual([
    {
      name: "order.paid",
      emitters: [{ file: "src/cart.ts", line: 3 }],
      subscribers: [{ file: "src/mail.ts", line: 1 }],
    },
  ]);
  expect(impact.owners).toMatchObject([
    { owner: "@shop/all" },
    { owner: "@shop/web", changed: [], reached: ["src/routes/cart.ts"] },
  ]);
});

test("where the graph cannot tell whether a test reaches the change, it says that instead", async () => {
  const { dimensions, findings } = await reviewChange(SHOP, {
    "src/routes/cart.ts": SHOP["src/routes/cart.ts"].replace("total(1)", "total(1) + 1"),
  });
  expect(findings).toEqual([]);
  expect(dimensions).toContainEqual({
    name: "Testing",
    result: "NOT ASSESSED",
    evidence: "The graph cannot tell whether a test reaches `quote`.",
  });
});

test("the Markdown draws shared callers, and mentions nobody", async () => {
  const text = await (await post(change(SHOP, EDITS))).text();
  expect(text).toContain("| `total` | modified | 2 → 3: `src/cart.ts:3`");
  expect(text).toMatch(/```mermaid\nflowchart LR[\s\S]*-->/);
  expect(text).toContain("`@shop/web` (of callers)");
});

test.each([
  ["a.py", '@app.route("/a")\ndef view():\n    return work()\n\ndef work():\n    return 1\n', "route /a"],
  ["a.py", '@cli.command("sync")\ndef sync():\n    work()\n\ndef work():\n    return 1\n', "command sync"],
  ["a.go", "package main\nfunc main() { work() }\nfunc work() int {\nreturn 1\n}\n", "main"],
  [
    "A.java",
    'class A {\n@PostMapping("/a") int post() { return work(); }\nint work() {\nreturn 1;\n}\n}\n',
    "route POST /a",
  ],
  [
    "a.rb",
    "class AController < Base\n  def show\n    work\n  end\n  private\n  def work\n    return 1\n  end\nend\n",
    "handler AController.show",
  ],
])("entry points of %s (%#)", async (path, text, name) => {
  const { impact } = await reviewChange({ [path]: text }, { [path]: text.replace("return 1", "return 2") });
  expect(impact.symbols.find((symbol) => symbol.name === "work").entry_points).toMatchObject([{ name }]);
});

test.each([
  ["src/a.js", ["@js"]],
  ["docs/a.md", ["@docs"]],
  ["docs/deep/a.md", ["@all"]],
  ["apps/web/logs/a.txt", ["@logs"]],
  ["apps/free/a.js", []],
  ["DOCS/a.md", ["@all"]],
])("CODEOWNERS gives %s to %j", (path, owners) => {
  const text = "# Owners\r\n* @all\r\n*.js @js # scripts\r\ndocs/* @docs\r\n**/logs @logs\r\n/apps/free\r\n";
  expect(readOwners(text)(path)).toEqual(owners);
});
