/** Proves that a member does not exist. Whatever could supply it out of the graph's sight ends the proof. */
import { baseName, folderOf } from "../../shared/paths.ts";
import type { CodeGraph } from "./code-graph.ts";
import { Flag, Op } from "./facts/facts.ts";
import { type CodeSymbol, isCall, type Reference } from "./file.ts";
import type { MemberTable } from "./modules/member-table.ts";
import { type Holder, holderOf, isClosedTo } from "./resolve/holders.ts";
import type { Resolver } from "./resolve/resolver.ts";
import { ancestryOf, instanceOf, subtypesOf } from "./subtypes.ts";
import { type Extent, Suppliers } from "./suppliers.ts";

/** Its methods are written for subtypes or for other objects, which need not be in the repository. */
const MADE_TO_BE_EXTENDED = /Mixin|Base|Abstract|Trait|mixin/;

export interface Absence {
  /** The name of the type, object or module. */
  holder: string;
  /** Where that is declared. */
  place: { path: string; line: number };
  /** The members that it does have. */
  members: CodeSymbol[];
  /** It is asked of the current object, which a subtype or a library out of view may give it. */
  mayBeLent: boolean;
}

function moduleName(path: string): string {
  const stem = baseName(path).replace(/\.[^.]*$/, "");
  return /^(index|__init__)$/.test(stem) ? baseName(folderOf(path)) || stem : stem;
}

function extentOfType(
  { symbol, isSelf, isStatic }: Holder & { is: "type" },
  reference: Reference,
  table: MemberTable,
  resolver: Resolver,
): Extent | null {
  const name = reference.file.nameOfTerm(reference.term);
  const system = resolver.systemOf(symbol.file);
  const isStructural =
    symbol.kind === "interface" && !system.overloads && !table.methodsIgnoreCase && table.isDuckTyped;
  const mayBeLent = table.hasForeignMethods && !isStatic && isCall(reference);
  if (isStructural || mayBeLent || (symbol.kind === "alias" && !(symbol.has(Flag.Distinct) && isCall(reference))))
    return null;
  const isInstanceCall = isCall(reference) && !isStatic && !(isSelf && reference.owner?.has(Flag.Static));
  const isClosed = (type: CodeSymbol): boolean => isClosedTo(name, type, table, resolver, isInstanceCall);
  if ((symbol.has(Flag.Mixin) && !isStatic) || !isClosed(symbol)) return null;
  const subtypes = table.isDuckTyped && !isStatic ? subtypesOf(symbol, resolver) : [];
  const lacksIt = (type: CodeSymbol): boolean =>
    resolver.members.of(instanceOf(type), name, "value").is === "missing" && isClosed(type);
  if (!subtypes?.every(lacksIt)) return null;
  const awaitsSubtypes =
    symbol.kind === "interface" || symbol.has(Flag.Abstract) || MADE_TO_BE_EXTENDED.test(symbol.name);
  if (table.isDuckTyped && subtypes.length === 0 && awaitsSubtypes && (isSelf || !isStatic)) return null;
  const family = new Set([symbol, ...subtypes].flatMap((type) => ancestryOf(type, resolver)));
  return { symbols: [...family].flatMap((type) => system.partsOf(type)), paths: [] };
}

function extentOfObject(
  { symbol, isSelf }: Holder & { is: "object" },
  name: string,
  resolver: Resolver,
): Extent | null {
  const system = resolver.systemOf(symbol.file);
  const [home = symbol, ...sharers] = system.sharersOf(symbol, name);
  const borrowers = system.borrowersOf(home);
  const hasMethods = home.file.symbols().some((one) => one.parent === home && one.isCallable);
  // Other objects hold data, which any function that is handed one may add to, but hardly under a constant's name.
  const isFixed =
    hasMethods ||
    /^[A-Z]+_[A-Z_\d]+$/.test(name) ||
    borrowers.length > 0 ||
    (!home.parent && /^(default$|[A-Z])/.test(home.name));
  const isBoundElsewhere = isSelf && (home.parent || home.name === "default" || MADE_TO_BE_EXTENDED.test(home.name));
  if (!isFixed || isBoundElsewhere || home.name === "" || home.has(Flag.Shared | Flag.Open)) return null;
  return { symbols: [home, ...sharers], paths: borrowers };
}

function extentOf(holder: Holder, reference: Reference, table: MemberTable, resolver: Resolver): Extent | null {
  if (holder.is === "type") return extentOfType(holder, reference, table, resolver);
  if (holder.is === "module") return { symbols: [], paths: holder.paths };
  const own = extentOfObject(holder, reference.file.nameOfTerm(reference.term), resolver);
  const spread = holder.spread.flatMap((part) => extentOf(part, reference, table, resolver) ?? []);
  if (!own || spread.length < holder.spread.length) return null;
  const parts = [own, ...spread];
  return { symbols: parts.flatMap(({ symbols }) => symbols), paths: parts.flatMap(({ paths }) => paths) };
}

