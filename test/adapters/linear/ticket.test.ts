import { expect, test } from "vitest";
import { ticketOf, withoutComments } from "../../../src/adapters/linear/ticket.ts";

test.each([
  [
    "a heading",
    "- [ ] task\n## Acceptance Criteria\n- [x] one\n* two\n  wrapped\n\n## Notes\n- no",
    ["one", "two wrapped"],
  ],
  ["a bold title, in CRLF", "**Done when:**\r\n1. one\r\n2) two\r\n\r\n**Notes**\r\n- no", ["one", "two"]],
  ["inner headings", "## Done when\n### API\n- one\n### UI\n- two\n# Later\n- no", ["one", "two"]],
  ["plain lines", "Acceptance criteria:\nIt counts.\n\nNotes:\nno", ["It counts."]],
  ["checkboxes", "Text\n- no\n- [ ] one\n  - [X] two", ["one", "two"]],
  ["nothing in comments or code", "<!--\n- [ ] no\n-->\n```\n- [ ] no\n```", []],
])("reads criteria from %s", (_, markdown, criteria) => {
  expect(ticketOf("A-1", "Title", "url", markdown).acceptanceCriteria).toEqual(criteria);
});

test("caps a ticket's criteria and text", () => {
  const { acceptanceCriteria, description } = ticketOf("A-1", "Title", "url", "- [ ] one\n".repeat(2000));
  expect(acceptanceCriteria).toHaveLength(30);
  expect(description.length).toBeLessThanOrEqual(8000);
});

test("keeps a comment that is shown as code or never closed", () => {
  const text = "Use `<!-- a -->`:\n```\n<!-- b -->\n```\nand <!-- c";
  expect(withoutComments(`<!-- hint -->\n${text}`)).toBe(text);
});
