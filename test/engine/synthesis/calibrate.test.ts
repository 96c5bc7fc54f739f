import { expect, test } from "vitest";
import { calibrate, NOTHING_KNOWN } from "../../../src/engine/synthesis/calibrate.ts";
import { decide } from "../../../src/engine/synthesis/decide.ts";

const CANDIDATE = {
  specialist: "correctness",
  origin: "rule",
  file: "src/a.ts",
  symbol: "",
  severity: "Medium",
  confidence: 80,
  certainty: "ordinary",
  evidenceTier: "reference",
};

test.each([
  ["nothing special", {}, {}, "Medium", 30],
  ["a critical flow", { file: "src/billing/a.ts" }, {}, "Medium", 45],
  ["a critical word in a name", { symbol: "refreshAuthToken" }, {}, "Medium", 45],
  ["part of a word", { file: "src/authors.ts" }, {}, "Medium", 30],
  ["a sure finding in a critical flow", { file: "auth.ts", confidence: 90 }, {}, "High", 49.5],
  ["the same, from another specialist", { file: "auth.ts", confidence: 90, specialist: "pattern" }, {}, "Medium", 49.5],
  ["low confidence", { confidence: 50 }, {}, "Low", 21],
  ["a linted finding", { confidence: 40 }, { isLinted: true }, "Low", 15],
  ["a proven finding", { severity: "Critical", certainty: "proven" }, { isLinted: true }, "Critical", 50],
  [
    "an uncertain finding",
    { severity: "High", certainty: "uncertain", file: "auth.ts", confidence: 95 },
    {},
    "High",
    99,
  ],
  ["every modifier", { file: "auth.ts" }, { radius: 50, isBridge: true, isUntested: true }, "Medium", 60],
  ["a radius of 20", {}, { radius: 20 }, "Medium", 36],
  [
    "a reviewer's own reading",
    { severity: "Critical", evidenceTier: "self-assessment", file: "auth.ts", confidence: 99 },
    {},
    "Low",
    16.5,
  ],
])("%s", (_name, candidate, around, severity, score) => {
  expect(calibrate({ ...CANDIDATE, ...candidate }, { ...NOTHING_KNOWN, ...around })).toMatchObject({ severity, score });
});

const finding = (severity, fields) => calibrate({ ...CANDIDATE, severity, ...fields }, NOTHING_KNOWN);

test.each([
  [[], true, "INFO APPROVE APPROVE open"],
  [[], false, "INFO APPROVE COMMENT shut"],
  [[finding("Medium")], true, "MEDIUM APPROVE APPROVE open"],
  [[finding("High")], true, "HIGH APPROVE_WITH_CHANGES COMMENT open"],
  [[finding("High", { specialist: "security" })], true, "HIGH APPROVE_WITH_CHANGES COMMENT shut"],
  [[finding("Critical")], true, "HIGH BLOCK REQUEST_CHANGES shut"],
  [[finding("Critical"), finding("Critical")], true, "CRITICAL BLOCK REQUEST_CHANGES shut"],
])("decision %#", (findings, complete, expected) => {
  const { risk, decision, verdict, gate } = decide(findings, [], { complete, fileCount: 1 });
  expect([risk, decision, verdict, gate].join(" ")).toBe(expected);
});

test("confidence is weighted by score, or else is the share of the work that finished", () => {
  expect(
    decide([finding("High", { confidence: 80 }), finding("Medium", { confidence: 65 })], [], {
      complete: true,
      fileCount: 1,
    }).confidence,
  ).toBe(75);
  expect(
    decide(
      [],
      [
        { rules: "done", model: "failed" },
        { rules: "done", model: "done" },
      ],
      { complete: false, fileCount: 1 },
    ).confidence,
  ).toBe(75);
});
