import { changeCases } from "../../../support/change-cases.ts";

const CODE = "def load_user(name):\n    return name\n";
const RENAME = { "a.py": CODE.replace("load_user", "find_user") };
const DOCUMENTED =
  "/**\n * @param name Whose.\n * @param fresh Skips the cache.\n */\nexport function load(name, fresh) {}\n";

changeCases("stale-doc", {
  faulty: [
    [
      "a page that names a renamed function",
      { "a.py": CODE, "README.md": "# Use\n\nCall `load_user(name)`.\n" },
      RENAME,
      { file: "a.py", line: 1, evidence: [{ file: "a.py" }, { file: "README.md", line: 3 }] },
    ],
    [
      "a comment on a parameter that is gone",
      { "a.js": DOCUMENTED },
      { "a.js": DOCUMENTED.replace(", fresh", "") },
      { line: 3, severity: "Low" },
    ],
  ],
  safe: [
    ["a part of an address", { "a.py": CODE, "README.md": "Open `/accounts/load_user/`.\n" }, RENAME],
    [
      "a name that other code gets from a library",
      { "a.py": CODE, "b.py": "import accounts\naccounts.load_user(1)\n", "README.md": "Call `load_user`.\n" },
      RENAME,
    ],
    [
      "a file's own constant that a style guide happens to use",
      { "a.ts": "const MAX_SIZE = 1;\nexport const b = 2;\n", "STYLE.md": "Write `MAX_SIZE`.\n" },
      { "a.ts": "export const b = 2;\n" },
    ],

    [
      "a polyfill",
      {
        "a.php":
          "<?php\nif (!function_exists('str_contains')) {\n  function str_contains($a, $b) { return strpos($a, $b) !== false; }\n}\n",
        "README.md": "Call `str_contains()`.\n",
      },
      { "a.php": "<?php\n" },
    ],

    [
      "a name that now comes from a library",
      { "a.py": CODE, "README.md": "Call `load_user`.\n" },
      { "a.py": "from accounts import find as load_user\n" },
    ],
    ["a changelog", { "a.py": CODE, "CHANGELOG.md": "Added `load_user`.\n" }, RENAME],
    [
      "a page that is updated too",
      { "a.py": CODE, "README.md": "Call `load_user`.\n" },
      { ...RENAME, "README.md": "Call `find_user`.\n" },
    ],
    [
      "a name that another function still has",
      { "a.py": CODE, "b.py": CODE, "README.md": "Call `load_user`.\n" },
      RENAME,
    ],
  ],
});
