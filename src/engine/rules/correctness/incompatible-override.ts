import type { CodeGraph } from "../../../code/graph/code-graph.ts";
import { Flag, Op } from "../../../code/graph/facts/facts.ts";
import { type CodeSymbol, isCall, type Reference } from "../../../code/graph/file.ts";
import { accepts, type Mismatch } from "../../../code/graph/resolve/arity.ts";
import { isClosedTo } from "../../../code/graph/resolve/holders.ts";
import { ancestryOf, subtypesOf } from "../../../code/graph/subtypes.ts";
import { code } from "../../../shared/wording.ts";
import { declarationOf, evidenceAt } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";
import { describeMismatch, signatureOf } from "../signatures.ts";

const REFLECTS = ["arity", "signature", "getfullargspec", "getNumberOfParameters"];
/** A body of no more nodes than this only throws or returns a default. */
const HOOK_SIZE = 5;

interface Pair {
  base: CodeSymbol;
  override: CodeSymbol;
}

function methodsOf(type: CodeSymbol, name: string): CodeSymbol[] {
  return type.file
    .childrenNamed(type, name)
    .filter((one) => one.kind === "method" && !one.has(Flag.Private | Flag.Accessor));
}

/** The method with what it overrides, and if its parameters changed, with what overrides it. Ask it under `settle`. */
function pairsOf(method: CodeSymbol, owner: CodeSymbol, isReshaped: boolean, { resolver }: CodeGraph): Pair[] {
  const inherited = (type: CodeSymbol): CodeSymbol[] =>
    ancestryOf(type, resolver)
      .slice(1)
      .flatMap((one) => methodsOf(one, method.name));
  const overriding = isReshaped
    ? (subtypesOf(owner, resolver) ?? []).flatMap((type) => methodsOf(type, method.name))
    : [];
  return [method, ...overriding].flatMap((override) => {
    const bases = override.parent ? inherited(override.parent) : [];
    const [base] = bases;
    const hasRival =
      resolver.systemOf(method.file).overloads &&
      bases.some((one) => one.definition.parameters?.length === override.definition.parameters?.length);
    return base && !hasRival && (override === method || base === method) ? [{ base, override }] : [];
  });
}

/** Why the language refuses the override, whether or not it is called. */
function refusalOf({ base, override }: Pair, { resolver }: CodeGraph): Mismatch | null {
  const { overloads, memberTable } = resolver.systemOf(override.file);
  const owner = override.parent;
  if (
    !memberTable?.overridesMustFit ||
    !owner ||
    (base.parent?.kind === "interface" && !base.has(Flag.Bodiless) && !overloads)
  )
    return null;
  if (overloads && !(override.has(Flag.MarkedOverride) && isClosedTo(override.name, owner, memberTable, resolver)))
    return null;
  const parameters = base.definition.parameters?.filter((one) => one !== "*") ?? [];
  const counts = [parameters.length, parameters.filter((one) => !one.endsWith("?")).length];
  return counts.map((count) => accepts(override, count, [])).find(Boolean) ?? null;
}

/** A call that is written for the base's method, and that reaches the override on an object of its class. */
function failingCall({ base, override }: Pair, graph: CodeGraph): { reference: Reference; mismatch: Mismatch } | null {
  const { resolver } = graph;
  const owner = override.parent;
  const ancestry = owner ? ancestryOf(owner, resolver) : [];
  for (const { reference, precision, mismatch: own } of graph.usesOf(base) ?? []) {
    const { file, term, use, keywords, owner: caller } = reference;
    const meaning = graph.edges.meaningOf(reference);
    const receiver =
      meaning.is === "named" && !meaning.unbound ? (meaning.from?.self ?? meaning.from)?.type : undefined;
    if (
      precision !== "resolved" ||
      own ||
      !isCall(reference) ||
      file.isTest ||
      !receiver ||
      !ancestry.includes(receiver)
    )
      continue;
    const [op, object] = file.term(term);
    const [kind] = op === Op.Member ? file.term(object) : [Op.This];
    const nearer = caller?.parent ? ancestry.slice(0, ancestry.indexOf(caller.parent)) : [];
    const isReplaced =
      kind === Op.This &&
      nearer.some((type) => type.file.named(caller?.name ?? "").some(({ parent }) => parent === type));
    const mismatch =
      (kind === Op.This && !isReplaced) || (kind !== Op.Super && base.has(Flag.Abstract))
        ? accepts(override, use, keywords)
        : null;
    if (mismatch) return { reference, mismatch };
  }
  return null;
}

