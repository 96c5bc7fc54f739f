/** How the web page answers on 10,000 added lines with 200 faults. Times are taken inside the browser. */

import { launchChromium, pasteLong } from "../test/apps/web/browser.ts";
import { longDiff } from "../test/apps/web/long-diffs.ts";
import { startServer } from "../test/support/server.ts";
import { median, show } from "./measure.ts";

const ROUNDS = 5;
const FAULT_EVERY = 5;
/** What Core Web Vitals call a good response to an input. */
const RESPONSE_MS = 200;

/** The longest task since the last call. The browser reports none under 50 ms, so 0 means that all were shorter. */
function longestTask(page): Promise<number> {
  return page.evaluate(async () => {
    await new Promise((resolve) => setTimeout(resolve, 300));
    return Math.max(0, ...globalThis.longTasks.splice(0));
  });
}

/** From the input to the end of the next frame. */
function timeFilter(page, text: string): Promise<number> {
  return page.getByRole("searchbox").evaluate(async (box, value) => {
    const status = document.querySelector(".index [role=status]");
    const before = status.textContent;
    const start = performance.now();
    box.value = value;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (status.textContent === before) throw new Error("The filter changed nothing.");
    return performance.now() - start;
  }, text);
}

async function measure(page, url: string, diff: string): Promise<Record<string, number>> {
  await page.goto(url);
  await page.evaluate(() => {
    globalThis.longTasks = [];
    const observer = new PerformanceObserver((list) =>
      globalThis.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
    );
    observer.observe({ type: "longtask" });
  });
  await pasteLong(page, diff);
  await page.getByRole("button", { name: "Review", exact: true }).click();
  await page.locator(".finding").first().waitFor({ timeout: 120_000 });
  const loading = await longestTask(page);
  await page.evaluate(async () => {
    while (scrollY + innerHeight < document.body.scrollHeight - 1 && scrollY < 50 * innerHeight) {
      scrollBy(0, innerHeight);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
    }
  });
  const scrolling = await longestTask(page);
  await page.evaluate(() => scrollTo(0, 0));
  return {
    "longest task, from the paste to the report": loading,
    "longest task, scrolling 50 screens": scrolling,
    "response to a filter": await timeFilter(page, "S1"),
    "response to removing it": await timeFilter(page, ""),
  };
}

export async function benchPage(): Promise<void> {
  const [server, browser] = await Promise.all([startServer("deno"), launchChromium()]);
  try {
    for (const files of [1, 500]) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      const rounds: Array<Record<string, number>> = [];
      while (rounds.length < ROUNDS) rounds.push(await measure(page, server.url, longDiff(files, FAULT_EVERY)));
      const findings = await page.locator(".index [role=status]").textContent();
      console.log(`\nThe page, on 10,000 lines in ${files === 1 ? "one file" : `${files} files`} with ${findings}`);
      for (const name of Object.keys(rounds[0]))
        show(name, median(rounds.map((round) => round[name])), "ms", RESPONSE_MS);
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
