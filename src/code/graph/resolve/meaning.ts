import type { CodeSymbol } from "../file.ts";

/** What a caller wants of a name. A type and a function, or a field and a method, may share one. */
export type Want = "call" | "value" | "type";

/** A module, package or namespace of the repository. */
export interface Module {
  key: string;
  member(name: string, want: Want): Meaning;
  /** The files that run when it is imported. */
  paths: readonly string[];
}

export interface Named {
  is: "named";
  /** More than one for overloads, or for a type that is declared in parts. */
  symbols: readonly CodeSymbol[];
  /** The value that it was read from, which gives its generic parameters their meaning. */
  from?: Instance;
  /** It was reached through its type, so a call may pass the object as its first argument. */
  unbound?: boolean;
  /** It is a getter that was named as a property, so it stands for its result. */
  isRead?: boolean;
}

export interface Instance {
  is: "instance";
  type: CodeSymbol;
  args: readonly Meaning[];
  /** The object that the look-up started from, when that is of a subtype. */
  self?: Instance;
}

/** Something from outside the repository, or a value of such a type. */
export interface Foreign {
  is: "foreign";
  name: string;
  args: readonly Meaning[];
}

/** What an expression stands for. */
export type Meaning =
  | Named
  | Instance
  | Foreign
  | { is: "module"; module: Module }
  | { is: "either"; options: readonly Meaning[] }
  /** It was looked for where it would have to be. Unless `certain`, something out of view may supply it. */
  | { is: "missing"; certain: boolean }
  | { is: "unknown" };

export const UNKNOWN: Meaning = { is: "unknown" };
export const MISSING: Meaning = { is: "missing", certain: true };
export const PERHAPS_MISSING: Meaning = { is: "missing", certain: false };

export function foreign(name: string, args: readonly Meaning[] = []): Foreign {
  return { is: "foreign", name, args };
}

export function named(all: readonly CodeSymbol[], want: Want): Named | null {
  if (all.length === 0) return null;
  const fits = (symbol: CodeSymbol): boolean =>
    want === "type"
      ? symbol.isType
      : want === "call"
        ? symbol.isCallable
        : !symbol.isCallable && symbol.kind !== "interface" && symbol.kind !== "alias";
  const preferred = all.length > 1 ? all.filter(fits) : all;
  const fallback = want === "call" ? all.filter(({ kind }) => kind === "class" || kind === "variable") : [];
  return { is: "named", symbols: preferred.length > 0 ? preferred : fallback.length > 0 ? fallback : all };
}

export function isFound(meaning: Meaning): boolean {
  return meaning.is !== "missing" && meaning.is !== "unknown";
}

export function either(all: readonly Meaning[]): Meaning {
  const flat = all.flatMap((one) => (one.is === "either" ? one.options : [one]));
  const options = flat.filter(
    (one, at) =>
      isFound(one) &&
      !(one.is === "foreign" && one.name === "null") &&
      flat.findIndex((other) => isSame(one, other)) === at,
  );
  if (options.length > 1) return { is: "either", options: options.slice(0, 8) };
  return options[0] ?? (flat.length > 0 && flat.every(({ is }) => is === "missing") ? PERHAPS_MISSING : UNKNOWN);
}

function isSame(a: Meaning, b: Meaning): boolean {
  if (a.is === "instance" && b.is === "instance") return a.type === b.type;
  if (a.is === "named" && b.is === "named") return a.symbols[0] === b.symbols[0];
  return a === b;
}

/** The first look-up that finds something. Otherwise it is certainly missing only if it is so in all. */
export function firstFound(lookUps: Iterable<() => Meaning>): Meaning {
  let result = MISSING;
  for (const lookUp of lookUps) {
    const meaning = lookUp();
    if (isFound(meaning)) return meaning;
    if (meaning !== MISSING) result = PERHAPS_MISSING;
  }
  return result;
}
