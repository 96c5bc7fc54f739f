import type { Api } from "./library.ts";

/** What a language and its frameworks do with replies, absent values and zero, where slips are easily made. */
export interface Idioms {
  /** Calls that answer a request, after which the handler runs on. */
  sendsReply?: Api[];
  /** Calls that only make a reply or an error, which does nothing unless it is returned. */
  makesReply?: Api[];
  /** Calls that put a guard before every handler of their class or router. */
  addsGuard?: RegExp;
  /** Searches that give a position, with what they give when they find nothing. */
  positions?: Array<Api & { missing: "-1" | "false" }>;
  /** Look-ups that give null when they find nothing. */
  lookUps?: Api[];
  /** The members that can be used on null. */
  membersOfNull?: RegExp;
  /** Zero counts as false in a condition. */
  zeroIsFalse?: boolean;
  /** The operators, as written, that compare arrays and objects by identity. */
  identityOperators?: RegExp;
  /** Calls that keep the elements for which their function argument holds, or ask whether there are any. */
  predicates?: RegExp;
  /** A later entry of a map silently replaces an earlier one with the same key. */
  allowsRepeatedKeys?: boolean;
  hooks?: Hooks;
}

/** Calls that take a function and the list of the values that it depends on. */
export interface Hooks {
  /** They keep a result until a dependency changes. */
  caches: RegExp;
  /** They run again when a dependency changes. Authors often leave one out on purpose. */
  effects: RegExp;
  /** Names and calls whose value is the same at each render. */
  stable: RegExp;
  /** The calls that start something which outlives a render, each with the call that stops it. */
  subscriptions: ReadonlyMap<string, string>;
}
