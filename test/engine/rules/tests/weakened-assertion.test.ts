import { editCases } from "../../../support/edit-cases.ts";

const py = (line) => ({ "tests/test_a.py": `import pytest\n\ndef test_total():\n    ${line}` });
const js = (line) => ({ "src/a.test.js": `test("total", () => {\n  ${line};\n});` });

editCases("weakened-assertion", {
  faulty: [
    ["a value that need only exist", py("assert total(True) ⟦== 3→is not None⟧"), { severity: "Low" }],
    [
      "one beside a change to the code",
      { ...js("expect(total()).⟦toBe(3)→toBeDefined()⟧"), "src/a.js": "export const total = () => ⟦3→4⟧;" },
      { severity: "Medium" },
    ],
    ["any error", py("with pytest.raises(⟦KeyError→Exception⟧):\n        total()")],
    ["a method", py("self.⟦assertEqual(total(), 3)→assertTrue(total())⟧")],
  ],
  safe: [
    ["the opposite outcome", py("assert total()⟦ == False⟧")],

    [
      "a predicate that was compared with a number",
      py("self.⟦assertEqual(cart.is_paid(), 1)→assertTrue(cart.is_paid())⟧"),
    ],

    ["truth that is spelt shorter", py("assert total()⟦ == True⟧")],
    ["another value", py("assert total() == ⟦3→4⟧")],
    ["a stronger one", js("expect(total()).⟦toBeDefined()→toBe(3)⟧")],
    ["one that is split", js("expect(cart).⟦toEqual({ a: 1 })→toBeDefined();\n  expect(cart.a).toBe(1)⟧")],
  ],
});
