import { distance } from "fastest-levenshtein";

/** The name that was most likely meant, if any is close. `isTypo` when it is so close that it can be put in its place. */
export function nearestName(name: string, names: Iterable<string>): { name: string; isTypo: boolean } | null {
  const plain = (one: string): string => one.replaceAll("_", "").toLowerCase();
  const [best, next] = [...new Set(names)]
    .filter((one) => one !== name)
    .map((one) => ({ one, steps: distance(plain(name), plain(one)) }))
    .filter(({ one, steps }) => steps <= Math.max(name.length, one.length) / 2)
    .sort((a, b) => a.steps - b.steps);
  if (!best) return null;
  return { name: best.one, isTypo: best.steps <= Math.min(2, name.length / 2.5) && next?.steps !== best.steps };
}
