import type { Func, Node, Parameter, Type } from "../../syntax/nodes.ts";
import { forEachChild, simpleName } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import { HASH_SEED, hashText } from "./codec.ts";
import { type Definition, Flag } from "./facts.ts";

/** Python passes the object or the class as a method's first parameter. */
export function selfParameter(func: Func, source: Source): Parameter | null {
  if (source.language.scoping.selfNames.length === 0) return null;
  // A method may be defined under a condition in the body of its class.
  let holder = func.parent;
  while (holder && /^(block|if|try|handler)$/.test(holder.kind)) holder = holder.parent;
  if (holder?.kind !== "class") return null;
  const [first] = func.parameters;
  return first && !first.gathers && !func.decorators.some((one) => simpleName(one) === "staticmethod") ? first : null;
}

/** The parameters that a call fills from its list of arguments. */
export function passedParameters(func: Func, source: Source): Parameter[] {
  const self = selfParameter(func, source);
  return func.parameters.filter(
    (one) => one !== self && !one.modifiers.includes("block") && !one.modifiers.includes("this"),
  );
}

export function parametersOf(func: Func, source: Source): string[] {
  return passedParameters(func, source).map(({ target, gathers, optional, modifiers, type }) => {
    if (gathers) return gathers === "keyword" ? "**" : "*";
    const name = simpleName(target)?.replace(/^\$/, "") ?? "_";
    return `${modifiers.includes("keyword-only") ? ":" : ""}${name}${optional || type?.name === "void" ? "?" : ""}`;
  });
}

function hashType(type: Type | null, seed: number): number {
  return type
    ? type.args.reduce((hash, inner) => hashType(inner, hash), hashText(type.name, seed))
    : hashText(",", seed);
}

export function signatureOf({ parameters, returns }: Func): number {
  return parameters.reduce((hash, { type }) => hashType(type, hash), hashType(returns, HASH_SEED));
}

/** What one walk over a body tells: its shape, and the flags that follow from it. */
export function surveyBody(func: Func, name: string, source: Source): Pick<Definition, "shape" | "flags"> {
  const locals = new Map<string, number>();
  for (const { target } of func.parameters) locals.set(simpleName(target) ?? "", locals.size);
  let hash = HASH_SEED;
  let size = 0;
  let flags = 0;
  const labelOf = (node: Node): string => {
    switch (node.kind) {
      case "name":
        if (node.name === "super" && (node.parent?.kind !== "member" || node.parent.name === name))
          flags |= Flag.Overrides;
        if (node.name === "arguments" || node.name === "func_get_args") flags |= Flag.Open;
        return String(locals.get(node.name) ?? node.name);
      case "assign":
      case "parameter":
        if (node.target.kind === "name" && !locals.has(node.target.name)) locals.set(node.target.name, locals.size);
        return "=";
      case "member":
        return node.name;
      case "literal":
        return node.value.slice(0, 60);
      case "binary":
      case "unary":
        return node.operator;
      case "loop":
        if (node.variable?.kind === "name") locals.set(node.variable.name, locals.size);
        flags |= Flag.Branches;
        return "loop";
      case "if":
      case "case":
      case "handler":
        flags |= Flag.Branches;
        return node.kind;
      default:
        return node.kind;
    }
  };
  const visit = (node: Node): void => {
    const isDocstring = node.kind === "literal" && node.parent === func.body && !source.language.scoping.implicitReturn;
    if (node.kind === "type" || isDocstring) return;
    hash = hashText(labelOf(node), hash);
    size++;
    forEachChild(node, visit);
  };
  if (func.body) visit(func.body);
  return { shape: [hash, size], flags };
}
