import { isProgramText } from "../../../languages/paths.ts";
import { findAssignments, nameBefore, type Syntax } from "./assignments.ts";
import { findInCalls } from "./calls.ts";
import { findInTable, findInYaml } from "./data-files.ts";
import { findEmbedded } from "./embedded.ts";
import { findFormats } from "./formats.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { isPublicByDesign } from "./public-keys.ts";
import { neighboursOf } from "./random-text.ts";
import type { Secret, SecretMatch } from "./secret.ts";

export type { Secret } from "./secret.ts";

const CONFIG =
  /(?:\.(?:ya?ml|env|properties|ini|cfg|conf|cnf|sh|bash|zsh|bat|service|npmrc|pypirc|envrc)|(?:^|\/)(?:\.env\.[\w.-]+|(?:Docker|Container|Make)file[\w.-]*|credentials))$/i;
/** A manual shows how to set a password by setting one. */
const MANUAL = /\.(?:mdx?|rst|adoc|rdoc)$/i;
/** Only a fence that opens a block names its language. */
const FENCE = /(?:\\?`){3}([a-z]*)/g;
const SAMPLE_LINES = 6;
const SAMPLE_REACH = 300;
const NESTED = /\.(?:ya?ml|json)(?:\.\w+)?$|(?:^|\/)kubeconfig$/i;
const TABLE = /\.[ct]sv$/i;
/** No credential with its name or prefix is shorter. */
const SHORTEST_LINE = 7;

/** What its values are depends on lines that may be far above them. */
export function isDataFile(path: string): boolean {
  return TABLE.test(path) || /\.ya?ml$/i.test(path);
}

/** Those of `scanSecrets` that are sure enough to be findings. */
export function findSecrets(lines: readonly string[], path: string, heading = ""): Secret[] {
  return scanSecrets(lines, path, heading).filter(({ certainty }) => certainty !== "possible");
}

/**
 * All that may be a credential in consecutive lines of a text file, in line order. `path` may be empty for text of
 * no file, and `heading` is the text of a hunk's header.
 */
export function scanSecrets(lines: readonly string[], path: string, heading = ""): Secret[] {
  const syntax = syntaxOf(path);
  const byLine = findPrivateKeys(lines).concat(findInLines(lines, path, syntax));
  const taken = new Set<number>();
  for (const { index, lastIndex, certainty } of byLine)
    for (let at = index; at <= lastIndex && certainty !== "possible"; at++) taken.add(at);
  const byPlace = [
    ...(TABLE.test(path) ? findInTable(lines) : []),
    ...(NESTED.test(path) ? findInYaml(lines, heading) : []),
    ...(NESTED.test(path) ? [] : findInCalls(lines)),
  ].map((secret): Secret => {
    const { index, lastIndex, certainty } = secret;
    const isRepeat = taken.has(index) || taken.has(lastIndex) || MANUAL.test(path);
    if (certainty !== "possible") taken.add(index);
    return isRepeat ? { ...secret, certainty: "possible" } : secret;
  });
  const all = [...byLine, ...byPlace].map(
    (secret): Secret =>
      secret.certainty !== "possible" && isPublicByDesign(secret, lines, path)
        ? { ...secret, certainty: "possible" }
        : secret,
  );
  const sure = all.filter(({ certainty }) => certainty !== "possible");
  return all.concat(neighboursOf(sure, lines, syntax === "code")).sort((left, right) => left.index - right.index);
}

function findInLines(lines: readonly string[], path: string, syntax: Syntax): Secret[] {
  const isManual = MANUAL.test(path);
  const secrets: Secret[] = [];
  let carried: SecretMatch[] = [];
  lines.forEach((line, index) => {
    if (line.length < SHORTEST_LINE && carried.length === 0) return;
    const assigned = findAssignments(line, lines[index + 1] ?? "", syntax).map(
      (match): SecretMatch =>
        isManual || isInSample(lines, index, match.start) ? { ...match, certainty: "possible" } : match,
    );
    const matches = findFormats(line).concat(findEmbedded(line), carried, assigned);
    if (matches.length === 0) return;
    carried = assigned
      .filter(({ start }) => start > line.length)
      .map((match) => ({ ...match, start: match.start - line.length - 1 }));
    const sure = withoutOverlaps(
      matches.filter(({ certainty }) => certainty !== "possible"),
      line.length,
    );
    const possible = matches.filter(({ certainty, start }) => certainty === "possible" && start <= line.length);
    for (const { start, value, certainty, kind, name } of [...sure, ...possible])
      secrets.push({
        index,
        lastIndex: index,
        values: [value],
        start: certainty === "recognised" ? undefined : start,
        certainty,
        kind,
        name: name ?? nameBefore(line, start),
      });
  });
  return secrets;
}

/** It stands in a fenced block of a manual that a string or a comment holds, as the description of an API does. */
function isInSample(lines: readonly string[], index: number, start: number): boolean {
  const own = (lines[index] ?? "").slice(Math.max(0, start - SAMPLE_REACH), start);
  const above = lines.slice(Math.max(0, index - SAMPLE_LINES), index).map((line) => line.slice(-SAMPLE_REACH));
  return Boolean([...[...above, own].join("\n").slice(-SAMPLE_REACH).matchAll(FENCE)].at(-1)?.[1]);
}

function syntaxOf(path: string): Syntax {
  if (isProgramText(path)) return "code";
  return CONFIG.test(path) ? "config" : "unknown";
}

/** Where matches overlap, the first in the list, which is the most specific, says what the whole of them is. */
function withoutOverlaps(matches: readonly SecretMatch[], lineLength: number): SecretMatch[] {
  const ranked = matches.map((match, rank) => ({ ...match, rank })).filter(({ start }) => start <= lineLength);
  const merged: typeof ranked = [];
  for (const match of ranked.sort((left, right) => left.start - right.start)) {
    const last = merged.at(-1);
    const overlap = last ? last.start + last.value.length - match.start : 0;
    if (!last || overlap <= 0) {
      merged.push(match);
      continue;
    }
    const best = match.rank < last.rank ? match : last;
    const value = last.value + match.value.slice(overlap);
    merged[merged.length - 1] = { ...best, start: last.start, value, name: last.name ?? match.name };
  }
  return merged;
}
