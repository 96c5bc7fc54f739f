import { changeCases } from "../../../support/change-cases.ts";

const START = { "README.md": "# Shop\n" };
const script = (body) => ({ "a.js": `export function f(list, user) {\n  ${body}\n}\n` });

changeCases("misspelt-member", {
  faulty: [
    ["swapped letters", START, script("return list.lenght;"), { replacement: { text: "  return list.length;" } }],
    ["another case", START, script("return user.name.toLowercase();"), { line: 2 }],
    [
      "a slip for a sibling",
      START,
      script("return user.address ?? user.adress;"),
      { title: "`adress` looks like a slip for `address`" },
    ],
    [
      "a set's length",
      START,
      script("const all = new Set(list); return all.length;"),
      { title: "A set has no `length`" },
    ],
    ["a list's push", START, { "a.py": "def f():\n    items = []\n    items.push(1)\n" }, { line: 3 }],
    ["another language's name", START, { "a.rb": "def f(list)\n  list.includes?(1)\nend\n" }, { line: 2 }],
  ],
  safe: [
    [
      "a value whose type is tested",
      START,
      { "a.py": "def f():\n    rows = []\n    if isinstance(rows, dict):\n        return rows.items()\n" },
    ],
    [
      "a word that the repository has",
      { ...START, "schema.sql": "CREATE TABLE users (address text, adress text);\n" },
      script("return user.address ?? user.adress;"),
    ],
    [
      "a plural, a twin and a number",
      START,
      script("return [user.option, user.options, user.offsetX, user.offsetY, user.line1a, user.linea];"),
    ],
    ["a variable that gets other values", START, script("let all = new Set(); all = list; return all.length;")],
    [
      "another case where that is the same method",
      START,
      { "a.php": "<?php\nfunction f($e) { return $e->getmessage(); }\n" },
    ],
  ],
});
