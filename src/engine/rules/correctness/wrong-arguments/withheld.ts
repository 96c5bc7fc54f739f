/** A parameter that the change stops handing on, so that nothing reads it and a call falls back on its default. */
import type { CodeSymbol } from "../../../../code/graph/file.ts";
import { bare } from "../../../../code/graph/resolve/arity.ts";
import type { Call } from "../../../../code/syntax/nodes.ts";
import { declaredName, enclosing, positionalArguments, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { hasText } from "../../../../code/syntax/usage.ts";
import { code, identifiersIn } from "../../../../shared/wording.ts";
import type { ChangedFile } from "../../../ingest/changed-file.ts";
import { unusedIn } from "../../pattern/unused-parameter.ts";
import { signatureOf } from "../../signatures.ts";
import type { Misfit } from "./order.ts";

export function withheldFrom(call: Call, target: CodeSymbol, source: Source, file: ChangedFile): Misfit | null {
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
  // Many functions have a parameter only to fit their callers, so this one must have been in use.
  const removed = [...file.changedLines("old")].flatMap(([, text]) =>
    text.includes(`${declaredName(func)}(`) ? [] : identifiersIn(text.replaceAll("$", "")),
  );
  const name = omitted.find((one) => unused.includes(one) && removed.includes(one));
  if (name === undefined) return null;
  return {
    title: `${code(name)} is not handed on to ${code(target.name)}`,
    detail: `This function takes ${code(name)} and no longer reads it. ${signatureOf(target)} takes one too, and gets its default whatever the caller asked for.`,
    fix: `Pass ${code(name)} on, or remove the parameter.`,
    severity: "Medium",
    confidence: 80,
  };
}
