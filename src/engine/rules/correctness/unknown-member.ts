import { type Absence, absenceOf } from "../../../code/graph/absence.ts";
import { Flag, Use } from "../../../code/graph/facts/facts.ts";
import { isCall, type Reference } from "../../../code/graph/file.ts";
import { holderOf } from "../../../code/graph/resolve/holders.ts";
import type { Call, Func, Member, Name, Node, Pair } from "../../../code/syntax/nodes.ts";
import { contains, enclosing, receiverOf, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { soleValue, startingIn } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import { stoodBefore, treeAndFacts } from "../graph-calls.ts";
import { evidenceAt } from "../graph-places.ts";
import { replacementFor } from "../replacement.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";
import { likeliestName, nearestName } from "./names/nearest.ts";
import { unknownColumns } from "./unknown-member/columns.ts";

/** Each proof searches the repository. */
const MAX_PROOFS = 12;
const MIN_RELYING = 3;
const ASKS_FOR_MEMBER =
  /^(hasattr|getattr|(method|property)_exists|is_callable|respond_to\?|hasOwn(Property)?|defined)$/;
const TESTS_TYPE = /^(is(instance|subclass|_\w+\??|[A-Z]\w+)|kind_of\?|instance_of\?)$/;
const ASKS_OWN_TYPE = /^(is_a|kind_of|instance_of)\?$/;
const CATCHES_ABSENCE = /^(AttributeError|NoMethodError|NameError)$/;

type Mention = Member | Name | Pair;

function mentionAt({ line, use }: Reference, name: string, source: Source): Mention | undefined {
  const isIt = (node: Mention): boolean =>
    (node.kind === "pair" ? node.key : node.name) === name && source.lineAt(node.end - 1) === line;
  const isCallee = (node: Node): boolean => node.parent?.kind === "call" && node.parent.callee === node;
  const all = [...source.all("member"), ...source.all("name").filter(isCallee)].filter(isIt);
  if (all.length > 0) return new Set(all.map((node) => source.textOf(node))).size === 1 ? all[0] : undefined;
  return use === Use.Value ? source.all("pair").find(isIt) : undefined;
}

/** The code only asks whether the value is there. */
function isProbe(node: Node, source: Source, readsAbsentFields: boolean): boolean {
  const { parent } = node;
  if (readsAbsentFields && source.text.startsWith("?.", node.end)) return true;
  switch (parent?.kind) {
    case "index":
    case "member":
      return !readsAbsentFields && isProbe(parent, source, readsAbsentFields);
    case "call":
      return /^(isset|empty|unset)$/.test(simpleName(parent) ?? "");
    case "binary":
      return readsAbsentFields ? /^(&&|\|\||\?\?|[!=]=)$/.test(parent.operator) : parent.operator === "??";
    case "unary":
      return readsAbsentFields && /^(!|typeof|delete)$/.test(parent.operator);
    default:
      return readsAbsentFields && parent?.kind === "if" && parent.condition === node;
  }
}

/** The function tests the object's type, or matches on it, so it may be of another than the declared one. */
function isNarrowed(node: Mention, source: Source): boolean {
  if (node.kind !== "member") return false;
  const scope = enclosing(node, "function") ?? source.root;
  const isObject = (one: Node | null | undefined): boolean =>
    !!one && contains(scope, one) && source.textOf(one) === source.textOf(node.object);
  // Only a compiler narrows a type by the answer of any method that is named like a test.
  const narrowsReceiver = (call: Call): boolean =>
    call.callee !== node &&
    (source.language.traits.checksMembers === true || ASKS_OWN_TYPE.test(simpleName(call) ?? ""));
  const tests = (call: Call): boolean =>
    TESTS_TYPE.test(simpleName(call) ?? "") &&
    (isObject(call.args[0]) || (isObject(receiverOf(call)) && narrowsReceiver(call)));
  return (
    source.all("call").some(tests) ||
    source.all("binary").some(({ operator, left }) => operator === "instanceof" && isObject(left)) ||
    source.all("switch").some(({ subject, setup }) => isObject(subject) || (setup !== null && contains(scope, setup)))
  );
}

/** The file knows that the member may be absent. */
function isExpected(node: Mention, name: string, source: Source): boolean {
  const asks = source
    .all("call")
    .some((call) => ASKS_FOR_MEMBER.test(simpleName(call) ?? "") && call.args.some((one) => stringValue(one) === name));
  const tests = source.all("binary").some(({ operator, left }) => operator === "in" && stringValue(left) === name);
  const catches = source
    .all("try")
    .some(
      ({ body, handlers }) =>
        body &&
        contains(body, node) &&
        handlers.some(({ types }) => types.some((type) => CATCHES_ABSENCE.test(type.name))),
    );
  return isNarrowed(node, source) || asks || tests || catches;
}

/** A test of a field is no excuse where the class's own field is one slip away, and is not tested beside it. */
function isMistypedField(node: Mention, name: string, { members }: Absence, source: Source): boolean {
  const fields = members.filter(({ kind }) => kind === "variable").map((one) => one.name);
  const meant = nearestName(name, fields);
  return meant !== null && !source.textOf(enclosing(node, "function") ?? node).includes(meant);
}

/** Method after method asks it of the current object, and each has a decorator that may run it on another. */
function isReliedOn(node: Mention, source: Source, { file }: GraphContext): boolean {
  const owner = node.kind === "member" && source.variables.isSelf(node.object) ? enclosing(node, "class") : null;
  const uses = owner
    ? startingIn(source, "member", owner).filter((one) => source.textOf(one) === source.textOf(node))
    : [];
  const isOld = uses.some(({ start }) => !file.isAdded(source.lineAt(start)));
  const methods = new Set(uses.map((one) => enclosing(one, "function")));
  return methods.size >= (isOld ? 2 : MIN_RELYING) && [...methods].every((one) => one?.decorators.length);
}

/** A method whose first parameter is not named for its object is most often called on the class, with something else. */
function isOnFirstArgument(node: Mention, source: Source): boolean {
  const object = node.kind === "member" && source.language.library.builtIns?.passesSelf ? node.object : null;
  const declared = object && !source.variables.isSelf(object) ? source.variables.of(object)?.bindings[0]?.node : null;
  const func = declared?.kind === "parameter" && !declared.type ? declared.parent : null;
  return func?.kind === "function" && func.parent?.kind === "class" && func.parameters[0] === declared;
}

/** In a callback, the current object is whatever the caller makes it. */
function mayBeRebound(node: Mention, source: Source): boolean {
  const object = node.kind === "member" ? soleValue(source, node.object) : node;
  const isOnSelf = node.kind === "name" || (node.kind === "member" && simpleName(object) === "this");
  let func: Func | null = isOnSelf ? enclosing(object, "function") : null;
  while (func?.modifiers.includes("arrow")) func = enclosing(func, "function");
  const { assignsMembers, bareNamesAreCalls } = source.language.declarations;
  if (!func || !(assignsMembers || bareNamesAreCalls)) return false;
  const holder = func.parent?.kind === "pair" ? func.parent.parent : func.parent;
  return (
    holder?.kind !== "class" &&
    !(holder?.kind === "collection" && enclosing(holder, "function") === null && holder.parent?.kind === "assign")
  );
}

async function hitFor(
  reference: Reference,
  node: Mention,
  { holder, place, members, mayBeLent }: Absence,
  source: Source,
  context: GraphContext,
  isProbed: boolean,
): Promise<LineHit | null> {
  const { file, term, line } = reference;
  const name = file.nameOfTerm(term);
  const namesake = members.find((one) => one.name === name && one.kind === "method");
  const nearest = namesake
    ? null
    : likeliestName(
        name,
        members.map((one) => one.name),
      );
  // Only a slip of the keyboard tells a missing method from one that comes from out of view.
  if (mayBeLent && !nearest?.isTypo && !namesake) return null;
  const meant = namesake ?? members.find((one) => one.name === nearest?.name);
  const readsAbsentFields = context.graph.after.resolver.systemOf(file).memberTable?.readsAbsentFields;
  const isQuiet = isProbed || (readsAbsentFields && !isCall(reference) && node.parent?.kind !== "member");
  const edit =
    nearest?.isTypo && node.kind !== "pair"
      ? [{ span: { start: node.end - name.length, end: node.end }, text: nearest.name }]
      : undefined;
  const outcome = isQuiet ? "This never reads a value." : "This will fail to build or to run.";
  const sides = namesake?.has(Flag.Static)
    ? "the class, and is called on an instance"
    : "instances, and is called on the class";
  const proof = namesake
    ? `${code(name)} belongs to ${sides}.`
    : `Nothing in the repository declares ${code(name)} on ${code(holder)} or assigns it there.`;
  return {
    line,
    symbol: reference.owner?.path,
    title: namesake
      ? `${code(name)} is called on the wrong side of ${code(holder)}`
      : `${code(holder)} has no member ${code(name)}`,
    detail: `${proof} ${outcome}${nearest ? ` The nearest name that exists is ${code(nearest.name)}.` : ""}`,
    fix: nearest?.isTypo ? `Write ${code(nearest.name)}.` : undefined,
    check: `Run ${code(`git grep -nw ${name.replace(/\W/g, "")}`)} on this branch.`,
    severity: isQuiet ? "Medium" : undefined,
    replacement: replacementFor(edit, source, context),
    evidence: [
      await evidenceAt(context.change, file.path, line, "not declared"),
      meant
        ? await evidenceAt(context.change, meant.file.path, meant.definition.line, "the nearest member")
        : await evidenceAt(context.change, place.path, place.line, "it was looked for here"),
    ],
  };
}

export const unknownMember: GraphRule = {
  id: "unknown-member",
  summary: "New code uses a method, field, column or enum member that its type, object or module does not have.",
  severity: "High",
  confidence: 92,
  effort: "S",
  source: "graph:members",
  roles: { script: "High", example: "Medium" },
  async checkGraph(context) {
    const { graph, file } = context;
    const { after } = graph;
    const { source, facts } = (graph.isWholeRepository && treeAndFacts(context)) || {};
    const table = facts && after.resolver.systemOf(facts).memberTable;
    if (!source || !facts || !table) return [];
    const added = [...facts.references()].filter(({ line, use }) => use >= Use.Value && file.isAdded(line));
    const suspects = await after.settle(() =>
      added.filter((one) => holderOf(one, after.edges.meaningOf(one), after.resolver)),
    );
    const hits = await unknownColumns(source, facts, context);
    const judged = new Set<string>();
    for (const reference of suspects) {
      const name = facts.nameOfTerm(reference.term);
      const node = table.universal.test(name) ? undefined : mentionAt(reference, name, source);
      if (!node || judged.has(source.textOf(node)) || graph.isBroken(reference) || stoodBefore(node, source, context))
        continue;
      // A namespace may share its name with a class.
      if (source.text[node.end - name.length - 1] === "\\") continue;
      if (
        mayBeRebound(node, source) ||
        isOnFirstArgument(node, source) ||
        isExpected(node, name, source) ||
        isReliedOn(node, source, context)
      )
        continue;
      const isProbed = source
        .all("member")
        .some((one) => one.name === name && isProbe(one, source, table.readsAbsentFields === true));
      if (isProbed && !(node.kind === "member" && source.variables.isSelf(node.object))) continue;
      if (judged.add(source.textOf(node)).size > MAX_PROOFS) break;
      const absence = await absenceOf(reference, after);
      if (!absence || (isProbed && !isMistypedField(node, name, absence, source))) continue;
      const hit = await hitFor(reference, node, absence, source, context, isProbed);
      if (hit) hits.push(hit);
    }
    return hits;
  },
};
