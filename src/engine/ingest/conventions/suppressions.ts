import { distance } from "fastest-levenshtein";
import { groupBy } from "../../../shared/collections.ts";
import type { ChangedFile, Excerpt } from "../changed-file.ts";
import type { Side } from "../diff/types.ts";
import { COMMENT_LINE, statementEnd, statementStart } from "./statement-extent.ts";

const MARK = "deep-review-ignore";
const DIRECTIVE = /(?:\/\/+|#|--|\/\*+|<!--|^\s*\*)\s*deep-review-ignore\s+([\w-]+)\s*(?::(.*))?/;
/** How far from a comment its earlier self, and the statement that it was about, are looked for. */
const NEARBY_LINES = 20;
const COMPARED_CHARACTERS = 400;

/** A comment that asks for one finding to be silenced. */
export interface Suppression {
  file: string;
  line: number;
  /** The first and the last line that it can be about. */
  from: number;
  through: number;
  rule: string;
  /** Empty if none is given, in which case it silences nothing. */
  reason: string;
  /** The change adds it, or brings it to bear on another statement than before. */
  isAdded: boolean;
}

/** A quote is still open at the end of this text. */
function endsInString(text: string): boolean {
  return /["'`]/.test(
    text
      .replace(/\\./g, "")
      .replace(/"[^"]*"|'[^']*'|`[^`]*`/g, "")
      .replace(/[&<]'\w+/g, ""),
  );
}

/** A directive on one side of a file. */
interface Directive extends Omit<Suppression, "file" | "isAdded"> {
  /** Where its statement starts, and that statement without comments and spacing. */
  codeLine: number;
  code: string;
  excerpt: Excerpt;
}

function squashed(lines: readonly string[]): string {
  return lines
    .filter((line) => !COMMENT_LINE.test(line))
    .map((line) => line.slice(0, 2000).replace(DIRECTIVE, "").replace(/\s+/g, ""))
    .join("");
}

function directivesOn(side: Side, file: ChangedFile): Directive[] {
  return file.excerpts(side).flatMap((excerpt) => {
    const { firstLine, lines } = excerpt;
    const statementAt = (first: number): { first: number; last: number; code: string } => {
      const last = statementEnd(lines, first, file.traits.isDatabaseScript);
      return { first, last, code: squashed(lines.slice(first, last + 1)) };
    };
    // The comments of one block are all about the same statement, which is looked for once.
    let below = { first: 0, last: 0, code: "" };
    return lines.flatMap((text, at): Directive[] => {
      const match = text.includes(MARK) && text.length < 2000 ? DIRECTIVE.exec(text) : null;
      if (
        !match ||
        endsInString(text.slice(0, match.index)) ||
        (file.role === "documentation" && !match[0].startsWith("<!--"))
      )
        return [];
      const isOwnLine = COMMENT_LINE.test(text);
      if (isOwnLine && at >= below.first) {
        let first = at + 1;
        while (COMMENT_LINE.test(lines[first] ?? "")) first++;
        below = statementAt(first);
      }
      const { first, last, code } = isOwnLine ? below : statementAt(statementStart(lines, at));
      return [
        {
          line: firstLine + at,
          from: firstLine + Math.min(at, first),
          through: firstLine + last,
          rule: match[1] ?? "",
          reason: (match[2] ?? "").replace(/\s*(\*\/\}?|-->)\s*$/, "").trim(),
          codeLine: firstLine + first,
          code,
          excerpt,
        },
      ];
    });
  });
}

function difference(a: string, b: string): number {
  return a === b ? 0 : 1 + distance(a.slice(0, COMPARED_CHARACTERS), b.slice(0, COMPARED_CHARACTERS));
}

/** The statements that start near a directive's own. */
function neighboursOf({ excerpt: { firstLine, lines }, from, through }: Directive): string[] {
  const starts = Array.from({ length: NEARBY_LINES }, (_, step) => [from - step - 1, through + step + 1]).flat();
  return starts.flatMap((line) => {
    const at = line - firstLine;
    return lines[at] ? [squashed(lines.slice(at, statementEnd(lines, at) + 1))] : [];
  });
}

/** The statement was edited where it stood, as against another one having taken its place under the comment. */
function isEdited(old: Directive, now: Directive, file: ChangedFile): boolean {
  if (old.reason !== now.reason || file.isRemoved(old.codeLine) !== file.isAdded(now.codeLine)) return false;
  const change = difference(old.code, now.code);
  const longer = Math.min(COMPARED_CHARACTERS, Math.max(old.code.length, now.code.length));
  if (file.isAdded(now.line) && change > longer * 0.75) return false;
  const before = new Set(neighboursOf(old));
  return !neighboursOf(now).some((code) => !before.has(code) && difference(old.code, code) < change);
}

/** Tells whether a directive stood over its statement before the change. Each old one vouches for one new one. */
function oldSideOf(file: ChangedFile): (now: Directive) => boolean {
  const olds = directivesOn("old", file).filter(({ reason }) => reason !== "");
  const byCode = groupBy(olds, ({ rule, code }) => `${rule} ${code}`);
  const byPlace = groupBy(olds, ({ line }) => file.placeOfRemoval(line));
  const used = new Set<Directive>();
  return (now) => {
    const nearby = Array.from({ length: 2 * NEARBY_LINES }, (_, step) => now.line - NEARBY_LINES + step)
      .flatMap((line) => byPlace.get(line)?.slice(0, NEARBY_LINES) ?? [])
      .filter((old) => !used.has(old) && old.rule === now.rule && old.reason === now.reason)
      .filter((old) => file.isRemoved(old.line) === file.isAdded(now.line));
    const same = byCode.get(`${now.rule} ${now.code}`)?.pop();
    const old = same && !used.has(same) ? same : nearby.slice(0, 2).find((one) => isEdited(one, now, file));
    if (old) used.add(old);
    return old !== undefined;
  };
}

export function suppressionsIn(file: ChangedFile): Suppression[] {
  if (file.skipped !== null) return [];
  let wasThere: ((now: Directive) => boolean) | undefined;
  const isAdded = (now: Directive): boolean => {
    if (file.firstTouched(now.from, now.through) === null) return false;
    // An old comment that the diff does not show is too far from the change to have been given another statement.
    if (!file.isInHunk(now.line) && file.firstTouched(now.from, now.codeLine) === null) return false;
    if (now.reason === "" || file.diff.status === "added") return file.isAdded(now.line);
    wasThere ??= oldSideOf(file);
    return !wasThere(now);
  };
  return directivesOn("new", file).map((now) => {
    const { line, from, through, rule, reason } = now;
    return { file: file.path, line, from, through, rule, reason, isAdded: isAdded(now) };
  });
}