async function faultOf(pair: Pair, graph: CodeGraph): Promise<{ mismatch: Mismatch; reference?: Reference } | null> {
  const system = graph.resolver.systemOf(pair.base.file);
  const isWrapped = system.decoratorsWrap && (pair.base.has(Flag.Decorated) || pair.override.has(Flag.Decorated));
  // Where a name has one method, several definitions of it are signatures for a type checker, or alternatives.
  const hasTwins = ({ parent, name }: CodeSymbol): boolean =>
    !system.overloads && parent !== null && methodsOf(parent, name).length > 1;
  if (hasTwins(pair.base) || hasTwins(pair.override)) return null;
  if (isWrapped || pair.base.definition.parameters?.join() === pair.override.definition.parameters?.join()) return null;
  const mismatch = await graph.settle(() => refusalOf(pair, graph));
  if (mismatch || !system.isDynamic || system.checksArguments !== "both") return mismatch && { mismatch };
  await graph.findUses([pair.base]);
  return graph.settle(() => failingCall(pair, graph));
}

/** A new method may only share its name with one that its class never runs. Here the base's call is sure to matter. */
function isMeantForSubtypes({ base, override }: Pair, { owner }: Reference): boolean {
  const isHook = base.has(Flag.Abstract) || (base.definition.shape?.[1] ?? 0) <= HOOK_SIZE;
  return isHook || owner?.kind === "constructor" || override.file.referencesTo(owner?.name ?? "").length > 0;
}

/** The caller looks at what the method takes before it calls it. */
function asksForSignature({ file, owner }: Reference): boolean {
  return REFLECTS.some((name) => file.referencesTo(name).some((use) => use.owner === owner));
}

async function wasFaultyBefore(pair: Pair, { graph }: GraphContext): Promise<boolean> {
  const [base, override] = [pair.base, pair.override].map(({ file, name, path }) =>
    graph
      .earlier(file)
      ?.named(name)
      .find((one) => one.path === path),
  );
  return base !== undefined && override !== undefined && (await faultOf({ base, override }, graph.before)) !== null;
}

export const incompatibleOverride: GraphRule = {
  id: "incompatible-override",
  summary: "An override cannot take the arguments that its base's method is called with.",
  severity: "High",
  confidence: 90,
  effort: "S",
  source: "graph:members",
  metr: "collateral-effects",
  async checkGraph(context) {
    const { graph, file, change } = context;
    const isChanged = (method: CodeSymbol): boolean =>
      graph
        .changesIn(method.file.path)
        .some(({ after, kind }) => after === method && (kind === "added" || kind === "signature"));
    const hits: LineHit[] = [];
    for (const symbolChange of graph.changesIn(file.path)) {
      const { after: method, kind } = symbolChange;
      const owner = method?.parent;
      if (!method || !owner?.isType || !methodsOf(owner, method.name).includes(method) || !isChanged(method)) continue;
      const pairs = await graph.after.settle(() => pairsOf(method, owner, kind === "signature", graph.after));
      // An override that changes too has a finding of its own.
      for (const pair of pairs.filter(({ override }) => override === method || !isChanged(override))) {
        const fault = await faultOf(pair, graph.after);
        if (fault?.reference && kind === "added" && !isMeantForSubtypes(pair, fault.reference)) continue;
        if (fault?.reference && asksForSignature(fault.reference)) continue;
        if (!fault || (await wasFaultyBefore(pair, context))) continue;
        const { base, override } = pair;
        const { line, evidence } = declarationOf(symbolChange, file);
        const other = override === method ? base : override;
        const { reference, mismatch } = fault;
        const call = reference
          ? [await evidenceAt(change, reference.file.path, reference.line, "this call reaches the override")]
          : [];
        hits.push({
          line,
          symbol: method.path,
          title: `${code(override.path)} does not fit ${code(base.path)}, which it overrides`,
          detail: `The base has ${signatureOf(base)} and the override ${signatureOf(override)}. Called as the base is, ${describeMismatch(mismatch)}. ${reference ? `The call at ${code(`${reference.file.path}:${reference.line}`)} will fail on a ${code(override.parent?.name ?? "")}.` : "The class will fail to build or to load."}`,
          check: "Compare the two lists of parameters.",
          evidence: [
            evidence,
            await evidenceAt(
              change,
              other.file.path,
              other.definition.line,
              other === base ? "the base" : "the override",
            ),
            ...call,
          ],
        });
      }
    }
    return hits;
  },
};
