import type { Language } from "../code/language.ts";
import { csharp } from "./csharp/index.ts";
import { withDefaults } from "./defaults.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { php } from "./php/index.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { javascript, typescript } from "./typescript/index.ts";

export const LANGUAGES: readonly Language[] = [typescript, javascript, python, go, java, rust, csharp, php, ruby].map(
  withDefaults,
);

export interface Dialect {
  language: Language;
  grammar: string;
}

const BY_EXTENSION = new Map<string, Dialect>(
  LANGUAGES.flatMap((language) =>
    Object.entries(language.grammars).map(([extension, grammar]) => [extension, { language, grammar }] as const),
  ),
);

/** The language of a file, by its extension or, for names such as `Rakefile`, by its whole name. */
export function dialectOf(path: string): Dialect | null {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return BY_EXTENSION.get(name.slice(name.lastIndexOf(".") + 1).toLowerCase()) ?? null;
}

export function dialectNamed(name: string): Dialect | null {
  return [...BY_EXTENSION.values()].find(({ language }) => language.name === name) ?? null;
}
