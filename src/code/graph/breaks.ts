import { escaped } from "../../shared/text.ts";
import { wordsOf } from "../../shared/wording.ts";
import { absenceOf } from "./absence.ts";
import type { SymbolChange } from "./changes.ts";
import type { CodeGraph } from "./code-graph.ts";
import type { Edge, Precision } from "./edges.ts";
import { Flag, Op } from "./facts/facts.ts";
import { type CodeSymbol, type GraphFile, isCall, type Reference } from "./file.ts";
import type { ModuleSystem } from "./modules/system.ts";
import type { Mismatch } from "./resolve/arity.ts";

/** A use on the new side that the change leaves without its target, or with the wrong arguments. */
export interface Break {
  reference: Reference;
  precision: Exclude<Precision, "name">;
  mismatch: Mismatch | null;
}

export interface Sides {
  before: CodeGraph;
  after: CodeGraph;
  /** False if files may exist that are not in view. */
  isWholeRepository: boolean;
  /** The old version of a file of the new side: itself if it did not change, and null if it is new. */
  earlier(file: GraphFile): GraphFile | null;
}

export async function breaksOf(change: SymbolChange, sides: Sides): Promise<Break[]> {
  const { before, after, kind } = change;
  const newlyRequired = kind === "added" && after?.kind === "constructor";
  const wrongCalls = after && (kind === "signature" || newlyRequired) ? await callsThatNoLongerFit(after, sides) : [];
  const isHidden = before?.has(Flag.Public) && !after?.has(Flag.Public);
  const mayBeGone = kind === "removed" || kind === "moved" || isHidden;
  return before && mayBeGone ? [...wrongCalls, ...(await usesLeftBehind(before, change, sides))] : wrongCalls;
}

/** How sure it is that a call which does not fit fails; null if it may well not. */
function seriousness({ reference, target, precision, mismatch }: Edge, graph: CodeGraph): Break["precision"] | null {
  const system = graph.resolver.systemOf(target.file);
  if (!mismatch || precision === "name" || (system.decoratorsWrap && target.has(Flag.Decorated))) return null;
  const checks = argumentChecks(reference, target, graph);
  return checks === "both" || (checks === "too-few" && mismatch.kind !== "too-many") ? precision : "inferred";
}

/** A call between TypeScript and JavaScript is checked no more than one within JavaScript. */
function argumentChecks(
  { file }: Reference,
  target: CodeSymbol,
  { resolver }: CodeGraph,
): ModuleSystem["checksArguments"] {
  const { checksArguments } = resolver.systemOf(file);
  return checksArguments === "none" ? checksArguments : resolver.systemOf(target.file).checksArguments;
}

/** The edges that calls of the same wording had before the change. */
function twinsBefore({ file, term, use, keywords }: Reference, sides: Sides): Edge[] {
  const old = sides.earlier(file);
  const isTwin = (one: Reference): boolean =>
    one.use === use && one.keywords.join() === keywords.join() && one.file.spell(one.term) === file.spell(term);
  return (old?.referencesTo(file.nameOfTerm(term)) ?? []).filter(isTwin).flatMap((one) => sides.before.edges.from(one));
}

async function callsThatNoLongerFit(target: CodeSymbol, sides: Sides): Promise<Break[]> {
  const { after } = sides;
  await after.findUses([target]);
  return after.settle(() =>
    (after.usesOf(target) ?? []).flatMap((edge): Break[] => {
      const { reference, mismatch } = edge;
      const precision = seriousness(edge, after);
      if (!precision) return [];
      const twins = twinsBefore(reference, sides);
      // A call that did not fit before either is meant that way, or is beyond what the graph understands.
      if (twins.some((was) => was.mismatch)) return [];
      const checks = argumentChecks(reference, target, after);
      const isNewAndSpare = checks === "too-few" && mismatch?.kind === "too-many" && !sides.earlier(target.file);
      const isTolerated = isNewAndSpare || (checks === "none" && !isShifted(target, reference, twins));
      return isTolerated ? [] : [{ reference, precision, mismatch }];
    }),
  );
}

/** Where any number of arguments is allowed, a new last parameter is usually optional; one put before others is not. */
function isShifted(target: CodeSymbol, reference: Reference, twins: readonly Edge[]): boolean {
  const old = twins.find((edge) => edge.target.isCallable)?.target.definition.parameters;
  const now = target.definition.parameters ?? [];
  if (!old) return false;
  const moved = old
    .slice(0, reference.use)
    .some((name, at) => name !== "_" && now.includes(name) && now.indexOf(name) !== at);
  return moved || (now.length > old.length && !target.has(Flag.Branches));
}

