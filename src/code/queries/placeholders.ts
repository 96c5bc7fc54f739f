/** Puts placeholders in a statement, if each of its holes stands for one value and for nothing else. */
import { HOLE, SEAM } from "./built-text.ts";
import type { Driver } from "./table.ts";

export interface Slot {
  isQuoted: boolean;
  /** LIKE's wildcards, which go with the value. */
  before: string;
  after: string;
}

const STATEMENT = /^\s*(select|insert|update|delete|replace|with)\b/i;
const TOKEN = new RegExp(String.raw`\\?'(?:[^'\\]|\\?'\\?'|\\[nt"])*\\?'|${HOLE}`, "g");
const QUOTED = new RegExp(String.raw`^\\?'([%_]*)${HOLE}(${SEAM}?)([%_]*)\\?'$`);
/** Outside quotes: a placeholder that is there already, a comment, a second statement, or a stray quote or escape. */
const UNCLEAR = /[%#'\\]|[$:@]\w|--|\/\*|;\s*\S/;

const OPERATOR = "(=|<>|!=|<=?|>=?)";
const COMPARED = new RegExp(
  String.raw`[\w)"\`\]]\s*(${OPERATOR}|\si?like|\sbetween( \? and)?)\s*((lower|upper)\()?$`,
  "i",
);
/** Only a column turns text into a number. SQLite would rank any text above `count(*)`. */
const COLUMN_COMPARED = new RegExp(
  String.raw`(^|\b(where|and|or|set)\s|,)[\s(]*[a-z_"\`][\w."\`]*\s*${OPERATOR}\s*$`,
  "i",
);
const IN_ROW = /\bvalues\s*\(((?:[^()]|\([^()]*\))*,)?\s*$/i;

/** The SQL as the database would read it, as far as that matters here. */
const plain = (text: string): string =>
  text
    .replaceAll(SEAM, "")
    .replace(/\\[nt]/g, " ")
    .replaceAll('\\"', '"');

function standsAlone({ isQuoted, before: start, after: end }: Slot, before: string, after: string): boolean {
  if (!/^(\s*([),;]|$)|\s+[a-z])/i.test(after)) return false;
  if (start || end) return /\si?like\s*$/i.test(before);
  if (isQuoted) return COMPARED.test(before) || IN_ROW.test(before);
  // A lone hole in a row may be a whole list.
  const isListed = IN_ROW.test(before) && (/,\s*$/.test(before) || /^\s*,/.test(after));
  return isListed || (COLUMN_COMPARED.test(before) && !/\bhaving\b/i.test(before));
}

export function withPlaceholders(built: string, driver: Driver): { text: string; slots: Slot[] } | null {
  if (/[?{}]/.test(built) || !(driver.takesCondition || STATEMENT.test(plain(built)))) return null;
  const outside = (text: string): string => plain(text.replace(TOKEN, "?"));
  const bare = outside(built);
  // A hole in double quotes or backticks is most often a name.
  if (UNCLEAR.test(bare) || bare.split(/["`]/).some((part, at) => at % 2 === 1 && part.includes("?"))) return null;
  const slots: Slot[] = [];
  let isClear = true;
  const text = built.replace(TOKEN, (token, at: number) => {
    if (!token.includes(HOLE)) {
      // Such a driver would read it as a placeholder, even in quotes.
      if (token.includes("%") && driver.placeholder(1).includes("%")) isClear = false;
      return token;
    }
    const [quoted, before = "", seam = "", after = ""] = QUOTED.exec(token) ?? [];
    const slot = { isQuoted: token !== HOLE, before, after };
    const isOneValue = slot.isQuoted ? quoted !== undefined : !driver.isTyped;
    if (!isOneValue || !standsAlone(slot, outside(built.slice(0, at)), outside(built.slice(at + token.length))))
      isClear = false;
    slots.push(slot);
    return driver.placeholder(slots.length) + seam;
  });
  return isClear && slots.length > 0 ? { text, slots } : null;
}
