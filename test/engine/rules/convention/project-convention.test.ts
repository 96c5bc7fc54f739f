import { changeCases } from "../../../support/change-cases.ts";

const says = (text) => ({ "CLAUDE.md": `# Rules\n\n${text}\n` });

changeCases("project-convention", {
  faulty: [
    [
      "a call with the banned argument",
      says("Use `config.name`, not `env('NAME')`."),
      { "a.js": "env('NAME');\n" },
      { line: 1 },
    ],

    [
      "a banned call",
      says("- Never use `console.log`; use `logger.info` instead."),
      { "a.ts": "start();\nconsole.log(1);\n" },
      {
        line: 2,
        severity: "Medium",
        source: "CLAUDE.md:L3",
        evidence_tier: "project-historical",
        suggested_fix: "Use `logger.info` instead.",
      },
    ],
    ["a ban with no backticks", says("Do not use print() in Python."), { "a.py": "print(1)\n" }, { line: 1 }],
    [
      "a banned import",
      says("Prefer `date-fns` over `moment`."),
      { "a.js": 'import m from "moment/min";\n' },
      { severity: "Low" },
    ],
    ["a banned keyword", says("No `export default`."), { "a.ts": "export  default 1;\n" }, { line: 1 }],
    [
      "an item under a heading",
      says("## Forbidden\n\n- `eval`"),
      { "a.py": 'eval("1")\n' },
      { source: "CLAUDE.md:L5" },
    ],
    [
      "every unwrap",
      says("`unwrap()` is not allowed outside tests."),
      { "a.rs": "fn f(a: Option<u8>) -> u8 {\n    a.unwrap()\n}\n" },
      { line: 2 },
    ],
    [
      "a naming style",
      says("Functions use snake_case."),
      { "a.js": "export function loadUser() {}\n" },
      { suggested_fix: "Rename it to `load_user`." },
    ],
    ["a file's name", says("File names are kebab-case."), { "src/userList.ts": "start();\n" }, { line: 1 }],
    [
      "a long line",
      says("Lines are at most 40 characters."),
      { "a.go": `package a\n// ${"word ".repeat(9)}\n` },
      { line: 2 },
    ],
    [
      "a nested file's ban",
      { "api/AGENTS.md": "Never use `fetch`.\n" },
      { "api/a.ts": "await fetch(url);\n", "web/a.ts": "await fetch(url);\n" },
      { file: "api/a.ts", source: "api/AGENTS.md:L1" },
    ],
    [
      "a ban that the change itself lifts",
      says("Never use `console.log`."),
      { ...says("Anything goes."), "a.ts": "console.log(1);\n" },
      { line: 1 },
    ],
  ],
  safe: [
    [
      "a ban that holds only at some times",
      says("Don't call `Date.now()` during server render."),
      { "a.js": "start(Date.now());\n" },
    ],

    ["a style that is spelt as it looks", says("Use CamelCase classes."), { "a.rb": "class PetOwner\nend\n" }],
    [
      "the start of a banned chain",
      says("Never use `expect(Job).to receive(:run)`."),
      { "a.rb": "expect(total).to eq(1)\n" },
    ],

    [
      "a number that is only an example",
      says("Split lines that run over the screen (e.g., 40 characters)."),
      { "a.go": `package a\n// ${"word ".repeat(9)}\n` },
    ],

    [
      "another argument than the banned one",
      says("Use `config.name`, not `env('NAME')`."),
      { "a.js": "env('PORT');\n" },
    ],
    [
      "one more of what the file does and the project only avoids",
      { ...says("Avoid `db.raw`."), "a.js": "db.raw(a);\n" },
      { "a.js": "db.raw(a);\ndb.raw(b);\n" },
    ],

    [
      "the construct in a string or a comment",
      says("Never use `console.log` or `enum`."),
      { "a.ts": '// console.log(1) or enum\nshow("console.log(1) enum");\n' },
    ],
    ["a method of the same name", says("Never use `print`."), { "a.py": "report.print()\n" }],
    [
      "a place that is excepted",
      says("No `console.log`, except in `src/cli/`."),
      { "src/cli/a.ts": "console.log(1);\n" },
    ],
    ["another language's ban", says("## Python\n\nNever use `print`."), { "a.js": "print(1);\n" }],
    ["a ban with a condition", says("Never call `fetch` without a timeout."), { "a.ts": "await fetch(url);\n" }],
    [
      "a nested file's permission",
      { ...says("Never use `console.log`."), "cli/CLAUDE.md": "`console.log` is fine.\n" },
      { "cli/a.ts": "console.log(1);\n" },
    ],
    [
      "a ban that the change itself adds",
      { "README.md": "Hello\n" },
      { ...says("Never use `console.log`."), "a.ts": "console.log(1);\n" },
    ],
    [
      "what was there before",
      { ...says("Never use `console.log`."), "a.ts": "console.log(1);\n" },
      { "a.ts": "if (a) {\n  console.log(1);\n}\n" },
    ],
  ],
});
