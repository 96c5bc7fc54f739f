import { sum } from "../../shared/collections.ts";
import { addUsage, type BilledTokens, NO_TOKENS, NO_USAGE, type Price, pricedUsage, type Usage } from "./usage.ts";

/** What a review may spend. */
export interface SpendAllowance {
  usd: number;
  /** Why it is less than both the request and the server would otherwise allow. */
  shortfall?: string;
  /** Called once, with what was used. */
  settle?(spentUsd: number): Promise<void>;
}

export interface Reservation {
  /** The API has counted the prompt, so the guess at its size can go. */
  measure(promptTokens: number): void;
  settle(outcome: { usage: Usage; isCutShort: boolean }): void;
}

/** Keeps a review under its cost cap: the most that a call could cost is set aside before it is sent. */
export class Ledger {
  readonly capUsd: number;
  /** By the API's own counts. */
  usage: Usage = NO_USAGE;
  readonly #price: Price;
  readonly #held = new Set<{ amount: number }>();
  #spent = 0;
  #waiting: Array<() => void> = [];

  constructor(price: Price, capUsd: number) {
    this.#price = price;
    this.capUsd = capUsd;
  }

  /** Including the most that calls still in flight could cost. */
  get spent(): number {
    return this.#spent + this.#reserved;
  }

  get #reserved(): number {
    return sum([...this.#held], ({ amount }) => amount);
  }

  get left(): number {
    return this.capUsd - this.#spent;
  }

  /** The cap in words. */
  get cap(): string {
    return `$${this.capUsd}${this.#price.isAssumed ? " (counted at the dearest known price, as this model's is unknown)" : ""}`;
  }

  chargeFor(tokens: Partial<BilledTokens>): number {
    return pricedUsage(this.#price, { ...NO_TOKENS, ...tokens }).costUsd;
  }

  /** Waits while calls in flight may yet leave room. Null if there can be none within `share` of the cap, or on abort. */
  async reserve(
    promptTokens: number,
    maxTokens: number,
    share: number,
    signal: AbortSignal,
  ): Promise<Reservation | null> {
    const worst = (cacheWrite: number): number => this.chargeFor({ cacheWrite, output: maxTokens });
    const hold = { amount: worst(promptTokens) };
    for (;;) {
      const room = this.capUsd * share - this.#spent - hold.amount;
      if (room < 0 || signal.aborted) return null;
      if (this.#reserved <= room) break;
      await this.#change(signal);
    }
    this.#held.add(hold);
    return {
      measure: (tokens) => {
        hold.amount = Math.min(hold.amount, worst(tokens));
        this.#wake();
      },
      settle: ({ usage, isCutShort }) => {
        this.#held.delete(hold);
        this.usage = addUsage(this.usage, usage);
        // Output is counted only at a reply's end, so one that was cut short may have cost all that was set aside.
        this.#spent += Math.max(usage.costUsd, isCutShort ? hold.amount : 0);
        this.#wake();
      },
    };
  }

  #change(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        signal.removeEventListener("abort", done);
        resolve();
      };
      signal.addEventListener("abort", done);
      this.#waiting.push(done);
    });
  }

  #wake(): void {
    for (const done of this.#waiting.splice(0)) done();
  }
}
