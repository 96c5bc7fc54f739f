import picocolors from "picocolors";
import wrapAnsi from "wrap-ansi";
import { isColourForced, oneLine } from "./text.ts";

const MIN_WIDTH = 40;
const MAX_WIDTH = 120;

export type Colours = ReturnType<typeof picocolors.createColors>;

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