function membersOf(holder: Holder, { symbols, paths }: Extent, resolver: Resolver): CodeSymbol[] {
  const owners = holder.is === "type" ? ancestryOf(holder.symbol, resolver) : symbols;
  const files =
    holder.is === "module" ? paths.flatMap((path) => resolver.side.loaded(path) ?? []) : owners.map(({ file }) => file);
  const belongs = ({ parent, file, definition: { attachedTo } }: CodeSymbol): boolean => {
    if (attachedTo !== undefined) return owners.some(({ name }) => name === file.nameOfTerm(attachedTo));
    return holder.is === "module" ? parent === null : parent !== null && owners.includes(parent);
  };
  return [...new Set(files)]
    .flatMap((file) => file.symbols())
    .filter((one) => one.kind !== "constructor" && one.name !== "" && belongs(one));
}

/** What lacks the member that a reference names, or null unless that is certain. It needs the whole repository. */
export async function absenceOf(reference: Reference, graph: CodeGraph): Promise<Absence | null> {
  const { resolver } = graph;
  const { file, term } = reference;
  const table = resolver.systemOf(file).memberTable;
  const name = file.nameOfTerm(term);
  if (!table || table.universal.test(name)) return null;
  const { holder, extent } = await graph.settle(() => {
    const holder = holderOf(reference, graph.edges.meaningOf(reference), resolver);
    return { holder, extent: holder && extentOf(holder, reference, table, resolver) };
  });
  if (!holder || !extent) return null;
  const members = membersOf(holder, extent, resolver);
  const isSpeltOtherwise = (one: CodeSymbol): boolean =>
    one.isCallable &&
    [name, (table.droppedPrefix ?? "") + name].some((spelt) => one.name.toLowerCase() === spelt.toLowerCase());
  if (table.methodsIgnoreCase && extent.symbols.some((one) => one.file.symbols().some(isSpeltOtherwise))) return null;

  const [symbol] = extent.symbols;
  const path = symbol?.file.path ?? extent.paths[0] ?? "";
  const own =
    symbol && symbol.name !== "default"
      ? symbol.path
      : moduleName(extent.paths.length > 1 && !symbol ? folderOf(path) : path);
  // A statement that lists the name, such as `delegate :total`, may give it to the other side too.
  const namesake = members.find((one) => one.name === name);
  if (namesake && (await graph.side.corpus.repository.read(namesake.file.path))?.includes(`:${name}`)) return null;
  const [op, object] = file.term(term);
  const kin = holder.is === "type" ? extent.symbols.map((one) => one.name) : [symbol?.name ?? ""];
  const names = [...kin, moduleName(path), op === Op.Member ? file.nameOfTerm(object) : ""].filter(Boolean);
  const homes = new Set([...extent.paths, ...extent.symbols.map((one) => one.file.path)]);
  const suppliers = new Suppliers(graph, reference, table);
  if (holder.is !== "module" && (await suppliers.isHandedOver(holder.symbol))) return null;
  if (holder.is !== "module" && holder.isSelf && (await suppliers.lends(holder.symbol))) return null;
  if ((await suppliers.inOwnCode(holder, extent, names)) || (await suppliers.anywhere(holder, homes, names)))
    return null;
  const isOnInstance = holder.is === "type" && holder.isSelf && !reference.owner?.has(Flag.Static);
  // Libraries add short words, such as `ask` and `sh`, to every object, and any mixin may be given to all of them.
  const isInMixin = (): boolean => graph.side.definitions(name, file.family).some((one) => one.parent?.has(Flag.Mixin));
  const mayBeGlobal =
    table.unmarkedBases !== undefined && op === Op.Name && (!name.includes("_") || (await graph.settle(isInMixin)));
  const mayBeLent = mayBeGlobal || (isOnInstance && (await suppliers.mayBeAbstract(holder.symbol)));
  return { holder: own, place: { path, line: symbol?.definition.line ?? 1 }, members, mayBeLent };
}

/** Whether code may give a member of that name to an object whose type is not all in view. */
export function mayBeAssigned(reference: Reference, home: string, graph: CodeGraph): Promise<boolean> {
  const table = graph.resolver.systemOf(reference.file).memberTable;
  return table ? new Suppliers(graph, reference, table).anywhere(null, new Set([home]), []) : Promise.resolve(false);
}
