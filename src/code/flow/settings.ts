/** The many ways to give a named setting a value, read as one. */
import type { Call, Node, Pair } from "../syntax/nodes.ts";
import { declaredName, enclosing, positionalArguments, simpleName, stringValue } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { holderOf, usesOf } from "./ingredients.ts";
import { localCallee } from "./local-calls.ts";
import { spellingsOf } from "./spellings.ts";

export interface Setting {
  /** An assignment, an option, a call, a decorator or a method. */
  node: Node;
  /** As `keyOf` writes it. */
  key: string;
  values: readonly Node[];
}

/**
 * `setHttpOnly`, `http_only` and `HTTPONLY` are one key. Of a URI that names a feature, the last part is. A constant
 * that is only read, such as `CipherMode.ECB`, has the key `=ecb`.
 */
export function keyOf(name: string): string {
  const last = name.slice(name.lastIndexOf("/") + 1);
  return last.replace(/^(?:[sS]et|[wW]ith)(?=[A-Z_])|[^a-zA-Z\d=]/g, "").toLowerCase();
}

export function forEachSetting(
  source: Source,
  visit: (node: Node, name: string, values: readonly Node[]) => void,
): void {
  const note = (node: Node, name: string | null, values: readonly Node[]): void => {
    if (name !== null && name.length < 100) visit(node, name, values);
  };
  for (const node of source.all("assign")) {
    const { target, value } = node;
    if (value) note(node, target.kind === "index" ? nameOfKey(target.index) : simpleName(target), [value]);
  }
  for (const node of source.all("pair")) {
    const [computed, value] = node.key === null && node.value.kind === "other" ? node.value.children : [];
    note(node, node.key ?? nameOfKey(computed), [value ?? node.value]);
  }
  for (const node of source.all("call")) {
    note(node, simpleName(node), node.args);
    // `setOption(handle, NAME, value)`.
    if (node.args.length >= 2) note(node, nameOfKey(node.args.at(-2)), node.args.slice(-1));
  }
  for (const node of [...source.all("function"), ...source.all("class")]) {
    if (node.kind === "function" && node.id) note(node, node.id.name, [node]);
    for (const decorator of node.decorators) if (decorator.kind !== "call") note(decorator, simpleName(decorator), []);
  }
  // Constants that are a choice in themselves, wherever they are passed.
  for (const node of source.all("member")) {
    if (node.parent?.kind !== "call" || node.parent.callee !== node) note(node, `=${node.name}`, []);
  }
}

function nameOfKey(node: Node | null | undefined): string | null {
  if (!node) return null;
  const name = node.kind === "name" || node.kind === "member" ? node.name : null;
  return stringValue(node) ?? (name !== null && /^[A-Z]/.test(name) ? name : null);
}

/** What a setting belongs to, by every spelling. Empty when that is a function of the file's own. */
export function ownersOf(source: Source, { node }: Setting): readonly string[] {
  switch (node.kind) {
    case "call":
      return ownersOfCall(source, node);
    case "assign":
      return spellingsOf(source, node.target);
    case "pair":
      return ownersOfOption(source, node);
    case "function":
      return [
        enclosing(node, "class")
          ?.bases.map(({ name }) => name)
          .join(" ") ?? "",
      ];
    default:
      return spellingsOf(source, node);
  }
}

function ownersOfCall(source: Source, call: Call): readonly string[] {
  return localCallee(source, call) ? [] : spellingsOf(source, call);
}

/** The call that the options are given to, or their variable, followed by the keys on the way to this one. */
function ownersOfOption(source: Source, option: Pair): string[] {
  let keys = "";
  let node: Node = option;
  for (; node.parent && /^(collection|pair|cast|unary)$/.test(node.parent.kind); node = node.parent) {
    if (node.parent.kind === "pair") keys = `.${node.parent.key}${keys}`;
  }
  const { parent } = node;
  const passedTo = usesOf(source, holderOf(source, node)).flatMap((use) => {
    const user = use.parent?.kind === "unary" ? use.parent.parent : use.parent;
    return user?.kind === "call" ? ownersOfCall(source, user) : [];
  });
  const func = enclosing(node, "function");
  const own =
    parent?.kind === "call"
      ? ownersOfCall(source, parent)
      : parent?.kind === "assign"
        ? spellingsOf(source, parent.target)
        : [(func && declaredName(func)) ?? ""];
  return [...own, ...passedTo].map((owner) => owner + keys);
}

/** The one value that a table's entry is about. */
export function chosenValue({ node, values }: Setting, argument: number | undefined): Node | undefined {
  if (argument !== undefined && node.kind === "call") return positionalArguments(node).at(argument);
  return values.length === 1 ? values[0] : undefined;
}
