/** Puts users' and models' text into Markdown so that it stays text: no markup, no mention, no link. */
import Mustache from "mustache";

const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to make visible
  /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\p{Cs}]/gu;
/** A backslash also keeps GitLab from linking `!1`, `~label`, `&1`, `$1` and `%milestone`. */
const PUNCTUATION = /[\\`*_[\]<>|~$&#!]|%(?![.,;:)]?(?: |$))/g;
/** What hosts and chat tools link even after a backslash: mentions, issues, addresses, commits, emoji, `[epic:1]`. */
const AUTOLINKED =
  /@|#\d|:\/\/|\w\.[a-z]{2}|\bgh-\d|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b|:[\w+-]+:|^\W*(mailto|xmpp):|\/\/|[*[][a-z_]+:./i;

export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

export function inlineCode(text: string): string {
  const content = visible(text.replace(/\s+/g, " ")) || " ";
  const fence = fenceFor(content, 1);
  return content.includes("`") ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}

/**
 * GitLab runs a line such as `/merge`, and its older releases lose track of fences. Markdown takes a fence's own indent
 * off the lines within it, so the text is the same and no line starts with a slash.
 */
function fenced(info: string, lines: readonly string[]): string {
  const fence = fenceFor(lines.join("\n"), 3);
  const indent = lines.some((line) => /^\/\w/.test(line)) ? " " : "";
  return [fence + info, ...lines, fence].map((line) => indent + line).join("\n");
}

export function codeBlock(text: string, language = ""): string {
  return fenced(language, visible(text).split("\n"));
}

/** A sentence on one line. Its backticks mark code; everything else is literal. */
export function prose(text: string): string {
  const pieces: Array<{ text: string; isCode: boolean }> = [];
  const add = (piece: string, isCode: boolean): void => {
    const last = pieces.at(-1);
    // Two code spans that touch would run their backticks together.
    if (last?.isCode === isCode) last.text += piece;
    else if (piece !== "") pieces.push({ text: piece, isCode });
  };
  for (const [at, part] of text
    .replace(/\s+/g, " ")
    .trim()
    .split(/`([^`]+)`/)
    .entries()) {
    if (at % 2 === 1) add(part, true);
    // Most sentences hold nothing that could link, and need not be taken word by word.
    else if (!/[@#:/\d]|\.[a-z]/i.test(part)) add(part, false);
    else for (const word of part.split(/( )/)) add(word, AUTOLINKED.test(word));
  }
  const line = pieces
    .map((piece) => (piece.isCode ? inlineCode(piece.text) : visible(piece.text).replace(PUNCTUATION, "\\$&")))
    .join("");
  // At the start of a line these would begin a list, a rule, a heading's underline or a host's command.
  return line.replace(/^[-+=/]/, "\\$&").replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** Several paragraphs, each as `prose`. */
export function paragraphs(text: string): string {
  return text
    .split(/\n\s*\n/)
    .map(prose)
    .filter(Boolean)
    .join("\n\n");
}

/** For the round brackets of a link. */
export function addressOf(url: string): string {
  return url.replaceAll("(", "%28").replaceAll(")", "%29");
}

/** In a table a pipe ends the cell even inside code, and whether a backslash before it counts differs by renderer. */
export function cell(text: string): string {
  return prose(text.replaceAll("|", "¦"));
}

/** The host commits this text as it is, so one that cannot be shown exactly is not suggested. */
export function suggestionBlock(text: string, info: string): string | null {
  return visible(text) === text ? fenced(info, text === "" ? [] : text.split("\n")) : null;
}

/** In a template, `{{text}}` is always escaped, and `{{{text}}}` is only for what the view has made safe. */
export function fill(template: string, view: object): string {
  return Mustache.render(template, view, {}, { escape: (value) => prose(String(value)) }).trimEnd();
}
