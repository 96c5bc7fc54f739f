/** Reviews share one isolate's memory, so each waits until there is room for what it is expected to hold. */

import type { Submission } from "../engine/ingest/change.ts";
import { MAX_GRAPH_CHANGED_FILES, WHOLE_BELOW_FILES } from "../engine/preflight.ts";
import { MEGABYTE } from "../shared/bytes.ts";
import { sum } from "../shared/collections.ts";
import { Problem } from "../shared/problem.ts";

const BEAT_MS = 1000;
/** Workers can end a request without running its `finally`. Its timer ends too, and so its room comes back. */
const GONE_AFTER_MS = 30_000;
const RETRY_AFTER_SECONDS = 5;

export interface MemoryLease {
  /** For when more is known of its size. It never waits. */
  resize(bytes: number): void;
  release(): void;
}

interface MemoryClaim {
  bytes: number;
  seenAt: number;
  /** Set while it waits. */
  admit?: () => void;
}

export class Admission {
  readonly #roomBytes: number;
  /** In order of arrival. */
  readonly #claims = new Set<MemoryClaim>();

  constructor(roomBytes: number) {
    this.#roomBytes = roomBytes;
  }

  /** First come, first served. A review that is larger than the room runs alone. */
  async enter(bytes: number, patienceMs: number, signal: AbortSignal): Promise<MemoryLease> {
    signal.throwIfAborted();
    const claim: MemoryClaim = { bytes, seenAt: Date.now() };
    const beat = setInterval(() => {
      claim.seenAt = Date.now();
      this.#admitNext();
    }, BEAT_MS);
    const release = (): void => {
      clearInterval(beat);
      this.#claims.delete(claim);
      this.#admitNext();
    };
    if (!(await this.#turnOf(claim, patienceMs, signal))) {
      release();
      signal.throwIfAborted();
      throw new Problem(
        "overloaded",
        `The server has no room for another review. Try again in ${RETRY_AFTER_SECONDS} s.`,
        503,
        RETRY_AFTER_SECONDS,
      );
    }
    const resize = (size: number): void => {
      claim.bytes = size;
      this.#admitNext();
    };
    return { resize, release };
  }

  #turnOf(claim: MemoryClaim, patienceMs: number, signal: AbortSignal): Promise<boolean> {
    // The timer and the listener belong to this request, so only its own continuation may touch them.
    let giveUp = (): void => undefined;
    const turn = new Promise<boolean>((resolve) => {
      giveUp = () => resolve(false);
      claim.admit = () => resolve(true);
    });
    const timer = setTimeout(giveUp, patienceMs);
    signal.addEventListener("abort", giveUp);
    this.#claims.add(claim);
    this.#admitNext();
    return turn.finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    });
  }

  #admitNext(): void {
    let used = 0;
    for (const claim of this.#claims) {
      // One that waits is not dropped for silence: a long stretch of parsing can hold its timer up too.
      if (Date.now() - claim.seenAt > GONE_AFTER_MS && !claim.admit) continue;
      if (claim.admit && used > 0 && used + claim.bytes > this.#roomBytes) return;
      claim.admit?.();
      claim.admit = undefined;
      used += claim.bytes;
    }
    for (const claim of this.#claims) if (Date.now() - claim.seenAt > 10 * GONE_AFTER_MS) this.#claims.delete(claim);
  }
}

// What a review is expected to hold in memory. The factors are rounded up from `bench/scaling.ts`.

const ANY_REVIEW = 2 * MEGABYTE;
/** Until a pull request, or a body of no stated length, has been read. */
export const UNKNOWN_FOOTPRINT = 16 * MEGABYTE;
const FOR_A_BYTE = { text: 5, upload: 3 };
/** A character is held in the diff, and again in the stored patches. */
const IN_A_DIFF = { file: 1024, line: 80, character: 2 };
const FOR_A_FILE_IN_THE_GRAPH = 12 * 1024;
/** An archive's text is packed into less than this, and `files` are bounded by the body. */
const LARGEST_SNAPSHOT = 32 * MEGABYTE;

export function footprintOfRequest(headers: Headers): number {
  const length = Number(headers.get("content-length") ?? Number.NaN);
  const isUpload = headers.get("content-type")?.toLowerCase().startsWith("multipart/");
  return length >= 0 ? ANY_REVIEW + length * (isUpload ? FOR_A_BYTE.upload : FOR_A_BYTE.text) : UNKNOWN_FOOTPRINT;
}

export function footprintOf({ diff, snapshot }: Submission): number {
  const files = diff?.files ?? [];
  const changed = sum(
    files,
    ({ hunks }) =>
      IN_A_DIFF.file +
      sum(hunks, ({ lines }) => sum(lines, ({ text }) => IN_A_DIFF.line + IN_A_DIFF.character * text.length)),
  );
  if (!snapshot) return ANY_REVIEW + changed;
  const paths = snapshot.list().filter((path) => snapshot.isKept(path));
  const kept = sum(paths, (path) => snapshot.size(path) ?? 0);
  const held = diff ? Math.min(kept, LARGEST_SNAPSHOT) : kept * FOR_A_BYTE.text;
  const inGraph =
    (paths.length < WHOLE_BELOW_FILES ? paths.length : 0) + 2 * Math.min(files.length, MAX_GRAPH_CHANGED_FILES);
  return ANY_REVIEW + changed + held + inGraph * FOR_A_FILE_IN_THE_GRAPH;
}
