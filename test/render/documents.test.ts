import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FAKE_TOKEN, HARMLESS, INJECTION, newFile } from "../support/diffs.ts";
import { changed, everyState, incomplete, readHtml, readPdf, render, reviewOf, UNFINISHED } from "./support.ts";

const SAMPLE = readFileSync("samples/orders.diff", "utf8");

describe.each([
  ["html", readHtml],
  ["pdf", readPdf],
])("%s", (format, read) => {
  const textOf = async (review) => (await read(await render(format, review))).text;

  test("cleared, old-side, repeated, unverified and BLOCKED findings each say so", async () => {
    const text = await textOf(everyState(await reviewOf(INJECTION)));
    for (const words of [
      "Critical, cleared",
      "The caller checks it.",
      "src/gone.ts:3 (old side)",
      "Also at line 4.",
      "Not verified. The model claims Critical.",
      "S5 · BLOCKED",
      "Why a person must decide: Data is lost.",
      "Drop it",
    ])
      expect(text).toContain(words);
  });

  test("an incomplete review without findings says what did not finish", async () => {
    const text = await textOf(incomplete(await reviewOf(HARMLESS)));
    expect(text).toContain("Review: INCOMPLETE");
    expect(text).toMatch(new RegExp(`unfinished[ ·]+${UNFINISHED}`));
  });

  test("a secret beside a finding stays masked", async () => {
    const text = await textOf(
      await reviewOf(newFile("src/a.ts", `const token = "${FAKE_TOKEN}";\ntry { a(); } catch {}`)),
    );
    expect(text).toContain("const token");
    expect(text).not.toContain(FAKE_TOKEN.slice(8));
  });

  test("a huge review is cut, and says what is left out", async () => {
    const review = await reviewOf(INJECTION);
    const [first] = review.report.findings;
    const findings = Array.from({ length: 3000 }, (_, at) => ({
      ...first,
      id: `S${at}`,
      ...(at >= 1000 && { severity: "Low", label: "nit", priority: "P4", lead: false }),
      ...(at === 0 && { detail: "a".repeat(1_000_000) }),
    }));
    const output = await render(format, changed(review, { findings }));
    const { text } = await read(output);
    expect(output.length).toBeLessThan(1_000_000);
    for (const words of ["and 990 more", "2,700 more", "997,001 more"]) expect(text).toContain(words);
  });
});

test("HTML has the sections of the Markdown report, in its order", async () => {
  const review = everyState(await reviewOf(SAMPLE + newFile("src/b.js", "if (a == 1) g();")));
  const titles = [...(await render("markdown", review)).matchAll(/^## (.*)|<summary>(.*)<\/summary>/gm)];
  const { textsOf } = readHtml(await render("html", review));
  expect(titles.length).toBeGreaterThan(4);
  expect([...textsOf("h2"), ...textsOf("summary")]).toEqual(titles.map(([, open, folded]) => open ?? folded));
});

test("HTML shows a finding among its hunk's lines, under its own policy", async () => {
  const { textsOf, elements } = readHtml(await render("html", await reviewOf(SAMPLE)));
  expect(textsOf("flagged")).toEqual([
    expect.stringMatching(/^18.*db\.query\(sql/),
    expect.stringMatching(/^38.*catch \{\}/),
  ]);
  expect(textsOf("frame")[0]).toContain("← the value enters");
  expect(textsOf("frame")[1]).toContain("gateway.refund");
  const policy = elements.find(({ attrs }) => attrs[0]?.value === "Content-Security-Policy");
  expect(policy.attrs[1].value).toContain("default-src 'none'");
});

test("a PDF numbers its pages, and keeps long paths and lines inside the margins", async () => {
  const path = `src/${"W".repeat(200)}.ts`;
  const diff = Array.from({ length: 8 }, (_, at) => newFile(`${at}/${path}`, `eval(req.query.${"a".repeat(250)});`));
  const { pages, text, right, bottom } = await readPdf(await render("pdf", await reviewOf(diff.join(""))));
  expect(pages.length).toBeGreaterThan(2);
  for (const [at, page] of pages.entries()) expect(page).toContain(`Page ${at + 1} of ${pages.length}`);
  expect(text.replaceAll(" ", "")).toContain(`7/${path}:1`);
  expect(right).toBeLessThan(546);
  expect(bottom).toBeGreaterThan(25);
  expect(text).not.toContain("code point");
});

test("a PDF shows Greek and Cyrillic, and spells out what it cannot show", async () => {
  const { text } = await readPdf(
    await render("pdf", await reviewOf(newFile("заказ/λόγος/文‹א🦀.ts", "try { a(); } catch {}"))),
  );
  expect(text).toContain("заказ/λόγος/‹U+6587›‹U+2039›‹U+05D0›‹U+1F980›.ts");
  expect(text).toContain("is written as its code point");
});
