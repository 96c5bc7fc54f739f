/** Finds a branch that tests one value and then acts on another. */
import { exits } from "../../../../code/flow/exits.ts";
import type { If, Index, Node } from "../../../../code/syntax/nodes.ts";
import {
  contains,
  enclosing,
  receiverOf,
  simpleName,
  statementsOf,
  stringValue,
} from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { nullTestOf } from "../../../../code/syntax/truth.ts";
import { siblingsOf, startingIn } from "../../../../code/syntax/usage.ts";
import { code } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";

const ERROR = /^err[A-Z\d]\w*$|^err$|[a-z]Err$/;

interface Entry {
  map: string;
  key: string;
}

function entryOf(node: Node | undefined, source: Source): Entry | null {
  const key = node?.kind === "index" ? stringValue(node.index) : null;
  return node?.kind === "index" && key ? { map: source.textOf(node.object), key } : null;
}

/** `"a" in map`, `isset(map["a"])` and `map.key?("a")`. */
function entryTestedBy({ condition }: If, source: Source): Entry | null {
  const key = stringValue(
    condition.kind === "binary" ? condition.left : condition.kind === "call" ? condition.args[0] : null,
  );
  if (condition.kind === "binary")
    return condition.operator === "in" && key ? { map: source.textOf(condition.right), key } : null;
  if (condition.kind !== "call" || condition.args.length !== 1) return null;
  const [name, map] = [simpleName(condition) ?? "", receiverOf(condition)];
  if (name === "isset") return entryOf(condition.args[0], source);
  return key && map && /^((has_)?key\?|hasOwnProperty)$/.test(name) ? { map: source.textOf(map), key } : null;
}

/** The branch for one key reads only the key that a branch beside it is for. */
function otherKey(branch: If, { source }: CodeContext): CodeHit | null {
  const tested = branch.consequence && entryTestedBy(branch, source);
  if (!tested || !branch.consequence) return null;
  const reads = startingIn(source, "index", branch.consequence).filter(
    (one) => source.textOf(one.object) === tested.map,
  );
  const [at] = reads;
  const key = at && stringValue(at.index);
  const isRead = (one: Index): boolean =>
    stringValue(one.index) === key && !(one.parent?.kind === "assign" && one.parent.target === one);
  const isOwnUsed = startingIn(source, "literal", branch.consequence).some(({ value }) => value === tested.key);
  if (!at?.index || !key || isOwnUsed || !reads.every(isRead)) return null;
  const [first] = statementsOf(branch.consequence);
  if (first?.kind === "assign" && contains(first, at) && simpleName(first.target)?.replace("$", "") === tested.key)
    return {
      at,
      title: `The branch for ${code(tested.key)} reads ${code(key)}`,
      detail: `It sets ${code(source.textOf(first.target))} from ${code(key)}, and never reads the ${code(tested.key)} that it asked for.`,
    };
  const original = siblingsOf(branch)?.find((one) => {
    const entry = one.kind === "if" && one.consequence && !exits(one.consequence) ? entryTestedBy(one, source) : null;
    return entry?.map === tested.map && entry.key === key;
  });
  if (original?.kind !== "if" || startingIn(source, "if", branch.consequence).some((one) => entryTestedBy(one, source)))
    return null;
  return {
    at,
    trail: [{ span: original.condition, note: "tested only here" }],
    title: `The branch for ${code(tested.key)} reads ${code(key)}`,
    detail: `It never reads ${code(tested.key)}, and line ${source.lineAt(original.start)} shows that ${code(key)} may be missing.`,
  };
}

/** The list and the value of `x not in list` or `!in_array(x, list)`. */
function absenceTestedBy({ condition }: If): [list: Node, value: Node] | null {
  if (condition.kind === "binary") return condition.operator === "not in" ? [condition.right, condition.left] : null;
  const call = condition.kind === "unary" && condition.operator === "!" ? condition.operand : null;
  const [value, second] = call?.kind === "call" ? call.args : [];
  if (call?.kind !== "call" || !value) return null;
  const list =
    simpleName(call) === "in_array" ? second : /^include(s|\?)$/.test(simpleName(call) ?? "") && receiverOf(call);
  return list ? [list, value] : null;
}

/** The list and the value of `list.push(x)` or `list[] = x`. */
function additionBy(node: Node | undefined): [list: Node | null, value: Node | null | undefined] | [] {
  if (node?.kind === "assign")
    return node.target.kind === "index" && !node.target.index ? [node.target.object, node.value] : [];
  return node?.kind === "call" && /^(push|append)$/.test(simpleName(node) ?? "")
    ? [receiverOf(node), node.args[0]]
    : [];
}

/** `if (!list.includes(a)) list.push(b)`. */
function otherElement(branch: If, { source, show }: CodeContext): CodeHit | null {
  const [list, tested] = absenceTestedBy(branch) ?? [];
  const [only, more] = list ? statementsOf(branch.consequence) : [];
  const [target, added] = more ? [] : additionBy(only);
  if (!list || !target || tested?.kind !== "name" || added?.kind !== "name" || added.name === tested.name) return null;
  if (source.textOf(list) !== source.textOf(target)) return null;
  return {
    at: added,
    trail: [{ span: tested, note: "looked for" }],
    title: `${show(added)} is added where ${show(tested)} was looked for`,
    detail: `${show(list)} never gets ${show(tested)} this way, so the test keeps nothing from being added twice.`,
    edits: [{ span: added, text: tested.name }],
  };
}

/** `if closeErr != nil { return err }`, where a guard above has shown that `err` is nil. */
function otherError(branch: If, { source, show }: CodeContext): CodeHit | null {
  const test = source.language.declarations.spreadsResults ? nullTestOf(branch.condition) : null;
  const last = statementsOf(branch.consequence).at(-1);
  if (test?.subject.kind !== "name" || test.holdsIfNull || !ERROR.test(test.subject.name) || last?.kind !== "jump")
    return null;
  const names = startingIn(source, "name", branch.consequence ?? last);
  const { subject } = test;
  const at = names.findLast(({ name, start }) => start > last.start && ERROR.test(name));
  if (!at || names.some(({ name }) => name === subject.name)) return null;
  const func = enclosing(branch, "function") ?? source.root;
  const before = startingIn(source, "name", { start: func.start, end: at.start }).filter(
    ({ name }) => name === at.name,
  );
  const guard = siblingsOf(branch)?.findLast(
    (one) => one.start < branch.start && before.some(({ start }) => start >= one.start),
  );
  const cleared = guard?.kind === "if" && !guard.setup && exits(guard.consequence) ? nullTestOf(guard.condition) : null;
  if (!guard || !cleared || cleared.holdsIfNull || simpleName(cleared.subject) !== at.name) return null;
  if (before.some(({ start }) => start >= guard.end)) return null;
  return {
    at,
    trail: [{ span: cleared.subject, note: "nil from here on" }],
    title: `The branch for ${show(subject)} returns ${show(at)}`,
    detail: `Line ${source.lineAt(guard.start)} has left if ${show(at)} was set, so the failure is lost.`,
    edits: [{ span: at, text: subject.name }],
  };
}

export function misledGuards(context: CodeContext): CodeHit[] {
  const hitFor = (branch: If): CodeHit | null =>
    otherKey(branch, context) ?? otherElement(branch, context) ?? otherError(branch, context);
  return context.source.all("if").flatMap((branch) => hitFor(branch) ?? []);
}
