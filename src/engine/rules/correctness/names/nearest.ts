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
