import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Client } from "../../../src/apps/client/client.ts";
import { FORMAT_NAMES } from "../../../src/contract/vocabulary.ts";
import { FAKE_TOKEN, INJECTION, newFile } from "../../support/diffs.ts";
import { startGitHub } from "../../support/github.ts";
import { describeWith } from "../../support/programs.ts";
import { startServer } from "../../support/server.ts";
import { INJECTED, orders, SHOP } from "../../support/shop.ts";
import { pasteLong } from "./browser.ts";
import { longDiff } from "./long-diffs.ts";
import {
  barriers,
  button,
  card,
  diffBox,
  drop,
  exported,
  headline,
  openTab,
  region,
  runSample,
  submit,
  textOf,
  withBrowser,
} from "./support.ts";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

describeWith("chromium", "the page, with rules alone", () => {
  const open = withBrowser();
  let [github, repo, server, storeless] = [];
  beforeAll(async () => {
    // It is needed last, so it starts while the other tests run.
    storeless = startServer("workerd", { SINGLE_PROCESS: "false" });
    github = await startGitHub();
    repo = github.addRepository("acme/shop", SHOP, { private: true });
    server = await startServer("deno", { GITHUB_API_URL: github.url });
  });
  afterAll(async () => Promise.all([server.stop(), github.stop(), (await storeless).stop()]));

  test("the sample shows the decision, findings under their lines, and the graph, with no barrier", async () => {
    const page = await open(server.url);
    await textOf(page.getByRole("banner")).toContain("No model configured");
    expect(await barriers(page)).toEqual([]);
    await runSample(page);
    expect(await headline(page)).toBe("Block");
    await textOf(region(page, "Before merging")).toMatch(/totalOf.*SQL statement.*Decide.*orders\.voucher/s);
    await textOf(region(page, "Not looked at")).toContain("only rules ran");
    await button(region(page, "Before merging"), /SQL statement/).click();
    expect(await card(page, "S1").evaluate((one) => one.previousElementSibling.textContent)).toMatch(/^7\+.*coupons/);
    await button(region(page, "Before merging"), /orders\.voucher/).click();
    await textOf(card(page, "R2")).toMatch(/Needs a decision.*To decide.*Options/s);
    expect(await barriers(page)).toEqual([]);

    await openTab(page, "Impact");
    expect(await page.locator(".node.tone-bad .name").allTextContents()).toEqual(["invoiceFor"]);
    expect(await page.locator(".node.tone-accent .name").allTextContents()).toContain("totalOf");
    await textOf(region(page, "Changed symbols")).toContain("src/billing/invoice.ts:5 (resolved)");
    expect(await barriers(page)).toEqual([]);
    await openTab(page, "Triage");
    await button(page, "L1").click();
    await textOf(page.locator(":focus")).toContain("Any error is caught and dropped");
  });

  test("on a phone, a refusal gives its cause and keeps the input, and the result fits", async () => {
    const page = await open(server.url, { viewport: { width: 390, height: 844 }, hasTouch: true });
    await submit(page, "not a diff");
    await textOf(page.getByRole("alert")).toContain("not a unified diff");
    expect(await diffBox(page).inputValue()).toBe("not a diff");
    expect(await barriers(page)).toEqual([]);
    await submit(page, INJECTION);
    expect(await headline(page)).toBe("Block");
    await openTab(page, "Details");
    await textOf(region(page, "Dimensions")).toMatch(/Security\s+Finding\s+S1/);
    expect(await barriers(page)).toEqual([]);
  });

  test("a dropped UTF-16 diff and an archive are reviewed together, under the chosen focus", async () => {
    const page = await open(server.url);
    const diff = `\ufeff${readFileSync("samples/checkout.diff", "utf8").replaceAll("\n", "\r\n")}`;
    const archive = execFileSync("tar", ["-czf", "-", "-C", "samples/checkout", "."]);
    await drop(page, { "change.diff": Buffer.from(diff, "utf16le"), "repo.tgz": archive });
    await page.getByLabel("Focus").selectOption("architecture");
    await submit(page);
    await textOf(card(page, "R1")).toContain("src/billing/invoice.ts:5");
    expect(await page.locator(".index").innerText()).not.toContain("SQL statement");
  });

  test("a private pull request needs the token, and its markup stays text", async () => {
    const path = "src/<img src=x onerror=alert(1)>.ts";
    const edits = { ...orders(INJECTED), [path]: `// TODO ${MARKUP}\u202e\nexport const a = "</code></script>";\n` };
    const pull = repo.openPull({ edits, title: MARKUP });
    const page = await open(server.url);
    await openTab(page, "Pull request");
    await page.getByRole("textbox", { name: "Pull request" }).fill(pull.ref);
    await submit(page);
    await textOf(page.getByRole("alert")).toContain("GitHub");
    await page.getByLabel("GitHub token").fill(github.token);
    await submit(page);
    await textOf(page.locator(".verdict")).toContain(`${pull.ref} ${MARKUP}`);
    await textOf(page.locator(".file", { hasText: path })).toContain(`// TODO ${MARKUP}‹U+202E›`);
    for (const tab of ["Findings", "Triage", "Details"]) {
      await openTab(page, tab);
      await textOf(page.getByRole("tabpanel")).toContain("<img src=x");
      expect(await page.locator("main :is(img, b, script)").count()).toBe(0);
    }
    await textOf(region(page, "Pull request")).toContain("Commits: 1");
  });

  test("a finding in a skipped file still shows, with its secret masked", async () => {
    const page = await open(server.url);
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles({
        name: "vendor.diff",
        mimeType: "text/plain",
        buffer: Buffer.from(newFile("vendor/lib.js", `const token = "${FAKE_TOKEN}";\n`)),
      });
    await submit(page);
    await textOf(page.locator(".file")).toMatch(/Not reviewed.*Line 1 is not in the diff.*const token/s);
    expect(await page.content()).not.toContain(FAKE_TOKEN);
  });

  test("filters narrow the list and the diff", async () => {
    const page = await open(server.url);
    await runSample(page);
    const shown = () =>
      expect.poll(() => page.getByRole("article").evaluateAll((all) => all.map((one) => one.ariaLabel.split(" ")[1])));
    await button(page, /^Critical \d/).click();
    await shown().toEqual(["R1", "S1"]);
    await page.getByLabel("Category").selectOption("Security");
    await shown().toEqual(["S1"]);
    await page.getByRole("searchbox").fill("STOCK.ts");
    await button(page, "Show everything").click();
    await page.getByRole("searchbox").fill("STOCK.ts");
    await shown().toEqual(["T1", "Pf1"]);
    await textOf(page.locator(".index [role=status]")).toBe("2 of 6 findings");
  });

  test("each format is exported as the service renders it", async () => {
    const page = await open(server.url);
    await submit(page, INJECTION);
    await headline(page);
    const id = page.url().split("/").at(-1);
    const names = new Set();
    for (const [index, format] of FORMAT_NAMES.entries()) {
      const { name, text } = await exported(page, index);
      const served = await new Client({ url: server.url }).export(id, format);
      expect(text, format).toBe(Buffer.from(await served.arrayBuffer()).toString("latin1"));
      names.add(name);
    }
    expect(names.size).toBe(FORMAT_NAMES.length);
  });

  test("by keyboard alone: review, clear a finding, and read the trail, which the link keeps", async () => {
    const page = await open(server.url);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await diffBox(page).waitFor();
    await press("Tab", "Tab");
    await page.keyboard.insertText(INJECTION);
    await press("Control+Enter");
    await textOf(page.locator("h1:focus")).toBe("Block");
    await press("j", "Tab", "Enter");
    await page.getByRole("dialog").waitFor();
    await page.keyboard.insertText(`Behind the VPN ${MARKUP}`);
    await press("Tab");
    await page.keyboard.type("jk");
    await press("Enter");
    await textOf(page.locator(".verdict")).toMatch(/Approve\s+Gate open/);
    await textOf(page.locator("article:focus")).toMatch(/Cleared by jk on .*Behind the VPN <img/);
    await press("/", "Shift+Tab", "End");
    await textOf(region(page, "Audit trail")).toMatch(/jk\s+Cleared S1.*Behind the VPN <img/s);

    await page.reload();
    await textOf(card(page, "S1")).toContain("Cleared by jk");
    await page.goBack();
    await textOf(page.locator("h1")).toBe("Review a change");
    await page.goto(`${server.url}/reviews/${crypto.randomUUID()}`);
    await textOf(page.getByRole("alert")).toMatch(/could not be opened.*review/s);
  });

  test.each([1, 500])("10,000 lines in %i files are drawn as they are reached", async (files) => {
    const page = await open(server.url);
    await pasteLong(page, longDiff(files, 333));
    await submit(page);
    await card(page, "S1").waitFor();
    await button(region(page, "Before merging"), /SQL statement/)
      .last()
      .click();
    await page.waitForTimeout(200);
    expect(
      await page.locator("article:focus").evaluate((one) => {
        const { top, bottom } = one.getBoundingClientRect();
        return top > 0 && bottom < innerHeight;
      }),
    ).toBe(true);
    await expect
      .poll(async () => {
        await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
        return page.locator(".files > :last-child .line").count();
      })
      .toBeGreaterThan(0);
    expect(await page.locator(".line").count()).toBeLessThan(1000);
  });

  test("on workerd with no store, there is no link and exports still work", async () => {
    const { url } = await storeless;
    const page = await open(url);
    await runSample(page);
    await textOf(page.locator(".verdict")).toContain("Not stored");
    expect(page.url()).toBe(`${url}/`);
    expect(await button(page, /Copy link|Clear finding/).count()).toBe(0);
    expect((await exported(page, FORMAT_NAMES.indexOf("markdown"))).text).toContain("src/billing/invoice.ts:5");

    const policy = (await fetch(url)).headers.get("content-security-policy");
    expect(policy).toMatch(/default-src 'none'; script-src 'self'; style-src 'self';.*frame-ancestors 'none'/);
    const tag = (await fetch(`${url}/web/app.js`, { method: "HEAD" })).headers.get("etag");
    expect((await fetch(`${url}/web/app.js`, { headers: { "if-none-match": tag } })).status).toBe(304);
  });
});
