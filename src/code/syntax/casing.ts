import { wordsOf } from "../../shared/wording.ts";

const PATTERNS = {
  camelCase: /^[a-z][a-zA-Z\d]*$/,
  PascalCase: /^[A-Z][a-zA-Z\d]*$/,
  snake_case: /^[a-z][a-z\d_]*$/,
  UPPER_SNAKE_CASE: /^[A-Z][A-Z\d_]*$/,
} as const;

export type Casing = keyof typeof PATTERNS;
export const CASINGS = Object.keys(PATTERNS) as Casing[];

/** What a language allows around a name, such as `$`, `@`, `#`, `_`, `?` and `!`, has no case. */
function partsOf(name: string): [prefix: string, stem: string, suffix: string] {
  const start = /^(r#)?[$@#_]*/.exec(name)?.[0].length ?? 0;
  let end = name.length;
  while (end > start && "$_?!=".includes(name.charAt(end - 1))) end--;
  return [name.slice(0, start), name.slice(start, end), name.slice(end)];
}

/** A name that is not plain ASCII letters and digits, such as an operator, fits every casing. */
export function hasCasing(name: string, casing: Casing): boolean {
  const [, stem] = partsOf(name);
  // `v1_2` needs its underscore in any style.
  return !/^[a-zA-Z]\w*$/.test(stem) || PATTERNS[casing].test(stem.replace(/(?<=\d)_(?=\d)/g, ""));
}

export function inCasing(name: string, casing: Casing): string {
  const [prefix, stem, suffix] = partsOf(name);
  const snake = wordsOf(stem)
    .join("_")
    .replace(/(?<!\d)_(?=\d)/g, "");
  if (casing === "snake_case") return prefix + snake + suffix;
  if (casing === "UPPER_SNAKE_CASE") return prefix + snake.toUpperCase() + suffix;
  const initials = casing === "PascalCase" ? /(?:^|_)([a-z])/g : /_([a-z])/g;
  return prefix + snake.replace(initials, (_, letter: string) => letter.toUpperCase()) + suffix;
}
