import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

const manifest = (...names) => ({
  "package.json": `${JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "^1.0.0"])) }, null, 2)}\n`,
});
const JS = { ...manifest("express", "zod"), "a.js": 'const express = require("express");\n' };
const PY = { "requirements.txt": "PyYAML==6.0\n" };

changeCases("undeclared-package", {
  faulty: [
    [
      "a package that another one brings, as a nit",
      { ...JS, "yarn.lock": 'qs@^6.0.0:\n  version "6.1.0"\n' },
      { "b.js": 'import "qs";\n' },
      { severity: "Low" },
    ],

    ["a new import", JS, { "b.js": 'import dayjs from "dayjs";\n' }, { file: "b.js", severity: "Medium" }],
    ["a removed dependency", JS, manifest("zod"), { file: "package.json" }],
    ["a well-known module", PY, { "a.py": "import requests\n" }, { file: "a.py" }],
    [
      "a module of Go",
      { "go.mod": "module m\n" },
      { "a.go": 'package a\n\nimport _ "example.com/x/y"\n' },
      { line: 3 },
    ],
  ],
  safe: [
    ["built-in and declared modules", JS, { "b.js": 'import "fs/promises";\nimport "node:test";\nimport "zod/v4";\n' }],
    [
      "a bundler's alias",
      { ...JS, "vite.config.js": 'export default { alias: { shared: "x" } };\n' },
      { "b.js": 'import "shared";\n' },
    ],
    ["a fallback", PY, { "a.py": "try:\n    import yaml\nexcept ImportError:\n    import toml as yaml\n" }],
    ["a package of another name", PY, { "a.py": "import yaml\n" }],
  ],
});

const MANIFEST = { "package.json": '{ "dependencies": { "ky": "1" } }\n' };
const LOGS = { "a.js": 'require("logger").log(1);\n' };

changeCases("undeclared-package", {
  faulty: [["a name that is no alias", MANIFEST, LOGS, { line: 1 }]],
  safe: [
    [
      "an alias that is made at run time",
      { ...MANIFEST, "js/aliases.js": 'register({ logger: "js/log.js" });\n' },
      LOGS,
    ],
  ],
});

changeCases("undeclared-package", {
  faulty: [["a package that one branch needs", MANIFEST, { "qr.js": 'if (inNode) require("canvas");\n' }, { line: 1 }]],
  safe: [
    [
      "the same in a file for any loader",
      MANIFEST,
      { "qr.js": 'if (inNode) require("canvas");\nelse if (define.amd) define(qr);\n' },
    ],
  ],
});

const virtual = (plugin) =>
  `== package.json\n{"dependencies":{"vite":"7"}}\n== plugin.js\n${plugin}\n== a.js\n+import settings from "shop-config/settings";`;
markedCases("undeclared-package", {
  faulty: [["a module that no plug-in makes", virtual("export const resolveId = (id) => null;"), { line: 1 }]],
  safe: [["a module that a plug-in makes", virtual('export const resolveId = (id) => id === "shop-config/settings";')]],
});
