/** Finds what a missing member was looked for in, and whether its declarations show all that it has. */
import { baseName, folderOf } from "../../../shared/paths.ts";
import { wordsOf } from "../../../shared/wording.ts";
import { Flag, Op } from "../facts/facts.ts";
import { type CodeSymbol, type GraphFile, isCall, type Reference } from "../file.ts";
import type { MemberTable } from "../modules/member-table.ts";
import { namespaceAround } from "../modules/namespaces.ts";
import { ancestryOf, instanceOf } from "../subtypes.ts";
import { throughWrapper } from "./containers.ts";
import type { Meaning, Module } from "./meaning.ts";
import type { Resolver } from "./resolver.ts";
import { isStub, isSure } from "./sureness.ts";

const EMPTY_BASE = /^(object|Object|Generic|ABC|Serializable|Cloneable)$/;
const MAX_SPREAD_DEPTH = 3;

export type Holder =
  | { is: "type"; symbol: CodeSymbol; isSelf: boolean; isStatic: boolean }
  | { is: "object"; symbol: CodeSymbol; isSelf: boolean; spread: readonly Holder[] }
  | { is: "module"; paths: readonly string[] };

/** An object literal, or an object that is built up by assignments. */
function isObject(symbol: CodeSymbol): boolean {
  const [op, target] = symbol.file.term(symbol.definition.type);
  return symbol.kind === "variable" && op === Op.Local && target === symbol.number;
}

function holderFrom(value: Meaning, isSelf: boolean, missing: Meaning, resolver: Resolver, depth = 0): Holder | null {
  if (value.is === "module") {
    const { paths } = value.module;
    if (missing.is === "missing" && missing.certain && paths.length > 0) {
      const main = resolver.side.loaded(paths[0] ?? "")?.flagged(Flag.Default) ?? [];
      if (main.length === 0 || main.some((one) => one.kind !== "variable" || isObject(one)))
        return { is: "module", paths };
    }
    const main = paths.length === 1 ? resolver.valueOf(value.module.member("default", "value")) : null;
    return main && main.is !== "module" ? holderFrom(main, false, missing, resolver, depth) : null;
  }
  const symbol = value.is === "instance" ? value.type : value.is === "named" ? value.symbols[0] : undefined;
  if (symbol?.isType) return { is: "type", symbol, isSelf, isStatic: value.is === "named" };
  if (!symbol || !isObject(symbol) || depth > MAX_SPREAD_DEPTH) return null;
  const spread: Holder[] = [];
  for (const term of symbol.definition.bases ?? []) {
    const part = isSure(resolver, symbol.file, term)
      ? holderFrom(resolver.valueOf(resolver.meaning(symbol.file, term, "value")), false, missing, resolver, depth + 1)
      : null;
    if (!part || part.is === "type") return null;
    spread.push(part);
  }
  return { is: "object", symbol, isSelf, spread };
}

/** A module that is imported by one word was found beside the file, but a library of that name may come first. */
function mayBeLibrary({ key }: Module, file: GraphFile, term: number, resolver: Resolver): boolean {
  const [op, number] = file.term(term);
  const fact = op === Op.Import && resolver.systemOf(file).exportsImports ? file.facts.imports[number] : undefined;
  return fact?.name === "*" && !fact.module?.includes(".") && !/^(src)?$/.test(folderOf(key));
}

/** A class's method that is called on an instance, or the other way round, where there is none on that side. */
function isOfOtherSide(reference: Reference, meaning: Meaning, resolver: Resolver): boolean {
  const { file, term, owner } = reference;
  const [method, another] = meaning.is === "named" ? meaning.symbols : [];
  if (method?.kind !== "method" || another || method.parent?.kind !== "class" || !isCall(reference)) return false;
  if (!resolver.systemOf(file).memberTable?.keepsSidesApart || method.has(Flag.Accessor)) return false;
  const [op, object] = file.term(term);
  const isOnSelf = op === Op.Name || file.term(object)[0] === Op.This;
  if (isOnSelf && (owner?.kind !== "method" || owner.parent?.kind !== "class")) return false;
  const value = isOnSelf ? resolver.members.thisIn(owner) : resolver.meaning(file, object, "value");
  const type = value.is === "instance" ? value.type : value.is === "named" ? value.symbols[0] : undefined;
  const isOnType = isOnSelf ? owner?.has(Flag.Static) === true : value.is === "named";
  const fitting = type?.isType ? resolver.members.of(instanceOf(type), method.name, "call", isOnType) : null;
  return fitting?.is === "named" && fitting.symbols.every((one) => one.has(Flag.Static) !== isOnType);
}

