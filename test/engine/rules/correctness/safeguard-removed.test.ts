import { editCases } from "../../../support/edit-cases.ts";

const move = (head) => ({ "bank/move.py": `${head}def move(a, b):\n    a.withdraw(1)\n    b.deposit(1)` });
const save = (body) => ({ "src/save.js": `export function save(order) {\n${body}  orders.insert(order);\n}` });

editCases("safeguard-removed", {
  faulty: [
    ["a transaction", move("⟦@transaction.atomic\n⟧")],
    ["a lock around a block", { "a.py": "def add(self):\n⟦    with self._lock:\n    ⟧    self.count += 1" }],
    [
      "a mutex",
      { "a.go": "package a\nfunc (s *S) Add() {\n⟦\ts.mu.Lock()\n\tdefer s.mu.Unlock()\n⟧\ts.count += 1\n}" },
    ],
    ["a validation", save("⟦  validateOrder(order);\n⟧")],
    ["a clean-up", save("  const timer = setInterval(report, 5);\n⟦  clearInterval(timer);\n⟧")],
  ],
  safe: [
    [
      "a transaction around nothing but reads",
      {
        "A.java":
          "class A {\n⟦  @Transactional\n⟧  List<Pet> pets(Owner owner) {\n    Set<Pet> known = new HashSet<>(owner.getPets());\n    return new ArrayList<>(known);\n  }\n}\n",
      },
    ],

    [
      "a transaction that moves to the caller",
      { ...move("⟦@transaction.atomic\n⟧"), "bank/pay.py": "⟦→@transaction.atomic\n⟧def pay():\n    move(1, 2)" },
    ],
    ["another validation", save("  ⟦validateOrder(order)→schema.parse(order)⟧;\n")],
    [
      "a clean-up that goes with its timer",
      save("⟦  const timer = setInterval(report, 5);\n  clearInterval(timer);\n⟧"),
    ],
  ],
});
