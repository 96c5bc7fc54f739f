import { loadParser } from "../../src/code/syntax/parser.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { dialectOf } from "../../src/languages/index.ts";
import { Budget } from "../../src/shared/budget.ts";

export const unlimited = () => new Budget(Number.POSITIVE_INFINITY, new AbortController().signal);

export function parserFor(path) {
  return loadParser(diskAssets, dialectOf(path));
}

export const parse = async (path, text) => (await parserFor(path)).file(text, unlimited());

const isEmpty = (value) => value === null || value === false || value.length === 0;

/** A node on one line, such as `call(callee=a.b, args=[1])`, without its positions and empty parts. */
export function outline(node) {
  if (Array.isArray(node)) return `[${node.map(outline).join(", ")}]`;
  if (typeof node !== "object") return String(node);
  if (!node.kind) return node.name === node.alias ? node.name : `${node.name} as ${node.alias}`;
  if (node.kind === "name") return node.name;
  if (node.kind === "literal") return node.type === "string" ? JSON.stringify(node.value) : node.value;
  if (node.kind === "member") return `${outline(node.object)}.${node.name}`;
  if (node.kind === "block") return `{${node.statements.map(outline).join("; ")}}`;
  if (node.kind === "type") return node.args.length ? `${node.name}<${node.args.map(outline).join(", ")}>` : node.name;
  const { kind, start: _start, end: _end, parent: _parent, ...parts } = node;
  const shown = Object.entries(parts).filter(([, value]) => !isEmpty(value) && value !== "call" && value !== "=");
  return `${kind}(${shown.map(([key, value]) => (value === true ? key : `${key}=${outline(value)}`)).join(", ")})`;
}

/** The outline of a file's top-level nodes. */
export const lowered = async (path, text) => (await parse(path, text)).root.statements.map(outline).join("; ");
