import { afterAll, beforeAll, expect, test } from "vitest";
import { Client } from "../../../src/apps/client/client.ts";
import { HARMLESS, INJECTION, newFile } from "../../support/diffs.ts";
import { startGitHub } from "../../support/github.ts";
import { describeWith } from "../../support/programs.ts";
import { change } from "../../support/repository.ts";
import { startServer } from "../../support/server.ts";
import { INJECTED, orders, SAFE, SHOP, SWALLOWED } from "../../support/shop.ts";
import { longDiff } from "./long-diffs.ts";
import {
  barriers,
  button,
  card,
  diffBox,
  drop,
  headline,
  openTab,
  region,
  submit,
  textOf,
  withBrowser,
} from "./support.ts";

describeWith("chromium", "the page, for a team", () => {
  const browse = withBrowser();
  let [github, repo, server, client] = [];
  beforeAll(async () => {
    github = await startGitHub();
    repo = github.addRepository("acme/shop", SHOP, { private: true });
    server = await startServer("deno", { GITHUB_API_URL: github.url, API_KEYS: "release=k1,other/ci=k2" });
    client = new Client({ url: server.url, apiKey: "k1", githubToken: github.token });
  });
  afterAll(() => Promise.all([server.stop(), github.stop()]));

  async function open(path = "/", key = "k1") {
    const page = await browse(`${server.url}/health`);
    await page.evaluate((given) => sessionStorage.setItem("apiKey", given), key);
    await page.goto(server.url + path);
    return page;
  }
  /** Holds matching requests back until the function that it returns is called. */
  async function hold(page, pattern) {
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await page.route(pattern, (route) => held.then(() => route.continue()).catch(() => undefined));
    return release;
  }

  test("a clearing that misses the status offers to publish, which shows a preview first", async () => {
    const pull = repo.openPull({ edits: orders(INJECTED) });
    const page = await open(`/reviews/${(await client.review({ pr: pull.ref })).id}/`);
    const dialog = page.getByRole("dialog");
    const release = await hold(page, /\/clear$/);
    await button(page, "Clear finding").click();
    await dialog.getByLabel("Rationale").fill("Staff only");
    await dialog.getByLabel("Your name").fill("Sam");
    await dialog.getByLabel("Kind").selectOption("accepted-risk");
    await button(dialog, "Clear finding").click();
    await button(dialog, "Sending…").waitFor();
    for (const _ of [1, 2]) await page.keyboard.press("Escape");
    expect(await button(dialog, "Cancel").isDisabled()).toBe(true);
    release();
    await textOf(card(page, "S1")).toMatch(/Cleared by Sam with the key release on .*\(accepted risk\): Staff only/);

    await textOf(page.getByRole("alert")).toContain("the commit status was not updated");
    await button(page, "Publish to update it").click();
    await textOf(dialog.getByRole("alert")).toMatch(/could not be published(?!.*X-GitHub)/s);
    await dialog.getByLabel("GitHub token").fill(github.token);
    await textOf(dialog).toMatch(/status will be success.*TL;DR/s);
    expect([pull.reviews, await barriers(page)]).toEqual([[], []]);
    await button(dialog, "Post to GitHub").click();
    await textOf(dialog.getByRole("status")).toContain("It is posted");
    await button(dialog, "Close").click();

    await button(page, "Reopen finding").click();
    await dialog.getByLabel("Rationale").fill("Guests too");
    await button(dialog, "Reopen finding").click();
    await textOf(page.locator(".verdict")).toContain("Gate shut");
    expect(repo.statusesOf(pull.headSha).map(({ state }) => state)).toEqual(["success", "failure"]);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a change id ties reviews together, and the home page leads to them and to their lessons", async () => {
    const diffOf = (...lines) => newFile(...Object.entries(orders(...lines))[0]);
    const page = await open();
    for (const diff of [diffOf(INJECTED), diffOf(SAFE, SWALLOWED)]) {
      expect([await diffBox(page).inputValue(), await page.locator(".attachment").count()]).toEqual(["", 0]);
      await page.getByLabel("Change id").fill("acme/blog:list");
      await submit(page, diff);
      await headline(page);
      await button(page, "New review").click();
    }
    const listed = region(page, "acme/blog");
    await textOf(listed).toMatch(/Gate open\s+acme\/blog:list\s+1 finding.*1 earlier review/s);
    expect(await barriers(page)).toEqual([]);
    await listed.getByText("1 earlier review").click();
    await listed.getByRole("link", { name: /Gate shut/ }).click();
    await page.getByRole("link", { name: "Open it" }).click();
    await textOf(region(page, "Since the last review: 1 fixed, 1 new (L1), 0 as before")).toContain("SQL statement");
    await textOf(card(page, "L1")).toContain("New");

    for (const name of "abc") {
      const { id } = await client.review({ diff: diffOf(SAFE, SWALLOWED), change_id: `acme/blog:${name}` });
      await client.clear(id, "L1", { rationale: "<b>Retried</b>", reason: "not-worth-it" });
    }
    await page.goto(server.url);
    await listed.getByRole("link", { name: "History and lessons" }).click();
    await textOf(region(page, "By rule")).toMatch(/swallowed-error\s+0\s+3\s+0\s+sql-injection\s+1\s+0\s+0/);
    await textOf(region(page, "Lessons")).toMatch(/dismissed 3 times.*<b>Retried<\/b>.*"off"/s);
    expect(await barriers(page)).toEqual([]);
    await button(page, "Forget").click();
    await textOf(region(page, "Lessons")).toContain("None.");
  });

  test("another team's key can be replaced", async () => {
    const page = await open(`/reviews/${(await client.review({ diff: INJECTION })).id}`, "k2");
    await page.getByLabel("API key").fill("k1");
    await button(page, "Open review").click();
    expect(await headline(page)).toBe("Block");
    await textOf(region(page, "Not looked at")).toContain("Choose “Add the repository”");
  });

  test("two dropped diffs are refused by name, and an empty one is no pass", async () => {
    const page = await open();
    await drop(page, { "a.diff": Buffer.from(INJECTION), "b.diff": Buffer.from(HARMLESS) });
    await textOf(page.getByRole("alert")).toContain("a.diff and b.diff");
    await drop(page, { "empty.diff": [] });
    await submit(page);
    expect(await headline(page)).toBe("Nothing to review");
    expect(await page.locator(".verdict :is(.seal, .badge).tone-good").count()).toBe(0);
  });

  test("Back and Reload ask before they end a run, and Back then shows the form", async () => {
    const page = await open();
    await submit(page, HARMLESS);
    await headline(page);
    await button(page, "New review").click();
    await hold(page, /\/v1\/reviews$/);
    await submit(page, INJECTION);
    await button(page, "Cancel").waitFor();
    const asked = [];
    page.on("dialog", (one) => (asked.push(one.type()) === 3 ? one.accept() : one.dismiss()));
    for (const [at, action] of [() => location.reload(), () => history.back(), () => history.back()].entries()) {
      await button(page, "Cancel").waitFor();
      await page.evaluate(`setTimeout(${action})`);
      await expect.poll(() => asked.length).toBe(at + 1);
    }
    expect(asked).toEqual(["beforeunload", "confirm", "confirm"]);
    expect(await diffBox(page).inputValue()).toBe(INJECTION);
  });

  test("the filter matches a place, a severity and a category, and the list follows the keys", async () => {
    const page = await open(`/reviews/${(await client.review({ diff: INJECTION + longDiff(50, 20) })).id}`);
    const count = page.locator(".index [role=status]");
    await count.waitFor();
    await page.keyboard.press("k");
    await expect
      .poll(() =>
        page.locator(".index").evaluate((list) => {
          const entry = list.querySelector('[aria-current="true"]');
          return (
            entry &&
            entry.getBoundingClientRect().bottom <= list.getBoundingClientRect().bottom + 1 &&
            list.scrollTop > 0
          );
        }),
      )
      .toBe(true);
    await page.keyboard.press("/");
    await page.keyboard.type("src/orders.ts:3 critical security");
    await textOf(count).toMatch(/^1 of/);
    for (const key of ["Escape", "j"]) await page.keyboard.press(key);
    await textOf(page.locator("article:focus")).toContain("SQL statement");
    await textOf(count).toMatch(/^1 of/);
  });

  test("callers that are left behind are red, in tests and beyond the first few too", async () => {
    const use = (at) => `import { price } from "../src/p.ts";\nexport function use${at}() { return price(1); }\n`;
    const users = Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`src/u${at}.ts`, use(at)]));
    const before = {
      ...users,
      "src/p.ts": "export function price(a: number) { return a; }\n",
      "test/p.test.ts": `${use("")}test("a", () => expect(use()).toBe(1));\n`,
    };
    const report = await client.review(
      change(before, { "src/p.ts": "export function price(a: number, b: number) { return a * b; }\n" }),
    );
    const page = await open(`/reviews/${report.id}`);
    await openTab(page, "Impact");
    const red = await page.locator(".node.tone-bad title").allTextContents();
    expect(red.slice(3)).toEqual(["22 more callers all left behind", "p.test.ts test/p.test.ts"]);
  });
});
