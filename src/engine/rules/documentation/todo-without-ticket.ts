import { code, shortened } from "../../../shared/wording.ts";
import type { ChangeRule } from "../rule.ts";

/** At the start of a comment's line, so that prose about a to-do list is not taken for one. */
const MARKER = /^[\s/*#!-]*((?:TODO|FIXME|XXX|HACK)\b|@todo\b|(?:[Tt]odo|[Ff]ixme)[:(])/;
const TICKET =
  /#\d+|\b(?!UTF|SHA|ISO|AES|RFC)[A-Z][A-Z\d]{1,9}-\d+|\b(gh-|b\/|[Ii]ssues?[ /]|[Bb]ug |[Tt]icket )\d+|https?:\/\/|\w\.\w+\/\S{0,300}\d/;
const LINES_OF_A_NOTE = 4;
const LONGEST_NOTE = 1000;

export const todoWithoutTicket: ChangeRule = {
  id: "todo-without-ticket",
  summary: "A new TODO or FIXME names no ticket, issue or link.",
  severity: "Low",
  confidence: 90,
  effort: "XS",
  oncePerChange: true,
  topics: [{ words: /\bTODOs?\b/, rank: 9 }],
  source: "universal:todo",
  metr: "style",
  cleanCode: "C1",
  lintedAs: ["no-warning-comments", "TD003", "godox"],
  *checkChange({ file, parsed, change }) {
    let removed: Set<string> | undefined;
    for (const source of parsed.sources("new")) {
      const lines = new Map<number, string>();
      for (const comment of source.comments.filter((one) => source.isReal(one))) {
        const first = source.lineAt(comment.start);
        for (const [at, text] of source.textOf(comment).trimEnd().split("\n").entries()) lines.set(first + at, text);
      }
      for (const [line, text] of lines) {
        const marker = file.isAdded(line) ? MARKER.exec(text)?.[1] : undefined;
        if (!marker || TICKET.test(noteFrom(line, lines))) continue;
        const note = text.slice(text.indexOf(marker)).replace(/\*\/$/, "").trim();
        removed ??= new Set(
          [...file.changedLines("old")].map(([, old]) =>
            old
              .slice(old.search(/todo|fixme|xxx|hack/i))
              .replace(/\*\/$/, "")
              .trim(),
          ),
        );
        if (removed.has(note.replace(/^@/, ""))) continue;
        yield {
          line,
          title: `${code(shortened(change.mask(note), 60))} names no ticket`,
          detail: "Work that is noted only in a comment is in nobody's queue.",
        };
      }
    }
  },
};

/** The line and the comment lines that carry it on. */
function noteFrom(line: number, lines: ReadonlyMap<number, string>): string {
  let note = lines.get(line) ?? "";
  for (let at = line + 1; at < line + LINES_OF_A_NOTE; at++) {
    const next = lines.get(at);
    if (next === undefined || MARKER.test(next)) break;
    note += `\n${next}`;
  }
  return note.slice(0, LONGEST_NOTE);
}
