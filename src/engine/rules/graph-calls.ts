/** Joins the calls of a syntax tree to the graph's references. */
import type { CodeGraph } from "../../code/graph/code-graph.ts";
import { CONSTRUCTOR, Flag, Op } from "../../code/graph/facts/facts.ts";
import { type CodeSymbol, type GraphFile, isCall, type Reference } from "../../code/graph/file.ts";
import { isStub, isSure, isSurelyReached } from "../../code/graph/resolve/sureness.ts";
import { subtypesOf } from "../../code/graph/subtypes.ts";
import type { Call, Name, Node } from "../../code/syntax/nodes.ts";
import { enclosing, simpleName } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";
import { groupBy } from "../../shared/collections.ts";
import { withoutSpacing } from "../../shared/wording.ts";
import type { GraphContext } from "./rule.ts";

export interface CallSite {
  call: Call;
  reference: Reference;
}

/** The changed file's new tree and its facts, if both cover the whole file and it parses. */
export function treeAndFacts(
  { parsed, graph, file }: GraphContext,
  isWanted = file.diff.additions > 0,
): { source: Source; facts: GraphFile } | null {
  const facts = graph.after.side.loaded(file.path);
  const [source] = facts && !facts.facts.damaged && isWanted ? parsed.sources("new") : [];
  return facts && source?.whole ? { source, facts } : null;
}

/** Where a word that is no variable is a call, each as a call with no arguments. */
function bareCalls(source: Source): Call[] {
  const isBare = (node: Name): boolean => {
    const { parent } = node;
    if ((parent?.kind === "call" && parent.callee === node) || (parent?.kind === "function" && parent.id === node))
      return false;
    const isVariable = source.variables.of(node)?.bindings.some((one) => one.node.kind !== "function");
    return /^[a-z_]/.test(node.name) && node.name !== "this" && !isVariable && parent?.kind !== "other";
  };
  const words = source.language.declarations.bareNamesAreCalls ? source.all("name").filter(isBare) : [];
  return words.map((callee) => ({ ...callee, kind: "call", form: "call", callee, args: [] }));
}

/** The calls that the graph has a reference for. Calls of one name on one line are paired in their order. */
export function callSites(source: Source, file: GraphFile, isWanted: (call: Call) => boolean): CallSite[] {
  const keyOf = (call: Call): string => {
    const name = simpleName(call) ?? "";
    // In `super().__init__()` only the outer call makes anything.
    const constructs = /^(__init__|__construct|super|this)$/.test(name) && call.parent?.kind !== "member";
    return `${source.lineAt(call.callee.end - 1)} ${constructs ? CONSTRUCTOR : name}`;
  };
  const references = groupBy(
    [...file.references()].filter(isCall),
    ({ line, term }) => `${line} ${file.nameOfTerm(term)}`,
  );
  return [...groupBy([...source.all("call"), ...bareCalls(source)], keyOf)].flatMap(([key, calls]) => {
    const twins = references.get(key);
    if (twins?.length !== calls.length) return [];
    return calls.flatMap((call, at) => (twins[at] && isWanted(call) ? [{ call, reference: twins[at] }] : []));
  });
}

/** The same code stood in the file before, so the change has only moved it or touched its line. */
export function stoodBefore(node: Node, source: Source, { file }: GraphContext): boolean {
  const removed = withoutSpacing(file.removedText());
  // What was only read before, and is now called, is new.
  const opensCall = node.parent?.kind === "call" && node.parent.callee === node && source.text[node.end] === "(";
  const code = withoutSpacing(source.textOf(node)) + (opensCall ? "(" : "");
  return removed
    .split(code)
    .slice(1)
    .some((rest) => !/^\w/.test(rest) || !/\w$/.test(code));
}

/** Each of its decorators is the repository's own, and wraps it in a function that takes whatever it is given. */
function handsArgumentsOn({ file, definition: { first, line } }: CodeSymbol, { edges }: CodeGraph): boolean {
  const onLines = groupBy(
    [...file.references()].filter((one) => first <= one.line && one.line < line),
    (one) => one.line,
  );
  const wrapsOpenly = (reference: Reference): boolean => {
    const meaning = edges.meaningOf(reference);
    const [decorator] = meaning.is === "named" ? meaning.symbols : [];
    if (decorator?.kind !== "function") return false;
    const { first: from, last } = decorator.definition;
    return decorator.file.facts.definitions.some(
      (one) => from < one.line && one.line <= last && one.parameters?.join() === "*,**",
    );
  };
  return (
    onLines.size > 0 && onLines.size === line - first && [...onLines.values()].every((all) => all.some(wrapsOpenly))
  );
}

