import { Flag } from "./facts/facts.ts";
import type { CodeSymbol, GraphFile } from "./file.ts";
import { declaredAfter } from "./modules/system.ts";
import type { Instance } from "./resolve/meaning.ts";
import type { Resolver } from "./resolve/resolver.ts";

const MAX_SUBTYPES = 80;

const followsTypeHead = declaredAfter(
  /\b(class|interface|record|enum|struct)\b[^{};=]*$|\n[ \t]+(use|include|extend|prepend)\s[^\n]*$/,
  240,
);

/** Holds until more files are loaded. */
const known = new WeakMap<Resolver, { generation: number; answers: Map<CodeSymbol, CodeSymbol[] | null> }>();

export function instanceOf(type: CodeSymbol): Instance {
  return { is: "instance", type, args: [] };
}

/** The type first, then the repository's types that it inherits from. */
export function ancestryOf(type: CodeSymbol, { members }: Resolver): CodeSymbol[] {
  return members.lineage(instanceOf(type)).types.map((one) => one.type);
}

/** The types that inherit from this one, at any distance; null if they are too many to read. Ask it under `settle`. */
export function subtypesOf(type: CodeSymbol, resolver: Resolver): CodeSymbol[] | null {
  const { generation } = resolver.side.corpus;
  const remembered = known.get(resolver);
  const { answers } =
    remembered?.generation === generation ? remembered : { answers: new Map<CodeSymbol, CodeSymbol[] | null>() };
  known.set(resolver, { generation, answers });
  if (!answers.has(type)) answers.set(type, findSubtypes(type, resolver));
  return answers.get(type) ?? null;
}

function findSubtypes(type: CodeSymbol, resolver: Resolver): CodeSymbol[] | null {
  const { side } = resolver;
  const { family } = type.file;
  const paths = side.ofFamily(family);
  const mayDeclare = (text: string, name: string): boolean =>
    followsTypeHead(text, name) || text.includes(`${name} as `);
  const loaded = paths.flatMap((path) => side.loaded(path) ?? []);
  const found = new Set([type]);
  for (const { name } of found) {
    // Nothing can extend a class that has no name.
    if (name === "") continue;
    side.corpus.probe(name, { key: `subtypes ${family}`, paths, mayDeclare });
    const namesIt = ({ facts }: GraphFile): boolean =>
      facts.names.includes(name) || facts.imports.some((fact) => fact.name === name);
    for (const one of loaded.filter(namesIt).flatMap((file) => file.symbols())) {
      const inherits = one.isType && one.definition.bases && !one.has(Flag.Distinct);
      if (inherits && ancestryOf(one, resolver).includes(type)) found.add(one);
    }
    if (found.size > MAX_SUBTYPES) return null;
  }
  return [...found].slice(1);
}
