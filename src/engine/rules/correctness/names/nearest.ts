import { distance } from "fastest-levenshtein";

const plain = (name: string): string => name.toLowerCase().replace(/[$_-]/g, "");
const sorted = (text: string): string => [...text].sort().join("");

/** The one name that differs by case, by a letter or two, or by two letters swapped. Null if several are as near. */
export function nearestName(name: string, candidates: Iterable<string>): string | null {
  const wanted = plain(name);
  const allowed = wanted.length < 4 ? 0 : wanted.length < 9 ? 1 : 2;
  const near = [...new Set(candidates)].flatMap((candidate) => {
    const other = plain(candidate);
    if (candidate === name || Math.abs(other.length - wanted.length) > allowed) return [];
    const edits = distance(wanted, other);
    const steps = edits === 2 && sorted(wanted) === sorted(other) ? 1 : edits;
    return steps <= allowed ? [{ candidate, steps }] : [];
  });
  const [best, next] = near.sort((a, b) => a.steps - b.steps);
  return best && best.steps !== next?.steps ? best.candidate : null;
}

/** A name to show as a hint. It may be far enough to mean something else, so only a typo is offered as a fix. */
export function likeliestName(name: string, candidates: readonly string[]): { name: string; isTypo: boolean } | null {
  const typo = nearestName(name, candidates);
  if (typo !== null) return { name: typo, isTypo: true };
  const [best] = candidates
    .map((candidate) => ({ candidate, steps: distance(plain(name), plain(candidate)) }))
    .filter(({ candidate, steps }) => candidate !== name && steps <= Math.max(name.length, candidate.length) / 2)
    .sort((a, b) => a.steps - b.steps);
  return best ? { name: best.candidate, isTypo: false } : null;
}
