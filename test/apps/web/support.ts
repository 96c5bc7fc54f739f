import { readFileSync } from "node:fs";
import axe from "axe-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "./browser.ts";

/** Opens pages, and fails any test in which one throws, breaks its policy or asks another origin for anything. */
export function withBrowser() {
  let browser;
  const contexts = [];
  const faults = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (url, options = {}) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    contexts.push(context);
    context.setDefaultTimeout(15_000);
    await context.exposeFunction("reportFault", (fault) => faults.push(fault));
    await context.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) =>
        reportFault(`${event.violatedDirective} ${event.blockedURI}`),
      ),
    );
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const card = (page, id) => page.getByRole("article", { name: `Finding ${id}` });
export const diffBox = (page) => page.getByRole("textbox", { name: "Diff" });
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const textOf = (locator) => expect.poll(() => locator.innerText(), { timeout: 15_000, interval: 25 });

export async function headline(page) {
  return page.locator(".verdict h1").innerText();
}

export async function submit(page, diff) {
  if (diff !== undefined) await diffBox(page).fill(diff);
  await button(page, "Review").click();
}

export async function runSample(page) {
  await button(page, "Try the sample").click();
  await card(page, "R1").waitFor();
}

export async function drop(page, files) {
  await diffBox(page).waitFor();
  const listed = Object.entries(files).map(([name, bytes]) => [name, [...bytes]]);
  await page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, listed);
}

export async function exported(page, index) {
  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(".menu button").nth(index).click(),
  ]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "latin1") };
}

/** What axe finds, in light and then in dark, and whether the page is wider than its screen. */
export async function barriers(page) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const found = [];
  for (const [colorScheme, options] of [
    ["light", {}],
    ["dark", { runOnly: ["color-contrast"] }],
  ]) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(
      async (given) => (await globalThis.axe.run({ ...given, preload: false, resultTypes: ["violations"] })).violations,
      options,
    );
    found.push(
      ...violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    );
  }
  if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) found.push("It scrolls sideways.");
  return found;
}
