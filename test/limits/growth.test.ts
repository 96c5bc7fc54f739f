/** None of these inputs would finish if its work grew with the square of its size, or faster. */
import { expect, test } from "vitest";
import { readOwners } from "../../src/code/graph/owners.ts";
import { ChangedFile } from "../../src/engine/ingest/changed-file.ts";
import { suppressionsIn } from "../../src/engine/ingest/conventions/suppressions.ts";
import { readDiff } from "../../src/engine/ingest/diff/read-diff.ts";
import { findSecrets } from "../../src/engine/ingest/secrets/find.ts";
import { createMasker, MASK } from "../../src/engine/ingest/secrets/mask.ts";
import { isUsableGlob, matchesPath } from "../../src/shared/globs.ts";
import { splitLines, splitLinesCompactly } from "../../src/shared/text.ts";
import { FAKE_TOKEN, hunk, newFile } from "../support/diffs.ts";
import { review } from "../support/service.ts";
import { linesOf } from "./hostile-inputs.ts";

const SLOW = 60_000;

test("a text that is split a block at a time gives the same lines", () => {
  const text = `${linesOf(3000, (at) => `${"…\ud800é".slice(0, at % 5)}${"x".repeat(at % 7)}${at % 3 ? "" : "\r"}`)}\n\n`;
  expect(splitLinesCompactly(text)).toEqual(splitLines(text));
});

test("a glob does not backtrack", () => {
  expect(matchesPath("*a*a*a*a*a*b?", `b${"a".repeat(1000)}`)).toBe(false);
  expect(matchesPath("*a*a*a*a*a*b?", `${"a".repeat(1000)}bc`)).toBe(true);
  expect(matchesPath("**/a/**/a/**/a/**/a/**/a/**/b", `b/${"a/".repeat(500)}c`)).toBe(false);
  expect(isUsableGlob("{a,b,c,d,e,f,g,h,i,j}".repeat(6))).toBe(false);
});

test.each([
  ["*.{js,ts}", "src/a.ts", true],
  ["*.{js,ts}", "src/a.tsx", false],
  ["{src,lib/{a,b}}/**", "lib/b/c.js", true],
  ["/docs/", "src/docs/a.md", false],
  ["docs/", "src/docs/a.md", true],
  ["docs/*", "docs/a/b.md", false],
  ["src/**/a?.js", "src/ab.js", true],
  ["app/[id]/(shop)", "app/[id]/(shop)/page.tsx", true],
  ["a\\*b", "axb", false],
])("%s on %s is %s", (pattern, path, matches) => {
  expect(matchesPath(pattern, path)).toBe(matches);
});

test(
  "a long CODEOWNERS is compiled once",
  () => {
    const ownersOf = readOwners(linesOf(5000, (at) => `/lib/d${at}/*.js @team${at}`));
    for (let at = 0; at < 1000; at++) expect(ownersOf(`lib/d${at}/a.js`)).toEqual([`@team${at}`]);
  },
  SLOW,
);

test("a camel-case value is judged in one pass", () => {
  expect(findSecrets([`PASSWORD=a_A${"Aa".repeat(200)}%(`], "")).toEqual([]);
  expect(findSecrets([`password = a_A${"Aa".repeat(200)}`], "")).toEqual([]);
});

test(
  "masking a text costs the same however many secrets are known",
  () => {
    const tokens = Array.from({ length: 30_000 }, (_, at) => FAKE_TOKEN.slice(0, -5) + String(at).padStart(5, "k"));
    const mask = createMasker(tokens);
    expect(new Set(tokens.map((token) => mask(`use ${token}`)))).toEqual(new Set([`use ${MASK}`]));
  },
  SLOW,
);

test(
  "a block of suppressions is walked once",
  () => {
    const text = `${linesOf(100_000, () => "// deep-review-ignore xss: fine")}\nrun();`;
    const found = suppressionsIn(new ChangedFile(readDiff(newFile("a.js", text)).files[0], null));
    expect(new Set(found.map(({ through }) => through))).toEqual(new Set([100_001]));
  },
  SLOW,
);

test(
  "long runs of one character do not hold up the patterns that read them",
  async () => {
    const run = (text) => text.repeat(350_000 / text.length);
    const diff = [
      hunk("requirements.txt", ` a\n+git+https://example.com/${run("t")}.t`),
      hunk("Cargo.toml", ` a\n+${run("[")}`),
      hunk(".github/workflows/a.yml", ` steps:\n+  - run: echo \${{ ${run("tw")} }}`),
      newFile("a.py", `def f(db):\n    return db.execute('SELECT a FROM t${run(" ")}*').fetchall()`),
      newFile("b.py", `# TODO ${run("t.f/h")}`),
    ].join("");
    const report = await review({ diff, conventions: `- ${run("_")}` });
    expect(report.specialists.filter(({ rules }) => rules === "failed" || rules === "timed_out")).toEqual([]);
  },
  SLOW,
);
