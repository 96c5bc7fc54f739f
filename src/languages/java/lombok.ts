import type { DeclarationTraits } from "../../code/syntax/declarations.ts";
import { simpleName } from "../../code/syntax/shapes.ts";

export const accessorsOf: NonNullable<DeclarationTraits["accessorsOf"]> = (field, owner) => {
  const marks = [...field.decorators, ...owner.decorators].map(simpleName);
  const name = simpleName(field.target);
  if (marks.length === 0 || !name || field.modifiers.includes("static")) return [];
  const isFlag = field.type?.name === "boolean";
  const stem = (isFlag ? name.replace(/^is(?=[A-Z])/, "") : name).replace(/^./, (first) => first.toUpperCase());
  const has = (...wanted: string[]): boolean => wanted.some((mark) => marks.includes(mark));
  return [
    ...(has("Getter", "Data", "Value") ? [{ name: `${isFlag ? "is" : "get"}${stem}`, givesField: true }] : []),
    ...(has("Setter", "Data") && !field.modifiers.includes("final") ? [{ name: `set${stem}`, givesField: false }] : []),
  ];
};
