import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { ChangeGraph } from "../../src/code/graph/change-graph.ts";
import { findingsOf } from "../support/repository.ts";
import { review } from "../support/service.ts";
import { changes } from "./repositories.ts";
import { runs } from "./runs.ts";

test("the focused and the whole scope find the same direct callers, and the same broken ones", async () => {
  const { build } = ChangeGraph;
  const builder = vi.spyOn(ChangeGraph, "build");
  onTestFinished(() => builder.mockRestore());
  async function seenIn(scope, sent) {
    builder.mockImplementation((input) => build({ ...input, chooseScope: () => scope }));
    const report = await review(sent, "specialists=risk");
    expect(report.graph.scope).toBe(scope);
    return {
      callers: report.impact.symbols
        .map(({ file, name, callers, callers_before, callers_after }) => [
          `${file} ${name} ${callers_before} ${callers_after}`,
          callers,
        ])
        .sort(),
      broken: findingsOf(report, "broken-caller").map(({ file, line, title, detail, evidence }) => ({
        file,
        line,
        title,
        detail,
        evidence,
      })),
    };
  }
  let broken = 0;
  const property = fc.asyncProperty(changes, async ({ done }) => {
    const whole = await seenIn("whole", done);
    broken += whole.broken.length;
    expect(await seenIn("focused", done)).toEqual(whole);
  });
  await fc.assert(property, runs(40));
  expect(broken).toBeGreaterThan(10);
});
