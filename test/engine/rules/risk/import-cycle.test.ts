import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";

const TS = {
  "a.ts": 'import { b } from "./b";\nexport const a = () => b();\nexport interface A {}\n',
  "b.ts": 'import { c } from "./c";\nexport const b = () => c();\n',
  "c.ts": "export const c = () => 1;\n",
};
const PYTHON = { "app/__init__.py": "", "app/a.py": "from .b import b\n\na = 1\n", "app/b.py": "b = 1\n" };
const GO = {
  "go.mod": "module m\n",
  "a/a.go": 'package a\n\nimport "m/b"\n\nvar A = b.B\n',
  "b/b.go": "package b\n\nvar B = 1\n",
};

changeCases("import-cycle", {
  faulty: [
    [
      "a use in a callback, which comes later",
      TS,
      { "c.ts": 'import { a } from "./a";\nexport const c = thunk("c", () => a());\n' },
      { severity: "Low" },
    ],

    [
      "a component's use, which comes later",
      {
        "Card.vue": "<script setup>\nconst size = 1;\n</script>\n",
        "kit.ts": 'import Card from "./Card.vue";\nexport const pad = () => Card;\n',
      },
      { "Card.vue": '<script setup>\nimport { pad } from "./kit";\nconst size = pad();\n</script>\n' },
      { severity: "Low" },
    ],

    [
      "a circle of three",
      TS,
      { "c.ts": 'import { a } from "./a";\nexport const c = () => a;\n' },
      { severity: "Low", line: 1, detail: expect.stringContaining("`c.ts` → `a.ts` → `b.ts` → `c.ts`") },
    ],
    [
      "a use while loading",
      TS,
      { "c.ts": 'import { a } from "./a";\nexport const c = a();\n' },
      { severity: "Medium" },
    ],
    [
      "a name that Python needs at once",
      PYTHON,
      { "app/b.py": "from .a import a\n\nb = 1\n" },
      { file: "app/b.py", severity: "Medium" },
    ],
    [
      "a name of the package, which loads first",
      { "web/__init__.py": "config = 1\nfrom . import a\n", "web/a.py": "def f():\n    return 1\n" },
      { "web/a.py": "from . import config\n\ndef f():\n    return config\n" },
      { severity: "Low" },
    ],
    ["Go packages", GO, { "b/more.go": 'package b\n\nimport "m/a"\n\nvar C = a.A\n' }, { severity: "High" }],
    ["two new files, once", TS, { "x.py": "import y\n", "y.py": "import x\n" }, { file: "y.py" }],
    [
      "a tangle of new files, once",
      TS,
      {
        "core.py": "import x\nimport y\nimport z\n",
        "x.py": "import core\n",
        "y.py": "import core\n",
        "z.py": "import core\n",
      },
      { file: "z.py" },
    ],
  ],
  safe: [
    [
      "a new module that joins its package as its siblings do",
      { "web/__init__.py": "app = 1\nfrom web import a\n", "web/a.py": "from web import app\n" },
      { "web/__init__.py": "app = 1\nfrom web import a, b\n", "web/b.py": "from web import app\n" },
    ],
    ["an import of types", TS, { "c.ts": 'import { A } from "./a";\nexport const c = (x?: A) => 1;\n' }],
    ["an import for annotations", PYTHON, { "app/b.py": "if TYPE_CHECKING:\n    from .a import a\n\nb = 1\n" }],
    [
      "one more strand of an old cycle",
      { ...TS, "c.ts": 'import { a } from "./a";\nexport const c = () => a;\n' },
      { "c.ts": 'import { a } from "./a";\nimport { b } from "./b";\nexport const c = () => a ?? b;\n' },
    ],
  ],
});
