/** Who decides a declaration's name and signature, and who may use it. */
import type { Class, Func, Node } from "../../code/syntax/nodes.ts";
import { declaredName, simpleName } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";

/** The type that a declaration is a direct member of. */
export function ownerOf(node: Node): Class | null {
  const holder = node.parent?.kind === "assign" ? node.parent.parent : node.parent;
  return holder?.kind === "class" ? holder : null;
}

function modifiersOf(node: Func | Class): readonly string[] {
  return node.parent?.kind === "assign" ? [...node.parent.modifiers, ...node.modifiers] : node.modifiers;
}

export function isPublic(source: Source, node: Func | Class): boolean {
  const declaration = node.parent?.kind === "assign" ? node.parent : node;
  return source.language.declarations.visibility(declaration, declaredName(node) ?? "", ownerOf(node)) === "public";
}

/** It says that a base type or a foreign library sets its signature. */
export function isOverride(func: Func): boolean {
  const owner = ownerOf(func);
  return (
    func.modifiers.some((modifier) => /^(override|extern|native|partial)$/.test(modifier)) ||
    func.decorators.some((mark) => mark.kind === "other" || /^override$/i.test(simpleName(mark) ?? "")) ||
    (owner?.flavor === "impl" && owner.bases.length > 0)
  );
}

/** A base type may set its signature, although nothing in view says so. */
export function mayOverride(source: Source, func: Func): boolean {
  const owner = ownerOf(func);
  if (isOverride(func)) return true;
  if (!owner || modifiersOf(func).some((modifier) => modifier === "private" || modifier === "pub")) return false;
  if (source.language.declarations.onlyPublicOverrides && !isPublic(source, func)) return false;
  if (source.language.declarations.staticsNeverOverride && func.modifiers.includes("static")) return false;
  return !source.isReal(owner) || owner.id === null || owner.bases.length > 0;
}

/** Where a declaration starts, with its decorators and the variable that it is assigned to. */
export function startOf(node: Func | Class): number {
  const outer = node.parent?.kind === "assign" ? node.parent : node;
  return Math.min(outer.start, ...node.decorators.map(({ start }) => start));
}

/** The line above is in view, so a comment or a decorator there would be seen. */
export function showsLineAbove(source: Source, offset: number): boolean {
  return source.whole || source.lineAt(offset) > source.lineAt(0);
}
