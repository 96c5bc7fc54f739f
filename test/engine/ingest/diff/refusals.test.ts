import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { Problem } from "../../../../src/shared/problem.ts";
import { makeFolder, makeRepository } from "../../../support/git.ts";
import { describeWith } from "../../../support/programs.ts";
import { gnuDiff } from "./support.ts";

const HUNK = "@@ -1,2 +1,2 @@\n keep\n-old\n+hunter2\n";
const PLAIN = `--- a/f.ts\n+++ b/f.ts\n${HUNK}`;
const GIT = `diff --git a/f.ts b/f.ts\nindex 1111111..2222222 100644\n${PLAIN}`;
const before = (text, mark) => text.slice(0, text.indexOf(mark));

function refusalOf(input) {
  try {
    return readDiff(input);
  } catch (error) {
    expect(error).toBeInstanceOf(Problem);
    expect(error.status).toBe(400);
    expect(error.message).not.toContain("hunter2");
    return error;
  }
}

test.each([
  ["a hunk cut off at the end", before(GIT, "+hunter2"), "truncated_diff"],
  ["a hunk cut off before the next file", before(GIT, "+hunter2") + GIT, "truncated_diff"],
  ["a hunk that the next plain header would fill", before(PLAIN, "-old") + PLAIN, "truncated_diff"],
  ["a header without a hunk", PLAIN + before(PLAIN, "@@"), "truncated_diff"],
  ["half a header", GIT + before(GIT, "+++"), "truncated_diff"],
  ["a bare git header", GIT + before(GIT, "---"), "truncated_diff"],
  ["an extra added line", `${GIT}+more\n`, "overlong_hunk"],
  ["an extra line after trimmed context", `${GIT}\n+more\n`, "overlong_hunk"],
  ["an extra removed line", GIT.replace("-old", "-old\n-older"), "overlong_hunk"],
  ["a hunk header without numbers", GIT.replace("-1,2 +1,2", "..."), "malformed_hunk"],
  ["a hunk alone", HUNK, "missing_file_header"],
  ["what curl -d sends", GIT.replaceAll("\n", ""), "newlines_removed"],
  ["URL encoding", encodeURIComponent(GIT), "url_encoded_diff"],
  ["form encoding", new URLSearchParams({ diff: GIT }).toString(), "url_encoded_diff"],
  ["a JSON string", JSON.stringify(GIT).slice(1, -1), "json_escaped_diff"],
  ["a JSON object", JSON.stringify({ diff: GIT }, null, 2), "json_escaped_diff"],
  ["quoted-printable", `From: a\nSubject: b\nContent-Transfer-Encoding: quoted-printable\n\n${GIT}`, "encoded_mail"],
  ["gzip", gzipSync(GIT), "compressed_input"],
  ["an image", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), "binary_input"],
  ["git's error", "fatal: bad revision 'hunter2'\n", "git_error"],
  ["a web page", "\n<!DOCTYPE html>\n<title>hunter2</title>", "html_page"],
  ["prose", "Please review hunter2.\n", "not_a_diff"],
  ["source code", "const password = 'hunter2';\nexport default a.b\n", "not_a_diff"],
])("refuses %s", (_, input, code) => expect(refusalOf(input).code).toBe(code));

test("names the line of the input, prose included", () => {
  expect(refusalOf(`Look:\n${before(GIT, "+hunter2")}`).message).toMatch(/^Line 6: /);
});

describeWith("git", "output of git that is refused", () => {
  test.each([
    ["diff HEAD~ --word-diff", "word_diff"],
    ["diff HEAD~ --word-diff=color", "word_diff"],
    ["diff HEAD~ --word-diff=porcelain", "word_diff"],
    ["diff HEAD~ --word-diff -- indented.py", "word_diff"],
    ["diff HEAD~ --color-words -- indented.py", "word_diff"],
    ["diff HEAD~ --word-diff=porcelain -- indented.py", "word_diff"],
    ["diff HEAD~ --word-diff -- list.md", "word_diff"],
    ["diff HEAD~ --stat", "summary_only"],
    ["diff HEAD~ --stat --color", "summary_only"],
    ["diff HEAD~ --numstat", "summary_only"],
    ["diff HEAD~ --name-only", "summary_only"],
    ["diff HEAD~ --name-status", "summary_only"],
    ["diff HEAD~ --raw", "summary_only"],
    ["log", "log_without_patch"],
    ["log --oneline", "log_without_patch"],
    ["show --stat", "log_without_patch"],
    ["log -p --graph", "graph_log"],
    ["log -p --graph --oneline --color", "graph_log"],
    ["log -p --graph --format=%s", "graph_log"],
  ])("git %s", (command, code) => {
    const files = (word) => ({ "a.txt": `a ${word}\n`, "indented.py": `  x = ${word}\n`, "list.md": `- ${word}\n` });
    const repo = makeRepository(files("old"));
    repo.commit(files("hunter2"), `Quote a diff\n\n${GIT}`);
    expect(refusalOf(repo.gitBytes(...command.split(" "))).code).toBe(code);
  });

  test("a merge conflict", () => {
    const repo = makeRepository({ "a.txt": "base\n" });
    repo.commit({ "a.txt": "ours\n" });
    repo.git("switch", "--create", "side", repo.base);
    repo.commit({ "a.txt": "hunter2\n" });
    expect(() => repo.git("merge", "main")).toThrow();
    expect(refusalOf(repo.git("diff")).code).toBe("combined_diff");
  });
});

describeWith("diff", "output of GNU diff that is refused", () => {
  test.each([
    ["-rc", "context_diff"],
    ["-r", "normal_diff"],
    ["-rq", "summary_only"],
  ])("diff %s", (options, code) => {
    const dir = makeFolder({ "old/a": "a\n", "new/a": "hunter2\n", "old/0": Buffer.of(0), "new/0": Buffer.of(0, 0) });
    expect(refusalOf(gnuDiff(dir, options, "old", "new")).code).toBe(code);
  });
});
