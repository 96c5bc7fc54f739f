import * as build from "../build.ts";
import type { Call, Node } from "../nodes.ts";
import { optionOf, positionalArguments, receiverOf, simpleName, stringValue, unwrapped } from "../shapes.ts";
import type { Source } from "../source.ts";
import { isSpelt } from "./spellings.ts";
import type { Hazard, Sink } from "./table.ts";

/** A place where a value is used in a way that hostile text could subvert. */
export interface SinkUse {
  /** The call or the assignment. */
  node: Node;
  /** What it is called in the code: `db.query`. */
  callee: Node;
  /** Their text, joined, is what is used. */
  values: Node[];
  ambiguous: boolean;
}

export function* sinkUses(source: Source, hazard: Hazard): Iterable<SinkUse> {
  const sinks = source.language.flow.sinks[hazard] ?? [];
  for (const node of source.all("call")) {
    if (node.args.length === 0 || (node.form === "tagged" && node.args[0]?.kind === "template")) continue;
    const sink = sinks.find((one) => one.argument && isSpelt(source, node, one.pattern) && one.when?.(node) !== false);
    const values = sink ? argumentsAt(node, sink) : [];
    if (sink && values.length > 0) yield { node, callee: node.callee, values, ambiguous: sink.ambiguous === true };
  }
  const assigned = sinks.filter((sink) => !sink.argument);
  if (assigned.length === 0) return;
  for (const node of source.all("assign")) {
    const sink = node.target.kind === "member" && assigned.find(({ pattern }) => isSpelt(source, node.target, pattern));
    if (sink && node.value)
      yield { node, callee: node.target, values: [node.value], ambiguous: sink.ambiguous === true };
  }
  // The same member, set in an initialiser: `new SqlCommand { CommandText = text }`.
  for (const node of source.all("pair")) {
    const sink = assigned.find(({ pattern }) => pattern.test(`?.${node.key}`));
    const callee = build.name({ start: node.start, end: node.start + (node.key?.length ?? 0) }, node.key ?? "");
    if (sink) yield { node, callee, values: [node.value], ambiguous: sink.ambiguous === true };
  }
}

function argumentsAt(call: Call, { argument = [] }: Sink): Node[] {
  const positional = positionalArguments(call);
  for (const which of argument) {
    if (which === "*") return positional;
    const found = typeof which === "number" ? positional[which] : optionOf(call, which);
    if (found) return [found];
  }
  return [];
}

const SHELL = /(^|[/\\])((ba|z|da|k)?sh|cmd|powershell|pwsh)(\.exe)?$/i;
const RUNS_NEXT_ARGUMENT = /^(-\w?c|\/[ck]|-command)(\s|$)/i;

/** Programs started without a shell that are themselves a shell: `sh -c <script>`, however it is put together. */
export function* shellScripts(source: Source): Iterable<SinkUse> {
  for (const node of source.all("call")) {
    if (!isSpelt(source, node, source.language.flow.launchers)) continue;
    const words = argumentWords(source, node);
    const shell = words.findIndex((word) => SHELL.test(leadingText(source, word)));
    const flag = words.findIndex((word, at) => at > shell && RUNS_NEXT_ARGUMENT.test(leadingText(source, word)));
    if (shell === -1 || flag === -1) continue;
    // Words after a POSIX script are its `$0`, `$1` and so on, and are not parsed.
    const holdsScript = leadingText(source, words[flag]).trim().includes(" ") || words[flag]?.kind !== "literal";
    const isPosix = /sh$/.test(leadingText(source, words[shell]));
    const values = words.slice(holdsScript ? flag : flag + 1, isPosix ? flag + (holdsScript ? 1 : 2) : undefined);
    if (values.length > 0) yield { node: lastOfChain(node), callee: node.callee, values, ambiguous: false };
  }
}

const ADDS_ARGUMENT = /^(args?|command)$/;

function nextInChain(call: Call): Call | null {
  const next = call.parent?.parent;
  return next?.kind === "call" && receiverOf(next) === call ? next : null;
}

function lastOfChain(call: Call): Call {
  const next = nextInChain(call);
  return next && ADDS_ARGUMENT.test(simpleName(next) ?? "") ? lastOfChain(next) : call;
}

function argumentWords(source: Source, call: Call): Node[] {
  const flatten = (wrapped: Node, depth = 0): Node[] => {
    const node = unwrapped(wrapped);
    if (depth > 4) return [node];
    if (node.kind === "pair") return flatten(node.value, depth + 1);
    const isList = node.kind === "call" && (node.form === "new" || /^(asList|of)$/.test(simpleName(node) ?? ""));
    const items = node.kind === "collection" ? node.items : isList ? node.args : null;
    if (items) return items.flatMap((item) => flatten(item, depth + 1));
    const assigned = onlyValue(source, node);
    const expanded = assigned ? flatten(assigned, depth + 1) : [];
    return expanded.length > 1 ? expanded : [node];
  };
  const words = call.args.flatMap((argument) => flatten(argument));
  for (let next = nextInChain(call); next; next = nextInChain(next)) {
    if (ADDS_ARGUMENT.test(simpleName(next) ?? "")) words.push(...next.args.flatMap((argument) => flatten(argument)));
  }
  // The builder may also be kept in a variable and filled in later statements.
  const holder = call.parent?.kind === "assign" ? source.variables.of(call.parent.target) : null;
  if (!holder) return words;
  for (const later of source.all("call").toSorted((a, b) => a.end - b.end)) {
    const adds = /^(args?|command|Add)$/.test(simpleName(later) ?? "") && source.variables.of(rootOf(later)) === holder;
    if (adds) words.push(...later.args.flatMap((argument) => flatten(argument)));
  }
  for (const { target, value } of source.all("assign")) {
    if (value && target.kind === "member" && source.variables.of(rootOf(target)) === holder) words.push(value);
  }
  return words;
}

function rootOf(node: Node): Node {
  if (node.kind === "call") return rootOf(node.callee);
  return node.kind === "member" ? rootOf(node.object) : node;
}

function onlyValue(source: Source, node: Node): Node | null {
  const [binding, another] = source.variables.of(node)?.bindings ?? [];
  return binding && !another && binding.path.length === 0 ? binding.value : null;
}

/** The constant text that an expression starts with. */
function leadingText(source: Source, node: Node | null | undefined, depth = 0): string {
  if (!node || depth > 8) return "";
  if (node.kind === "template") return leadingText(source, node.parts[0], depth + 1);
  if (node.kind === "binary") return leadingText(source, node.left, depth + 1);
  return stringValue(node) ?? leadingText(source, onlyValue(source, node), depth + 1);
}
