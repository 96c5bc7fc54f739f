import type { CodeSymbol } from "../../code/graph/file.ts";
import type { Mismatch } from "../../code/graph/resolve/arity.ts";
import { code, plural } from "../../shared/wording.ts";

export function describeMismatch(mismatch: Mismatch): string {
  if (mismatch.kind === "too-few") return `${code(mismatch.missing)} is not passed`;
  if (mismatch.kind === "too-many") return `it takes at most ${plural(mismatch.most, "argument")}`;
  if (mismatch.kind === "given-twice") return `${code(mismatch.keyword)} is given both by position and by name`;
  return `it has no parameter ${code(mismatch.keyword)}`;
}

/** A function's name with its parameters, in backticks. */
export function signatureOf({ name, kind, parent, definition }: CodeSymbol): string {
  const parameters = definition.parameters?.map((one) => one.replace(/^:/, "").replace(/^\*+$/, "…"));
  return code(`${kind === "constructor" ? (parent?.name ?? name) : name}(${parameters?.join(", ") ?? ""})`);
}
