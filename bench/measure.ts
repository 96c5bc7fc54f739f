import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** It is removed when the benchmark ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "deep-review-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the jobs in turn, round after round, so that a busy moment costs each of them alike. */
export async function medians(jobs, { warmUp, rounds }) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const { ms } = await timed(job);
      if (round >= 0) times[name].push(ms);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

export async function fetchOk(url, init) {
  const response = await fetch(url, init);
  const text = await response.text();
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${text}`);
  return text;
}

/** Prints one figure. With a bar, it also says whether the figure is within it. */
export function show(name, value, unit, bar) {
  const verdict = bar === undefined ? "" : `  (at most ${bar}: ${value <= bar ? "holds" : "MISSED"})`;
  if (bar !== undefined && value > bar) process.exitCode = 1;
  console.log(`  ${name.padEnd(46)}${value.toFixed(value < 100 && unit !== "" ? 1 : 0).padStart(8)} ${unit}${verdict}`);
}
