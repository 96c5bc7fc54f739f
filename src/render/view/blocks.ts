/** What HTML and PDF are laid out from. Every string is plain text, in which backticks mark code, and is of bounded length. */
import { plural, shortened } from "../../shared/wording.ts";

const MAX_TEXT_LENGTH = 3000;
const MAX_CELL_LENGTH = 400;
const MAX_ITEMS = 100;

export type Tone = "bad" | "warn" | "good" | "quiet";

export interface Sentence {
  /** Set in bold before the text. */
  label?: string;
  /** The finding that the label leads to. */
  target?: string;
  text: string;
}

export interface CodeLine {
  number: string;
  mark: "+" | "-" | " ";
  /** Code, in which a backtick is only a backtick. */
  text: string;
  isFlagged?: boolean;
  note?: string;
}

export type DocumentBlock =
  | ({ kind: "paragraph"; isQuiet?: boolean } & Sentence)
  | { kind: "subheading"; text: string }
  | { kind: "list"; items: Sentence[] }
  | { kind: "table"; head: string[]; rows: string[][] }
  | { kind: "code"; lines: CodeLine[] }
  | { kind: "finding"; id: string; grade: string; tone: Tone; title: string; blocks: DocumentBlock[] };

export interface Section {
  title: string;
  isFolded?: boolean;
  blocks: DocumentBlock[];
}

export interface ReportDocument {
  title: string;
  tone: Tone;
  id: string;
  timestamp: string;
  opening: DocumentBlock[];
  sections: Section[];
}

export function clipped(text: string, length: number = MAX_TEXT_LENGTH): string {
  if (text.length <= length) return text;
  const kept = shortened(text, length);
  return `${kept} [${plural(text.length - kept.length + 1, "more character")}]`;
}

export function paragraph(text: string | false | undefined, label?: string): DocumentBlock[] {
  return text ? [{ kind: "paragraph", label, text: clipped(text) }] : [];
}

export function aside(text: string | false | undefined): DocumentBlock[] {
  return text ? [{ kind: "paragraph", isQuiet: true, text: clipped(text) }] : [];
}

export function leftOut(count: number, one: string, many?: string): DocumentBlock[] {
  return paragraph(count > 0 && `${plural(count, one, many)}, which the JSON report has.`, "Left out here:");
}

export function list(all: ReadonlyArray<string | Sentence>): DocumentBlock[] {
  if (all.length === 0) return [];
  const items = all
    .slice(0, MAX_ITEMS)
    .map((item) => (typeof item === "string" ? { text: clipped(item) } : { ...item, text: clipped(item.text) }));
  return [{ kind: "list", items }, ...leftOut(all.length - items.length, "more item")];
}

export function table(head: string[], rows: readonly string[][]): DocumentBlock[] {
  if (rows.length === 0) return [];
  return [{ kind: "table", head, rows: rows.map((row) => row.map((cell) => clipped(cell, MAX_CELL_LENGTH))) }];
}

export function piecesOf(sentence: string): Array<{ text: string; isCode: boolean }> {
  return sentence
    .replace(/[ \t\r\n]+/g, " ")
    .split(/`([^`]+)`/)
    .map((text, at) => ({ text, isCode: at % 2 === 1 }))
    .filter(({ text }) => text !== "");
}
