/** A parameter that its function never reads, while a call there leaves the one of the same name to its default. */
import type { CodeSymbol } from "../../../../code/graph/file.ts";
import { bare } from "../../../../code/graph/resolve/arity.ts";
import type { Call } from "../../../../code/syntax/nodes.ts";
import { declaredName, enclosing, positionalArguments, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { hasText } from "../../../../code/syntax/usage.ts";
import { code } from "../../../../shared/wording.ts";
import { unusedIn } from "../../pattern/unused-parameter.ts";
import { signatureOf } from "../../signatures.ts";
import type { Misfit } from "./order.ts";

export function withheldFrom(call: Call, target: CodeSymbol, source: Source): Misfit | null {
  const func = enclosing(call, "function");
  const { readsAllParameters } = source.language.style;
  // A function that calls its namesake may hold an option back on purpose.
  if (!func?.body || declaredName(func) === target.name) return null;
  if (call.args.some((one) => /^(\*|\.\.\.)/.test(source.textOf(one)))) return null;
  if (readsAllParameters && hasText(source, func, readsAllParameters)) return null;
  const omitted = (target.definition.parameters ?? [])
    .slice(positionalArguments(call).length)
    .filter((one) => one.endsWith("?"))
    .map(bare)
    .filter((name) => !call.args.some((one) => one.kind === "pair" && one.key === name));
  if (omitted.length === 0) return null;
  const unused = unusedIn(func, source).map((one) => simpleName(one.target)?.replace(/^\$/, ""));
  const name = omitted.find((one) => unused.includes(one));
  // A function that ignores other parameters too has them only to fit its callers.
  const ignoresMore = unused.length > 1 || func.parameters.some(({ gathers }) => gathers);
  if (name === undefined || ignoresMore) return null;
  return {
    title: `${code(name)} is not handed on to ${code(target.name)}`,
    detail: `This function takes ${code(name)} and never reads it. ${signatureOf(target)} takes one too, and gets its default whatever the caller asked for.`,
    fix: `Pass ${code(name)} on, or remove the parameter.`,
    severity: "Medium",
    confidence: 80,
  };
}