/** The language or a base type supplies it, or it may be in a part of the file that could not be read. */
function mayStillExist(gone: CodeSymbol, { renamed, path }: SymbolChange, after: CodeGraph): boolean {
  if (gone.kind === "method" && after.resolver.systemOf(gone.file).universalMethods.test(gone.name)) return true;
  const isNewlyDamaged = after.side.loaded(path)?.facts.damaged === true && !gone.file.facts.damaged;
  return !renamed && (gone.has(Flag.Overrides) || isNewlyDamaged);
}

const isInMarkup = ({ file: { traits } }: Reference): boolean =>
  traits.isTemplate === true || traits.helperPaths !== undefined;

/** Markup still finds a function under its old name if a string registers or aliases it so. */
async function isNamedInString({ name }: CodeSymbol, { path }: SymbolChange, { side }: CodeGraph): Promise<boolean> {
  const text = (await side.corpus.repository.read(path)) ?? "";
  const word = escaped(name);
  // The value of a directive, as in `@click="save"`, is a use and no string.
  return new RegExp(`(?<![@:][\\w.:-]*=)["']${word}["']|\\b(alias |(alias_method|delegate) :)${word}\\b`).test(text);
}

async function usesLeftBehind(gone: CodeSymbol, change: SymbolChange, sides: Sides): Promise<Break[]> {
  const { after } = sides;
  if (mayStillExist(gone, change, after)) return [];
  const all = await usesThatLed(gone, change, sides);
  const isGuessed = ({ reference, was }: (typeof all)[number]): boolean =>
    isInMarkup(reference) && was.precision !== "resolved";
  const isRegistered = all.some(isGuessed) && (await isNamedInString(gone, change, after));
  const uses = isRegistered ? all.filter((use) => !isGuessed(use)) : all;
  const states = await after.settle(() => uses.map(({ reference, was }) => stateNow(reference, was, change, sides)));
  const breaks: Break[] = [];
  for (const [at, { reference, was }] of uses.entries()) {
    const now = states[at];
    const mayBeProved = !now && sides.isWholeRepository && was.precision === "resolved" && gone.kind === "method";
    if (now) breaks.push({ reference, ...now });
    else if (mayBeProved && (await absenceOf(reference, after)))
      breaks.push({ reference, precision: "resolved", mismatch: null });
  }
  return breaks;
}

/** The references of the new side whose words led to a symbol before the change. */
export async function usesThatLed(
  gone: CodeSymbol,
  change: SymbolChange,
  sides: Sides,
): Promise<Array<{ reference: Reference; was: Edge }>> {
  const { before, after } = sides;
  await before.findUses([gone]);
  const old = (before.usesOf(gone) ?? []).filter(({ precision, dispatched }) => precision !== "name" && !dispatched);
  const paths = (await after.pathsFor([gone])).get(gone) ?? [];
  await after.side.corpus.load(paths);
  return after.settle(() => {
    const files = [...new Set([change.path, ...paths, ...old.map(({ reference }) => reference.file.path)])].flatMap(
      (path) => after.side.file(path) ?? [],
    );
    return before.candidatesIn(files, gone).flatMap((reference) => {
      const was = edgeBefore(reference, gone, old, sides);
      return was ? [{ reference, was }] : [];
    });
  });
}

/** What the same words meant before the change. */
function edgeBefore(reference: Reference, gone: CodeSymbol, old: readonly Edge[], sides: Sides): Edge | undefined {
  const { file, term, offset } = reference;
  const earlier = sides.earlier(file);
  if (earlier === file) return old.find((edge) => edge.reference.file === file && edge.reference.offset === offset);
  const twin = old.find(
    (edge) => edge.reference.file === earlier && earlier.spell(edge.reference.term) === file.spell(term),
  );
  return twin ?? sides.before.edges.from(reference).find(({ target }) => target === gone);
}

function stateNow(
  reference: Reference,
  was: Edge,
  change: SymbolChange,
  sides: Sides,
): Omit<Break, "reference"> | null {
  const { after } = sides;
  const precision = was.precision === "resolved" ? "resolved" : "inferred";
  const meaning = after.edges.meaningOf(reference);
  if (meaning.is !== "named") {
    const sureness = surenessOfLoss(reference, was, change, sides);
    return sureness && { precision: sureness === "resolved" ? precision : sureness, mismatch: null };
  }
  // Another overload has taken its place, and may not take these arguments.
  const mayMisfit = !was.mismatch && after.resolver.systemOf(reference.file).overloads && isCall(reference);
  const edge = mayMisfit ? after.edges.from(reference).find(({ mismatch }) => mismatch) : undefined;
  const serious = edge && seriousness(edge, after);
  return serious ? { precision: serious === "resolved" ? precision : serious, mismatch: edge.mismatch } : null;
}