function isInScope(type: CodeSymbol, { file, owner }: Reference): boolean {
  const [home, here] = [namespaceAround(type.file, type.parent), namespaceAround(file, owner)];
  // Then the name may as well be the namespace's.
  if (home.split(".").includes(type.name)) return false;
  return home === "" || `${here}.`.startsWith(`${home}.`) || file.facts.imports.some(({ module }) => module === home);
}

/** What a reference that leads nowhere was looked for in, if that is known for sure. */
export function holderOf(reference: Reference, meaning: Meaning, resolver: Resolver): Holder | null {
  const { file, term, owner } = reference;
  const [op, object] = file.term(term);
  if (meaning.is !== "missing" && !isOfOtherSide(reference, meaning, resolver)) return null;
  if (op === Op.Name) {
    const isOwnMethod = resolver.systemOf(file).implicitThis && isCall(reference) && owner?.kind === "method";
    // A capitalised word may as well be an annotation or a type.
    return isOwnMethod && /^[a-z_]/.test(file.nameOfTerm(term))
      ? holderFrom(resolver.members.thisIn(owner), true, meaning, resolver)
      : null;
  }
  const [kind] = file.term(object);
  if (op !== Op.Member || kind === Op.Super || !isSure(resolver, file, object)) return null;
  const value = throughWrapper(resolver.valueOf(resolver.meaning(file, object, "value")));
  if (value.is === "module" && mayBeLibrary(value.module, file, object, resolver)) return null;
  const holder = holderFrom(value, kind === Op.This, meaning, resolver);
  const mayBeGuessed =
    kind === Op.Name && holder?.is === "type" && holder.isStatic && resolver.systemOf(file).memberTable?.guessesTypes;
  return mayBeGuessed && !isInScope(holder.symbol, reference) ? null : holder;
}

function hasOnlyPlainStatements(type: CodeSymbol, plain: RegExp): boolean {
  const { file } = type;
  return [...file.references()].every(
    (one) => one.owner !== type || !isCall(one) || plain.test(file.nameOfTerm(one.term)),
  );
}

/** Whether the type's declarations and its bases from outside leave no room for a member of this name. */
export function isClosedTo(
  name: string,
  type: CodeSymbol,
  table: MemberTable,
  resolver: Resolver,
  isInstanceCall = false,
): boolean {
  const system = resolver.systemOf(type.file);
  const parts = ancestryOf(type, resolver).flatMap((one) => system.partsOf(one));
  const isOpen = (one: CodeSymbol): boolean =>
    !one.isType ||
    one.has(Flag.Open | Flag.Partial) ||
    one.file.facts.damaged ||
    isStub(one.file.path) ||
    // Types of one name may differ by their generic parameters alone.
    (system.overloads &&
      resolver.side
        .definitions(one.name, one.file.family)
        .some((twin) => twin !== one && twin.isType && twin.path === one.path)) ||
    (system.isDynamic && one.has(Flag.Decorated) && !one.has(Flag.Record) && !system.callsSkipFields) ||
    (table.plainStatements !== undefined && !hasOnlyPlainStatements(one, table.plainStatements));
  const imports = (library: string, { facts }: GraphFile): boolean =>
    facts.imports.some(({ module }) => module?.split(".", 1)[0] === library);
  const lacksIt = (base: Meaning): boolean => {
    if (base.is !== "foreign") return false;
    const known = table.libraryTypes?.find(
      ({ name: pattern, library, onlyMethods }) =>
        pattern.test(base.name) &&
        (isInstanceCall || !onlyMethods) &&
        (!library || parts.some(({ file }) => imports(library, file))),
    );
    return known ? !known.members.test(name) : EMPTY_BASE.test(base.name);
  };
  const isAtHome = ({ file: { path }, name: own, path: dotted }: CodeSymbol): boolean =>
    !table.patchFiles?.test(path) &&
    !table.isAbroad?.(path, dotted.split(".", 1).join()) &&
    wordsOf(baseName(path).replace(/\.\w+$/, "")).join("") === wordsOf(own).join("");
  const isOwn = (one: CodeSymbol): boolean =>
    !table.patchFiles ||
    (!table.libraryPaths?.test(one.path) && system.partsOf(one).some((part) => !part.isTest && isAtHome(part)));
  return parts.every(isOwn) && !parts.some(isOpen) && resolver.members.lineage(instanceOf(type)).outside.every(lacksIt);
}
