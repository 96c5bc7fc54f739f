import type { SymbolChange } from "../../../code/graph/changes.ts";
import type { CodeGraph } from "../../../code/graph/code-graph.ts";
import { Flag, Op } from "../../../code/graph/facts/facts.ts";
import { type CodeSymbol, isCall } from "../../../code/graph/file.ts";
import { isSurelyReached } from "../../../code/graph/resolve/sureness.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { mentionsOf } from "../../../code/syntax/usage.ts";
import type { Evidence } from "../../../contract/report.ts";
import { code, listed, plural } from "../../../shared/wording.ts";
import { type CallSite, callSites, overridesOf, stoodBefore, sureTargets, treeAndFacts } from "../graph-calls.ts";
import { declarationOf, evidenceAt } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";
import { type Reads, readsOf } from "./misread-result/reads.ts";
import { likeliestName } from "./names/nearest.ts";
import { failsOnNull, settles } from "./unchecked-null/uses.ts";

const MAX_HOPS = 3;
const MAX_CALLER_FILES = 12;
const OBJECT_MEMBER = /^(hasOwnProperty|toString|constructor|then|catch|finally)$/;
const SEQUENCE_MEMBER = /^(count|index|append|extend|insert|pop|remove|sort|reverse|copy|clear|__\w+)$/;

interface Shape {
  /** Its keys, or the number of its values. */
  gives: string[] | number | "nothing";
  isAsync: boolean;
}

interface Misreading {
  at: Node;
  /** What the code expects, to follow "expects". */
  expects: string;
  key?: string;
}

function shapeOf(symbol: CodeSymbol, graph: CodeGraph, hops = 0): Shape | null {
  const { file, definition } = symbol;
  const { gives } = definition;
  const { resolver } = graph;
  const isAsync = symbol.has(Flag.Async);
  if (gives === undefined || symbol.kind === "constructor" || hops > MAX_HOPS) return null;
  if (symbol.has(Flag.Decorated) && resolver.systemOf(file).decoratorsWrap) return null;
  if (gives !== "forwarded") return { gives, isAsync };
  const [outer, inside] = file.term(definition.type);
  const [op, callee] = file.term(outer === Op.Unwrap ? inside : definition.type);
  const meaning =
    op === Op.Result && isSurelyReached(resolver, file, callee) ? resolver.meaning(file, callee, "call") : null;
  const [inner, other] = meaning?.is === "named" ? meaning.symbols : [];
  // A method that is called on the way may be overridden.
  const shape = inner && !other && !inner.parent?.isType ? shapeOf(inner, graph, hops + 1) : null;
  return shape && { ...shape, isAsync: isAsync || shape.isAsync };
}

function describe({ gives }: Shape): string {
  if (gives === "nothing") return "no result";
  return typeof gives === "number" ? plural(gives, "value") : `only ${listed(gives.map(code), 8)}`;
}

/** `result?.key`, or a read that a test of the result comes before. */
function mayBeSkipped(read: Node, source: Source): boolean {
  const object = read.kind === "member" || read.kind === "index" ? read.object : read;
  const variable = source.variables.of(object);
  return (
    !failsOnNull(source, object) ||
    (variable !== null &&
      mentionsOf(source, variable)
        .slice(1)
        .some((use) => settles(source, use)))
  );
}

/** The reads that cannot succeed. */
function misreadings(call: Node, reads: Reads, { gives, isAsync }: Shape, source: Source): Misreading[] {
  const { traits, declarations } = source.language;
  if (isAsync && !reads.isAwaited) return [];
  if (gives === "nothing") {
    const isAwaitedInVain = reads.isAwaited && !isAsync && source.language.library.futures?.starts === "lazy";
    const taken = reads.keys.filter(({ at }) => at.kind === "pair" || !mayBeSkipped(at, source));
    const expects = isAwaitedInVain ? "something to await" : reads.count ? plural(reads.count, "value") : null;
    return expects ? [{ at: call, expects }] : taken.map(({ key, at }) => ({ at, key, expects: code(key) }));
  }
  const keys = reads.keys.filter(({ key, isMember }) => {
    if (typeof gives === "number")
      return traits.unpacksStrictly && !declarations.spreadsResults && !(isMember && SEQUENCE_MEMBER.test(key));
    return (!isMember || declarations.assignsMembers) && !gives.includes(key) && !OBJECT_MEMBER.test(key);
  });
  const { count } = reads;
  const isMiscounted =
    count !== null &&
    (typeof gives === "number"
      ? count > gives || (count < gives && traits.unpacksStrictly)
      : declarations.assignsMembers);
  return [
    ...(isMiscounted ? [{ at: call, expects: plural(count ?? 0, "value") }] : []),
    ...keys.map(({ key, at }) => ({ at, key, expects: code(key) })),
  ];
}

/** What a call gives and how it is read, if both are known. Ask it under `settle`. */
function outcomeOf(
  { call, reference }: CallSite,
  source: Source,
  graph: CodeGraph,
): { target: CodeSymbol; shape: Shape; reads: Reads; wrong: Misreading[] } | null {
  const [target, other] = call.form === "call" ? sureTargets(reference, source, call.callee, graph) : [];
  const shape = target && !other ? shapeOf(target, graph) : null;
  const reads = shape && readsOf(call, source);
  const wrong = shape && reads ? misreadings(call, reads, shape, source) : [];
  if (!target || !shape || !reads || wrong.length === 0) return null;
  return overridesOf(target, reference, graph)?.length === 0 ? { target, shape, reads, wrong } : null;
}