/** How sure it is that a reference which no longer leads to code of the repository leads nowhere. */
function surenessOfLoss(
  reference: Reference,
  was: Edge,
  { renamed }: SymbolChange,
  sides: Sides,
): Break["precision"] | null {
  const { after } = sides;
  const gone = was.target;
  const meaning = after.edges.meaningOf(reference);
  const system = after.resolver.systemOf(reference.file);
  // A library's type may have any method, but hardly the extension that was just renamed.
  if (meaning.is === "foreign" && renamed && gone.has(Flag.Extension)) return "resolved";
  const isNowhere = (): boolean => after.side.definitions(gone.name, gone.file.family).length === 0;
  // No base class can supply what the file imports by its full name.
  const isOrphan =
    system.hidesReceivers && !gone.parent && meaning.is !== "either" && importsByName(reference.file, gone);
  if (isOrphan && sides.isWholeRepository && isNowhere()) return "resolved";
  const wasHelper =
    was.precision === "inferred" && isInMarkup(reference) && reference.file.term(reference.term)[0] === Op.Name;
  if (wasHelper) return isNowhere() ? "inferred" : null;
  if (meaning.is === "unknown") {
    // Where types are declared, an unknown one is a library's, which may well have a method of one plain word.
    const mayBeLibrarys = !system.isDynamic && wordsOf(gone.name).length === 1;
    return was.precision === "inferred" && isNowhere() && renamed && !mayBeLibrarys ? "inferred" : null;
  }
  if (gone.isType && system.guessesNamespaces && meaning.is !== "instance" && meaning.is !== "either")
    return !system.isBuiltin(gone.name) && hasSameImport(reference, was.reference) ? "resolved" : null;
  if (meaning.is !== "missing" || (system.isDynamic && !renamed && isSuppliedAtRunTime(reference, gone, sides)))
    return null;
  if (system.implScope && hasMovedToTrait(gone, sides)) return null;
  if (turnsToAbsentModule(reference, was.reference, after)) return null;
  if (meaning.certain) return "resolved";
  if (gone.has(Flag.Overrides)) return null;
  // A base class from outside may have a method of that name, but hardly the one that was just renamed.
  return renamed ? "resolved" : gone.has(Flag.Public) ? null : "inferred";
}

function importsByName({ facts }: GraphFile, { name, file }: CodeSymbol): boolean {
  return facts.imports.some((fact) => fact.name === name && fact.module === file.facts.package);
}

/** A trait can be given to all types at once, which the graph does not follow. */
function hasMovedToTrait({ name, file }: CodeSymbol, { before, after }: Sides): boolean {
  const inTraits = ({ side }: CodeGraph): number =>
    side.definitions(name, file.family).filter(({ parent }) => parent?.kind === "interface").length;
  return inTraits(after) > inTraits(before);
}

/** The object may be of a subclass that has the method, or the method has just moved to a mixin beside its old one. */
function isSuppliedAtRunTime({ file, term }: Reference, gone: CodeSymbol, { before, after }: Sides): boolean {
  const owner = gone.parent;
  if (gone.kind !== "method" || !owner?.isType || gone.has(Flag.Static)) return false;
  const [op, object] = file.term(term);
  const isOnSelf = op === Op.Name || file.term(object)[0] === Op.This;
  const earlier = before.side.definitions(gone.name, file.family).map(({ path }) => path);
  return after.side.definitions(gone.name, file.family).some(({ parent, path, isTest }) => {
    if (!parent?.isType || isTest) return false;
    const bases = after.resolver.members.lineage({ is: "instance", type: parent, args: [] }).types.slice(1);
    return bases.some(({ type }) => type.path === owner.path) || (isOnSelf && !earlier.includes(path));
  });
}

/** The name now comes from a module that is not among the files, which may be generated or not uploaded. */
function turnsToAbsentModule(now: Reference, was: Reference, { resolver }: CodeGraph): boolean {
  const [op, number] = now.file.term(now.term);
  const fact = op === Op.Import ? now.file.facts.imports[number] : undefined;
  return !!fact && !hasSameImport(now, was) && resolver.systemOf(now.file).moduleOf(now.file, fact).is === "missing";
}

/** The file still looks for the name where it did before, and has not turned to a library for it. */
function hasSameImport(now: Reference, was: Reference): boolean {
  if (now.file === was.file) return true;
  const modulesOf = ({ file, term }: Reference): string => {
    const [op, fact] = file.term(term);
    return op === Op.Import
      ? `${file.facts.imports[fact]?.module}`
      : file.facts.imports
          .filter(({ wildcard }) => wildcard)
          .map(({ module }) => module)
          .join();
  };
  return modulesOf(now) === modulesOf(was);
}
