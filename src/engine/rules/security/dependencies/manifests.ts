/** Reads manifests by their lines, since a hunk of JSON, TOML or XML is no document that a parser would take. */
import type { Excerpt } from "../../../ingest/changed-file.ts";

export type Ecosystem = "npm" | "pypi" | "go" | "cargo" | "maven" | "nuget" | "composer" | "gem";

export interface Dependency {
  name: string;
  /** Its version or source, as written. */
  spec: string;
  line: number;
}

type NameAndSpec = [name: string | undefined, spec: string | undefined] | null;
/** Made anew for each excerpt, so that it can remember the section that it is in. */
type LineReader = (text: string, next: string) => NameAndSpec;

const MAX_LINE_LENGTH = 1000;
const VERSION_OR_SOURCE = /^([\^~<>=*]|v?\d+\.[\dx*]|latest$|dev-|(git|github|gitlab|bitbucket|npm)[:+])/;
const NOT_PACKAGES =
  /^(version|node|npm|pnpm|yarn|bun|vscode|url|php|python|edition|rust-version|resolver|(ext|lib)-.*|.*[-_]version)$/;

function matching(pattern: RegExp): () => LineReader {
  return () => (text) => {
    const match = pattern.exec(text);
    return match && [match[1], match[2]];
  };
}

function json(): LineReader {
  let isListed: boolean | null = null;
  return (text) => {
    const section = /^"([^"]+)": ?\{$/.exec(text)?.[1];
    if (section) isListed = /^((dev|peer|optional)D|d)ependencies$|^require(-dev)?$/.test(section);
    else if (text.startsWith("}")) isListed = false;
    const [, name, spec = ""] = /^"([^"]+)": ?"([^"]*)"/.exec(text) ?? [];
    return (isListed ?? VERSION_OR_SOURCE.test(spec)) ? [name, spec] : null;
  };
}

function requirement(text: string): NameAndSpec {
  const url = /^(?:-e )?((?:git\+|https?:)\S+)/.exec(text)?.[1];
  if (url)
    return [/egg=([\w.-]+)/.exec(url)?.[1] ?? /(?<![\w-])([\w-]+)(?:\.git)?(?:@[^/]*)?$/.exec(url)?.[1] ?? url, url];
  const match = /^([a-z\d][\w.-]*)(?:\[[^\]]*\])? *((?:[<>=!~@;(#].*)?)$/i.exec(text);
  return match && [match[1], match[2]];
}

/** Cargo's and Poetry's tables, and the arrays of requirements in `pyproject.toml`. */
function toml(): LineReader {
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

function pom(): LineReader {
  let element = "";
  return (text) => {
    element = /<(dependency|exclusion|plugin|parent|project|\/dependency)\b/.exec(text)?.[1] ?? element;
    return element === "dependency" ? [/<artifactId>([^<]+)</.exec(text)?.[1], ""] : null;
  };
}

function gems(): LineReader {
  return (text, next) => {
    const match = /^(?:gem|\w+\.add_(?:\w+_)?dependency)[ (]+["']([\w.-]+)["'](.*)/.exec(text);
    return match && [match[1], text.endsWith(",") ? `${match[2]} ${next}` : match[2]];
  };
}

const MANIFESTS: ReadonlyArray<[name: RegExp, ecosystem: Ecosystem, reader: () => LineReader]> = [
  [/(^|\/)package\.json$/, "npm", json],
  [/(^|\/)composer\.json$/, "composer", json],
  [/(^|\/)(requirements\/[^/]+|[^/]*requirements[^/]*)\.(txt|in)$/, "pypi", () => requirement],
  [/(^|\/)pyproject\.toml$/, "pypi", toml],
  [/(^|\/)Cargo\.toml$/, "cargo", toml],
  [/(^|\/)go\.mod$/, "go", matching(/^(?:require )?([\w.-]+\.\w+\/\S+?)(?:[/.]v\d+)? (v\d\S*)/)],
  [/(^|\/)pom\.xml$/, "maven", pom],
  [
    /\.gradle(\.kts)?$/,
    "maven",
    matching(/^\w*(?:[iI]mplementation|[aA]pi|Only|Processor|kapt)[ (]+["']([\w.-]+:[\w.-]+):?([^"']*)/),
  ],
  [
    /\.[cf]sproj$|(^|\/)Directory\.(Packages|Build)\.props$/,
    "nuget",
    matching(/<Package(?:Reference|Version) +Include="([^"]+)"(.*)/),
  ],
  [/(^|\/)Gemfile$|\.gemspec$/, "gem", gems],
];

export interface ManifestReader {
  ecosystem: Ecosystem;
  read(excerpt: Excerpt): Dependency[];
}

export function manifestAt(path: string): ManifestReader | null {
  const [, ecosystem, reader] = MANIFESTS.find(([name]) => name.test(path)) ?? [];
  if (!ecosystem || !reader) return null;
  const read = ({ firstLine, lines }: Excerpt): Dependency[] => {
    const readLine = reader();
    const tidy = lines.map((text) => text.trim().slice(0, MAX_LINE_LENGTH));
    return tidy.flatMap((text, at) => {
      const [name, spec = ""] = readLine(text, tidy[at + 1] ?? "") ?? [];
      // What a tool pulled in for another package is not the author's choice.
      const isIndirect = text.endsWith("// indirect");
      return name && !NOT_PACKAGES.test(name) && !isIndirect ? [{ name, spec, line: firstLine + at }] : [];
    });
  };
  return { ecosystem, read };
}