async function inNewCode(context: GraphContext): Promise<LineHit[]> {
  const { graph, file, change } = context;
  const { source, facts } = treeAndFacts(context) ?? {};
  if (!source || !facts) return [];
  const isAdded = (node: Node): boolean =>
    file.isAdded(source.lineAt(node.kind === "call" ? node.start : node.end - 1));
  const sites = callSites(source, facts, isAdded);
  const outcomes = await graph.after.settle(() => sites.map((site) => outcomeOf(site, source, graph.after)));
  const hits: LineHit[] = [];
  for (const [at, { call, reference }] of sites.entries()) {
    const { target, shape, reads, wrong: [first, ...others] = [] } = outcomes[at] ?? {};
    const statement = (call.parent?.kind === "unary" ? call.parent : call).parent;
    if (!target || !shape || !first || !statement || stoodBefore(statement, source, context)) continue;
    const nearest = first.key && Array.isArray(shape.gives) ? likeliestName(first.key, shape.gives) : null;
    // Where an absent key reads as nothing, one spare key among good ones is most often harmless.
    const isSpare =
      first.key &&
      shape.gives !== "nothing" &&
      !source.language.traits.unpacksStrictly &&
      reads?.keys.length !== others.length + 1 &&
      !nearest?.isTypo;
    if (isSpare) continue;
    hits.push({
      line: source.lineAt(call.start),
      symbol: reference.owner?.path,
      title: `The result of ${code(target.name)} is read as if it had ${first.expects}`,
      detail: `${code(target.path)} gives ${describe(shape)}.${nearest ? ` The nearest key is ${code(nearest.name)}.` : ""}`,
      severity: source.language.traits.unpacksStrictly ? undefined : "Medium",
      check: `Read what ${code(target.path)} returns.`,
      evidence: [
        await evidenceAt(change, file.path, source.lineAt(first.at.start), `it expects ${first.expects}`),
        await evidenceAt(change, target.file.path, target.definition.line, "the function"),
      ],
    });
  }
  return hits;
}

/** The callers that read a function's old result and cannot read its new one. */
async function inCallers(symbolChange: SymbolChange, context: GraphContext): Promise<LineHit[]> {
  const { graph, change, file } = context;
  const { before, after } = symbolChange;
  if (!before || !after || String(before.definition.gives) === String(after.definition.gives)) return [];
  const [was, shape] = await graph.after.settle(() => [shapeOf(before, graph.before), shapeOf(after, graph.after)]);
  const calls =
    (shape &&
      graph.after.usesOf(after)?.filter(({ reference, precision }) => isCall(reference) && precision === "resolved")) ||
    [];
  const left: Evidence[] = [];
  for (const caller of [...new Set(calls.map(({ reference }) => reference.file))].slice(0, MAX_CALLER_FILES)) {
    const source = await graph.loader.source(caller.path, (await change.snapshot?.read(caller.path)) ?? "");
    if (!source) continue;
    const sites = callSites(source, caller, (call) => !change.file(caller.path)?.isAdded(source.lineAt(call.start)));
    const own = sites.filter(({ reference }) =>
      calls.some((edge) => edge.reference.file === caller && edge.reference.offset === reference.offset),
    );
    for (const { call, outcome } of await graph.after.settle(() =>
      own.map((site) => ({ ...site, outcome: outcomeOf(site, source, graph.after) })),
    )) {
      const old = was && outcome ? misreadings(call, outcome.reads, was, source) : [];
      const fresh = outcome?.wrong.find(
        ({ at, key }) => !old.some((one) => one.at === at) && (was || !key || source.language.traits.unpacksStrictly),
      );
      if (fresh)
        left.push(await evidenceAt(change, caller.path, source.lineAt(fresh.at.start), `it expects ${fresh.expects}`));
    }
  }
  if (!shape || left.length === 0) return [];
  const { line, evidence } = declarationOf(symbolChange, file);
  return [
    {
      line,
      symbol: after.path,
      title: `The result of ${code(after.path)} changes shape, but ${plural(left.length, "caller")} ${left.length === 1 ? "is" : "are"} not updated`,
      detail: `It now gives ${describe(shape)}, and is still read the old way at ${listed(left.map((one) => code(`${one.file}:${one.line}`)))}.`,
      fix: "Update those callers, or keep the old shape until they have moved.",
      check: `Run ${code(`git grep -nw ${after.name}`)} on this branch.`,
      evidence: [evidence, ...left.slice(0, MAX_CALLER_FILES)],
    },
  ];
}

export const misreadResult: GraphRule = {
  id: "misread-result",
  summary:
    "A result is unpacked into another number of values, or read by other keys, than its function gives, which may be none.",
  severity: "High",
  confidence: 90,
  effort: "S",
  source: "graph:callers",
  metr: "collateral-effects",
  roles: { script: "High", example: "Medium" },
  async checkGraph(context) {
    const hits = await inNewCode(context);
    for (const change of context.graph.changesIn(context.file.path)) hits.push(...(await inCallers(change, context)));
    return hits;
  },
};
