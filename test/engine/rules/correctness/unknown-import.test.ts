import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

const saying = (text) => ({ detail: expect.stringContaining(text) });
const TS = {
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["src/*"] } } }\n',
  "src/Cart.ts": "export const total = 1;\nconst hidden = 2;\n",
  "src/setup.ts": "console.log(1);\n",
  "src/main.ts": 'import "./setup";\n',
};
const ts = (line) => ({ "src/a.ts": `${line}\n` });
const PY = {
  "shop/__init__.py": "from .util import label\n",
  "shop/util.py": "def label():\n    pass\n",
  "run.py": "from shop import label\n",
};
const PHP = {
  "composer.json": '{ "autoload": { "psr-4": { "App\\\\": "app/" } } }\n',
  "app/Models/User.php": "<?php\nnamespace App\\Models;\nclass User {}\n",
};

changeCases("unknown-import", {
  faulty: [
    ["another letter case", TS, ts('import { total } from "./cart";'), saying("letter case")],
    ["an alias that leads nowhere", TS, ts('import { total } from "@/shop/Cart";'), saying("`src/Cart.ts`")],
    ["an alias with no settings", { "package.json": "{}\n" }, ts('import "@/ui/toast";'), saying("`src/ui/toast`")],
    [
      "a path under the base folder",
      { "jsconfig.json": '{ "compilerOptions": { "baseUrl": "." } }\n', "lib/a.js": "x();\n" },
      ts('import "lib/b";'),
      saying("`lib/b`"),
    ],
    ["a name that is not exported", TS, ts('import { hidden } from "./Cart";'), saying("does not export")],
    ["a deleted file", TS, { "src/setup.ts": null }, saying("`src/main.ts:1`")],
    ["a misspelt name", PY, { "b.py": "from shop.util import labl\n" }, saying("`label`")],
    ["a missing module", PY, { "b.py": "from shop.utils import label\n" }, saying("`shop/util.py`")],
    ["a name that is no longer passed on", PY, { "shop/__init__.py": "x = 1\n" }, saying("`run.py:1`")],
    ["a wrong namespace", PHP, { "a.php": "<?php\nuse App\\Model\\User;\nnew User();\n" }, saying("Models/User.php")],
    ["a relative require", PY, { "a.rb": 'require_relative "gone"\n' }, saying("`gone.rb`")],
  ],
  safe: [
    ["the compiled extension", TS, ts('import { total } from "./Cart.js";')],
    ["an ignored file", { ...TS, ".gitignore": "src/local.ts\n" }, ts('import { a } from "./local";')],
    ["a file that others import too", { ...TS, "src/b.ts": 'import "./linked";\n' }, ts('import "./linked";')],
    ["an optional import", PY, { "b.py": "try:\n    from shop.extra import a\nexcept ImportError:\n    a = None\n" }],
    [
      "a module that makes its names",
      { ...PY, "shop/lazy.py": "globals().update(a=1)\n" },
      { "b.py": "from shop.lazy import b\n" },
    ],
  ],
});

changeCases("unknown-import", {
  faulty: [
    [
      "a name that its module only imports",
      {
        "README.md": "x\n",
        "a.ts": "export interface Row {}\n",
        "b.ts": 'import { Row } from "./a";\nexport default function f(row: Row) {}\n',
      },
      { "c.ts": 'import { Row } from "./b";\nexport const rows: Row[] = [];\n' },
      { file: "c.ts" },
    ],
    [
      "a folder that does not exist",
      { "README.md": "x\n", "src/backends/chat.js": "exports.f = 1;\n" },
      { "src/a.js": 'const { f } = require("./textgen/chat");\n' },
      { line: 1 },
    ],
  ],
  safe: [
    [
      "a name that its module passes on",
      {
        "README.md": "x\n",
        "a.ts": "export interface Row {}\n",
        "b.ts": 'import { Row } from "./a";\nexport type { Row };\n',
      },
      { "c.ts": 'import { Row } from "./b";\nexport const rows: Row[] = [];\n' },
    ],
  ],
});

const inPackage = (init) => ({ "shop/__init__.py": init, "shop/a.py": "x = 1\n" });
const GONE = { "shop/b.py": "from shop.gone import x\n" };

changeCases("unknown-import", {
  faulty: [
    [
      "a module of a package that only reads the loaded ones",
      inPackage('import sys\nmain = sys.modules["__main__"]\n'),
      GONE,
      { line: 1 },
    ],
  ],
  safe: [
    ["a module that its package makes", inPackage('import sys\nsys.modules["shop.gone"] = sys\n'), GONE],
    [
      "what a declaration file declares",
      { "types.d.ts": "export type A = 1;\ntype B = 2;\n" },
      { "a.ts": 'import { B } from "./types";\nexport const b: B = 2;\n' },
    ],
  ],
});

