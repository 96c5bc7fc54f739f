import { sha256 } from "../../shared/hash.ts";
import { within } from "../../shared/time-limit.ts";
import { MAX_CALLS_IN_A_ROUND, type Thoroughness } from "./briefs.ts";
import type { Ledger } from "./ledger.ts";
import type { Exchange, Model, ModelOutcome, ModelRequest, Prefix, ToolCall, ToolResult } from "./model.ts";
import type { Reply } from "./reply.ts";
import type { Toolbox } from "./tools/index.ts";

/** Past these shares of its time, a conversation gets no more tools, and a turn that is still thinking is cut off. */
const LATE = 0.55;
const LAST_CALL = 0.75;
const LONGEST_PATIENCE_MS = 20_000;
/** Below this share of the cost cap, what is left goes on answers, not on look-ups. */
const LOW_ON_MONEY = 0.3;
/** More than the tools, the reply's schema and the API's own framing take. */
const FIXED_TOKENS = 3000;

const CONCLUDE =
  "That was your last look-up. Answer now from what you have seen, and leave out what you could not confirm.";

/** What all conversations of a review share. */
export interface ModelSession {
  model: Model;
  ledger: Ledger;
  toolbox: Toolbox;
  thoroughness: Thoroughness;
  /** Aborted, with the reason in words, by a failure that every other call would meet too. */
  halt: AbortController;
  /** How many claims were left out because they did not fit the reply's schema. */
  lostClaims: number;
}

/** A prefix, and what is learnt about it from the first call that uses it. */
export interface SharedPrefix<Answer = Reply> {
  prefix: Prefix<Answer>;
  /** No less than the prefix's tokens. */
  maxTokens: number;
  onStart(): void;
}

export interface Assignment {
  brief: string;
  budgetMs: number;
  /** The part of the cost cap that it may draw on. */
  share: number;
  mayLookUp: boolean;
}

/** A tool call and the hash of its result: with the prompt, the exact input that a reply rests on. */
export interface Lookup {
  name: string;
  input: unknown;
  digest: string;
}

export type Conclusion<Answer = Reply> =
  | { state: "done"; reply: Answer; lookups: Lookup[]; isHurried: boolean; hasLostClaims?: boolean }
  | { state: "timed_out" | "failed" | "unaffordable"; reason: string };

/** No token is shorter than a byte. */
export function mostTokensIn(...texts: string[]): number {
  return texts.reduce((total, text) => total + new TextEncoder().encode(text).length, 0);
}

export function sharedPrefixOf<Answer>(prefix: Prefix<Answer>, onStart: () => void): SharedPrefix<Answer> {
  return { prefix, maxTokens: FIXED_TOKENS + mostTokensIn(prefix.system, prefix.context), onStart };
}

/** Asks, runs the tools that the model calls, and asks again, until it answers or must. */
export function converse<Answer>(
  session: ModelSession,
  shared: SharedPrefix<Answer>,
  assignment: Assignment,
  signal: AbortSignal,
): Promise<Conclusion<Answer>> {
  const either = AbortSignal.any([signal, session.halt.signal]);
  return within(assignment.budgetMs, either, (limited) => new Conversation(session, shared, assignment, limited).run());
}

class Conversation<Answer> {
  readonly #session: ModelSession;
  readonly #shared: SharedPrefix<Answer>;
  readonly #assignment: Assignment;
  readonly #signal: AbortSignal;
  readonly #startedAt = Date.now();
  readonly #history: Exchange[] = [];
  readonly #lookups: Lookup[] = [];
  #toolUse: ModelRequest<Answer>["toolUse"];
  #isHurried = false;
  #maxPromptTokens: number;

  constructor(session: ModelSession, shared: SharedPrefix<Answer>, assignment: Assignment, signal: AbortSignal) {
    this.#session = session;
    this.#shared = shared;
    this.#assignment = assignment;
    this.#signal = signal;
    this.#toolUse = assignment.mayLookUp && shared.prefix.tools.length > 0 ? "expected" : "unexpected";
    this.#maxPromptTokens = shared.maxTokens + mostTokensIn(assignment.brief);
  }

