/** Reads manifests by their lines, since a hunk of JSON, TOML or XML is no document that a parser would take. */

/** A registry of packages, and the files that list what a project takes from it. */
export interface Ecosystem {
  name: string;
  manifests: ReadonlyArray<[path: RegExp, reader: () => LineReader]>;
  /** Packages so widely used that their names attract squatters. Short names have too many honest neighbours. */
  famous?: string;
  /** Most registries ignore case, and take `-` and `_` for the same. */
  exactNames?: boolean;
  locks?: readonly LockFile[];
}

/** A file that records what was installed for a manifest in its folder, or in a workspace below it. */
export interface LockFile {
  name: string;
  /** The base name of that manifest. */
  of: string;
  /** A pattern for a package's entries, given its escaped name. The first group that matches is what they record. */
  entry(name: string): string;
  /** A pattern for its note that the manifest beside it asks for a package, as against another package doing so. */
  request?(name: string): string;
  /** It repeats the manifest's range, and an install that may not change it fails on any other. */
  repeatsRange?: boolean;
  /** A version with no operator allows only itself. */
  pinsBareVersions?: boolean;
  /** What brings it up to date. */
  command: string;
}

/** The `[[package]]` tables of a lock file in TOML. */
export const tomlEntry = (name: string): string => `^name = "${name}"\\s+version = "([^"]+)"`;

/** Keys that stand among the packages, such as the version of the language. */
export const NOT_PACKAGES =
  /^(version|node|npm|pnpm|yarn|bun|vscode|url|php|python|edition|rust-version|resolver|(ext|lib)-.*|.*[-_]version)$/;

type NameAndSpec = [name: string | undefined, spec: string | undefined] | null;
/** Made anew for each excerpt, so that it can remember the section that it is in. */
export type LineReader = (text: string, next: string) => NameAndSpec;

const VERSION_OR_SOURCE = /^([\^~<>=*]|v?\d+\.[\dx*]|latest$|dev-|(git|github|gitlab|bitbucket|npm)[:+])/;
export function matching(pattern: RegExp): () => LineReader {
  return () => (text) => {
    const match = pattern.exec(text);
    return match && [match[1], match[2]];
  };
}

export function json(): LineReader {
  let isListed: boolean | null = null;
  return (text) => {
    const section = /^"([^"]+)": ?\{$/.exec(text)?.[1];
    if (section) isListed = /^((dev|peer|optional)D|d)ependencies$|^require(-dev)?$/.test(section);
    else if (text.startsWith("}")) isListed = false;
    const [, name, spec = ""] = /^"([^"]+)": ?"([^"]*)"/.exec(text) ?? [];
    return (isListed ?? VERSION_OR_SOURCE.test(spec)) ? [name, spec] : null;
  };
}

export function requirement(text: string): NameAndSpec {
  const url = /^(?:-e )?((?:git\+|https?:)\S+)/.exec(text)?.[1];
  if (url)
    return [/egg=([\w.-]+)/.exec(url)?.[1] ?? /(?<![\w-])([\w-]+)(?:\.git)?(?:@[^/]*)?$/.exec(url)?.[1] ?? url, url];
  const match = /^([a-z\d][\w.-]*)(?:\[[^\]]*\])? *((?:[<>=!~@;(#].*)?)$/i.exec(text);
  return match && [match[1], match[2]];
}

/** Cargo's and Poetry's tables, and the arrays of requirements in `pyproject.toml`. */
export function toml(): LineReader {
  let table: string | null = null;
  let isInArray: boolean | null = null;
  return (text, next) => {
    const header = /^\[+([^[\]][^\]]*)\]/.exec(text)?.[1];
    if (header) [table, isInArray] = [header, false];
    const own = header && /dependencies\.([\w-]+)$/.exec(header)?.[1];
    if (own) return [own, next];
    const [, key, value = ""] = /^"?([\w-]+)"?(?:\.\w+)? *= *(.*)/.exec(text) ?? [];
    if (key && value.startsWith("["))
      isInArray = key === "dependencies" || /(optional-dependencies|dependency-groups)$/.test(table ?? "");
    const quoted =
      /^["']([^"']+)["'],?( *#.*)?$/.exec(text)?.[1] ?? (isInArray ? /^\[ *"([^"]+)"/.exec(value)?.[1] : undefined);
    if (quoted) return (isInArray ?? /[<>=~]=| @ /.test(quoted)) ? requirement(quoted) : null;
    if (!key || value.startsWith("[")) return null;
    const looksListed = /^("[\^~=]?\d+(\.\d+)*"|\{.*\b(version|git) *=)/.test(value);
    return (table === null ? looksListed : table.endsWith("dependencies")) ? [key, value] : null;
  };
}
