/** How the rest of the repository calls a function, which shows what it gives even where the graph cannot resolve it. */

import { rootOf } from "../../code/syntax/library-calls.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { enclosing, receiverOf, simpleName } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";
import { pathOf } from "../../code/syntax/truth.ts";
import type { Evidence } from "../../contract/report.ts";
import { escaped } from "../../shared/text.ts";
import type { ChangeContext } from "./rule.ts";

const MAX_FILES = 12;
const MAX_CALLS = 40;
/** Enough for the call's arguments and the statement after it. */
const FOLLOWING = 400;

export interface OtherCall {
  evidence: Evidence;
  /** The text of its line, up to the callee. */
  before: string;
  /** The text from its opening bracket on. */
  after: string;
}

/** The callee means the same in other files: it starts with an import or a global, and not with a local variable. */
export function hasSharedName(source: Source, { callee, form }: Call): boolean {
  const root = rootOf(callee);
  if (form !== "call" || pathOf(callee) === null || source.variables.isSelf(root)) return false;
  const bindings = source.variables.of(root)?.bindings ?? [];
  if (bindings.length === 0) return callee.kind === "member" && root.kind === "name" && /^[A-Z]/.test(root.name);
  // A module may be handed the object that it adds its functions to.
  return bindings.every(({ node }) => {
    const func = enclosing(node, "function");
    return (
      node.kind === "import" ||
      !func ||
      (node.kind === "parameter" && !enclosing(func, "function") && /^[A-Z]/.test(simpleName(root) ?? ""))
    );
  });
}

/** Calls that are spelt like this one, in any case, on lines that the change did not write. */
export async function otherCallsOf(source: Source, call: Call, context: ChangeContext): Promise<OtherCall[]> {
  const { neighbours, change, budget, file } = context;
  const callee = escaped(source.textOf(call.callee));
  const pattern = new RegExp(`(?<![\\w$.>])${callee}(?=\\()`, call.callee.kind === "member" ? "gi" : "g");
  const receiver = simpleName(receiverOf(call) ?? call) ?? "";
  const paths = (await neighbours?.pathsNaming(simpleName(call) ?? "", receiver)) ?? [];
  const calls: OtherCall[] = [];
  for (const path of new Set([file.path, ...paths.slice(0, MAX_FILES)])) {
    const text = (path === file.path ? source.text : await change.snapshot?.read(path)) ?? "";
    budget.charge(text.length >> 8);
    let line = 1;
    let counted = 0;
    for (const { index, 0: match } of text.matchAll(pattern)) {
      line += text.slice(counted, index).split("\n").length - 1;
      counted = index;
      const before = text.slice(text.lastIndexOf("\n", index) + 1, index);
      const after = text.slice(index + match.length, index + match.length + FOLLOWING);
      if (change.file(path)?.isAdded(line) || /^\s*(\/\/|\*|#)|\b(def|function|func)\s+$/.test(before)) continue;
      calls.push({ before, after, evidence: { file: path, line, quote: before + match + after.split("\n", 1)[0] } });
      if (calls.length === MAX_CALLS) return calls;
    }
  }
  return calls;
}
