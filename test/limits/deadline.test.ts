import { afterEach, expect, test, vi } from "vitest";
import { diffOf, repositoryOf } from "../../bench/generated.ts";
import { Budget, BudgetSpent, Deadline } from "../../src/shared/budget.ts";
import { watchedService } from "../faults/support.ts";
import { stopClock } from "../support/clock.ts";
import { upload } from "../support/repository.ts";

afterEach(() => vi.restoreAllMocks());

/** A slow machine, on which a millisecond passes between any two looks at the clock. */
function slowClock() {
  const clock = { ms: 0 };
  const start = Date.now();
  vi.spyOn(Date, "now").mockImplementation(() => start + clock.ms++);
  return clock;
}

test.each([
  ["a long diff", async () => diffOf(100), /deadline came first/],
  ["a repository", async () => upload(await repositoryOf(600, { changed: 100 })), /graph ran out of time/],
])("the review of %s keeps its deadline by the clock", async (_, make, gap) => {
  const body = await make();
  const clock = slowClock();
  const { overall, unfinished } = await watchedService().review(body, "deadline_ms=300");
  expect([overall.complete, unfinished]).toEqual([false, expect.arrayContaining([expect.stringMatching(gap)])]);
  expect(unfinished).toContainEqual(expect.stringMatching(/before rules had read/));
  expect(clock.ms).toBeLessThan(1000);
});

test("where the clock stands still, the work of all budgets adds up to the deadline", () => {
  stopClock();
  const deadline = new Deadline(100);
  const whole = new Budget(Number.POSITIVE_INFINITY, new AbortController().signal, {
    deadline,
    isLate: deadline.keeping(0),
  });
  whole.within(100).charge(100_000);
  expect(() => whole.within(100).charge(100_000)).toThrow(BudgetSpent);
});

test("a request waits for room no longer than its deadline", async () => {
  const { backend, review } = watchedService();
  const lease = await backend.admission.enter(Number.MAX_SAFE_INTEGER, 0, new AbortController().signal);
  const timers = vi.spyOn(globalThis, "setTimeout");
  expect(await review(diffOf(1), "deadline_ms=50").finally(lease.release)).toMatchObject({ code: "overloaded" });
  expect(timers.mock.calls.map(([, ms]) => ms)).not.toContain(10_000);
});
