import { c } from "./c/index.ts";
import { compose } from "./compose/index.ts";
import { cpp } from "./cpp/index.ts";
import { csharp } from "./csharp/index.ts";
import { dockerfile } from "./dockerfile/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { kotlin } from "./kotlin/index.ts";
import { kubernetes } from "./kubernetes/index.ts";
import type { Language } from "./language.ts";
import { php } from "./php/index.ts";
import { python } from "./python/index.ts";
import { Registry } from "./registry.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { shell } from "./shell/index.ts";
import { sql } from "./sql/index.ts";
import { swift } from "./swift/index.ts";
import { terraform } from "./terraform/index.ts";
import { javascript, typescript } from "./typescript/index.ts";

/** The one list of languages. The options, the Worker's bundle and the page's colours all follow from it. */
export const LANGUAGES: readonly Language[] = [
  typescript,
  javascript,
  python,
  go,
  java,
  kotlin,
  rust,
  csharp,
  php,
  ruby,
  c,
  cpp,
  swift,
  sql,
  shell,
  dockerfile,
  terraform,
  compose,
  kubernetes,
];

export const LANGUAGE_NAMES: readonly string[] = LANGUAGES.map(({ name }) => name);

export const PACKAGE_ROOT = new RegExp(
  LANGUAGES.flatMap(({ text }) => text.paths?.packageRoot?.source ?? []).join("|"),
);

export const registry = new Registry(LANGUAGES);

export const { dialectOf, isMigration, isNeverReviewed, isPageScript, roleOf, unreviewableByName } = registry;
