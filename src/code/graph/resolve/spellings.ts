/** The other names that imports, re-exports and assignments give to a symbol. */
import { baseName, folderOf } from "../../../shared/paths.ts";
import { Flag, type ImportFact } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import type { Meaning } from "./meaning.ts";
import type { Resolver } from "./resolver.ts";

/** A default export can be imported under any name, so its importers are found by its file's. */
export function moduleWord({ path }: GraphFile): string {
  const stem = baseName(path).replace(/\.[^.]*$/, "");
  return stem === "index" ? baseName(folderOf(path)) || stem : stem;
}

function isThat(meaning: Meaning, subject: CodeSymbol): boolean {
  return meaning.is === "named" && meaning.symbols.includes(subject);
}

function importedAs(subject: CodeSymbol, known: ReadonlySet<string>, file: GraphFile, resolver: Resolver): string[] {
  const mayBeIt = ({ name, module, modifiers }: ImportFact): boolean =>
    name === "default" || name === "*"
      ? module !== null && (module.includes(moduleWord(subject.file)) || /^[./]+$/.test(module))
      : known.has(name ?? "") && (modifiers.includes("export") || resolver.systemOf(file).exportsImports);
  return file.facts.imports.flatMap((fact) => {
    const { alias } = fact;
    const isNew = alias !== null && alias !== "default" && !known.has(alias);
    return isNew && mayBeIt(fact) && isThat(resolver.imported(file, fact, "call"), subject) ? [alias] : [];
  });
}

/** `exports.other = name`, or `res.set = res.header = function …`. */
function assignedTo(subject: CodeSymbol, resolver: Resolver): string[] {
  const { file } = subject;
  return file.facts.definitions.flatMap(({ kind, name, flags, type }, number) => {
    const mayBeIt =
      kind === "variable" && flags & Flag.Public && name !== "default" && file.nameOfTerm(type) === subject.name;
    const other = mayBeIt ? file.symbol(number) : null;
    return other && isThat(resolver.valueOf({ is: "named", symbols: [other] }), subject) ? [name] : [];
  });
}

export function learnSpellings(
  symbol: CodeSymbol,
  known: ReadonlySet<string>,
  files: readonly GraphFile[],
  resolver: Resolver,
): ReadonlySet<string> {
  const subject = symbol.kind === "constructor" ? symbol.parent : symbol;
  if (!subject || subject.parent?.isType || subject.definition.attachedTo !== undefined) return known;
  const isTop = !subject.parent || subject.parent.name === "default";
  const imported = isTop ? files.flatMap((file) => importedAs(subject, known, file, resolver)) : [];
  return new Set([...known, ...imported, ...assignedTo(subject, resolver)]);
}
