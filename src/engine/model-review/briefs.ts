import Mustache from "mustache";
import type { Audience, Depth, SpecialistName } from "../../contract/vocabulary.ts";
import type { Assets } from "../../shared/assets.ts";
import { listed } from "../../shared/wording.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { guidanceIn } from "../ingest/profiles.ts";
import * as convention from "../rules/convention/index.ts";
import type { ModelRequest } from "./model.ts";

export const MAX_CALLS_IN_A_ROUND = 6;

export interface Thoroughness {
  /** Each specialist has a conversation of its own. Otherwise one covers all their briefs. */
  fansOut: boolean;
  /** A specialist is asked only if the change shows a sign of its subject. */
  isThrifty: boolean;
  /** How often a conversation may stop to use tools. */
  rounds: number;
  effort: ModelRequest<unknown>["effort"];
  /** For one reply, thinking included. */
  maxTokens: number;
  /** The diff text that one group of files may have. */
  groupCharacters: number;
}

export const THOROUGHNESS: Record<Depth, Thoroughness> = {
  quick: { fansOut: false, isThrifty: false, rounds: 0, effort: "low", maxTokens: 8000, groupCharacters: 120_000 },
  standard: { fansOut: true, isThrifty: true, rounds: 2, effort: "medium", maxTokens: 8000, groupCharacters: 60_000 },
  deep: { fansOut: true, isThrifty: false, rounds: 6, effort: "high", maxTokens: 16_000, groupCharacters: 40_000 },
};

/** Who is asked first when money is short, and whose words stand when several find the same fault. */
export const PRECEDENCE: readonly SpecialistName[] = [
  "correctness",
  "security",
  "risk",
  "performance",
  "tests",
  "pattern",
  "documentation",
  "convention",
];

/** The values are our own text, or have been quoted already. */
function filled(assets: Assets, name: string, view: object = {}): string {
  return Mustache.render(assets.template(name), view, {}, { escape: String }).trim();
}

export function systemPrompt(assets: Assets, rounds: number): string {
  return filled(assets, "system", { rounds, calls: MAX_CALLS_IN_A_ROUND });
}

export function specialistBrief(
  assets: Assets,
  names: readonly SpecialistName[],
  files: readonly ChangedFile[],
  spared: readonly SpecialistName[],
): string {
  const languages = [...new Set(files.flatMap(({ language }) => language ?? []))].sort();
  const idioms = Object.values(convention).map(({ id }) => id);
  const guides = languages.map((language) => ({ language, points: guidanceIn(assets.profile(language), idioms) }));
  const briefs = names.map((name) =>
    filled(assets, `briefs/${name}`, { guides, spared: listed(spared, spared.length) }),
  );
  return [...(names.length > 1 ? [filled(assets, "briefs/combined")] : []), ...briefs].join("\n\n");
}

export function explanationBrief(assets: Assets, audience: Audience, isAlone: boolean): string {
  return filled(assets, "briefs/explanation", { [audience]: true, isAlone });
}

/** `paths` have been quoted, and come in the order in which to read them. */
export function proofreaderBrief(assets: Assets, paths: readonly string[]): string {
  return filled(assets, "briefs/proofreader", { paths });
}

export function verifierBrief(assets: Assets, statements: { claims: string[]; others: string[] }): string {
  return filled(assets, "briefs/verifier", statements);
}

export function editorPrompt(assets: Assets, most: number): { system: string; brief: string } {
  return { system: filled(assets, "editor-system"), brief: filled(assets, "briefs/editor", { most }) };
}

export function questionPrompt(assets: Assets, rounds: number): { system: string; brief: string } {
  return { system: filled(assets, "question-system"), brief: filled(assets, "briefs/question", { rounds }) };
}
