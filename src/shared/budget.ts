import { nextTurn } from "./time-limit.ts";

/** One unit is about a character parsed or a node visited. Set below real speed, so that slow hosts keep time too. */
const WORK_PER_MS = 1500;
const WORK_BETWEEN_YIELDS = 50 * WORK_PER_MS;
/** Reading the clock costs more than a small step of work. */
const WORK_BETWEEN_LOOKS = 200;

export class BudgetSpent extends Error {
  constructor() {
    super("The time budget is spent.");
    this.name = "BudgetSpent";
  }
}

/**
 * A review's whole time. It goes by the clock or by all the work that was counted, whichever says more, because a
 * deployed Worker's clock stands still while it computes.
 */
export class Deadline {
  readonly #ms: number;
  readonly #startedAt: number;
  #work = 0;

  constructor(ms: number, startedAt = Date.now()) {
    this.#ms = ms;
    this.#startedAt = startedAt;
  }

  get leftMs(): number {
    return this.#ms - Math.max(Date.now() - this.#startedAt, this.#work / WORK_PER_MS);
  }

  count(work: number): void {
    this.#work += work;
  }

  /** Gives a test of whether all but `keptMs` has been used. */
  keeping(keptMs: number): () => boolean {
    return () => this.leftMs <= keptMs;
  }

  /** Gives a test of whether this share of the time that is left now has been used. */
  part(share: number): () => boolean {
    return this.keeping(Math.max(0, this.leftMs) * (1 - share));
  }
}

/** Ties a budget to its review: its work counts there too, and it is spent once it is late. */
export interface DeadlineTie {
  deadline: Deadline;
  isLate(): boolean;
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
  readonly #tie: DeadlineTie | undefined;
  #spentAtLastYield = 0;
  #spentAtLastLook = Number.NEGATIVE_INFINITY;

  constructor(ms: number, signal: AbortSignal, tie?: DeadlineTie) {
    this.#tie = tie;
    this.#limit = ms * WORK_PER_MS;
    this.#signal = signal;
  }

  /** Counts work that is about to be done, and throws `BudgetSpent` if it does not fit. */
  charge(work: number): void {
    this.#spent += work;
    if (this.#spent > this.#limit) throw new BudgetSpent();
    this.#tie?.deadline.count(work);
    if (this.#spent - this.#spentAtLastLook < WORK_BETWEEN_LOOKS) return;
    if (this.#tie?.isLate()) {
      // It will not be done, so later stages still have its time.
      this.#tie.deadline.count(-work);
      throw new BudgetSpent();
    }
    this.#spentAtLastLook = this.#spent;
  }

  /** A budget of its own that ends with this one's deadline, if not before. */
  within(ms: number): Budget {
    return new Budget(ms, this.#signal, this.#tie);
  }

  get isYieldDue(): boolean {
    return this.#spent - this.#spentAtLastYield >= WORK_BETWEEN_YIELDS;
  }

  /** Lets events and other reviews through after a stretch of work, and throws if the review was abandoned. */
  async yieldIfDue(): Promise<void> {
    if (this.isYieldDue) {
      this.#spentAtLastYield = this.#spent;
      await nextTurn();
    }
    this.#signal.throwIfAborted();
  }
}
