import { isProgramText } from "../../../languages/paths.ts";
import { findAssignments, nameBefore, type Syntax } from "./assignments.ts";
import { findEmbedded } from "./embedded.ts";
import { findFormats } from "./formats.ts";
import { findPrivateKeys } from "./private-keys.ts";
import type { Secret, SecretMatch } from "./secret.ts";

export type { Secret } from "./secret.ts";

const CONFIG =
  /(?:\.(?:ya?ml|env|properties|ini|cfg|conf|cnf|sh|bash|zsh|bat|service|npmrc|pypirc|envrc)|(?:^|\/)(?:\.env\.[\w.-]+|(?:Docker|Container|Make)file[\w.-]*|credentials))$/i;
/** A manual shows how to set a password by setting one. */
const MANUAL = /\.(?:mdx?|rst|adoc|rdoc)$/i;
/** No credential with its name or prefix is shorter. */
const SHORTEST_LINE = 8;

/** The credentials in consecutive lines of a text file, in line order. `path` may be empty for text of no file. */
export function findSecrets(lines: readonly string[], path: string): Secret[] {
  const syntax = syntaxOf(path);
  const isManual = MANUAL.test(path);
  const secrets = findPrivateKeys(lines);
  let carried: SecretMatch[] = [];
  lines.forEach((line, index) => {
    if (line.length < SHORTEST_LINE && carried.length === 0) return;
    const assigned = isManual ? [] : findAssignments(line, lines[index + 1] ?? "", syntax);
    const matches = findFormats(line).concat(findEmbedded(line), carried, assigned);
    if (matches.length === 0) return;
    carried = assigned
      .filter(({ start }) => start > line.length)
      .map((match) => ({ ...match, start: match.start - line.length - 1 }));
    for (const { start, value, certainty, kind, name } of withoutOverlaps(matches, line.length)) {
      secrets.push({
        index,
        lastIndex: index,
        values: [value],
        certainty,
        kind,
        name: name ?? nameBefore(line, start),
      });
    }
  });
  return secrets.sort((left, right) => left.index - right.index);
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
