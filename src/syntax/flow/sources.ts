import type { Call, Node } from "../nodes.ts";
import { simpleName, stringValue } from "../shapes.ts";
import { isSpelt } from "./spellings.ts";
import { HARMLESS, type Tracing, tainted, type Value } from "./value.ts";

/** Entries that the server fills in, among those that the client does. */
const SERVER_ENTRY =
  /^(tmp_name|size|error|REMOTE_ADDR|REQUEST_(METHOD|TIME)|DOCUMENT_ROOT|S(ERVER|CRIPT)_[A-Z]+|argv|[A-Z]+_(ENV|DIR|HOME|ROOT))$/;

/** What the language's table says of an expression; null if its value has to be worked out. */
export function valueByTable(tracing: Tracing, node: Node): Value | null {
  const { source } = tracing;
  const table = source.language.flow;
  if (node.kind === "index") {
    const isSetByServer = SERVER_ENTRY.test(stringValue(node.index) ?? "");
    if (isSetByServer && isSpelt(source, node, /^\$_(FILES|SERVER)|META|^\$\w*file/i)) return HARMLESS;
  }
  if (node.kind === "call" && asksForNumber(node)) return HARMLESS;
  if (node.kind === "call" && stringValue(node.args[0]) === "php://input") return tainted("input", node);
  const bindings = node.kind === "name" ? source.variables.of(node)?.bindings : undefined;
  // A variable is followed to its assignment instead, so that the path starts where the input does.
  if (bindings?.some(({ value, path }) => value && path.length === 0)) return null;
  if (!bindings && (isSpelt(source, node, table.safeCalls) || isSanitised(tracing, node))) return HARMLESS;
  if (isSpelt(source, node, table.pageSources)) return tainted("page", node);
  if (isSpelt(source, node, table.sources)) return tainted("input", node);
  if (isSpelt(source, node, table.messageSources)) return tainted("message", node);
  return isSpelt(source, node, table.localSources) ? tainted("local", node) : null;
}

/** `args.get("page", type=int)` and `filter_input(INPUT_GET, "page", FILTER_VALIDATE_INT)`. */
function asksForNumber({ args }: Call): boolean {
  return args.some((argument) => {
    if (argument.kind === "name") return /^FILTER_\w+_(INT|FLOAT|BOOL(EAN)?|IP|SPECIAL_CHARS)$/.test(argument.name);
    const isType = argument.kind === "pair" && argument.key === "type";
    return isType && /^(int|float|bool)$/.test(simpleName(argument.value) ?? "");
  });
}

/** A field called `quote` is no sanitiser, but the safe parts of a path or a URL are read as members. */
function isSanitised({ source, hazard }: Tracing, node: Node): boolean {
  const counts = node.kind === "call" || (node.kind !== "name" && (hazard === "path" || hazard === "url"));
  return counts && isSpelt(source, node, source.language.flow.sanitisers[hazard]);
}
