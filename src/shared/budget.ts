import { pause } from "./time-limit.ts";

/** One unit is about a character parsed or a node visited. Set below real speed, so that slow hosts keep time too. */
const WORK_PER_MS = 1500;
const WORK_BETWEEN_YIELDS = 50 * WORK_PER_MS;

export class BudgetSpent extends Error {
  constructor() {
    super("The time budget is spent.");
    this.name = "BudgetSpent";
  }
}

/** Counts work that has no limit of its own, and lets events and other reviews through after each stretch of it. */
export type Pace = (work: number) => Promise<void>;

export function paceOf(signal: AbortSignal = new AbortController().signal): Pace {
  const budget = new Budget(Number.POSITIVE_INFINITY, signal);
  return (work) => {
    budget.charge(work);
    return budget.yieldIfDue();
  };
}

/** A time limit kept by counting work, because a deployed Worker's clock stands still while it computes. */
export class Budget {
  readonly #limit: number;
  readonly #signal: AbortSignal;
  #spent = 0;
  #spentAtLastYield = 0;

  constructor(ms: number, signal: AbortSignal) {
    this.#limit = ms * WORK_PER_MS;
    this.#signal = signal;
  }

  /** Counts work that is about to be done, and throws `BudgetSpent` if it does not fit. */
  charge(work: number): void {
    this.#spent += work;
    if (this.#spent > this.#limit) throw new BudgetSpent();
  }

  /** Lets events and other reviews through after a stretch of work, and throws if the review was abandoned. */
  async yieldIfDue(): Promise<void> {
    if (this.#spent - this.#spentAtLastYield >= WORK_BETWEEN_YIELDS) {
      this.#spentAtLastYield = this.#spent;
      await pause(0);
    }
    this.#signal.throwIfAborted();
  }
}
