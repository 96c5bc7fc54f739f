import { findSecrets } from "./find.ts";
import { MASK } from "./secret.ts";

export { MASK };

const KEY_WIDTH = 4;

/** Masks the known values and any other secret in a text. Line breaks stay, and masking twice changes nothing. */
export function createMasker(known: Iterable<string>): (text: string) => string {
  const knownValues = Array.from(known).flatMap((value) => value.split("\n").map((line) => line.trim()));
  const knownIndex = indexOf(knownValues);
  const maskOnce = (text: string): string => {
    const found = findSecrets(text.split(/\r?\n/), "").flatMap((secret) => secret.values);
    // Both kinds go in one pass, or masking one value could leave the rest of another that overlaps it.
    return withMasks(text, found.length === 0 ? knownIndex : knownIndex.concat(indexOf(found)));
  };
  return (text) => {
    let masked = maskOnce(text);
    // A mask changes what stands next to it, which can bring another secret into view.
    for (let previous = text; masked !== previous; masked = maskOnce(masked)) previous = masked;
    return masked;
  };
}

interface SecretIndex {
  values: ReadonlySet<string>;
  width: number;
  lengthsByKey: ReadonlyMap<number, ReadonlySet<number>>;
}

/** One index, or none if there is nothing to mask. */
function indexOf(list: readonly string[]): SecretIndex[] {
  const values = new Set(list.filter((value) => value !== ""));
  if (values.size === 0) return [];
  const width = [...values].reduce((least, value) => Math.min(least, value.length), KEY_WIDTH);
  const lengthsByKey = new Map<number, Set<number>>();
  for (const value of values) {
    const key = keyAt(value, 0, width);
    lengthsByKey.set(key, (lengthsByKey.get(key) ?? new Set<number>()).add(value.length));
  }
  return [{ values, width, lengthsByKey }];
}

/** One pass over the text however many values there are: a value is looked up only where its first characters stand. */
function withMasks(whole: string, indexes: readonly SecretIndex[]): string {
  const replaceIn = (text: string): string => {
    let result = "";
    let maskedTo = 0;
    for (let at = 0; at < text.length; at++) {
      for (const { values, width, lengthsByKey } of indexes) {
        const lengths = at + width <= text.length ? lengthsByKey.get(keyAt(text, at, width)) : undefined;
        if (!lengths) continue;
        for (const length of lengths) {
          if (at + length <= maskedTo || at + length > text.length || !values.has(text.slice(at, at + length)))
            continue;
          if (at >= maskedTo) result += text.slice(maskedTo, at) + MASK;
          maskedTo = at + length;
        }
      }
    }
    return result + text.slice(maskedTo);
  };
  return indexes.length === 0 ? whole : whole.split(MASK).map(replaceIn).join(MASK);
}

function keyAt(text: string, at: number, width: number): number {
  let key = 0;
  for (let index = at; index < at + width; index++) key = (key << 7) ^ text.charCodeAt(index);
  return key;
}
