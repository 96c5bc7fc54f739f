import { afterAll, beforeAll, expect, test } from "vitest";
import { Client } from "../../../src/apps/client/client.ts";
import { startAnthropic } from "../../support/anthropic.ts";
import { INJECTION } from "../../support/diffs.ts";
import { claim, PAGE, script, verdicts } from "../../support/model-script.ts";
import { describeWith } from "../../support/programs.ts";
import { startServer } from "../../support/server.ts";
import { barriers, button, card, diffBox, headline, openTab, region, submit, textOf, withBrowser } from "./support.ts";

const KEY = crypto.randomUUID();

describeWith("chromium", "the page, with a model and keys", () => {
  const open = withBrowser();
  let [anthropic, server] = [];
  beforeAll(async () => {
    anthropic = await startAnthropic(script());
    server = await startServer("deno", {
      API_KEYS: `ci=${KEY}`,
      ANTHROPIC_API_KEY: anthropic.apiKey,
      ANTHROPIC_BASE_URL: anthropic.url,
    });
  });
  afterAll(() => Promise.all([server.stop(), anthropic.stop()]));

  /** Each test reviews other files, or the model's answer would come from the cache. */
  const changeTo = (name) => (PAGE + INJECTION).replaceAll("src/orders.ts", `src/${name}.ts`);

  test("it asks for the key, shows the run live, and a cancel stops the model and keeps the input", async () => {
    anthropic.respondWith(script({ risk: { hang: true } }));
    const page = await open(server.url, { reducedMotion: "reduce" });
    await textOf(page.getByRole("banner")).toContain("Model: claude");
    await page.getByLabel("API key").fill("wrong");
    await submit(page, changeTo("live"));
    await textOf(page.getByRole("alert")).toContain("That API key is not one");
    await page.getByLabel("API key").fill(KEY);
    await submit(page);

    await textOf(region(page, "Found so far")).toContain("reaches a SQL statement");
    await textOf(region(page, "Specialists")).toMatch(/Risk\s+Running\s+Security\s+Done/);
    await textOf(page.getByRole("list", { name: "Phases" })).toMatch(
      /Read\s+Done\s+Examine\s+Running\s+Weigh\s+Waiting/,
    );
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    expect(await barriers(page)).toEqual([]);

    await button(page, "Cancel").click();
    expect(await diffBox(page).inputValue()).toBe(changeTo("live"));
    await expect.poll(() => anthropic.aborted, { timeout: 15_000 }).toBe(1);
    expect(await page.evaluate(() => [localStorage.length, document.cookie, sessionStorage.apiKey])).toEqual([
      0,
      "",
      KEY,
    ]);
  });

  test("a link follows a running review, whose gaps and XL effort can then be answered", async () => {
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    anthropic.respondWith(
      script({
        risk: () => held.then(() => ({ status: 400 })),
        correctness: [claim({ effort: "XL", severity: "Medium", replacement: "items.at(-1)" })],
        performance: [claim({ line: 12, quote: "return last;", title: "A doubt", area: "performance" })],
        verifier: verdicts((line) => (line.includes(":12") ? { result: "unsettled" } : {})),
      }),
    );
    const { id } = await new Client({ url: server.url, apiKey: KEY }).start({ diff: PAGE, depth: "deep" });
    const page = await open(`${server.url}/reviews/${id}`);
    await page.getByLabel("API key").fill(KEY);
    await button(page, "Open review").click();
    await textOf(region(page, "Specialists")).toMatch(/Risk\s+Running/);
    release();

    expect(await headline(page)).toBe("Incomplete");
    await textOf(card(page, "L1")).toMatch(/Replacement.*const last = items\.at\(-1\);.*Upheld/s);
    await textOf(card(page, "Pf1")).toMatch(/Unverified.*Claimed as High/s);

    const dialog = page.getByRole("dialog");
    await button(page, "Accept the gaps").click();
    await dialog.getByLabel("Rationale").fill(" ");
    await button(dialog, "Accept the gaps").click();
    await textOf(dialog.getByRole("alert")).toContain("say why");
    expect(await barriers(page)).toEqual([]);
    await dialog.getByLabel("Rationale").fill("Read by hand");
    await button(dialog, "Accept the gaps").click();
    await textOf(page.locator(".verdict")).toContain("Gate open");

    await button(card(page, "L1"), "Acknowledge effort").click();
    await dialog.getByLabel("Answer").selectOption("defer");
    await button(dialog, "Acknowledge effort").click();
    await textOf(card(page, "L1")).toContain("Deferred by ci");
    await openTab(page, "Audit");
    await textOf(region(page, "Audit trail")).toMatch(/key ci\s+Deferred L1.*Accepted the gaps.*Read by hand/s);
  });
});
