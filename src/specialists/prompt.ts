import type { Assets } from "../core/assets.ts";
import { matchesPath } from "../core/globs.ts";
import { splitLines } from "../core/text.ts";
import { shortened } from "../core/wording.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";

/** About 100,000 tokens of diff, sent to each of eight specialists. */
export const MAX_DIFF_CHARACTERS = 350_000;
const MAX_LINE_LENGTH = 1000;
const MAX_PROSE_CHARACTERS = 30_000;
const MARKS = { added: "+", removed: "-", context: " " } as const;

export interface Prompt {
  system: string;
  /** Empty when there is nothing for a model to read. */
  context: string;
  /** Files that did not fit. */
  unread: string[];
}

/** Every line of users' text starts with a number or is quoted as JSON, so none can pass for one of our headings. */
export function buildPrompt(change: Change, assets: Assets): Prompt {
  const readable = change.files.filter(({ skipped, diff }) => skipped === null && diff.hunks.length > 0);
  const sections: string[] = [];
  const unread: string[] = [];
  let room = MAX_DIFF_CHARACTERS;
  for (const file of readable.toSorted((a, b) => Number(b.role === "source") - Number(a.role === "source"))) {
    const section = numberedDiff(file, change);
    if (section.length > room) {
      unread.push(file.path);
    } else {
      sections.push(section);
      room -= section.length;
    }
  }
  const profiles = [...change.profiles.keys()].map((name) => assets.profile(name));
  const context = [intentOf(change), conventionsOf(change), "# Diff", ...sections].filter((part) => part !== "");
  return {
    system: [assets.template("system"), ...profiles].join("\n\n"),
    context: sections.length > 0 ? context.join("\n\n") : "",
    unread,
  };
}

function numberedDiff({ path, diff }: ChangedFile, { mask }: Change): string {
  const hunks = diff.hunks.map(({ lines }) => {
    const masked = mask(lines.map(({ text }) => text).join("\n")).split("\n");
    const numbered = lines.map(({ kind, oldLine, newLine }, at) => {
      const text = shortened(masked[at] ?? "", MAX_LINE_LENGTH).replace(/[\r\u0085\u2028\u2029]/g, " ");
      return `${newLine ?? oldLine} ${MARKS[kind]} ${text}`;
    });
    return numbered.join("\n");
  });
  return `## ${JSON.stringify(mask(path))} (${diff.status})\n${hunks.join("\n...\n")}`;
}

function intentOf({ intent, mask }: Change): string {
  const quoted = (text: string): string => JSON.stringify(shortened(mask(text), MAX_PROSE_CHARACTERS));
  const messages = intent.commits.map(({ subject, body }) => `${subject}\n${body}`.trim()).join("\n\n");
  const parts = [
    intent.title ? `Title: ${quoted(intent.title)}` : "",
    intent.description ? `Description: ${quoted(intent.description)}` : "",
    messages ? `Commit messages: ${quoted(messages)}` : "",
  ].filter((part) => part !== "");
  return parts.length > 0 ? `# What the author says\n${parts.join("\n")}` : "";
}

function conventionsOf({ conventions, config, files, mask }: Change): string {
  const written = conventions.files.map(({ path, text }) => {
    const lines = splitLines(shortened(mask(text), MAX_PROSE_CHARACTERS));
    return `# Conventions in ${JSON.stringify(path)}\n${lines.map((line, at) => `${at + 1} ${line}`).join("\n")}`;
  });
  const instructions = Object.entries(config.instructions)
    .filter(([pattern]) => files.some(({ path }) => matchesPath(pattern, path)))
    .map(
      ([pattern, text]) =>
        `For ${JSON.stringify(pattern)}: ${JSON.stringify(shortened(mask(text), MAX_PROSE_CHARACTERS))}`,
    );
  return [
    ...written,
    ...(instructions.length > 0 ? [`# What the project asks reviewers to look for\n${instructions.join("\n")}`] : []),
  ].join("\n\n");
}
