import type { Phase, ReviewEvent } from "../../../contract/events.ts";
import { oneLine } from "./text.ts";

const PHASES: Record<Phase, string> = {
  ingest: "Reading the change",
  dispatch: "Running the specialists",
  synthesize: "Weighing the findings",
  output: "Writing the report",
};
const ERASE_LINE = "\r\x1b[2K";
/** A log is told nothing about a quick review, and this often about a slow one. */
const LOG_EVERY_MS = 2000;

/** Says on standard error what is going on: one rewritten line on a terminal, and a few plain ones in a log. */
export class ProgressLine {
  readonly #rewrites = process.stderr.isTTY && process.env.TERM !== "dumb";
  readonly #running = new Set<string>();
  #found = 0;
  #doing = "";
  #isShown = false;
  #loggedAt = performance.now();

  say(text: string): void {
    this.#doing = text;
    const line = oneLine(this.#found > 0 ? `${text} · ${this.#found} found` : text);
    if (this.#rewrites) {
      // A line that wrapped could not be erased.
      process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
      this.#isShown = true;
    } else if (performance.now() - this.#loggedAt >= LOG_EVERY_MS) {
      process.stderr.write(`${line}\n`);
      this.#loggedAt = performance.now();
    }
  }

  follow({ event, data }: ReviewEvent): void {
    if (event === "phase") {
      if (data.status === "started") this.say(PHASES[data.phase]);
    } else if (event === "progress") {
      this.say(data.total === undefined ? data.message : `${data.message} (${data.done}/${data.total})`);
    } else if (event === "finding") {
      this.#found++;
      this.say(this.#doing);
    } else {
      if (data.status === "started") this.#running.add(data.name);
      else this.#running.delete(data.name);
      if (this.#running.size > 0) this.say(`Running ${[...this.#running].join(", ")}`);
    }
  }

  /** A line that stays. */
  note(text: string): void {
    this.clear();
    process.stderr.write(`deep-review: ${oneLine(text)}\n`);
  }

  clear(): void {
    if (this.#isShown) process.stderr.write(ERASE_LINE);
    this.#isShown = false;
  }
}
