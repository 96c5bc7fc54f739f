import { describe, expect, test } from "vitest";
import { filesOf } from "../../languages/resolution-cases.ts";
import { review } from "../../support/service.ts";
import { BREAKING } from "./breaking-changes.ts";
import { SAFE } from "./safe-changes.ts";

const MARK = / +@(broken|doubtful)$/;

function diffOf(oldPath, path, lines) {
  const count = (absent) => lines.filter((line) => !line.startsWith(absent)).length;
  const [before, after] = [count("+"), count("-")];
  const rename = oldPath === path ? "" : `rename from ${oldPath}\nrename to ${path}\n`;
  const header = `diff --git a/${oldPath} b/${path}\n${rename}`;
  if (!lines.some((line) => /^[-+]/.test(line))) return rename ? header : "";
  const mode = before === 0 ? "new file mode 100644\n" : after === 0 ? "deleted file mode 100644\n" : "";
  const sides = `--- ${before ? `a/${oldPath}` : "/dev/null"}\n+++ ${after ? `b/${path}` : "/dev/null"}\n`;
  const body = lines.map((line) => (/^[-+]/.test(line) ? `${line}\n` : ` ${line}\n`)).join("");
  return `${header}${mode}${sides}@@ -${Math.min(before, 1)},${before} +${Math.min(after, 1)},${after} @@\n${body}`;
}

/**
 * A case is a repository with `-` and `+` before its changed lines, and `== old -> new` above a file that moves.
 * `@broken` ends each line that a Critical must cite, and `@doubtful` each that a High must.
 */
async function run(text) {
  const files = {};
  const expected = [];
  let diff = "";
  for (const [heading, marked] of filesOf(text)) {
    const [oldPath, path = oldPath] = heading.split(" -> ");
    const kept = marked.filter((line) => !line.startsWith("-"));
    for (const [at, line] of kept.entries())
      if (MARK.test(line)) expected.push(`${line.endsWith("broken") ? "Critical" : "High"} ${path}:${at + 1}`);
    if (kept.length > 0) files[path] = kept.map((line) => `${line.replace(MARK, "").replace(/^\+/, "")}\n`).join("");
    diff += diffOf(
      oldPath,
      path,
      marked.map((line) => line.replace(MARK, "")),
    );
  }
  const { findings, impact } = await review({ diff, files }, "model=off");
  const cited = findings
    .filter(({ rule }) => rule === "broken-caller")
    .flatMap(({ severity, evidence }) => evidence.slice(1).map(({ file, line }) => `${severity} ${file}:${line}`));
  return { cited: [...new Set(cited)].sort(), expected: expected.sort(), impact };
}

describe("a change that leaves a caller behind", () => {
  test.each(Object.entries(BREAKING))("%s", async (_name, text) => {
    const { cited, expected } = await run(text);
    expect(expected).not.toEqual([]);
    expect(cited).toEqual(expected);
  });
});

describe("a change that only looks as if it did", () => {
  test.each(Object.entries(SAFE))("%s", async (_name, text) => {
    const { cited, impact } = await run(text);
    expect(impact.symbols, "the graph saw the change").not.toEqual([]);
    expect(cited).toEqual([]);
  });
});
