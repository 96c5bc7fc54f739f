/** Changes that leave callers behind in the graph, and none in the program. */
import type { Break } from "../../../code/graph/breaks.ts";
import type { SymbolChange } from "../../../code/graph/changes.ts";
import { Flag, Op } from "../../../code/graph/facts/facts.ts";
import { isCall } from "../../../code/graph/file.ts";
import { wordPattern } from "../../../code/names/table.ts";
import { startingIn } from "../../../code/syntax/usage.ts";
import { dialectOf } from "../../../languages/index.ts";
import { bareName } from "../../../shared/wording.ts";
import type { GraphContext } from "../rule.ts";

/** Code that was there before may have turned into something that facts do not show, such as a macro's output. */
function mayBeRedefined({ symbol, renamed }: SymbolChange, { file, graph }: GraphContext): boolean {
  const facts = graph.after.side.loaded(file.path);
  if (renamed || !facts || !symbol.file.traits.macrosDefineNames) return false;
  const word = new RegExp(`\\b${symbol.name.replace(/\W/g, "")}\\b`);
  const used = new Set(
    facts
      .referencesTo(symbol.name)
      .filter(isCall)
      .map(({ line }) => line),
  );
  return (
    facts.named(symbol.name).length === 0 &&
    [...file.changedLines("new")].some(([line, text]) => word.test(text.replace(/\/\/.*/, "")) && !used.has(line))
  );
}

