import type { Call, Node } from "../syntax/nodes.ts";
import { descendants, simpleName, unwrapped } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { leadingText, onlyValue, resolved } from "./constants.ts";
import { holderOf, nextInChain, usesOf, wholeChain } from "./ingredients.ts";
import { notableCalls, type SinkUse } from "./sinks.ts";
import { isSpelt } from "./spellings.ts";

const SHELL = /(^|[/\\])((ba|z|da|k)?sh|cmd|powershell|pwsh)(\.exe)?$/i;
const RUNS_NEXT_ARGUMENT = /^(-\w{0,3}c|\/[ck]|(-\w+ (\w+ )?)*-command)(\s|$)/i;
const ADDS_ARGUMENT = /^(args?|raw_arg|command|[aA]dd)$/;
const MAX_NESTING = 4;

/** Programs started without a shell that are themselves a shell: `sh -c <script>`, however it is put together. */
export function* shellScripts(source: Source): Iterable<SinkUse> {
  for (const node of notableCalls(source)) {
    if (!isSpelt(source, node, source.language.flow.launchers)) continue;
    const words = argumentWords(source, node);
    const texts = words.map((word) => leadingText(source, word));
    const shell = texts.findIndex((text) => SHELL.test(text));
    const flag = texts.findIndex((text, at) => at > shell && RUNS_NEXT_ARGUMENT.test(text));
    const use = { node: lastOfChain(node), callee: node.callee };
    if (shell === -1 || flag === -1) {
      // Whoever names the program needs no shell.
      const program = programOf(source, node);
      if (program) yield { ...use, values: [program], sink: { inputOnly: true, ambiguous: true } };
      continue;
    }
    // Words after a POSIX script are its `$0`, `$1` and so on, and are not parsed.
    const holdsScript =
      texts[flag]?.trim().includes(" ") || words[flag]?.kind === "template" || words[flag]?.kind === "binary";
    const isPosix = /(?<!pw)sh$/.test(texts[shell] ?? "");
    const start = holdsScript ? flag : flag + 1;
    const values = words.slice(start, isPosix ? start + 1 : undefined);
    if (values.length > 0) yield { ...use, values, sink: {} };
  }
}

/** Go's context and Ruby's environment stand before it. */
function programOf(source: Source, { args }: Call): Node | undefined {
  const isSetUp = (node: Node): boolean =>
    /^(c|ctx|Context|Background|env)$/.test(simpleName(node) ?? "") ||
    descendants(resolved(source, node), "pair").length > 0;
  const first = args.find((argument) => !isSetUp(argument));
  return first && flattened(source, first)[0];
}

function lastOfChain(call: Call): Call {
  const next = nextInChain(call);
  return next && ADDS_ARGUMENT.test(simpleName(next) ?? "") ? lastOfChain(next) : call;
}

function flattened(source: Source, wrapped: Node, depth = 0): Node[] {
  const node = unwrapped(wrapped);
  const inner = (item: Node): Node[] => flattened(source, item, depth + 1);
  if (depth > MAX_NESTING) return [node];
  if (node.kind === "pair") return inner(node.value);
  if (node.kind === "unary" && node.operator === "...") return inner(node.operand);
  if (node.kind === "collection") return node.items.flatMap(inner);
  const isList = node.kind === "call" && (node.form === "new" || /^(asList|of|vec!)$/.test(simpleName(node) ?? ""));
  if (isList) return node.args.flatMap(inner);
  const assigned = onlyValue(source, node);
  const expanded = assigned ? [...inner(assigned), ...addedLater(source, assigned, depth + 1)] : [];
  return expanded.length > 1 ? expanded : [node];
}

/** A builder or a list may be kept in a variable, and filled in later statements. */
function addedLater(source: Source, made: Node, depth: number): Node[] {
  return usesOf(source, holderOf(source, made)).flatMap((use) => {
    const chain = wholeChain(use);
    if (chain.kind === "assign") return chain.value ? flattened(source, chain.value, depth) : [];
    return addedBy(source, chain, depth);
  });
}

function addedBy(source: Source, chain: Node, depth: number): Node[] {
  const calls = descendants(chain, "call").filter(
    (call) => call.start === chain.start && ADDS_ARGUMENT.test(simpleName(call) ?? ""),
  );
  return calls.reverse().flatMap(({ args }) => args.flatMap((argument) => flattened(source, argument, depth)));
}

function argumentWords(source: Source, call: Call): Node[] {
  const chain = wholeChain(call);
  const own = call.args.flatMap((argument) => flattened(source, argument));
  return [...own, ...addedBy(source, chain, 0), ...addedLater(source, chain, 0)];
}
