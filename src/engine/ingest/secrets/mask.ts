import { scanSecrets } from "./find.ts";
import { withoutRandomText } from "./random-text.ts";
import { MASK, type Secret } from "./secret.ts";
import { isPasswordLike, isRandom } from "./values.ts";

export { MASK };

const KEY_WIDTH = 4;
const LEAD_LENGTH = 12;
const WORD_CHARACTER = /[\p{L}\d_]/u;

/** A value that is masked wherever it stands, or one that is masked only after its `lead`. */
export type Hidden = string | { lead: string; value: string };

/** No other text is likely to spell it. A password such as `admin` is also a word, and is masked only in its place. */
function isDistinctive(value: string, { certainty }: Secret): boolean {
  if (certainty === "recognised") return true;
  if (certainty === "likely")
    return value.length >= 16 || (value.length >= 6 && /[^\p{L} _-]/u.test(value)) || isRandom(value);
  return value.length >= 8 && (isRandom(value) || (isPasswordLike(value) && !/^[A-Za-z_]+\d?$/.test(value)));
}

function placeAt(at: number, value: string, line: string): Hidden[] {
  const before =
    line
      .slice(Math.max(0, at - LEAD_LENGTH), at)
      .split(MASK)
      .at(-1) ?? "";
  const lead = before.trimStart() || before;
  return lead !== "" || value.length >= 8 ? [{ lead, value }] : [];
}

/** Each place in the line where the value is a whole word. */
function placesOf(value: string, line: string): Hidden[] {
  const places: Hidden[] = [];
  for (let at = line.indexOf(value); at >= 0 && value !== ""; at = line.indexOf(value, at + value.length)) {
    if (!WORD_CHARACTER.test((line[at - 1] ?? "") + (line[at + value.length] ?? "")))
      places.push(...placeAt(at, value, line));
  }
  return places;
}

export function hiddenOf(secrets: readonly Secret[], lines: readonly string[]): Hidden[] {
  const searched = new Set<string>();
  return secrets.flatMap((secret) =>
    secret.values.flatMap((value, row): Hidden[] => {
      if (isDistinctive(value, secret)) return [value];
      const index = Math.min(secret.index + row, secret.lastIndex);
      const line = lines[index] ?? "";
      if (secret.start !== undefined) return placeAt(secret.start, value, line);
      if (searched.has(`${index} ${value}`)) return [];
      searched.add(`${index} ${value}`);
      return placesOf(value, line);
    }),
  );
}

/** Masks the known values and all else that may be a secret. Line breaks stay, and masking twice changes nothing. */
export function createMasker(known: Iterable<Hidden>): (text: string) => string {
  const knownIndex = indexOf(
    Array.from(known).flatMap((one): Hidden[] =>
      typeof one === "string" ? one.split("\n").map((line) => line.trim()) : [one],
    ),
  );
  const maskOnce = (text: string): string => {
    const lines = text.split(/\r?\n/);
    const found = hiddenOf(scanSecrets(lines, ""), lines);
    // Both kinds go in one pass, or masking one value could leave the rest of another that overlaps it.
    return withoutRandomText(withMasks(text, found.length === 0 ? knownIndex : knownIndex.concat(indexOf(found))));
  };
  return (text) => {
    let masked = maskOnce(text);
    // A mask changes what stands next to it, which can bring another secret into view.
    for (let previous = text; masked !== previous; masked = maskOnce(masked)) previous = masked;
    return masked;
  };
}

interface SecretIndex {
  /** Each text to look for, with the length of its lead. */
  values: ReadonlyMap<string, number>;
  width: number;
  lengthsByKey: ReadonlyMap<number, ReadonlySet<number>>;
}

/** One index, or none if there is nothing to mask. */
function indexOf(list: readonly Hidden[]): SecretIndex[] {
  const values = new Map<string, number>();
  for (const one of list) if (typeof one !== "string") values.set(one.lead + one.value, one.lead.length);
  for (const one of list) if (typeof one === "string" && one !== "") values.set(one, 0);
  if (values.size === 0) return [];
  const width = [...values.keys()].reduce((least, value) => Math.min(least, value.length), KEY_WIDTH);
  const lengthsByKey = new Map<number, Set<number>>();
  for (const value of values.keys()) {
    const key = keyAt(value, 0, width);
    lengthsByKey.set(key, (lengthsByKey.get(key) ?? new Set<number>()).add(value.length));
  }
  return [{ values, width, lengthsByKey }];
}

/** One pass over the text however many values there are: a value is looked up only where its first characters stand. */
function withMasks(whole: string, indexes: readonly SecretIndex[]): string {
  const replaceIn = (text: string): string => {
    const spans: Array<[from: number, to: number]> = [];
    for (let at = 0; at < text.length; at++) {
      for (const { values, width, lengthsByKey } of indexes) {
        const lengths = at + width <= text.length ? lengthsByKey.get(keyAt(text, at, width)) : undefined;
        if (!lengths) continue;
        for (const length of lengths) {
          const end = at + length;
          const [from = 0, to = 0] = spans.at(-1) ?? [];
          const lead = end > text.length || (from <= at && end <= to) ? undefined : values.get(text.slice(at, end));
          if (lead === 0 || (lead && !WORD_CHARACTER.test(text[end] ?? ""))) spans.push([at + lead, end]);
        }
      }
    }
    let result = "";
    let maskedTo = 0;
    for (const [from, to] of spans.sort(([a], [b]) => a - b)) {
      if (from >= maskedTo) result += text.slice(maskedTo, from) + MASK;
      maskedTo = Math.max(maskedTo, to);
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
