import { changeCases } from "../../../support/change-cases.ts";

const fee = (rate, decorator = "") =>
  `${decorator}def fee(amount):\n    if amount > 100:\n        return amount * ${rate}\n    return 0\n`;
const TESTS = { "tests/test_other.py": "def test_other():\n    assert other() == 1\n" };
const BEFORE = {
  ...TESTS,
  "app/fees.py": fee(1),
  "app/cart.py": "from app.fees import fee\n\ndef total(n):\n    return n + fee(n)\n",
};
const router = (limit) =>
  `function weigh(request) {\n  if (request.size > ${limit}) return 1;\n  return 0;\n}\nexports.create = () => {\n  return function route(request) {\n    return weigh(request);\n  };\n};\n`;
const CALLERS = Array.from({ length: 10 }, (_, at) => `def total${at}(n):\n    return n + fee(n)\n`);
const EDIT = { "app/fees.py": fee(2) };

changeCases("untested-change", {
  faulty: [
    ["an administrator's page, as a nit", TESTS, { "admin/fees.py": fee(2) }, { severity: "Low" }],

    ["changed logic that no test reaches", BEFORE, EDIT, { severity: "Low", title: "No test reaches `fee`" }],
    [
      "the same with many callers",
      { ...BEFORE, "app/cart.py": `from app.fees import fee\n${CALLERS.join("")}` },
      EDIT,
      { severity: "Medium", score: 30 },
    ],
    ["the same in a critical flow", TESTS, { "billing/fees.py": fee(2) }, { severity: "High", score: 60 }],
  ],
  safe: [
    ["an old function with no caller in view", { ...TESTS, "app/fees.py": fee(1) }, EDIT],

    [
      "a test of its caller",
      {
        ...BEFORE,
        "tests/test_cart.py": "from app.cart import total\n\ndef test_total():\n    assert total(1) == 1\n",
      },
      EDIT,
    ],
    [
      "a test that only names it",
      { ...BEFORE, "tests/test_cart.py": 'def test_total():\n    assert run("fee") == 1\n' },
      EDIT,
    ],
    [
      "a route, which a test may request",
      { ...BEFORE, "app/web.py": 'from app.cart import total\n\n@app.get("/")\ndef view():\n    return total(1)\n' },
      EDIT,
    ],
    [
      "a function that is passed on",
      { ...BEFORE, "app/table.py": 'from app.fees import fee\n\nHANDLERS = {"a": fee}\n' },
      EDIT,
    ],
    ["a repository that came without tests", { "app/fees.py": fee(1), "README.md": "Fees\n" }, EDIT],
    [
      "a caller that is named in a string",
      { ...BEFORE, "app/cart.py": `${BEFORE["app/cart.py"]}\nrun = globals()["total"]\n` },
      EDIT,
    ],
    [
      "a setter",
      TESTS,
      {
        "app/order.py":
          "class Order:\n    def rename(self, name):\n        self.name = clean(str(name))\n        return self\n",
      },
    ],
    [
      "a shorthand for a builder",
      TESTS,
      { "app/walk.py": "def walk(paths):\n    return WalkBuilder.of(paths).build()\n" },
    ],
    [
      "a caller that is a named function expression",
      { "src/app.js": router(1), "test/app.test.js": 'require("../src/app").create()({});\n' },
      { "src/app.js": router(2) },
    ],
    ["a caller that a template names", { ...BEFORE, "app/cart.html": "{{ total(3) }}\n" }, EDIT],
    [
      "a method that nothing calls",
      TESTS,
      { "app/steps.py": "class Steps:\n    def update_33(self, n):\n        return n + 1\n" },
    ],
    ["a migration", TESTS, { "migrations/0002_fees.py": fee(2) }],
    ["a new comment", BEFORE, { "app/fees.py": fee(1).replace("    if", "    # Small orders are free.\n    if") }],
  ],
});
