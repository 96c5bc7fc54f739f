import { ruleCases } from "../../../support/rule-cases.ts";
import { rb } from "../in-function.ts";

ruleCases("mutable-default", {
  faulty: [
    [
      "a changed list",
      "a.py",
      '»def f(x, seen: list = []):\n    """Doc."""\n    seen.append(x)',
      {
        replacement: {
          text: 'def f(x, seen: list\u0020| None = None):\n    """Doc."""\n    if seen is None:\n        seen = []\n    seen.append(x)',
        },
      },
    ],
    ["a stored set", "a.py", "class A:\n    »def __init__(self, tags=set()):\n        self.tags = tags"],
    ["a written key", "a.py", "»def f(k, counts=defaultdict(int)):\n    counts[k] += 1"],
    ["the time of import", "a.py", "»def f(at=datetime.now()):\n    return at"],
    ["a shared default", "a.js", "const BASE = { a: 1 };\n»function f(options = BASE) {\noptions.b = 2;\n}"],
    ["fill", "a.js", "»const rows = new Array(3).fill([]);\nrows[0].push(1);"],
    ["a hash's default", ...rb("»by = Hash.new([])\nby[given] << 1")],
    ["a constant", "a.rb", "BASE = { a: 1 }\n»def f(o = BASE)\no.merge!(b: 2)\nend"],
  ],
  safe: [
    [
      "a filled list that is flattened at once",
      "a.js",
      'export const turns = Array(3).fill(["left", "right"]).flat();',
    ],

    ["values that cannot change", "a.py", "def f(a=(), b=frozenset(), c=None, d=(1, 2)):\n    return a, b, c, d"],
    ["a list that is only read", "a.py", 'def f(x, allowed=["a"]):\n    return x in allowed'],
    ["a copy", "a.py", "def f(seen=[]):\n    seen = list(seen)\n    seen.append(1)"],
    ["a fresh default", "a.js", "function f(seen = []) { seen.push(1); }"],
    ["a fresh default", "a.rb", "def f(seen = [])\nseen << 1\nend"],
    ["replaced entries", ...rb("by = Hash.new([])\nby[given] += [1]")],
  ],
});
