import { pause } from "../../shared/time-limit.ts";
import { ModelFailure } from "./failure.ts";

/** Before the second try, and the third. */
const WAITS_MS = [250, 750];
/** A refusal comes at once, so a call that has had none for this long was taken. */
const TRIAL_MS = 1000;
const POLL_MS = 25;

/**
 * The retries of all calls with one key. When the provider is busy they all wait; then one goes ahead as a trial, and
 * its refusal counts for them all. The SDKs' own retries know one call each, and wait out any `retry-after`.
 * It holds only times and counts, since a Worker may not await a promise that another request made.
 */
export class Backoff {
  #busy: { failure: ModelFailure; until: number; trialUntil: number } | null = null;
  #refusedTrials = 0;

  /** `attempt` fails with a `ModelFailure`. No wait is longer than `patienceMs`, or than our own if that is more. */
  async run<T>(attempt: () => Promise<T>, limits: { signal: AbortSignal; patienceMs: number }): Promise<T> {
    const { signal } = limits;
    const patienceMs = Math.max(limits.patienceMs, ...WAITS_MS);
    const refusedBefore = this.#refusedTrials;
    for (let tries = 0; ; tries++) {
      const isTrial = await this.#turn(signal, patienceMs, refusedBefore);
      try {
        const answer = await attempt();
        if (isTrial) this.#busy = null;
        return answer;
      } catch (failure) {
        const isBusy = failure instanceof ModelFailure && failure.kind === "busy";
        if (isTrial && !isBusy) this.#busy = null;
        if (signal.aborted || !(failure instanceof ModelFailure) || (!isBusy && failure.kind !== "passing"))
          throw failure;
        if (isTrial && isBusy) this.#refusedTrials++;
        const ownWaitMs = WAITS_MS[Math.max(tries, this.#refusedTrials - refusedBefore)];
        const waitMs = Math.max(ownWaitMs ?? 0, failure.waitMs);
        const isWorthIt = failure.waitMs <= Math.max(ownWaitMs ?? 0, limits.patienceMs);
        if (isBusy) {
          const until = Math.max(Date.now() + (isWorthIt ? waitMs : 0), this.#busy?.until ?? 0);
          this.#busy = { failure, until, trialUntil: isTrial ? 0 : (this.#busy?.trialUntil ?? 0) };
        }
        if (ownWaitMs === undefined || !isWorthIt) throw failure;
        if (!isBusy) await pause(waitMs, signal);
      }
    }
  }

  /** Waits until a call may be sent, and says whether it is the trial. */
  async #turn(signal: AbortSignal, patienceMs: number, refusedBefore: number): Promise<boolean> {
    for (;;) {
      signal.throwIfAborted();
      const [busy, now] = [this.#busy, Date.now()];
      if (!busy) return false;
      if (busy.until - now > patienceMs || this.#refusedTrials - refusedBefore >= WAITS_MS.length) throw busy.failure;
      if (now >= busy.until && busy.trialUntil === 0) {
        busy.trialUntil = now + TRIAL_MS;
        return true;
      }
      if (now >= Math.max(busy.until, busy.trialUntil)) this.#busy = null;
      else await pause(Math.max(busy.until - now, POLL_MS), signal);
    }
  }
}
