import type { CodeGraph } from "../../../code/graph/code-graph.ts";
import { Flag } from "../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../code/graph/file.ts";
import { isClosedTo } from "../../../code/graph/resolve/holders.ts";
import { ancestryOf, subtypesOf } from "../../../code/graph/subtypes.ts";
import { code, listed } from "../../../shared/wording.ts";
import { declarationOf, evidenceAt } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";
import { signatureOf } from "../signatures.ts";

const SOUNDS_ABSTRACT = /Base|Abstract|Mixin|Interface|ABC/;

/** Not only its own members count: each constant of an enum may implement a method for itself. */
function isWithin({ parent }: CodeSymbol, type: CodeSymbol): boolean {
  return (
    parent !== null &&
    (parent === type || ((parent.name === "" || parent.kind === "variable") && isWithin(parent, type)))
  );
}

function isRequired(method: CodeSymbol): boolean {
  const isOfInterface =
    method.parent?.kind === "interface" && method.has(Flag.Bodiless) && !method.has(Flag.Static | Flag.Optional);
  return method.kind === "method" && method.name !== "" && (method.has(Flag.Abstract) || isOfInterface);
}

/** Where only an instance makes it an error, a class counts as concrete if nothing suggests otherwise. */
function isMeantForUse(type: CodeSymbol, base: string, { resolver }: CodeGraph): boolean {
  const namesBase = ({ file, definition }: CodeSymbol): boolean =>
    definition.bases?.some((term) => file.nameOfTerm(term) === base) ?? false;
  const isAbstract =
    namesBase(type) ||
    SOUNDS_ABSTRACT.test(type.name) ||
    type.file.flagged(Flag.Abstract).some(({ parent }) => parent === type);
  return !isAbstract && ancestryOf(type, resolver).some(namesBase) && subtypesOf(type, resolver)?.length === 0;
}

/** The abstract methods that a concrete class lacks. Ask it under `settle`. */
function unimplementedIn(type: CodeSymbol, graph: CodeGraph): CodeSymbol[] {
  const { resolver } = graph;
  const system = resolver.systemOf(type.file);
  const table = system.memberTable;
  // Where methods are declared apart from their types, a base is embedded and not implemented.
  if (
    !table ||
    type.kind !== "class" ||
    !type.definition.bases ||
    type.has(Flag.Abstract) ||
    system.attachmentScope(type)
  )
    return [];
  const ancestry = ancestryOf(type, resolver);
  const isSupplied = ({ name }: CodeSymbol): boolean =>
    ancestry.some((one) =>
      one.file
        .symbols()
        .some(
          (member) => isWithin(member, one) && member.name.toLowerCase() === name.toLowerCase() && !isRequired(member),
        ),
    );
  const lacking = ancestry
    .slice(1)
    .flatMap((base) => base.file.symbols().filter((one) => one.parent === base && isRequired(one)))
    .filter(
      (one) =>
        !isSupplied(one) &&
        !system.universalMethods.test(one.name) &&
        !table.universal.test(one.name) &&
        isClosedTo(one.name, type, table, resolver),
    );
  const isBound = lacking.length > 0 && (!table.abstractBase || isMeantForUse(type, table.abstractBase, graph));
  return isBound ? lacking : [];
}

/** Those that were not lacking before the change. */
function newlyLacking(type: CodeSymbol, { graph }: GraphContext): CodeSymbol[] {
  const lacking = unimplementedIn(type, graph.after);
  const old =
    lacking.length > 0
      ? graph
          .earlier(type.file)
          ?.named(type.name)
          .find(({ path }) => path === type.path)
      : undefined;
  const before = old ? unimplementedIn(old, graph.before).map(({ name }) => name) : [];
  return lacking.filter(({ name }) => !before.includes(name));
}

export const unimplementedMethod: GraphRule = {
  id: "unimplemented-method",
  summary: "A concrete class lacks a method that its abstract base or its interface requires.",
  severity: "High",
  confidence: 92,
  effort: "S",
  source: "graph:members",
  async checkGraph(context) {
    const { graph, file, change } = context;
    const hits: LineHit[] = [];
    for (const symbolChange of graph.isWholeRepository ? graph.changesIn(file.path) : []) {
      const { before, after } = symbolChange;
      const base = after?.parent && isRequired(after) && !(before && isRequired(before)) ? after.parent : null;
      if (!after || (!after.isType && !base)) continue;
      // A class that the change touches has a finding of its own.
      const isUntouched = (type: CodeSymbol): boolean =>
        !graph.changesIn(type.file.path).some((one) => one.after === type);
      const faults = await graph.after.settle(() =>
        (base ? (subtypesOf(base, graph.after.resolver) ?? []).filter(isUntouched) : [after])
          .map((type) => ({ type, lacking: newlyLacking(type, context).filter((one) => !base || one === after) }))
          .filter(({ lacking }) => lacking.length > 0),
      );
      const [first] = faults;
      if (!first) continue;
      const { line, evidence } = declarationOf(symbolChange, file);
      const others = base ? faults.map(({ type }) => type) : first.lacking;
      hits.push({
        line,
        symbol: after.path,
        title: `${listed(
          faults.map(({ type }) => code(type.name)),
          2,
        )} ${faults.length > 1 ? "do" : "does"} not implement ${listed(
          first.lacking.map(({ name }) => code(name)),
          2,
        )}`,
        detail: `${code(first.lacking[0]?.parent?.name ?? "")} requires ${listed(first.lacking.map(signatureOf))}, and nothing that ${code(first.type.name)} inherits supplies it. The class will fail to build or to be instantiated.`,
        check: `Look for ${code(first.lacking[0]?.name ?? "")} in ${code(first.type.name)} and its bases.`,
        evidence: [
          evidence,
          ...(await Promise.all(
            others
              .slice(0, 10)
              .map((one) =>
                evidenceAt(change, one.file.path, one.definition.line, base ? "it lacks the method" : "required here"),
              ),
          )),
        ],
      });
    }
    return hits;
  },
};
