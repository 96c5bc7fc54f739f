import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { beforeAll, expect, test } from "vitest";
import { INJECTION } from "../support/diffs.ts";
import {
  CLEARING,
  changed,
  everyState,
  incomplete,
  readHtml,
  readPdf,
  readSarif,
  render,
  reviewOf,
} from "./support.ts";

const PIECES = [
  ...[
    "<script>",
    "</script>",
    "</style>",
    "<img src=x onerror=a>",
    "<!--",
    '"',
    "'",
    "&lt;",
    "`",
    "```",
    "\n",
    "\r",
    "\t",
    " ",
  ],
  ...["[a](1)", "[a](https://example.com)", "![a](b)", "{0}", "{", "}", "\\", "@octocat", "# ", "*a*", "%", "//", ":"],
  ...["(", ")", ") Tj (", "endstream", "%%EOF", "\0", "\x1b[31m", "\u0085", "\u202e", "\u2066", "\ud800", "\udfff"],
  ...["文", "я", "א", "🦀", "\u0301"],
];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => `${pieces.join("")}word`);
const HIDDEN = /[^\P{Cc}\n\t]|[\p{Cs}\u202e\u2066]/u;
/** The fields that only the program writes: names, dates and the words of the vocabulary. */
const OWN =
  /^(id|fingerprint|rule|timestamp|at|origin|category|severity|label|tag|priority|effort|side|result|claimed|evidence_tier|risk|decision|verdict|gate|outcome)$/;

let base;
beforeAll(async () => {
  const review = incomplete(everyState(await reviewOf(INJECTION)));
  const [first] = review.report.findings;
  const more = [
    {
      ...first,
      id: "S6",
      cleared: undefined,
      replacement: { line: 3, end_line: 3, text: "" },
      discussed: { by: "", url: "" },
    },
    { ...first, id: "S7", severity: "Low", places: [{ line: 1, end_line: 1, title: "" }] },
  ];
  const symbol = { qualified_name: "", file: "", change: "", callers: [], tests: [], entry_points: [], radius: 1 };
  const parts = ["description", "ticket", "commits", "checks", "reviews", "threads", "similar", "authorship"];
  base = changed(review, {
    findings: [...review.report.findings, ...more],
    gaps_accepted: CLEARING,
    positives: [""],
    explanation: { paragraphs: [""] },
    suppressions: [{ file: "", line: 1, rule: "xss", reason: "", added: true, outcome: "silenced" }],
    impact: { symbols: [{ ...symbol, test_status: undefined }], events: [], owners: [{ owner: "", changed: [] }] },
    pull_request: {
      ...{ repo: "", number: 1, title: "", head_sha: "", base_ref: "", staleness: { behind: 1 } },
      context: Object.fromEntries(parts.map((part) => [part, { status: "ok" }])),
    },
  });
});

function withText(text) {
  const report = JSON.parse(JSON.stringify(base.report), (key, value) =>
    typeof value === "string" && !OWN.test(key) ? text : value,
  );
  report.impact.symbols[0].test_status = "untested";
  return {
    report,
    patches: [{ path: text, patch: `@@ -0,0 +1,4 @@\n${`+${text.replaceAll("\n", "")}\n`.repeat(4)}` }],
  };
}

const holds = (format, numRuns, check) =>
  fc.assert(
    fc.asyncProperty(hostile, async (text) => check(await render(format, withText(text)))),
    { seed: 11, numRuns, examples: [[PIECES.join("")]] },
  );

test("in SARIF, text makes no placeholder and no link", () =>
  holds("sarif", 100, (output) => {
    const { results, invocations, tool } = readSarif(output);
    const messages = [
      ...[...results, ...results.flatMap(({ relatedLocations = [] }) => relatedLocations)].map(
        ({ message }) => message,
      ),
      ...invocations[0].toolExecutionNotifications.map(({ message }) => message),
      ...tool.driver.rules.map(({ help }) => help),
    ];
    const left = messages.map(({ text }) => text.replace(/\\[\\[\]]|\{\{|\}\}/g, "")).join("");
    expect(left).not.toMatch(HIDDEN);
    expect(left.match(/[{}[\]]/g).join("")).toBe(
      "[]".repeat(results.flatMap(({ relatedLocations = [] }) => relatedLocations).length),
    );
  }));

test("in rdjson, text makes no Markdown, and all of it has a UTF-8 form", () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  return holds("rdjson", 100, (output) => {
    const { diagnostics } = JSON.parse(output, (_, value) => {
      if (typeof value === "string" && !value.isWellFormed()) throw new Error(`${value} is not well formed`);
      return value;
    });
    const tokens = diagnostics
      .flatMap(({ message }) => markdown.parse(message, {}))
      .flatMap((one) => one.children ?? [one]);
    expect(
      tokens.filter(({ type }) => !/^(text|code_inline|fence|paragraph|bullet_list|list_item)/.test(type)),
    ).toEqual([]);
    expect(diagnostics.map(({ message }) => message).join("")).not.toMatch(HIDDEN);
  });
});

test("in HTML, text makes no element and no attribute", async () => {
  const shapesOf = ({ elements }) =>
    new Set(elements.map(({ tagName, attrs }) => [tagName, ...attrs.map(({ name }) => name)].join(" ")));
  const harmless = shapesOf(readHtml(await render("html", withText("word"))));
  expect([...harmless].join("\n")).not.toMatch(/script|src|^link/m);
  await holds("html", 60, (output) => {
    const page = readHtml(output);
    expect(shapesOf(page)).toEqual(harmless);
    expect(output).not.toMatch(HIDDEN);
    expect(page.textsOf("footer")).toHaveLength(1);
  });
});

test("in a PDF, text stays readable text", async () => {
  await holds("pdf", 10, async (output) => {
    const { text, pages, right } = await readPdf(output);
    expect(text).not.toMatch(HIDDEN);
    expect(text).toContain(`Page ${pages.length} of ${pages.length}`);
    expect(right).toBeLessThan(546);
  });
  expect((await readPdf(await render("pdf", withText(") Tj ( \\ endstream")))).text).toContain(") Tj ( \\ endstream");
});
