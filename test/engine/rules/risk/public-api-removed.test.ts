import { changeCases } from "../../../support/change-cases.ts";

const FUNCTIONS = "export function keep() {}\n\nexport function drop() {}\n";
const library = (manifest = {}, text = FUNCTIONS) => ({
  "package.json": JSON.stringify({ name: "lib", main: "dist/index.js", ...manifest }),
  "src/index.ts": 'export * from "./a";\n',
  "src/a.ts": text,
  "src/inner.ts": FUNCTIONS,
});
const DROPPED = "export function keep() {}\n";
const PYTHON = {
  "pyproject.toml": "[build-system]\n",
  "lib/__init__.py": "from ._a import *\n",
  "lib/_a.py": '__all__ = ["keep"]\n\ndef keep(): ...\n\ndef drop(): ...\n',
};
const GO = { "go.mod": "module example.com/lib\n", "a.go": "package lib\n\nfunc Keep() {}\n\nfunc Drop() {}\n" };

changeCases("public-api-removed", {
  faulty: [
    [
      "a library whose example is a server",
      { ...GO, "examples/web/Dockerfile": "FROM scratch\nEXPOSE 3000\n" },
      { "a.go": "package lib\n\nfunc Keep() {}\n" },
      { severity: "Medium" },
    ],

    [
      "an export of a package's entry",
      library(),
      { "src/a.ts": DROPPED },
      { severity: "Medium", title: "The public `drop` is removed" },
    ],
    [
      "a name in `__all__`",
      PYTHON,
      { "lib/_a.py": "__all__ = []\n\ndef drop(): ...\n" },
      { title: "The public `keep` is removed" },
    ],
    ["an exported Go function", GO, { "a.go": "package lib\n\nfunc Keep() {}\n" }, { file: "a.go" }],
  ],
  safe: [
    [
      "a server whose image is built further down",
      { ...GO, "deployment/docker/server/Dockerfile": "FROM scratch\nEXPOSE 3000\n" },
      { "a.go": "package lib\n\nfunc Keep() {}\n" },
    ],

    ["an export that no entry reaches", library(), { "src/inner.ts": DROPPED }],
    ["a private package", library({ private: true }), { "src/a.ts": DROPPED }],
    [
      "what was deprecated",
      library({}, FUNCTIONS.replace("export function drop", "/** @deprecated */\n$&")),
      { "src/a.ts": DROPPED },
    ],
    ["a name that `__all__` leaves out", PYTHON, { "lib/_a.py": '__all__ = ["keep"]\n\ndef keep(): ...\n' }],
    ["a move", GO, { "a.go": "package lib\n\nfunc Keep() {}\n", "b.go": "package lib\n\nfunc Drop() {}\n" }],
  ],
});
