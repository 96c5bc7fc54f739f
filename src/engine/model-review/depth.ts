import type { Depth } from "../../contract/vocabulary.ts";
import type { ModelRequest } from "./model.ts";

export const MAX_CALLS_IN_A_ROUND = 6;

export interface Thoroughness {
  /** Each specialist has a conversation of its own. Otherwise one covers all their briefs. */
  fansOut: boolean;
  /** How often a conversation may stop to use tools. */
  rounds: number;
  effort: ModelRequest<unknown>["effort"];
  /** For one reply, thinking included. */
  maxTokens: number;
  /** The diff text that one group of files may have. */
  groupCharacters: number;
}

export const THOROUGHNESS: Record<Depth, Thoroughness> = {
  quick: { fansOut: false, rounds: 0, effort: "low", maxTokens: 8000, groupCharacters: 120_000 },
  standard: { fansOut: true, rounds: 2, effort: "medium", maxTokens: 8000, groupCharacters: 60_000 },
  deep: { fansOut: true, rounds: 6, effort: "high", maxTokens: 16_000, groupCharacters: 40_000 },
};
