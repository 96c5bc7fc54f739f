/** Finds the calls, decorators and options that focus or skip a test. */
import { namesAlong, rootOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isTestCode } from "../../../code/syntax/test-code.ts";
import { siblingsOf } from "../../../code/syntax/usage.ts";
import type { CodeContext } from "../rule.ts";

/** A quick test of a call's last name, before its whole name is put together. */
const MARK_WORD = /^[fxp]|only|skip|each|ignore|disabled|incomplete|inconclusive|concurrent/i;
const TAKES_OPTIONS =
  /^(describe|context|it|test|suite|specify|example|scenario|feature|It|Describe|Context|When|Fact|Theory|Test|TestCase|skip[iI]f)$/;

export interface Mark {
  /** The call or the decorator. */
  node: Node;
  /** The argument that does it, when the name does not. */
  option: Node | null;
}

export function dottedName(node: Node): string {
  return namesAlong(node).join(".");
}

export function isInTests({ file, source }: CodeContext, node: Node): boolean {
  return file.role === "test" || isTestCode(source, node);
}

export function* marksOf(context: CodeContext, named: RegExp | undefined, option: RegExp | undefined): Iterable<Mark> {
  const { source } = context;
  const decorators = [...source.all("function"), ...source.all("class")].flatMap((node) => node.decorators);
  // Ruby's `skip` and `focus` need no brackets.
  const bare = source
    .all("name")
    .filter((name) => siblingsOf(name) || (name.parent?.kind === "class" && name.parent.id !== name));
  const starts = new Set<number>();
  for (const node of new Set([...source.all("call"), ...decorators, ...bare])) {
    if (starts.has(node.start)) continue;
    const isNamed = MARK_WORD.test(simpleName(node) ?? "") && named?.test(dottedName(node)) && !isOwnName(source, node);
    const given = !isNamed && node.kind === "call" && option ? optionIn(source, node, option) : null;
    if ((!isNamed && !given) || !isInTests(context, node)) continue;
    starts.add(node.start);
    yield { node, option: given };
  }
}

/** The file has its own `fit` or `pending`. */
function isOwnName(source: Source, node: Node): boolean {
  const root = rootOf(node);
  if (namesAlong(node).length > 1 || root.kind !== "name") return false;
  return source.variables.of(root)?.bindings.some((binding) => binding.node.kind !== "import") ?? false;
}

function optionIn(source: Source, call: Call, option: RegExp): Node | null {
  if (!TAKES_OPTIONS.test(simpleName(call) ?? "")) return null;
  const entries = call.args.flatMap((argument) => (argument.kind === "collection" ? argument.items : [argument]));
  return entries.find((entry) => entry.kind !== "function" && option.test(source.textOf(entry))) ?? null;
}
