import { lstatSync } from "node:fs";
import { closest, distance } from "fastest-levenshtein";
import { code, listed } from "../../shared/wording.ts";
import type { Arguments } from "./arguments.ts";
import { refusal } from "./failure.ts";
import { SUBCOMMAND_NAMES } from "./flags.ts";

export type LocalTarget =
  | { kind: "working-tree" }
  | { kind: "staged" }
  | { kind: "input" }
  | { kind: "ref"; ref: string }
  | { kind: "pull"; name: string | null }
  | { kind: "paths"; paths: [string, ...string[]] };

const PULL_REQUEST = /^(#?\d+|[\w-]+\/[\w.-]+#\d+|https?:\/\/.*|.*\/pull\/\d+.*|[a-z][a-z\d]{0,9}-\d+)$/i;

function exists(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

function unknown(word: string): string {
  const nearest = closest(word, SUBCOMMAND_NAMES);
  const hint =
    distance(word, nearest) <= 2 ? `Did you mean ${code(nearest)}?` : `For a ref, use ${code(`--diff ${word}`)}.`;
  return `${code(word)} is not a file, a folder or a pull request. ${hint}`;
}

function targetOfWords([first, ...rest]: readonly string[]): LocalTarget | null {
  if (first === undefined) return null;
  if (rest.length === 0 && first === "-") return { kind: "input" };
  if (rest.length === 0 && !exists(first) && PULL_REQUEST.test(first)) return { kind: "pull", name: first };
  const missing = [first, ...rest].find((path) => !exists(path));
  if (missing === undefined) return { kind: "paths", paths: [first, ...rest] };
  const isTarget = missing === "-" || PULL_REQUEST.test(missing);
  throw refusal(isTarget ? `${code(missing)} must be the only target.` : unknown(missing));
}

export function targetOf({ words, flags }: Arguments): LocalTarget {
  const ways = [...["diff", "staged", "pr"].filter((name) => flags.has(name)).map((name) => `--${name}`), words[0]];
  const given = ways.filter((way) => way !== undefined);
  if (given.length > 1) throw refusal(`${listed(given.map(code))} each say what to review. Give one of them.`);
  if (flags.has("staged")) return { kind: "staged" };
  if (flags.has("pr")) return { kind: "pull", name: flags.text("pr") ?? null };
  const ref = flags.text("diff");
  return ref === undefined ? (targetOfWords(words) ?? { kind: "working-tree" }) : { kind: "ref", ref };
}
