import { onTestFinished, vi } from "vitest";

/** For the rest of the test the clock stands still, as on a deployed Worker, so that only counted work takes time. */
export function stopClock() {
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now());
  onTestFinished(() => now.mockRestore());
}
