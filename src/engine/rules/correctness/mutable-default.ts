import type { Defaults } from "../../../code/syntax/library.ts";
import { apiOf, callsOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Node, Parameter } from "../../../code/syntax/nodes.ts";
import {
  contains,
  enclosing,
  optionOf,
  positionalArguments,
  simpleName,
  statementsOf,
  stringValue,
  unwrapped,
} from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { mentionsOf, methodCalledOn, soleValue } from "../../../code/syntax/usage.ts";
import { groupBy } from "../../../shared/collections.ts";
import type { CodeContext, CodeHit, CodeRule, SpanEdit } from "../rule.ts";

const ONLY_READS =
  /^(len|list|dict|set|tuple|frozenset|sorted|reversed|enumerate|zip|sum|min|max|any|all|isinstance|str|repr|print|join|copy|deepcopy|dumps|urlencode|update|extend)$/;
/** What these return no longer holds the shared object. */
const COPIES = /^(map|flat|flatMap|flatten|flat_map|join)$/;

function isContainer(source: Source, node: Node, defaults: Defaults): boolean {
  // Tuples and generators are written in round brackets.
  if (node.kind === "collection" || node.kind === "loop") return /[[{]/.test(source.text[node.start] ?? "");
  return node.kind === "call" && apiOf(source, node, defaults.containers) !== undefined;
}

/** The code that changes the object in place, if this use of it does. */
function mutationAt(use: Node, defaults: Defaults): Node | null {
  const { parent } = use;
  const call = methodCalledOn(use);
  if (call) return defaults.mutators.test(simpleName(call) ?? "") ? call : null;
  if (parent?.kind === "binary") return parent.operator === "<<" && parent.left === use ? parent : null;
  if (parent?.kind === "call") return simpleName(parent) === "assign" && parent.args[0] === use ? parent : null;
  if (parent?.kind === "assign")
    return defaults.evaluatedOnce && parent.target === use && parent.operator !== "=" ? parent : null;
  if ((parent?.kind !== "index" && parent?.kind !== "member") || parent.object !== use) return null;
  const above = parent.parent;
  const isWritten =
    (above?.kind === "assign" && above.target === parent) ||
    (above?.kind === "other" && above.type === "delete_statement");
  return isWritten ? above : mutationAt(parent, defaults);
}

/** It is returned or stored, so that other code may change it. */
function isKept(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "pair" || parent?.kind === "collection") return isKept(parent);
  if (parent?.kind === "binary") return parent.operator === "||" && parent.right === node && isKept(parent);
  return parent?.kind === "jump" || (parent?.kind === "assign" && parent.value === node);
}

function isPassedOn({ parent }: Node): boolean {
  const call = parent?.kind === "pair" ? parent.parent : parent;
  return call?.kind === "call" && !ONLY_READS.test(simpleName(call) ?? "");
}

/** The uses of a parameter until it is replaced, as by `items = list(items)`. */
function usesOfDefault(source: Source, parameter: Parameter, body: Node): Node[] {
  const variable = source.variables.of(parameter.target);
  if (!variable) return [];
  const replaced = variable.bindings.find(
    ({ node }) => node.kind === "assign" && node.operator === "=" && node.parent === body,
  );
  const end = replaced?.node.end ?? body.end;
  return mentionsOf(source, variable).filter((use) => contains(body, use) && use.start < end);
}

function guarded(source: Source, parameter: Parameter, fallback: Node, body: Node): SpanEdit[] | undefined {
  const first = statementsOf(body).find((statement) => stringValue(statement) === null);
  const indent = first && source.text.slice(source.text.lastIndexOf("\n", first.start) + 1, first.start);
  if (!first || !indent || indent.trim() !== "") return undefined;
  const name = source.textOf(parameter.target);
  const step = indent.includes("\t") ? "\t" : "    ";
  const guard = `if ${name} is None:\n${indent}${step}${name} = ${source.textOf(fallback)}\n${indent}`;
  const { type } = parameter;
  const widens = type && !/None|Optional|^["']/.test(source.textOf(type));
  return [
    ...(widens ? [{ span: type, text: `${source.textOf(type)} | None` }] : []),
    { span: fallback, text: "None" },
    { span: { start: first.start, end: first.start }, text: guard },
  ];
}

function parameterDefault(parameter: Parameter, defaults: Defaults, { source, show }: CodeContext): CodeHit | null {
  const { fallback, parent: func, target } = parameter;
  if (!fallback || func?.kind !== "function" || !func.body) return null;
  const edits =
    defaults.evaluatedOnce && source.isReal(func.body) ? guarded(source, parameter, fallback, func.body) : undefined;
  if (fallback.kind === "call" && apiOf(source, fallback, defaults.changing)) {
    const detail = `${show(fallback)} runs once, when the function is defined, so every call that leaves ${show(target)} out gets that same old value.`;
    return { at: parameter, title: `The default of ${show(target)} is fixed at import`, detail, edits };
  }
  const isLiteral = fallback.kind !== "name";
  const value = soleValue(source, fallback);
  const isShared = isLiteral ? defaults.evaluatedOnce : !enclosing(value, "function");
  // A private name marks a default that is kept on purpose, as a memo is.
  if (!isShared || !isContainer(source, value, defaults) || simpleName(target)?.startsWith("_")) return null;
  const uses = usesOfDefault(source, parameter, func.body);
  const mutation = uses.map((use) => mutationAt(use, defaults)).find((node) => node !== null);
  const kept = isLiteral ? uses.find(isKept)?.parent : null;
  const isDoubtful = isLiteral && (!source.isComplete(func) || uses.some(isPassedOn));
  if (!mutation && !kept && !isDoubtful) return null;
  const effect = mutation
    ? `${show(mutation)} changes it, so one call sees what earlier calls left`
    : kept
      ? `${show(kept)} hands it on, so a change made by one holder shows up for all`
      : "Any change to it would carry over to later calls";
  return {
    at: parameter,
    severity: mutation || kept ? undefined : "Low",
    title: `All calls share the default of ${show(target)}`,
    detail: `Every call that leaves ${show(target)} out gets the same ${show(fallback)}. ${effect}.`,
    edits: isLiteral ? edits : undefined,
  };
}

/** `Hash.new([])` is sound as long as its entries are replaced, never changed in place. */
function isOnlyReplaced(source: Source, call: Call, defaults: Defaults, entries: ReadonlyMap<string, Node[]>): boolean {
  const uses = call.parent?.kind === "assign" ? (entries.get(source.textOf(call.parent.target)) ?? []) : [];
  return uses.length > 0 && !uses.some((entry) => entry.parent?.kind !== "assign" && mutationAt(entry, defaults));
}

function* sharedArguments(defaults: Defaults, { source, show }: CodeContext): Iterable<CodeHit> {
  let entries: Map<string, Node[]> | undefined;
  for (const [call, { argument, fix }] of callsOf(source, defaults.sharing)) {
    const value = typeof argument === "number" ? positionalArguments(call)[argument] : optionOf(call, argument);
    if (
      !value ||
      !isContainer(source, unwrapped(value), defaults) ||
      COPIES.test(simpleName(methodCalledOn(call) ?? call) ?? "")
    )
      continue;
    entries ??= groupBy<Node, string>(source.all("index"), (node) =>
      node.kind === "index" ? source.textOf(node.object) : "",
    );
    if (isOnlyReplaced(source, call, defaults, entries)) continue;
    yield {
      at: call,
      fix,
      title: `${show(call.callee)} shares one ${show(value)}`,
      detail: `${show(value)} is made once and handed out each time, so what is added in one place shows up in all the others.`,
    };
  }
}

export const mutableDefault: CodeRule = {
  id: "mutable-default",
  summary: "One mutable object serves as the default for every call or key.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  topics: [{ words: /\bmutable defaults?\b/i, rank: 13 }],
  source: "CWE-665",
  roles: { script: "Low", example: "Low" },
  lintedAs: ["B006", "B008", "dangerous-default-value", "Lint/SharedMutableDefault"],
  check(context) {
    const { defaults } = context.source.language.library;
    if (!defaults) return [];
    const parameters = context.source
      .all("parameter")
      .flatMap((node) => parameterDefault(node, defaults, context) ?? []);
    return [...parameters, ...sharedArguments(defaults, context)];
  },
};
