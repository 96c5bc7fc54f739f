import { expect, test } from "vitest";
import { REVIEW_BYTES } from "../../src/engine/patches.ts";
import { hunk, INJECTION, newFile } from "../support/diffs.ts";
import { eventsOf, serviceWith } from "../support/service.ts";
import { linesOf } from "./hostile-inputs.ts";

const SLOW = 120_000;
const injections = (count) =>
  newFile(
    "a.js",
    linesOf(count, (at) => `function f${at}(req) { db.query("SELECT a FROM t WHERE a = " + req.query.a); }`),
  );

test(
  "past the limit the worst findings are listed, the rest are counted, and the decision stands",
  async () => {
    const report = await serviceWith().review(
      // Each has its own title, since repeats are one finding.
      `${linesOf(1100, (at) => newFile(`src/f${at}.js`, `function f() { a${at} == 1; }`).trimEnd())}\n${INJECTION}`,
      "specialists=correctness,security",
    );
    expect(report.findings).toHaveLength(1000);
    expect(report.findings[0].rule).toBe("sql-injection");
    expect(report.gaps.join()).toMatch(/101 findings \(101 \w+\), 101 of `no-effect`/);
    expect(report.overall).toMatchObject({
      decision: "BLOCK",
      complete: true,
      summary: expect.stringMatching(/^1101 findings/),
    });
    expect(report.stored).toBe("memory");
  },
  SLOW,
);

test(
  "blocking findings that are not listed leave the review incomplete, and it is stored with its events",
  async () => {
    const { post, request } = serviceWith();
    const events = await eventsOf(
      await post(injections(2100), "specialists=security", { accept: "text/event-stream" }),
    );
    const { report } = events.at(-1).data;
    expect(report.unfinished).toEqual([
      expect.stringMatching(/^Left out of the report.* Critical/),
      expect.stringMatching(/^Not weighed.* 100 of `sql-injection`/),
    ]);
    expect(report.overall.decision).toBe("BLOCK");
    expect(events.filter(({ event }) => event === "finding")).toHaveLength(report.findings.length);
    const replayed = await eventsOf(await request(`/v1/reviews/${report.id}/events`));
    expect(replayed.map(({ event }) => event)).toEqual(events.map(({ event }) => event));
  },
  SLOW,
);

test(
  "the review of a 10 MB diff is stored, with the patches of its findings and word of the others",
  async () => {
    const { post, request } = serviceWith();
    const prose = linesOf(1000, () => "Größe — “quoted” words, and some more of them. ".repeat(2));
    const diff = linesOf(100, (at) => newFile(`docs/${at}.md`, prose).trimEnd()).concat("\n", INJECTION);
    expect(Buffer.byteLength(diff)).toBeGreaterThan(10 * 2 ** 20);
    const { report, patches } = (await eventsOf(await post(diff, "patches=true", { accept: "text/event-stream" }))).at(
      -1,
    ).data;
    expect(report).toMatchObject({ stored: "memory", overall: { complete: true } });
    expect(report.gaps.at(-1)).toMatch(/patches of \d+ files were cut/);
    expect(patches[0].patch).toContain("Größe — “quoted”");
    expect(patches.at(-1).patch).toContain("db.query");
    expect(JSON.stringify(patches).length).toBeLessThan(REVIEW_BYTES);
    expect(await (await request(`/v1/reviews/${report.id}?format=json`)).json()).toEqual(report);
  },
  SLOW,
);

test(
  "of very many changed symbols and suppressions, the report lists some and counts the rest",
  async () => {
    const text = linesOf(1050, (at) => `export function f${at}() {} // deep-review-ignore dead-code: kept`);
    const report = await serviceWith().review({ files: { "a.js": text } }, "specialists=risk");
    expect([report.impact.symbols.length, report.suppressions.length]).toEqual([1000, 1000]);
    expect(report.gaps.join()).toMatch(/50 suppressions.*50 changed symbols, 50 of `added`/);
  },
  SLOW,
);

test(
  "the graph takes the changed files that can break a caller first, and names the others",
  async () => {
    const added = Array.from({ length: 1000 }, (_, at) => [`new/${at}.js`, "go();\n"]);
    const diff =
      added.map(([path, text]) => newFile(path, text)).join("") +
      hunk("z.js", "-export function f() {}\n+export function g() {}");
    const files = {
      ...Object.fromEntries(added),
      "z.js": "export function g() {}\n",
      "use.js": 'import { f } from "./z.js";\nf();\n',
    };
    const report = await serviceWith().review({ diff, files }, "specialists=risk");
    expect(report.findings.map(({ rule }) => rule)).toContain("broken-caller");
    expect(report.gaps.join()).toContain("`new/999.js`: the graph takes 1,000 changed files");
    expect(report.overall.complete).toBe(true);
  },
  SLOW,
);

test.each([
  ["tests/test_a.py", true],
  ["a.py", false],
])(
  "more changed signatures in %s than are traced leave the review complete: %s",
  async (path, complete) => {
    const functions = (mark, parameters) => linesOf(410, (at) => `${mark}def test_${at}(${parameters}): pass`).trim();
    const diff = hunk(path, `${functions("-", "")}\n${functions("+", "db")}`);
    const report = await serviceWith().review(
      { diff, files: { [path]: `${functions("", "db")}\n` } },
      "specialists=risk",
    );
    expect(report.gaps.join()).toContain("only the 400 riskiest were traced");
    expect(report.overall.complete).toBe(complete);
  },
  SLOW,
);
