import { distance } from "fastest-levenshtein";
import { LANGUAGES } from "../../../languages/index.ts";
import { type Ecosystem, NOT_PACKAGES } from "../../../languages/manifests.ts";
import type { Excerpt } from "../../ingest/changed-file.ts";

export interface Dependency {
  name: string;
  /** Its version or source, as written. */
  spec: string;
  line: number;
}

/** The version or source of a package that lies in the repository itself. */
export const LOCAL = /^(workspace|file|link|portal|catalog):|\b(path|workspace) ?[:=]|^true$/;

const MAX_LINE_LENGTH = 1000;
const MANIFESTS = LANGUAGES.flatMap(({ text: { packages } }) =>
  (packages?.manifests ?? []).map(([name, reader]) => ({ name, reader, ecosystem: packages })),
);

/** Real packages that happen to be one edit from a famous one. */
const HONEST = new Set("tslint dotenvx psycopg pyaml grequests ipytest djongo".split(" "));

export interface ManifestReader {
  ecosystem: Ecosystem;
  read(excerpt: Excerpt): Dependency[];
}

export function manifestAt(path: string): ManifestReader | null {
  const { ecosystem, reader } = MANIFESTS.find(({ name }) => name.test(path)) ?? {};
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

export function normalName(name: string, ecosystem: Ecosystem): string {
  return ecosystem.exactNames ? name : name.toLowerCase().replaceAll("_", "-");
}

function isSwapped(a: string, b: string): boolean {
  const at = [...a].findIndex((letter, position) => letter !== b[position]);
  return at !== -1 && `${a.slice(0, at)}${a[at + 1]}${a[at]}${a.slice(at + 2)}` === b;
}

/** The famous package that a name is one slip of the keyboard away from. */
export function lookalikeOf(name: string, ecosystem: Ecosystem): string | undefined {
  if (HONEST.has(name)) return undefined;
  return ecosystem.famous
    ?.split(" ")
    .find(
      (famous) =>
        Math.abs(famous.length - name.length) <= 1 && (distance(name, famous) === 1 || isSwapped(name, famous)),
    );
}
