/** What frameworks keep in two places, so that a change to one needs a change to the other. */

export interface Companions {
  models?: readonly ModelConvention[];
  names?: readonly NameConvention[];
  dumps?: readonly SchemaDump[];
  runners?: readonly MigrationRunner[];
}

/** Code that describes tables, which only a migration makes real. Patterns with a `name` group are global. */
export interface ModelConvention {
  declaredIn: RegExp;
  /** What the text of such a file has. */
  sign: RegExp;
  /** Opens a model, which runs to the next one. */
  model: RegExp;
  /** A column, with its `definition`. */
  column: RegExp;
  /** A model that stands for no table that migrations keep. */
  unmanaged?: RegExp;
  /** A model that only lends its columns to others. */
  abstract?: RegExp;
  /** Other names that a migration may use, in the text of a column and of a model. */
  columnAlias?: RegExp;
  tableAlias?: RegExp;
  isMigrationOf(migration: string, path: string): boolean;
  /** Divides a migration into steps that each name their table. Without it, only added columns are judged. */
  steps?: RegExp;
  /** The parts of a definition that the database keeps. */
  stored?: RegExp;
  /** How to make the migration, as a sentence. */
  advice: string;
}

/** A file that new databases are made from, and that names the last migration in it. */
export interface SchemaDump {
  /** With the groups `folder`, where the files lie, and `version`, a timestamp. */
  migration: RegExp;
  files: readonly string[];
  advice: string;
}

/** Something that is declared in one place and named by a string in others. */
export interface NameConvention {
  /** For a sentence: "route name". */
  what: string;
  /** What happens at a use that names nothing, to follow "so". */
  harm: string;
  declaredIn: RegExp;
  names(text: string, path: string): string[] | Promise<string[]>;
  usedIn: RegExp;
  /** Global, with a group `name`. With a group `owner` too, it names `owner@name`. */
  use: RegExp;
  /** A line that makes names which no file spells out. Adding one may replace any that went. */
  maker?: RegExp;
  /** Much else could define it, so any mention in one of these files that is no use may be its declaration. */
  mayLiveIn?: RegExp;
  /** Each file declares its own, and no other file does. `maker` then stands anywhere in it. */
  isLocal?: boolean;
  /** A file that serves the name without a declaration. */
  isServedBy?(path: string, name: string): boolean;
}

/** A tool that runs each migration in a transaction unless the file says otherwise. */
export interface MigrationRunner {
  sign: RegExp;
  optOut: RegExp;
  advice: string;
}

/** The `name` group of each match of a global pattern. */
export function namesIn(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ({ groups }) => groups?.name ?? "");
}

function keysOf(value: unknown, prefix: string): string[] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const name = prefix + key.replace(/_(zero|one|two|few|many|other|plural)$/, "");
    return [name, ...keysOf(inner, `${name}.`)];
  });
}

/** Other languages fall back to English, so only its catalogue must have every key. */
export const TRANSLATIONS: NameConvention = {
  what: "translation key",
  harm: "users see the bare key or an error there",
  declaredIn:
    /(^|\/)(locales?|i18n|lang(uages?|s)?|translations?|messages)\/(.*[/.])?en([-_]US)?(\/.*)?\.(json|ya?ml)$/i,
  async names(text, path) {
    const { parse } = await import("yaml");
    try {
      const keys = keysOf(path.endsWith(".json") ? JSON.parse(text) : parse(text, { logLevel: "error" }), "");
      return keys.map((key) => key.replace(/^en(-US)?\./, ""));
    } catch {
      // A catalogue that does not parse says nothing of its keys.
      return [];
    }
  },
  usedIn: /(?<!\.json|\.ya?ml|\.md)$/,
  // A call that gives a default text needs no key.
  use: /(?<![\w-])(?:tc?|translate|trans(?:_choice)?|__|@lang)[( ]["'`](?:[\w-]+:)?(?<name>\w[\w.-]*\w)["'`](?!\s*[+.]|, *["'`]|.*\bdefault)/g,
};