/** The file does not parse whole, and a line that the graph knows nothing of still has the name. */
function mayBeUnparsed({ symbol, renamed, kind }: SymbolChange, { file, graph }: GraphContext): boolean {
  const now = graph.after.side.loaded(file.path);
  if (renamed || kind !== "removed" || !now?.facts.damaged) return false;
  const known = now.linesNaming(symbol.name);
  const declaration = new RegExp(`[\\w>\\]?] ${symbol.name.replace(/\W/g, "")}\\s*[(<{]`);
  for (let line = 1, text = file.lineAt(1); typeof text === "string"; text = file.lineAt(++line)) {
    const isCode = !/^\s*(\/[/*]|\*|#)/.test(text);
    if (
      isCode &&
      declaration.test(text) &&
      (!known.has(line) || /^\s*(public|protected|internal|private)\b/.test(text))
    )
      return true;
  }
  return false;
}

/** A prototype changes along with its function, and one finding covers both. */
function isToldByDefinition({ symbol }: SymbolChange, { graph }: GraphContext): boolean {
  if (!symbol.file.traits.isPreprocessed || !symbol.has(Flag.Bodiless)) return false;
  return graph.changes.some(
    (other) =>
      other.symbol.path === symbol.path && !other.symbol.has(Flag.Bodiless) && graph.breaksOf(other).length > 0,
  );
}

/** The calls that seem left behind stand in a class that has the method itself, as after that class is renamed. */
function movesWithOwner(change: SymbolChange, { graph }: GraphContext): boolean {
  const isOwnCall = ({ reference: { file, line }, precision }: Break): boolean =>
    precision !== "resolved" &&
    file
      .named(change.symbol.name)
      .some(({ parent }) => parent?.isType && parent.definition.first <= line && line <= parent.definition.last);
  return change.kind === "removed" && change.symbol.kind === "method" && graph.breaksOf(change).every(isOwnCall);
}

/** A component's variable goes, and its markup now reads a property of the same name, or an import that the bundler adds. */
function leavesProperty(change: SymbolChange, { file, graph, parsed }: GraphContext): boolean {
  const isInOwnMarkup = ({ reference }: Break): boolean =>
    reference.file.path === file.path && parsed.isInMarkup(reference.line);
  const declares = (line: string): boolean =>
    [":", "?:"].some((mark) => line.trimStart().startsWith(change.symbol.name + mark));
  if (change.kind !== "removed" || !file.dialect?.host) return false;
  const isDeclared = file.excerpts("new").some(({ lines }) => lines.some(declares));
  // A watcher has the name of the property that it watches.
  if (isDeclared && change.symbol.kind === "method")
    return graph.breaksOf(change).every((one) => isInOwnMarkup(one) || !isCall(one.reference));
  return (
    graph.breaksOf(change).every(isInOwnMarkup) &&
    (isDeclared ||
      graph.after.side
        .definitions(change.symbol.name, change.symbol.file.family)
        .some((one) => !one.parent && one.has(Flag.Public) && !dialectOf(one.file.path)?.host))
  );
}

/** A page's script now takes the name from another script, as its comment for the linter says. */
function turnsGlobal({ kind, symbol }: SymbolChange, { file }: GraphContext): boolean {
  const declares = new RegExp(`^\\s*/\\*\\s*globals?\\s.*${wordPattern(symbol.name)}`);
  return kind === "removed" && [...file.changedLines("new")].some(([, text]) => declares.test(text));
}

/** Every module has it, whether or not its code assigns it. */
function isModulesOwn({ kind, symbol }: SymbolChange): boolean {
  return kind === "removed" && !symbol.parent && /^__(doc|name|file|package|path)__$/.test(symbol.name);
}

/** Where a call may leave arguments out, one that the change rewrites leaves out what its author meant to. */
function wereRewritten(symbolChange: SymbolChange, { graph, change }: GraphContext): boolean {
  const isMeant = ({ reference: { file, line }, mismatch }: Break): boolean =>
    mismatch?.kind === "too-few" &&
    graph.after.resolver.systemOf(file).checksArguments === "none" &&
    change.file(file.path)?.isAdded(line) === true;
  return graph.breaksOf(symbolChange).every(isMeant);
}

/** Where a call may leave arguments out, a new last one that is only put into a field or a record is optional. */
function isOnlyStored(change: SymbolChange, { graph, parsed }: GraphContext): boolean {
  const { before, after } = change;
  const [source] = parsed.sources("new");
  const [old = [], now = []] = [before?.definition.parameters, after?.definition.parameters];
  if (!after || !source || graph.after.resolver.systemOf(after.file).checksArguments !== "none") return false;
  const func = source.all("function").find(({ start }) => source.lineAt(start) === after.definition.line);
  if (!func?.body || now.length <= old.length || old.some((name, at) => name !== now[at])) return false;
  const uses = startingIn(source, "name", func.body).filter(({ name }) => now.slice(old.length).includes(name));
  return uses.every(({ parent }) => parent?.kind === "pair" || parent?.kind === "assign");
}

/** A statement of the class now makes the method, as `event :start` makes `start!`. */
function turnsToMacro({ kind, symbol }: SymbolChange, { file }: GraphContext): boolean {
  if (kind !== "removed" || symbol.kind !== "method" || !symbol.file.traits.reopensTypes) return false;
  const makes = new RegExp(`^\\s*(event|state|scope|enum|attribute|has_\\w+|belongs_to) :${bareName(symbol.name)}\\b`);
  return [...file.changedLines("new")].some(([, text]) => makes.test(text));
}

/** What a file says of its own names moves along with it. */
function movesWithFile(change: SymbolChange, { graph }: GraphContext): boolean {
  return (
    change.kind === "moved" && graph.breaksOf(change).every(({ reference }) => reference.file.path === change.path)
  );
}

/** Templates get these from their engine's own support for translations. */
function isTemplatesOwn(change: SymbolChange, { graph }: GraphContext): boolean {
  const inTemplates = graph.breaksOf(change).every(({ reference }) => reference.file.traits.isTemplate);
  return inTemplates && /^(_|n?gettext)$/.test(change.symbol.name);
}

/** It only told the compiler of something that the platform supplies. */
function wasAmbient({ kind, symbol }: SymbolChange, { file }: GraphContext): boolean {
  return (
    kind === "removed" &&
    /^\s*declare (var|let|const|function)\b/.test(file.lineAt(symbol.definition.line, "old") ?? "")
  );
}

/** A test's stand-in goes, and real code goes on with the real thing. */
function wasStandIn(change: SymbolChange, { file, graph }: GraphContext): boolean {
  return file.role === "test" && graph.breaksOf(change).every(({ reference }) => reference.file.role === "source");
}

/** The file only added to a type of a library that it loads, or that every project has. */
function wasReopened({ kind, symbol }: SymbolChange, { graph }: GraphContext): boolean {
  const { traits, facts } = symbol.file;
  const isItsLibrary = (module: string | null): boolean =>
    module?.split("/", 1).join().replaceAll("_", "") === symbol.path.split(".", 1).join().toLowerCase();
  const mayBeForeign = kind === "removed" && traits.reopensTypes === true && symbol.isType;
  const { libraryPaths } = graph.after.resolver.systemOf(symbol.file).memberTable ?? {};
  return (
    mayBeForeign && (libraryPaths?.test(`${symbol.path}.`) || facts.imports.some(({ module }) => isItsLibrary(module)))
  );
}

/** Nothing but a name ties the calls to it, and that name stays, or is another class's call of its own method. */
function isNamesake(change: SymbolChange, { graph }: GraphContext): boolean {
  const { symbol, renamed } = change;
  const isOwnCall = ({ reference: { file, term, owner } }: Break): boolean => {
    const [op, object] = file.term(term);
    const isOnSelf = op === Op.Name || (op === Op.Member && file.term(object)[0] === Op.This);
    return (
      symbol.parent?.kind === "class" &&
      isOnSelf &&
      owner?.parent?.kind === "class" &&
      owner.parent.name !== symbol.parent.name
    );
  };
  const breaks = graph.breaksOf(change);
  if (change.kind !== "removed" || breaks.some(({ precision }) => precision === "resolved")) return false;
  return renamed?.name === symbol.name || breaks.every(isOwnCall);
}

const REASONS = [
  mayBeRedefined,
  isToldByDefinition,
  mayBeUnparsed,
  wasAmbient,
  isTemplatesOwn,
  turnsToMacro,
  movesWithFile,
  isOnlyStored,
  wereRewritten,
  turnsGlobal,
  isModulesOwn,
  movesWithOwner,
  leavesProperty,
  wasStandIn,
  wasReopened,
  isNamesake,
];

export function isOnlySeeming(change: SymbolChange, context: GraphContext): boolean {
  return REASONS.some((holds) => holds(change, context));
}
