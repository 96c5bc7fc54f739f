/** The events of a review as they are stored, and what they say of a run that nobody is connected to. */
import * as z from "zod";
import { decodeRecord } from "../../shared/decode-record.ts";
import { PROBLEM_STATUSES, Problem } from "../../shared/problem.ts";
import type { Records } from "../../shared/store.ts";
import { RETENTION_SECONDS, reviewKeyOf } from "./retention.ts";

/** A running review writes a page at least this often, even with nothing to say. */
export const HEARTBEAT_MS = 5000;
const DEAD_AFTER_MS = 60_000;

const eventSchema = z.object({ event: z.string(), data: z.unknown() });
const failureSchema = z.object({ code: z.string(), detail: z.string(), status: z.literal(PROBLEM_STATUSES) });

/** Format 1. */
const pageSchema = z.object({
  version: z.literal(1),
  at: z.number(),
  events: z.array(eventSchema),
  /** On the last page. */
  ending: z.union([z.literal("done"), failureSchema]).optional(),
});

type JournalPage = z.infer<typeof pageSchema>;
export type JournalEvent = z.infer<typeof eventSchema>;

export class Journal {
  readonly #id: string;
  readonly #open: () => Records;
  #events: JournalEvent[] = [];
  readonly #unwritten: Array<{ entryId: string; page: JournalPage }> = [];
  #writing: Promise<unknown> = Promise.resolve();

  /** A store session gives up after one failure, and a long run should outlive that, so each write opens its own. */
  constructor(id: string, open: () => Records) {
    this.#id = id;
    this.#open = open;
  }

  get hasNews(): boolean {
    return this.#events.length > 0;
  }

  add(event: JournalEvent): void {
    this.#events.push(event);
  }

  /** If it throws, the page is kept and goes with the next. */
  write(ending?: "done" | Problem): Promise<void> {
    const end =
      ending instanceof Problem ? { code: ending.code, detail: ending.message, status: ending.status } : ending;
    this.#unwritten.push({
      entryId: crypto.randomUUID(),
      page: { version: 1, at: Date.now(), events: this.#events, ending: end },
    });
    this.#events = [];
    const written = this.#writing.then(async () => {
      const records = this.#open();
      for (let next = this.#unwritten[0]; next; next = this.#unwritten[0]) {
        await records.append(reviewKeyOf(this.#id), next.entryId, JSON.stringify(next.page), RETENTION_SECONDS);
        this.#unwritten.shift();
      }
    });
    this.#writing = written.catch(() => undefined);
    return written;
  }
}

export interface RecordedRun {
  events: JournalEvent[];
  /** A `Problem` if it failed or died. */
  state: "running" | "done" | Problem;
}

/** Null if no event of such a review is stored. */
export async function readJournal(records: Records, id: string): Promise<RecordedRun | null> {
  const pages = (await records.list(reviewKeyOf(id))).map((text) => decodeRecord(text, pageSchema));
  const last = pages.at(-1);
  if (!last) return null;
  const events = pages.flatMap((page) => page.events);
  const { ending, at } = last;
  if (ending)
    return { events, state: ending === "done" ? ending : new Problem(ending.code, ending.detail, ending.status) };
  const died = new Problem(
    "review_died",
    "The review stopped before it finished, and nothing was approved. Ask for it again.",
    500,
  );
  return { events, state: Date.now() - at > DEAD_AFTER_MS ? died : "running" };
}
