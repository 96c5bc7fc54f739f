import { describe, expect, test } from "vitest";
import { newFile } from "./diffs.ts";
import { review } from "./service.ts";

const MARK = "»";

/** Every line at which a rule reports, merged places included. */
export function linesReported(report, rule) {
  const findings = report.findings.filter((finding) => finding.rule === rule);
  return findings.flatMap(({ line, places }) => [line, ...places.map((place) => place.line)]).sort((a, b) => a - b);
}

/**
 * A table of new files, each `[name, path, code, expected?]`, sent through the real app. A faulty one has `»` on
 * each line where the rule must report; `expected` holds further fields of its first finding.
 */
export function ruleCases(rule, { faulty, safe }) {
  const run = (path, code) => review(newFile(path, code.replaceAll(MARK, "")));
  describe(rule, () => {
    test.each(faulty)("finds %s (%s)", async (_name, path, code, expected = {}) => {
      const marked = code
        .replace(/^\n/, "")
        .split("\n")
        .flatMap((line, at) => (line.includes(MARK) ? [at + 1] : []));
      const report = await run(path, code);
      expect(marked).not.toEqual([]);
      expect(linesReported(report, rule)).toEqual(marked);
      expect(report.findings.find((finding) => finding.rule === rule)).toMatchObject(expected);
    });
    test.each(safe)("leaves %s alone (%s)", async (_name, path, code) => {
      const report = await run(path, code);
      // Silence proves nothing if the code did not parse or the rule failed.
      expect(report.gaps.filter((gap) => /not parse|failed/.test(gap))).toEqual([]);
      expect(linesReported(report, rule)).toEqual([]);
    });
  });
}
