import type { CodeGraph } from "../../../code/graph/code-graph.ts";
import { Flag, Op, Use } from "../../../code/graph/facts/facts.ts";
import type { CodeSymbol, Reference } from "../../../code/graph/file.ts";
import { accepts, bare, type Mismatch } from "../../../code/graph/resolve/arity.ts";
import { ancestryOf, instanceOf } from "../../../code/graph/subtypes.ts";
import { rootOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { wrapped } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import { changedMatching } from "../both-sides.ts";
import { type CallSite, callSites, overridesOf, stoodBefore, sureTargets, treeAndFacts } from "../graph-calls.ts";
import { evidenceAt } from "../graph-places.ts";
import { replacementFor } from "../replacement.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";
import { describeMismatch, signatureOf } from "../signatures.ts";
import { likeliestName } from "./names/nearest.ts";
import { isExcused } from "./names/scopes.ts";
import { misfitOfFields } from "./wrong-arguments/fields.ts";
import { isNeeded } from "./wrong-arguments/left-out.ts";
import { misfitOfLibraryCall } from "./wrong-arguments/library.ts";
import { strayKeyIn } from "./wrong-arguments/options.ts";
import { type Misfit, misorderOf } from "./wrong-arguments/order.ts";
import { awaitedValue, calledValue } from "./wrong-arguments/plain-values.ts";
import { callersInOldOrder } from "./wrong-arguments/reordered.ts";
import { shortenedCall } from "./wrong-arguments/shortened.ts";
import { mismatchOfTask } from "./wrong-arguments/tasks.ts";
import { withheldFrom } from "./wrong-arguments/withheld.ts";

interface Verdict {
  misfit: Misfit;
  target: CodeSymbol;
  /** The language lets this parameter be left out, so the misfit holds only if the function needs it. */
  ifNeeded?: string;
}

type Site = CallSite & { callee: Node };

/** `pool.submit(f, a)` read as `f(a)`, if the pool is a library's. */
function forwarded({ call, reference }: CallSite, source: Source, graph: CodeGraph): Site | null {
  const forwarder = source.language.library.signatures?.forwarders?.find(
    ({ name, on }) =>
      name.test(simpleName(call) ?? "") && (on?.test(source.textOf(call.callee).replace(/\.\w+$/, "")) ?? true),
  );
  const callee = forwarder && call.args[forwarder.position];
  if (!forwarder || (callee?.kind !== "name" && callee?.kind !== "member") || reference.use < 0) return null;
  const { file } = reference;
  const value = file
    .referencesTo(callee.name)
    .find(({ use, line }) => use === Use.Value && line === source.lineAt(callee.end - 1));
  const isOwn = graph.side.definitions(simpleName(call) ?? "", file.family).length > 0;
  if (!value || isOwn || (!forwarder.keywords && reference.keywords.length > 0)) return null;
  return {
    callee,
    call: { ...call, args: call.args.slice(forwarder.position + 1) },
    reference: { ...value, use: reference.use - forwarder.position - 1, keywords: reference.keywords },
  };
}

/** The type that the call starts its look-up in, if it is a method's or a constructor's. */
function receiverOf(reference: Reference, target: CodeSymbol, { edges, resolver }: CodeGraph): CodeSymbol | null {
  const meaning = edges.meaningOf(reference);
  if (meaning.is !== "named") return null;
  if (meaning.symbols[0]?.isType) return meaning.symbols[0];
  const [op, object] = reference.file.term(reference.term);
  const value = op === Op.Member ? resolver.types.instanceOf(resolver.meaning(reference.file, object, "value")) : null;
  return (
    (meaning.from?.self ?? meaning.from)?.type ??
    (value?.is === "instance" ? value.type : target.parent?.isType ? target.parent : null)
  );
}

/** Something out of view may stand before the target, or beside it as an overload. */
function mayBeAnother(reference: Reference, target: CodeSymbol, graph: CodeGraph): boolean {
  const { resolver } = graph;
  const system = resolver.systemOf(reference.file);
  if (system.hidesReceivers && target.kind === "method" && reference.file.term(reference.term)[0] === Op.Name)
    return true;
  const type = receiverOf(reference, target, graph);
  // A name from a static import may have namesakes in other imports.
  const isImported =
    system.overloads &&
    reference.file.term(reference.term)[0] !== Op.Member &&
    target.kind === "method" &&
    target.has(Flag.Static) &&
    target.file !== reference.file;
  if (!type || isImported || target.has(Flag.Extension)) return type !== null;
  const isMethod = target.kind !== "constructor";
  const { isOpen, outside } = resolver.members.lineage(instanceOf(type));
  if (outside.some((base) => base.is === "foreign" && base.name === system.memberTable?.selflessBase)) return true;
  if (
    system.memberTable?.hasForeignMethods &&
    isMethod &&
    reference.file.term(reference.term)[0] === Op.Member &&
    !target.has(Flag.Static)
  )
    return true;
  const hasAccessor = type.file.childrenNamed(type, target.name).some((one) => one.has(Flag.Accessor));
  if (system.overloads)
    return hasAccessor || type.has(Flag.Partial) || (isMethod && (isOpen || system.universalMethods.test(target.name)));
  const ancestry = ancestryOf(type, resolver);
  const nearer = ancestry.slice(0, ancestry.indexOf(target.parent ?? type));
  // A decorator may write a constructor, and with several bases the first in view need not be the first to be asked.
  if (!isMethod && [type, ...nearer].some((one) => one.has(Flag.Decorated) && system.decoratorsWrap)) return true;
  if (
    !isMethod &&
    ancestry.some((one) => one.file.childrenNamed(one, system.implicitThis ? "new" : "__new__").length > 0)
  )
    return true;
  const declarers = ancestry.filter((one) => one.file.named(target.name).some(({ parent }) => parent === one));
  return nearer.some(({ definition }) => (definition.bases?.length ?? 0) > 1) && (isOpen || declarers.length > 1);
}

function mismatchOf(reference: Reference, targets: readonly CodeSymbol[], graph: CodeGraph): Mismatch | null {
  const { resolver, edges } = graph;
  const [target] = targets;
  const { mismatch } = edges.from(reference).find((edge) => edge.target === target) ?? {};
  if (!target || !mismatch) return null;
  const checks = [reference.file, target.file].map((file) => resolver.systemOf(file).checksArguments);
  if (
    checks.includes("none") ? mismatch.kind !== "too-few" : checks.includes("too-few") && mismatch.kind === "too-many"
  )
    return null;
  // Through its class, a method's first parameter is filled like any other, and may be given by name.
  const meaning = edges.meaningOf(reference);
  const isUnbound = meaning.is === "named" && meaning.unbound && !target.has(Flag.Static);
  if (isUnbound && reference.use === 0 && reference.keywords.length > 0) return null;
  // In an object literal, `this` has the type that its place declares, whose method may take more.
  const isOnThis = reference.file.term(reference.file.term(reference.term)[1])[0] === Op.This;
  if (isOnThis && target.parent?.kind === "variable" && mismatch.kind === "too-many") return null;
  // Even a wrapper that hands its arguments on may add some, or take a keyword for itself.
  const isWrapped = target.has(Flag.Decorated) && resolver.systemOf(target.file).decoratorsWrap;
  if ((isWrapped && mismatch.kind !== "too-many") || mayBeAnother(reference, target, graph)) return null;
  const overrides = overridesOf(target, reference, graph, receiverOf(reference, target, graph));
  const mayFit = (one: CodeSymbol): boolean =>
    one.has(Flag.Decorated) || accepts(one, reference.use, reference.keywords) === null;
  return overrides && !overrides.some(mayFit) ? mismatch : null;
}

function describe(mismatch: Mismatch, call: Call, target: CodeSymbol): Misfit {
  const unknown = mismatch.kind === "unknown-keyword" ? mismatch.keyword : null;
  const pair = call.args.find((one) => one.kind === "pair" && one.key === unknown);
  const nearest = unknown === null ? null : likeliestName(unknown, target.definition.parameters?.map(bare) ?? []);
  return {
    title: `The call does not fit ${signatureOf(target)}`,
    detail: `It will fail to build or to run, because ${describeMismatch(mismatch)}.${nearest ? ` The nearest parameter is ${code(nearest.name)}.` : ""}`,
    edits:
      pair && unknown && nearest?.isTypo
        ? [{ span: { start: pair.start, end: pair.start + unknown.length }, text: nearest.name }]
        : undefined,
  };
}

function isUntyped(callee: Node, source: Source): boolean {
  if (source.language.names?.excusesFile?.test(source.text)) return true;
  const bindings = source.variables.of(rootOf(callee))?.bindings ?? [];
  return bindings.some(({ node }) => source.language.traits.untypedImport?.test(source.textOf(node)));
}

function judge({ call, callee, reference }: Site, source: Source, context: GraphContext): Verdict | null {
  const graph = context.graph.after;
  const targets = reference.use < 0 ? [] : sureTargets(reference, source, callee, graph);
  const [target] = targets;
  if (!target) return callee === call.callee ? calledValue({ call, reference }, graph) : null;
  const mismatch = isUntyped(callee, source) ? null : mismatchOf(reference, targets, graph);
  const isLenient = [reference.file, target.file].some(
    (one) => graph.resolver.systemOf(one).checksArguments === "none",
  );
  if (mismatch && !isLenient) return { misfit: describe(mismatch, call, target), target };
  const meaning = graph.edges.meaningOf(reference);
  const passesObject =
    target.has(Flag.Extension) || (meaning.is === "named" && meaning.unbound && !target.has(Flag.Static));
  const isPlain =
    targets.length === 1 &&
    !(target.has(Flag.Decorated) && graph.resolver.systemOf(target.file).decoratorsWrap) &&
    !passesObject;
  const misfit = isPlain
    ? (misorderOf(call, target, source) ??
      withheldFrom(call, target, source, context.file) ??
      strayKeyIn(call, source, context) ??
      (callee === call.callee ? awaitedValue({ call, reference }, target, source, graph) : null))
    : null;
  if (misfit) return mayBeAnother(reference, target, graph) ? null : { misfit, target };
  return mismatch?.kind === "too-few"
    ? { misfit: describe(mismatch, call, target), target, ifNeeded: mismatch.missing }
    : null;
}

/** A default in an object whose members are overwritten by computed names, as plug-ins do. */
async function mayBeReplaced({ parent, file }: CodeSymbol, { change }: GraphContext): Promise<boolean> {
  if (parent?.kind !== "variable" || !/^\w+$/.test(parent.name)) return false;
  const overwrites = new RegExp(`\\b${parent.name}\\[[^\\n]*\\] *=[^=]|\\b(assign|extend)\\(\\s*${parent.name}\\b`);
  return overwrites.test((await change.snapshot?.read(file.path)) ?? "");
}

export const wrongArguments: GraphRule = {
  id: "wrong-arguments",
  summary:
    "A new call has too many or too few arguments, a keyword or a field that does not exist, or arguments that are misplaced or held back, or calls a plain value.",
  severity: "High",
  confidence: 92,
  effort: "S",
  readsMarkup: true,
  source: "graph:callers",
  roles: { script: "High", example: "Medium" },
  async checkGraph(context) {
    const { graph, file, change } = context;
    // A call also changes when the line of one of its arguments is removed.
    const mayChangeCall = file.diff.additions > 0 || changedMatching(file, "old", /,\s*$/).length > 0;
    const { source, facts } = treeAndFacts(context, mayChangeCall) ?? {};
    if (!source || !facts) return [];
    const touchedLine = (call: Call): number | null => {
      // A callback's body is no part of how the call is made.
      const callback = call.args.find(({ kind }) => kind === "function");
      return file.firstTouched(source.lineAt(call.callee.end - 1), source.lineAt(callback?.start ?? call.end - 1));
    };
    // After a cast, the grammar may take the type arguments of `new A<B>(c)` for two comparisons.
    const isMisread = ({ form, args, end }: Call): boolean =>
      form === "new" && args.length === 0 && source.text[end] === "<";
    const sites = callSites(source, facts, (call) => touchedLine(call) !== null && !isMisread(call));
    const judged = await graph.after.settle(() =>
      sites.map((site) =>
        judge(forwarded(site, source, graph.after) ?? { ...site, callee: site.call.callee }, source, context),
      ),
    );
    const isOwn = (reference: Reference): boolean => graph.after.edges.meaningOf(reference).is === "named";
    const hits: LineHit[] = [];
    for (const one of graph.changesIn(file.path)) hits.push(...(await callersInOldOrder(one, context)));
    for (const [at, { call, reference }] of sites.entries()) {
      const task = await mismatchOfTask({ call, reference }, source, context);
      const queued = task && { misfit: describe(task.mismatch, call, task.target), target: task.target };
      const { misfit, target } = queued ??
        judged[at] ??
        (await misfitOfFields({ call, reference }, context)) ??
        (await shortenedCall({ call, reference }, context)) ?? {
          misfit: isOwn(reference) ? null : (misfitOfLibraryCall(call, source) as Misfit | null),
        };
      if (!misfit || graph.isBroken(reference) || stoodBefore(wrapped(call), source, context)) continue;
      if (isExcused(source, call.start) || (target && (await mayBeReplaced(target, context)))) continue;
      const needed = judged[at]?.ifNeeded;
      if (needed !== undefined && target && !(await isNeeded(needed, reference, target, context))) continue;
      const { edits, ...message } = misfit;
      const line = touchedLine(call) ?? reference.line;
      const declaration = target
        ? [await evidenceAt(change, target.file.path, target.definition.line, "the function")]
        : [];
      hits.push({
        ...message,
        line,
        symbol: reference.owner?.path,
        check: "Compare the call with the function's parameters.",
        replacement: replacementFor(edits, source, context),
        evidence: [await evidenceAt(change, file.path, line, "the call"), ...declaration],
      });
    }
    return hits;
  },
};