  async run(): Promise<Conclusion<Answer>> {
    const session = this.#session;
    for (;;) {
      const outcome = await this.#turn();
      if (outcome?.status === "done") return this.#done(outcome);
      if (session.halt.signal.aborted) return { state: "failed", reason: String(session.halt.signal.reason) };
      if (this.#signal.aborted) return { state: "timed_out", reason: "Its time ran out" };
      if (!outcome)
        return { state: "unaffordable", reason: `The cost cap of ${session.ledger.cap} left no room for it` };
      if (outcome.status === "failed") return { state: "failed", reason: outcome.reason };
      if (outcome.status === "aborted") this.#conclude({ isHurried: true });
      else if (this.#toolUse === "forbidden") return { state: "failed", reason: "The model would not conclude" };
      else await this.#answer(outcome);
    }
  }

  #done({ reply, discarded = [] }: ModelOutcome<Answer> & { status: "done" }): Conclusion<Answer> {
    const lost = discarded.filter((list) => list === "findings").length;
    this.#session.lostClaims += lost;
    return { state: "done", reply, lookups: this.#lookups, isHurried: this.#isHurried, hasLostClaims: lost > 0 };
  }

  #msUntil(share: number): number {
    return this.#startedAt + this.#assignment.budgetMs * share - Date.now();
  }

  /** Null if the cost cap has no room for it. */
  async #turn(): Promise<ModelOutcome<Answer> | null> {
    const { model, ledger, thoroughness } = this.#session;
    const { maxTokens } = thoroughness;
    const reservation = await ledger.reserve(this.#maxPromptTokens, maxTokens, this.#assignment.share, this.#signal);
    if (!reservation) return null;
    const cutOff = new AbortController();
    // Cutting off a first turn would save nothing, and might cost an answer that was about to come.
    const hasWorkToSave = this.#toolUse === "expected" && this.#history.length > 0;
    const timer = hasWorkToSave ? setTimeout(() => cutOff.abort(), this.#msUntil(LAST_CALL)) : undefined;
    const outcome = await model.ask({
      ...this.#shared.prefix,
      brief: this.#assignment.brief,
      history: [...this.#history],
      toolUse: this.#toolUse,
      // The same in a hurry: another effort would lose the cached prompt.
      effort: thoroughness.effort,
      maxTokens,
      patienceMs: Math.min(LONGEST_PATIENCE_MS, this.#msUntil(1) / 4),
      signal: AbortSignal.any([this.#signal, cutOff.signal]),
      onStart: (promptTokens) => {
        // A server that counts only at the end says 0 here.
        if (promptTokens > 0) {
          reservation.measure(promptTokens);
          this.#shared.maxTokens = Math.min(this.#shared.maxTokens, promptTokens);
        }
        const last = this.#history.at(-1);
        if (last && this.#toolUse === "expected") this.#history.splice(-1, 1, { ...last, isCached: true });
        this.#shared.onStart();
      },
      onText: () => clearTimeout(timer),
    });
    clearTimeout(timer);
    // Before the money is released, which would let a waiting call go.
    if (outcome.status === "failed" && outcome.isFinal) this.#session.halt.abort(outcome.reason);
    reservation.settle(outcome);
    return outcome;
  }

  async #answer({ said, calls, usage }: ModelOutcome<Answer> & { status: "paused" }): Promise<void> {
    const { ledger, thoroughness } = this.#session;
    const mayLookUp = this.#toolUse === "expected";
    const results: ToolResult[] = [];
    for (const [at, call] of calls.entries()) {
      const isAllowed = mayLookUp && at < MAX_CALLS_IN_A_ROUND;
      results.push(
        isAllowed ? await this.#lookUp(call) : { id: call.id, text: "Not run: too many look-ups.", isError: true },
      );
    }
    this.#history.push({ said, results, note: "" });
    const earlier = (usage.inputTokens || this.#maxPromptTokens) + usage.outputTokens;
    this.#maxPromptTokens = earlier + mostTokensIn(JSON.stringify(results), CONCLUDE);
    const isPressed = this.#msUntil(LATE) <= 0 || ledger.left < ledger.capUsd * LOW_ON_MONEY;
    if (!mayLookUp || isPressed || this.#history.length >= thoroughness.rounds)
      this.#conclude({ isHurried: isPressed });
  }

  async #lookUp({ id, name, input }: ToolCall): Promise<ToolResult> {
    const result = await this.#session.toolbox.run(name, input);
    this.#lookups.push({ name, input, digest: await sha256(result.text) });
    return { id, ...result };
  }

  /** It is asked first, because forbidding tools gives up the cached context. */
  #conclude({ isHurried }: { isHurried: boolean }): void {
    const last = this.#history.pop();
    if (last) this.#history.push({ ...last, note: CONCLUDE });
    this.#toolUse = this.#toolUse === "expected" ? "unexpected" : "forbidden";
    this.#isHurried ||= isHurried;
  }
}
