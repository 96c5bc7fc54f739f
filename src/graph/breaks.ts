import type { SymbolChange } from "./changes.ts";
import type { CodeGraph } from "./code-graph.ts";
import type { Edge, Precision } from "./edges.ts";
import { Flag, Op } from "./facts/facts.ts";
import { type CodeSymbol, type GraphFile, isCall, type Reference } from "./file.ts";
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
  /** The old version of a file of the new side: itself if it did not change, and null if it is new. */
  earlier(file: GraphFile): GraphFile | null;
}

/** Every object has these, whether or not its class defines them. */
const UNIVERSAL =
  /^(__\w+__|toString|ToString|equals|Equals|hashCode|GetHashCode|clone|valueOf|toJSON|to_s|inspect|hash|eql\?|==|initialize|default|from|fmt)$/;

export async function breaksOf(change: SymbolChange, sides: Sides): Promise<Break[]> {
  const { before, after, kind } = change;
  const newlyRequired = kind === "added" && after?.kind === "constructor";
  const wrongCalls = after && (kind === "signature" || newlyRequired) ? await callsThatNoLongerFit(after, sides) : [];
  const mayBeGone = kind === "removed" || kind === "moved" || (kind === "signature" && !after?.has(Flag.Public));
  return before && mayBeGone ? [...wrongCalls, ...(await usesLeftBehind(before, change, sides))] : wrongCalls;
}

function seriousness(target: CodeSymbol, { precision, mismatch }: Edge, graph: CodeGraph): Break["precision"] | null {
  // A decorator may hand the function other arguments than its callers pass.
  if (!mismatch || precision === "name" || (target.has(Flag.Decorated) && target.file.language === "python"))
    return null;
  const { checksArguments } = graph.resolver.systemOf(target.file);
  const isError = checksArguments === "both" || (checksArguments === "too-few" && mismatch.kind !== "too-many");
  return isError ? precision : "inferred";
}

async function callsThatNoLongerFit(target: CodeSymbol, sides: Sides): Promise<Break[]> {
  const { before, after } = sides;
  await after.findUses([target]);
  return after.settle(() =>
    (after.usesOf(target) ?? []).flatMap((edge): Break[] => {
      const { reference, mismatch } = edge;
      const precision = seriousness(target, edge, after);
      if (!precision) return [];
      // A call that did not fit before either is meant that way, or is beyond what the graph understands.
      const old = sides.earlier(reference.file);
      const twins = old
        ?.referencesTo(reference.file.nameOfTerm(reference.term))
        .filter((one) => one.use === reference.use && old.spell(one.term) === reference.file.spell(reference.term));
      const neverFitted = twins?.some(
        (one) =>
          one.keywords.join() === reference.keywords.join() && before.edges.from(one).some((was) => was.mismatch),
      );
      if (
        neverFitted ||
        (after.resolver.systemOf(target.file).checksArguments === "none" &&
          !isShifted(target, reference, twins ?? [], before))
      )
        return [];
      return [{ reference, precision, mismatch }];
    }),
  );
}

/** Where any number of arguments is allowed, a new last parameter is usually optional; one put before others is not. */
function isShifted(target: CodeSymbol, reference: Reference, twins: readonly Reference[], before: CodeGraph): boolean {
  const old = twins.flatMap((one) => before.edges.from(one)).find((edge) => edge.target.isCallable)?.target
    .definition.parameters;
  const now = target.definition.parameters ?? [];
  if (!old) return false;
  const moved = old
    .slice(0, reference.use)
    .some((name, at) => name !== "_" && now.includes(name) && now.indexOf(name) !== at);
  return moved || (now.length > old.length && !target.has(Flag.Branches));
}

async function usesLeftBehind(gone: CodeSymbol, change: SymbolChange, sides: Sides): Promise<Break[]> {
  const { before, after } = sides;
  if (gone.kind === "method" && (gone.has(Flag.Overrides) || UNIVERSAL.test(gone.name)) && !change.renamed) return [];
  await before.findUses([gone]);
  const old = (before.usesOf(gone) ?? []).filter(({ precision, dispatched }) => precision !== "name" && !dispatched);
  const paths = (await after.pathsFor([gone])).get(gone) ?? [];
  await after.side.corpus.load(paths);
  return after.settle(() => {
    const files = [...new Set([change.path, ...paths, ...old.map(({ reference }) => reference.file.path)])].flatMap(
      (path) => after.side.file(path) ?? [],
    );
    return before.candidatesIn(files, gone).flatMap((reference): Break[] => {
      const was = edgeBefore(reference, gone, old, sides);
      const now = was && stateNow(reference, was, change, after);
      return now ? [{ reference, ...now }] : [];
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
  after: CodeGraph,
): Omit<Break, "reference"> | null {
  const { target: gone } = was;
  const precision = was.precision === "resolved" ? "resolved" : "inferred";
  const meaning = after.edges.meaningOf(reference);
  const system = after.resolver.systemOf(reference.file);
  switch (meaning.is) {
    case "named": {
      // Another overload has taken its place, and may not take these arguments.
      const edge = after.edges.from(reference).find(({ mismatch }) => mismatch);
      const serious =
        edge && !was.mismatch && system.overloads && isCall(reference) ? seriousness(edge.target, edge, after) : null;
      return serious && edge
        ? { precision: serious === "resolved" ? precision : "inferred", mismatch: edge.mismatch }
        : null;
    }
    case "missing":
      if (meaning.certain) return { precision, mismatch: null };
      // A base class from outside may have a method of that name, but hardly the one that was just renamed.
      return change.renamed || !gone.has(Flag.Public)
        ? { precision: change.renamed ? precision : "inferred", mismatch: null }
        : null;
    case "unknown": {
      const isNowhere = after.side.definitions(gone.name, gone.file.language).length === 0;
      return precision === "inferred" && isNowhere && change.renamed ? { precision, mismatch: null } : null;
    }
    case "foreign":
    case "module":
      return gone.isType &&
        !system.isBuiltin(gone.name) &&
        hasSameImport(reference, was.reference) &&
        system.guessesNamespaces
        ? { precision, mismatch: null }
        : null;
    default:
      return null;
  }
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
