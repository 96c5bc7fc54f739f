import { ruleCases } from "../../../support/rule-cases.ts";

const conflict = (mark = "»") =>
  `${mark}${"<".repeat(7)} HEAD\na = 1\n${"=".repeat(7)}\na = 2\n${">".repeat(7)} feature`;

ruleCases("conflict-marker", {
  faulty: [
    ["a conflict in code", "a.py", conflict(), { severity: "Critical", end_line: 5 }],
    ["a conflict in a file with no profile", "config.yaml", conflict()],
    ["a conflict in prose", "README.md", conflict(), { severity: "High" }],
    ["a marker left behind", "a.txt", `a\n»${">".repeat(7)} feature`],
  ],
  safe: [
    ["an underlined heading", "a.rst", "Changes\n======="],
    ["an example in a code block", "docs/git.md", `\`\`\`\n${conflict("")}\n\`\`\``],
    ["a fixture", "testdata/merge.txt", conflict("")],
  ],
});
