/** Patterns come from users, so they never become regular expressions, which backtrack on `*a*a*a*a*b`. */
import { LRUCache } from "lru-cache";

const MAX_WILDCARDS = 6;
const MAX_LENGTH = 300;
const MAX_ALTERNATIVES = 64;

/** Stands for any run of items: characters in a name, or names in a path. */
const ANY = null;
const ONE_CHARACTER = "";
type NamePattern = ReadonlyArray<string | typeof ANY>;
type PathPattern = ReadonlyArray<NamePattern | typeof ANY>;
const ANY_NAME: NamePattern = [ANY];

export type PathMatcher = (path: string) => boolean;

const matchers = new LRUCache<string, PathMatcher>({ max: 2000 });

/** `a.{js,ts}` gives `a.js` and `a.ts`. Null if there are too many. */
function alternativesOf(pattern: string): string[] | null {
  const done = new Set<string>();
  const open = [pattern];
  for (let one = open.pop(); one !== undefined; one = open.pop()) {
    const group = /(?<!\\)\{([^{},]*,[^{}]*)\}/.exec(one);
    if (!group) done.add(one);
    else
      for (const choice of group[1]?.split(",") ?? [])
        open.push(one.slice(0, group.index) + choice + one.slice(group.index + group[0].length));
    if (done.size + open.length > MAX_ALTERNATIVES) return null;
  }
  return [...done];
}

export function isUsableGlob(pattern: string): boolean {
  if (pattern === "" || pattern.length > MAX_LENGTH) return false;
  return (pattern.match(/\*+|\{/g)?.length ?? 0) <= MAX_WILDCARDS && alternativesOf(pattern) !== null;
}

/** Only the latest `ANY` is ever retried, so the work is at most the product of the two lengths. */
function fits<Part, Item>(
  parts: ReadonlyArray<Part | typeof ANY>,
  items: ArrayLike<Item>,
  accepts: (part: Part, item: Item) => boolean,
): boolean {
  let next = 0;
  let afterAny = -1;
  let swallowedTo = 0;
  for (let at = 0; at < items.length; ) {
    const part = parts[next];
    if (part === ANY) {
      afterAny = ++next;
      swallowedTo = at;
    } else if (part !== undefined && accepts(part, items[at] as Item)) {
      next++;
      at++;
    } else if (afterAny === -1) {
      return false;
    } else {
      next = afterAny;
      at = ++swallowedTo;
    }
  }
  while (parts[next] === ANY) next++;
  return next === parts.length;
}

function fitsName(pattern: NamePattern, name: string): boolean {
  return fits<string, string>(pattern, name, (part, character) => part === character || part === ONE_CHARACTER);
}

function namePatternOf(name: string): NamePattern {
  return (name.match(/\\.|./gs) ?? []).map((token) =>
    token === "*" ? ANY : token === "?" ? ONE_CHARACTER : token.slice(-1),
  );
}

function matcherOf(body: string, isAnchored: boolean, coversContents: boolean): PathMatcher {
  const names = body.split("/").map((name) => (name === "**" ? ANY : namePatternOf(name)));
  // A folder whose name has a wildcard must hold something, or `*.d/` would match a file.
  const needsContents = names.at(-1) === ANY && names.at(-2)?.at(-1) === ANY;
  const pattern: PathPattern = [
    ...(isAnchored ? [] : [ANY]),
    ...names,
    ...(needsContents ? [ANY_NAME] : []),
    ...(coversContents ? [ANY] : []),
  ];
  // Most paths fail on this alone, which keeps a CODEOWNERS of thousands of lines cheap.
  const [literal = ""] = body.split(/\/?\*\*\/?|[*?\\]/).sort((a, b) => b.length - a.length);
  return (path) => path.includes(literal) && fits(pattern, path.split("/"), fitsName);
}

/**
 * Patterns as in CODEOWNERS: one with no inner slash matches at any depth, and a folder's name covers all that is in
 * it, except that `docs/*` is one level only.
 */
export function compileGlob(pattern: string): PathMatcher {
  if (!isUsableGlob(pattern)) return () => false;
  const body = pattern.replace(/^\.?\/|\/$/g, "");
  if (body === "") return () => true;
  const isAnchored = /^\/|\/./.test(pattern);
  const all = (alternativesOf(pattern.endsWith("/") ? `${body}/**` : body) ?? []).map((one) =>
    matcherOf(one, isAnchored, !pattern.endsWith("/*")),
  );
  return (path) => all.some((matches) => matches(path));
}

export function matchesPath(pattern: string, path: string): boolean {
  let matches = matchers.get(pattern);
  if (!matches) {
    matches = compileGlob(pattern);
    matchers.set(pattern, matches);
  }
  return matches(path);
}