const ALIASED = { "shop/__init__.py": "from .kinds import Size\n", "shop/kinds.py": "type Size[T] = int | T\n" };
changeCases("unknown-import", {
  faulty: [["a name beside a type alias", ALIASED, { "a.py": "from shop import Sizes\n" }, { line: 1 }]],
  safe: [
    ["a type alias that is passed on", ALIASED, { "a.py": "from shop import Size\n" }],
    ["a doubled slash", { ...TS, "src/ui/b.ts": "x();\n" }, ts('import "@/ui//b";')],
  ],
});

markedCases("unknown-import", {
  faulty: [
    [
      "a module that a sibling project's package lacks",
      "== libs/kit/pyproject.toml\n[project]\n== libs/kit/kit/__init__.py\na = 1\n== app/a.py\n+from kit.tools import b",
      { line: 1 },
    ],
  ],
  safe: [
    [
      "a package whose namespace the project adds to",
      '== composer.json\n{"require":{"kit/forms":"1"},"autoload":{"psr-4":{"Kit\\\\":"patches"}}}\n== patches/Event.php\n<?php\n== src/Form.php\n<?php\n+use Kit\\Forms\\Form as Base;\n+class Form extends Base {}',
    ],
    [
      "a plug-in whose `require` starts at the root",
      '== load.js\nvm.runInNewContext(code, sandbox);\n== queue.js\nexports.a = 1;\n== plugins/send.js\n+const queue = require("./queue");',
    ],
    [
      "a library that a build recipe is named after",
      "== contrib/recipes/kit/__init__.py\na = 1\n== app/a.py\n+from kit.tools import b",
    ],
  ],
});

const inApp = (line) =>
  `== composer.json\n{"autoload": {"psr-4": {"App\\\\": "app/"}}}\n== app/Models/Token.php\n<?php\nnamespace App\\Models;\nclass Token {}\n== app/Clean.php\n<?php\nnamespace App;\nuse App\\Models as M;\nfunction clean() {\n+  ${line}\n}`;

markedCases("unknown-import", {
  faulty: [
    [
      "a class that is named in full",
      inApp("\\App\\Models\\Tokens::all();"),
      { title: "`Tokens` is used, but does not exist", line: 5 },
    ],
    ["one that is named from the file's namespace", inApp("return new Models\\Tokens();"), { line: 5 }],
    ["one that is named through an alias", inApp("M\\Tokens::all();"), { line: 5 }],
  ],
  safe: [
    [
      "classes that are named in place and exist",
      inApp("M\\Token::all(new Models\\Token(), \\App\\Models\\Token::KIND, \\Other\\Thing::make());"),
    ],
    [
      "a name that a package gives through two barrels",
      "== core.ts\nexport * from '@tiptap/core';\n== all.ts\nexport * from './core';\nexport const a = 1;\n== a.ts\n+import { Extension } from './all';\nuse(Extension);",
    ],
    [
      "a file that is served",
      '== tsconfig.json\n{"compilerOptions": {"baseUrl": "."}}\n== public/icon.svg\n<svg />\n== a.ts\n+import icon from "/icon.svg";\nuse(icon);',
    ],
    [
      "a default export that Babel makes the module",
      '== package.json\n{"devDependencies": {"babel-plugin-add-module-exports": "1"}}\n== all.js\nexport default { sync: 1 };\n== a.js\n+import { sync } from "./all";\nuse(sync);',
    ],
    ["a class that is only spelt", inApp("return \\App\\Models\\Tokens::class;")],
    [
      "a class that is asked for first",
      inApp("if (class_exists('App\\Models\\Tokens')) \\App\\Models\\Tokens::all();"),
    ],
  ],
});

const beside = (neighbour, namespace) =>
  `== composer.json\n{"autoload": {"psr-4": {"App\\\\": "app/"}}}\n== app/Trips/Item.php\n<?php\nnamespace ${neighbour};\nclass Item {}\n== app/Trips/Stop.php\n+<?php\n+namespace ${namespace};\n+class Stop {}`;

markedCases("unknown-import", {
  faulty: [
    [
      "a class that is named unlike its file",
      beside("App\\Trips", "App\\Trips").replace("class Stop", "class Halt"),
      { line: 3 },
    ],
    ["a class in another folder's namespace", beside("App\\Trips", "App\\Places"), { line: 2, severity: "Medium" }],
  ],
  safe: [
    ["a class in its folder's namespace", beside("App\\Trips", "App\\Trips")],
    ["a folder that is not loaded by its path", beside("Legacy", "Legacy")],
  ],
});
