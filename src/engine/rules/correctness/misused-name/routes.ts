/** Finds a route whose path names a value one way while its handler asks for it another. */
import type { Func } from "../../../../code/syntax/nodes.ts";
import { simpleName, stringValue } from "../../../../code/syntax/shapes.ts";
import { code } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";

function misnamedIn(func: Func, hole: RegExp, { source }: CodeContext): CodeHit | null {
  const paths = func.decorators.flatMap((mark) =>
    mark.kind === "call" && stringValue(mark.args[0])?.startsWith("/") ? [mark] : [],
  );
  // Another decorator may turn an id into its object.
  if (paths.length === 0 || paths.length < func.decorators.length || func.parameters.some(({ gathers }) => gathers))
    return null;
  const holes = paths.flatMap((mark) =>
    Array.from(stringValue(mark.args[0])?.matchAll(hole) ?? [], ([, name = ""]) => ({ mark, name })),
  );
  const names = func.parameters.map(({ target }) => simpleName(target) ?? "");
  // A type of the project's own, or a default, says that the value comes from somewhere else.
  const unfilled = func.parameters
    .filter(({ optional, type }) => !optional && /^(int|str|UUID|)$/.test(type?.name ?? ""))
    .map(({ target }) => simpleName(target) ?? "")
    .filter((name) => !holes.some((one) => one.name === name));
  for (const { mark, name } of holes.filter((one) => !names.includes(one.name))) {
    const meant =
      unfilled.find((one) => one.endsWith(`_${name}`) || name.endsWith(`_${one}`)) ?? nearestName(name, unfilled);
    if (!meant) continue;
    return {
      at: mark,
      title: `The path gives ${code(name)}, and its handler takes ${code(meant)}`,
      detail: `Values are handed over by name, so ${code(source.textOf(func.id ?? func))} never gets this one, and requests to it fail.`,
      fix: "Use one name in both places.",
    };
  }
  return null;
}

export function misnamedRouteValues(context: CodeContext, hole: RegExp): CodeHit[] {
  return context.source.all("function").flatMap((func) => misnamedIn(func, hole, context) ?? []);
}
