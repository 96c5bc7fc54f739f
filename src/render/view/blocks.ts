/** What the view of a report is made of. Every string is plain text, in which backticks mark code. */
import type { Finding } from "../../contract/report.ts";

export type Tone = "bad" | "warn" | "good" | "quiet";

/** A string, or what `phrase` makes: our own words at even positions, and the values between them at odd ones. */
export type Phrase = string | readonly string[];

export interface Sentence<Text = Phrase> {
  /** Stressed, before the text. */
  label?: string;
  /** The id of the finding that the label links to. */
  target?: string;
  /** A state, such as "cleared". Markdown draws no badges. */
  badge?: string;
  text?: Text;
}

/** A finding that does not lead, in one sentence, with its other places. */
export interface Note extends Sentence {
  finding: Finding;
  others: Sentence[];
}

export type TextBlock<Text = Phrase> =
  | ({ kind: "paragraph"; isQuiet?: boolean } & Sentence<Text>)
  | { kind: "list"; isNumbered?: boolean; items: Array<Sentence<Text>> }
  | { kind: "table"; head: string[]; rows: string[][] };

export interface FindingCard<Block> {
  kind: "finding";
  id: string;
  grade: string;
  tone: Tone;
  title: string;
  blocks: Block[];
}

export type ViewBlock =
  | TextBlock
  | FindingCard<ViewBlock>
  | { kind: "evidence"; finding: Finding }
  | { kind: "code"; text: string; isReplacement?: boolean }
  | { kind: "diagram"; mermaid: string }
  | { kind: "notes"; notes: Note[] };

export interface Section<Block = ViewBlock> {
  title: string;
  isFolded?: boolean;
  blocks: Block[];
}

export interface ReportView<Block = ViewBlock> {
  title: string;
  tone: Tone;
  id: string;
  timestamp: string;
  opening: Block[];
  sections: Array<Section<Block>>;
}

/** Keeps values apart from the words around them, so that each can be escaped by itself. */
export function phrase(words: TemplateStringsArray, ...values: Array<string | number>): Phrase {
  return words.flatMap((word, at) => [word, `${values[at] ?? ""}`]);
}

// Each of these gives no block when it has nothing to say, and a section without blocks is left out.

export function paragraph(text: Phrase | false | undefined, label?: string): ViewBlock[] {
  return text ? [{ kind: "paragraph", label, text }] : [];
}

export function aside(text: Phrase | false, label?: string): ViewBlock[] {
  return text ? [{ kind: "paragraph", isQuiet: true, label, text }] : [];
}

export function list(all: ReadonlyArray<string | Sentence>, isNumbered = false): ViewBlock[] {
  const items = all.map((item) => (typeof item === "string" ? { text: item } : item));
  return items.length > 0 ? [{ kind: "list", isNumbered, items }] : [];
}

export function table(head: string[], rows: ReadonlyArray<ReadonlyArray<string | number>>): ViewBlock[] {
  return rows.length > 0 ? [{ kind: "table", head, rows: rows.map((row) => row.map(String)) }] : [];
}

/** The items of a list up to a limit, and then their count. */
export function firstItems(items: readonly Sentence[], limit: number): Sentence[] {
  return items.length > limit ? [...items.slice(0, limit), { text: `and ${items.length - limit} more` }] : [...items];
}

export function piecesOf(sentence = ""): Array<{ text: string; isCode: boolean }> {
  return sentence
    .replace(/[ \t\r\n]+/g, " ")
    .split(/`([^`]+)`/)
    .map((text, at) => ({ text, isCode: at % 2 === 1 }))
    .filter(({ text }) => text !== "");
}
