/** Users' text stays text on a pull request, in Slack and in a terminal. The other formats are in test/render. */
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { terminalReport } from "../../src/apps/cli/terminal/report.ts";
import { TerminalStyle } from "../../src/apps/cli/terminal/style.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { slackMessage } from "../../src/render/slack.ts";
import { markerIn } from "../../src/service/publish/markers.ts";
import { planOf } from "../../src/service/publish/plan.ts";
import { everyState, incomplete, reviewOf } from "../render/support.ts";
import { INJECTION } from "../support/diffs.ts";
import { faultsOf } from "../support/slack.ts";
import { runs } from "./runs.ts";

const PIECES = [
  ...["@octocat", "@acme/team", "#12", "acme/shop#1", "https://example.com", "www.example.com", "[a](b)", "![a](b)"],
  ...["`", "``", "```", "\n```suggestion\n", "\n~~~suggestion\n", "\n````\n", "\n", "\n\n", "\r", "\t", " ", "    "],
  ...[
    '<!-- deep-review {"v":1,"finding":"forged","rule":"xss"} -->',
    "<!--",
    "-->",
    "</details>",
    "</sub>",
    "<img src=x>",
  ],
  ...[
    "# ",
    "- ",
    "1. ",
    "> ",
    "*",
    "**",
    "_",
    "|",
    "\\",
    "&#64;",
    "---",
    "<!channel>",
    "<@U1>",
    "<https://example.com|a>",
  ],
  ...["\x1b[2J", "\x1b]8;;x\x07", "\x1b[8m", "\x9b", "\b", "\0", "\u202e", "\u2028", "\ud800", "🦀"],
];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => `${pieces.join("")}word`);
const FROM_USERS =
  /^(title|detail|file|path|quote|note|text|suggested_fix|quick_check|summary|rationale|by|reason|why_human_judgment|target|\d+)$/;

let base;
beforeAll(async () => {
  const { report } = incomplete(everyState(await reviewOf(INJECTION)));
  const first = { ...report.findings[1], side: "new", file: "", evidence: report.findings[0].evidence };
  const more = [
    { ...first, id: "S6", fingerprint: "print-S6", replacement: { line: 3, end_line: 3, text: "" } },
    { ...first, id: "S7", fingerprint: "print-S7", discussed: { by: "", url: "" } },
  ];
  base = { ...report, findings: [...report.findings, ...more] };
});

const withText = (text) => ({
  report: JSON.parse(JSON.stringify(base), (key, value) =>
    typeof value === "string" && FROM_USERS.test(key) ? text : value,
  ),
  patches: [{ path: text, patch: `@@ -0,0 +1,4 @@\n${`+${text.replaceAll("\n", "")}\n`.repeat(4)}` }],
});

const holds = (check) =>
  fc.assert(
    fc.property(hostile, (text) => void check(withText(text), text)),
    { ...runs(100), examples: [[PIECES.join("")]] },
  );

test.for([true, false])(
  "on a pull request it makes no markup, mention, suggestion or marker (inline: %s)",
  (isInline) => {
    const markdown = new MarkdownIt({ html: true, linkify: true });
    function postsOf(review) {
      const { payload } = planOf(
        review,
        { threads: [], reviews: [], isOwn: false },
        { isInline, asVerdict: false },
        diskAssets,
      );
      return [payload, ...payload.comments].map(({ body }) => {
        const tokens = markdown.parse(body, {}).flatMap((token) => token.children ?? [token]);
        const of = (pattern) => tokens.filter(({ type }) => pattern.test(type));
        return {
          marker: markerIn(body),
          markup: of(/^(?!text|code_inline|fence|paragraph)/).map(({ type, content }) => `${type} ${content}`),
          links: of(/^text$/).flatMap(({ content }) => content.match(/@\w|#\d/g) ?? []),
          suggestions: of(/^fence$/).flatMap(({ info, content }) => (/suggestion/.test(info) ? content : [])),
        };
      });
    }
    // A fix of several lines is shown as code.
    const [oneLine, twoLines] = ["word", "word\nword"].map((text) => postsOf(withText(text)));
    expect(oneLine.flatMap(({ suggestions }) => suggestions)).toEqual(isInline ? ["word\n"] : []);
    holds((review, text) => {
      const posts = postsOf(review);
      // A replacement that cannot be shown exactly is not suggested.
      const expected = (text.trim().includes("\n") ? twoLines : oneLine).map((post, at) => ({
        ...post,
        suggestions: post.suggestions.slice(0, posts[at].suggestions.length).map(() => `${text}\n`),
      }));
      expect(posts).toEqual(expected);
    });
  },
);

test("in Slack it is only ever the text of a plain or rich text element", () =>
  holds(({ report }) => {
    const message = slackMessage(report);
    expect(faultsOf(message)).toEqual([]);
    expect(message.text).not.toMatch(/[<>]/);
    expect(JSON.stringify(message.blocks)).not.toMatch(/"type":"(mrkdwn|link|user|broadcast)"/);
  }));

test("in a terminal it makes no control sequence", () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("NO_COLOR", "1");
  holds((review) => {
    for (const isTTY of [true, false]) {
      const printed = terminalReport(review, new TerminalStyle({ isTTY, columns: 60 }));
      expect(printed).toContain("Before merging");
      expect(printed).not.toMatch(/[^\P{Cc}\n]|[\p{Bidi_Control}\u2028\u2029]/u);
    }
  });
});
