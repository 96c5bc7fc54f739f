import type { Call, Type } from "../../syntax/nodes.ts";

const MAX_LENGTH = 200;

/** The plain type arguments of `new Map<K, V>()`, which the common tree leaves out. */
export function typeArgumentsOf(call: Call, text: string): Type[] {
  const at = call.callee.end;
  if (text[at] !== "<") return [];
  const written = /^<[\w\s.,<>[\]?]*>(?=\s*[({])/.exec(text.slice(at, at + MAX_LENGTH))?.[0] ?? "";
  const outermost: Type[] = [];
  const open: Type[][] = [];
  for (const token of written.match(/[\w.]+|\[\]|[<>]/g) ?? []) {
    const list = open.at(-1) ?? outermost;
    const args = token === "[]" ? list.splice(-1) : [];
    if (token === "<") open.push(list.at(-1)?.args ?? outermost);
    else if (token === ">") open.pop();
    else list.push({ kind: "type", name: token, args, start: at, end: at, parent: call });
  }
  return outermost;
}
