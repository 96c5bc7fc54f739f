/** Types and declared constraints that leave no room for harmful text. */
import type { Node, Type } from "../syntax/nodes.ts";
import { declaredName, simpleName, stringValue } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { grouped, memoised } from "./memo.ts";

/** How validators, schemas and routes say "a number", "one of these" or "of this pattern". */
export const CONSTRAINT =
  /\b(Pattern|RegularExpression|AllowedValues|Parse(Int|Float|Bool|UUID|Enum)Pipe|Is(Int|In|Enum|UUID|Number|Alphanumeric)|Matches|(Integer|Choice|UUID|Slug)Field)\b|\b(pattern|regex)\s*=|\b(oneof=|uuid4?\b|alphanum\b)/;
const SCHEMA_ENTRY =
  /^(z|Joi|yup|v|t|Type)\.(.*\.)?(enum|nativeEnum|number|boolean|literal|regex|uuid|valid|oneOf|pattern|alphanum|Integer|Number)\(|^\{.*(type:\s*["'](integer|number|boolean)|\b(enum|pattern):)|(^\[?|\||,\s*)["']?(integer|numeric|boolean|uuid|alpha(_num|_dash)?|in:[^"']+|regex:[^"']+)["'|]|Rule::(in|enum)/s;
const MAX_DECLARATION = 300;

const classesByName = memoised((source: Source) => grouped(source.all("class"), declaredName));

export function isEnum(source: Source, typeName: string): boolean {
  const [declared] = classesByName(source).get(typeName) ?? [];
  return declared?.flavor === "enum" || (declared?.bases.some(({ name }) => /Enum$/.test(name)) ?? false);
}

export function isSafeType(source: Source, type: Type): boolean {
  const { safeTypes } = source.language.flow;
  if (safeTypes.test(type.name) || /^(None|null|undefined)$/.test(type.name)) return true;
  const [declared] = classesByName(source).get(type.name) ?? [];
  if (isEnum(source, type.name)) return true;
  if (declared?.flavor === "alias") {
    const isChoice = ({ name, args }: Type): boolean => name === "|" && args.every((one) => safeTypes.test(one.name));
    return declared.bases.some((base) => isChoice(base) || /Literal$/.test(base.name));
  }
  // A container, a union or an extractor is as safe as what it holds, but bytes are text.
  const held = type.name === "Annotated" ? type.args.slice(0, 1) : type.args;
  const areBytes =
    /^(\[\]|Vec|(ReadOnly)?(Span|Memory))$/.test(type.name) && /^(byte|u8|uint8)$/.test(held[0]?.name ?? "");
  return held.length > 0 && !areBytes && held.every((inner) => isSafeType(source, inner));
}

const plain = (name: string): string => name.replace(/^get(?=[A-Z])|[_$]/g, "").toLowerCase();

/** By name, whether each field or schema entry that the file declares is constrained. */
const constrainedFields = memoised((source: Source): Map<string, boolean> => {
  const fields = new Map<string, boolean>();
  const textOf = (node: Node): string =>
    source.text.slice(node.start, Math.min(node.end, node.start + MAX_DECLARATION));
  for (const node of [...source.all("assign"), ...source.all("parameter")]) {
    const isField = node.parent?.kind === "class" || node.modifiers.includes("field");
    const name = isField ? plain(simpleName(node.target) ?? "") : "";
    if (name === "") continue;
    const isTyped = node.type !== null && isSafeType(source, node.type) && isCheckedAtRunTime(source, node);
    const isSafe = isTyped || [node, ...node.decorators].some((part) => CONSTRAINT.test(textOf(part)));
    fields.set(name, isSafe && fields.get(name) !== false);
  }
  // A Go struct with no name is one type, whose fields are only in its text.
  for (const type of source.all("type").filter(({ start }) => source.text.startsWith("struct", start))) {
    for (const [, name = "", held = ""] of source.textOf(type).matchAll(/[{;\n][^\S\n]*(\w+)[ \t]+[*[\]]*([\w.]+)/g)) {
      fields.set(plain(name), source.language.flow.safeTypes.test(held) && fields.get(plain(name)) !== false);
    }
  }
  for (const { key, value } of source.all("pair")) {
    if (key && SCHEMA_ENTRY.test(textOf(value))) fields.set(plain(key), true);
  }
  return fields;
});

/** Of the classes whose types are erased, only a model that parses its input holds a field to its type. */
function isCheckedAtRunTime(source: Source, { parent }: Node): boolean {
  if (!source.language.flow.erasesTypes) return true;
  return parent?.kind === "class" && parent.bases.some(({ name }) => /(Model|Schema|Struct)$/.test(name));
}

/** It reads a field that the file declares as a number, a choice or the like. */
export function readsConstrainedField(source: Source, node: Node): boolean {
  const key = node.kind === "index" ? node.index : node.kind === "call" ? node.args[0] : null;
  const name = key ? stringValue(key) : node.kind === "name" ? null : simpleName(node);
  return name !== null && isConstrainedField(source, name);
}

export function isConstrainedField(source: Source, name: string): boolean {
  return constrainedFields(source).get(plain(name)) === true;
}
