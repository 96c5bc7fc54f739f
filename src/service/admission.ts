/** Reviews share one isolate's memory, so each waits until there is room for what it is expected to hold. */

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
  readonly #onUse: (usedBytes: number) => void;
  /** In order of arrival. */
  readonly #claims = new Set<MemoryClaim>();

  /** `onUse` is told what the admitted reviews hold together, whenever that may have changed. */
  constructor(roomBytes: number, onUse: (usedBytes: number) => void = () => undefined) {
    this.#onUse = onUse;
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
      if (claim.admit && used > 0 && used + claim.bytes > this.#roomBytes) break;
      claim.admit?.();
      claim.admit = undefined;
      used += claim.bytes;
    }
    this.#onUse(used);
    for (const claim of this.#claims) if (Date.now() - claim.seenAt > 10 * GONE_AFTER_MS) this.#claims.delete(claim);
  }
}
