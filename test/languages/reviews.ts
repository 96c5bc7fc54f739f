import { expect, test } from "vitest";
import { hunk, newFile } from "../support/diffs.ts";
import { review } from "../support/service.ts";

const loud = ({ findings }) => findings.filter(({ severity }) => !["Low", "Info"].includes(severity));
const unparsed = ({ gaps }) => gaps.filter((gap) => /not parse|failed/.test(gap));

/** Each case is `[rule, code]`, as a new file. With no rule, nothing may be found at Medium or above. */
export function reviewsAs(path, cases) {
  test.each(cases)(`${path} gives [%s] for %s`, async (rule, code) => {
    const report = await review(newFile(path, code));
    expect(unparsed(report)).toEqual([]);
    expect(loud(report).map((finding) => finding.rule)).toEqual(rule ? [rule] : []);
  });
}

/** Each case is `[rule, lines]`: a hunk from the middle of a file, sent without the repository. */
export function reviewsHunksAs(path, cases) {
  test.each(cases)(`a hunk of ${path} gives [%s] for %s`, async (rule, lines) => {
    const report = await review(hunk(path, lines, 40));
    expect(unparsed(report)).toEqual([]);
    expect(loud(report).map((finding) => finding.rule)).toEqual(rule ? [rule] : []);
  });
}

/** The files that `broken-caller` names when the first line of `path` was `before`. */
export async function leftBehind(files, path, before) {
  const [now] = files[path].split("\n");
  const report = await review({ diff: hunk(path, `-${before}\n+${now}`, 1), files }, "model=off");
  const findings = report.findings.filter(({ rule }) => rule === "broken-caller");
  return [...new Set(findings.flatMap(({ evidence }) => evidence.slice(1).map(({ file }) => file)))];
}
