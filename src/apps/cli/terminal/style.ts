import picocolors from "picocolors";
import wrapAnsi from "wrap-ansi";

const MIN_WIDTH = 40;
const MAX_WIDTH = 120;
/** Controls but tab and line feed, marks that reorder text, and line separators. */
const UNSAFE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

export type Colours = ReturnType<typeof picocolors.createColors>;

/** Spells out what a terminal would obey. Within JSON the result means the same. */
export function harmless(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function oneLine(text: string): string {
  return harmless(text).replaceAll("\n", " ").replaceAll("\t", "  ");
}

export function isColourForced(): boolean {
  const { FORCE_COLOR: force, NO_COLOR: never } = process.env;
  return !never && !!force && force !== "0" && force !== "false";
}

/** How text looks on one stream. Its methods take raw text unless they say otherwise. */
export class TerminalStyle {
  readonly colours: Colours;
  readonly width: number;
  readonly #wraps: boolean;

  constructor({ isTTY, columns }: { isTTY?: boolean; columns?: number }) {
    const { NO_COLOR: never, FORCE_COLOR: force, TERM: terminal } = process.env;
    this.colours = picocolors.createColors(isColourForced() || (!!isTTY && !never && !force && terminal !== "dumb"));
    this.width = Math.max(MIN_WIDTH, Math.min(columns || MAX_WIDTH, MAX_WIDTH));
    this.#wraps = !!isTTY;
  }

  /** A sentence of a report, in which backticks mark code. */
  prose(text: string): string {
    const { cyan, isColorSupported } = this.colours;
    return isColorSupported ? oneLine(text).replace(/`([^`]+)`/g, (_, inner: string) => cyan(inner)) : oneLine(text);
  }

  /** Takes text that is already harmless. Later lines are indented as far as `lead` is long. */
  wrapped(text: string, lead = ""): string {
    const lines = this.#wraps ? wrapAnsi(text, this.width - lead.length) : text;
    return lead + lines.replaceAll("\n", `\n${" ".repeat(lead.length)}`);
  }
}