/** The call is made in a mixin, in a class with a base, or in a block, which may be run on any object. */
function mayBeShadowed(callee: Node): boolean {
  const isInBlock = enclosing(callee, "function")?.modifiers.includes("block") ?? false;
  const owner = enclosing(callee, "class");
  return isInBlock || owner?.flavor === "module" || (owner?.bases.length ?? 0) > 0;
}

/** The functions that a reference runs for sure, unless a subtype overrides them: one, or its overloads. */
export function sureTargets(reference: Reference, source: Source, callee: Node, graph: CodeGraph): CodeSymbol[] {
  const { resolver } = graph;
  const { file, term } = reference;
  const bindings = callee.kind === "name" ? (source.variables.of(callee)?.bindings ?? []) : [];
  const isRebound = bindings.some(
    ({ node }) => node.kind === "parameter" || (bindings.length > 1 && node.kind !== "function"),
  );
  const spoken = resolver.meaning(file, term, "call");
  // An entry of an object, as in `export default { save }`, stands for its function.
  const isEntry =
    spoken.is === "named" && spoken.symbols[0]?.parent?.kind === "variable" && isSure(resolver, file, term);
  const meaning = isEntry ? resolver.valueOf(spoken) : spoken;
  if (isRebound || meaning.is !== "named" || meaning.symbols[0]?.kind === "variable") return [];
  const [first] = meaning.symbols;
  // Where a type's own methods are kept apart from its instances', a library may have given it this one.
  const isOnType =
    meaning.unbound ||
    (callee.kind === "name" && (reference.owner?.kind !== "method" || reference.owner.has(Flag.Static)));
  const isOtherSide = first?.kind === "method" && (first.has(Flag.Static) ? !isOnType : isOnType);
  // A function outside any class is the last to be asked, after the bases of the caller and whatever runs its block.
  const isLastResort = first?.kind === "function" && (first.file !== file || enclosing(callee, "class") !== null);
  const isTestHelper = first?.isTest && first.file !== file;
  if (
    (isOtherSide || isTestHelper || (isLastResort && mayBeShadowed(callee))) &&
    resolver.systemOf(file).callsWithoutBrackets
  )
    return [];
  // A class's own body runs from the top, so a method further down does not hide a built-in function yet.
  const isInBody =
    callee.kind === "name" && source.language.library.builtIns?.passesSelf && reference.owner?.kind !== "method";
  if (isInBody && first?.kind === "method" && first.definition.line > reference.line) return [];
  // Through `cls`, an instance's method is handed its object like any other argument.
  const isOnClass = callee.kind === "member" && simpleName(callee.object) === "cls";
  if (isOnClass && first?.kind === "method" && !first.has(Flag.Static)) return [];
  const targets = first?.isType ? resolver.members.constructorsOf(first) : meaning.symbols;
  const isWrapped = (one: CodeSymbol): boolean =>
    one.has(Flag.Accessor) ||
    (one.has(Flag.Decorated) && resolver.systemOf(one.file).decoratorsWrap && !handsArgumentsOn(one, graph));
  const isPlain = targets.every(
    (one) => one.isCallable && !isWrapped(one) && !one.file.facts.damaged && !isStub(one.file.path),
  );
  return isPlain && isSurelyReached(resolver, file, term) ? [...targets] : [];
}

/**
 * The methods that may run in a target's place; null if they cannot all be known. Only the subtypes of the `receiver`
 * matter, where that is known. Ask it under `settle`.
 */
export function overridesOf(
  target: CodeSymbol,
  { file, term }: Reference,
  { resolver }: CodeGraph,
  receiver: CodeSymbol | null = null,
): CodeSymbol[] | null {
  const owner = target.parent;
  const isDispatched = file.term(file.term(term)[1])[0] !== Op.Super || file.term(term)[0] !== Op.Member;
  if (!owner?.isType || !isDispatched || !resolver.systemOf(file).isDynamic) return [];
  if (target.kind === "constructor" && file.nameOfTerm(term) !== CONSTRUCTOR && file.nameOfTerm(term) !== "new")
    return [];
  const subtypes = subtypesOf(receiver?.kind === "class" ? receiver : owner, resolver);
  const own = (type: CodeSymbol): CodeSymbol[] => type.file.named(target.name).filter(({ parent }) => parent === type);
  return subtypes?.flatMap(own) ?? null;
}
