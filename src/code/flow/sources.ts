import type { Call, Node } from "../syntax/nodes.ts";
import { enclosing, receiverOf, simpleName, stringValue, unwrapped } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { isSpelt } from "./spellings.ts";
import { HARMLESS, type Tracing, tainted, type Value } from "./value.ts";

/** Entries that the server fills in, among those that the client does. */
const SERVER_ENTRY =
  /^(tmp_name|size|error|REMOTE_ADDR|REQUEST_(METHOD|TIME)|DOCUMENT_ROOT|S(ERVER|CRIPT)_[A-Z]+|argv|[A-Z]+_(ENV|DIR|HOME|ROOT))$/;

const SETTINGS =
  /^((this|self|app|current_app|Rails(\.application)?)\.)?(config|configuration|settings)(\.\w+$|\.get\(["'][\w.:-]+["']|\[["':][\w.]+["']?\]$|\(["'][\w.]+["'])/;
/** A place that a Node program notes on its global object as it starts. */
const OWN_GLOBAL = /^global(This)?\.\w*(path|dir|root|version)$/i;
const ASKS_SERVER = /\b(requests|https?|axios|httpx|client)(\.|::|->)(get|post|request)$/i;
const RAW_URL = /^self\.path$|^(req|request)$/;
const MAX_HOPS = 10;

/** What the language's table says of an expression; null if its value has to be worked out. */
export function valueByTable(tracing: Tracing, node: Node): Value | null {
  const { source } = tracing;
  const table = source.language.flow;
  if (node.kind === "index") {
    const isSetByServer = SERVER_ENTRY.test(stringValue(node.index) ?? "");
    if (isSetByServer && isSpelt(source, node, /^\$_(FILES|SERVER)|META|^\$\w*file/i)) return HARMLESS;
  }
  if (node.kind === "call" && asksForNumber(node)) return HARMLESS;
  if (node.kind === "call" && (readsUpload(node) || table.isInput?.(node))) return tainted("input", node);
  const bindings = node.kind === "name" ? source.variables.of(node)?.bindings : undefined;
  // A variable is followed to its assignment instead, so that the path starts where the input does.
  if (bindings?.some(({ value, path }) => value && path.length === 0)) return null;
  if (!bindings && isHarmless(tracing, node)) return HARMLESS;
  if (isSpelt(source, node, table.pageSources)) return tainted("page", node);
  if (isSpelt(source, node, table.queryReads)) return valueOfQuery(source, node);
  if (isSpelt(source, node, table.sources) && !isOtherRequest(source, node)) return tainted("input", node);
  if (isSpelt(source, node, table.messageSources)) return tainted("message", node);
  if (tracing.hazard === "path" && isSpelt(source, node, table.entryNames)) return tainted("archive", node);
  if (isSpelt(source, node, table.localSources)) return tainted("local", node);
  return !bindings && isSetting(source, node) && !isGiven(source, node) ? HARMLESS : null;
}

/** `req.URL`, where `req` is the program's own description of a request to make, or what it got for one. */
function isOtherRequest(source: Source, node: Node): boolean {
  const { requestType } = source.language.flow;
  if (node.kind !== "member" || !/^\$?(r|req|request)$/.test(simpleName(node.object) ?? "")) return false;
  const { node: declared, value } = source.variables.of(node.object)?.bindings[0] ?? {};
  if (value?.kind === "call" && ASKS_SERVER.test(source.textOf(value.callee))) return true;
  return (
    !!requestType && declared?.kind === "parameter" && declared.type !== null && !requestType.test(declared.type.name)
  );
}

/** A parameter or a local that is merely called `config` may hold anything. */
function isGiven(source: Source, node: Node): boolean {
  const inner =
    node.kind === "call" ? node.callee : node.kind === "member" || node.kind === "index" ? node.object : null;
  if (inner && !source.variables.isSelf(inner)) return isGiven(source, inner);
  return source.variables.of(node)?.bindings.some((binding) => enclosing(binding.node, "function") !== null) ?? false;
}

/** The operator chooses it, by the environment or by the application's settings. */
function isSetting(source: Source, node: Node): boolean {
  if (node.kind !== "member" && node.kind !== "index" && node.kind !== "call") return false;
  const text = source.text.slice(node.start, Math.min(node.end, node.start + 80));
  // The variable's name may be computed.
  const quoted = text.replace(/[[(](?!["'`)])/, '$&"');
  return quoted.search(source.language.style.environmentRead) === 0 || SETTINGS.test(text) || OWN_GLOBAL.test(text);
}

/** A connection string or a link in a response has a query too. */
function valueOfQuery(source: Source, read: Node): Value {
  const { sources, pageSources } = source.language.flow;
  let node = madeFrom(source, read);
  for (let hops = 0; node && hops < MAX_HOPS; hops++) {
    if (isSpelt(source, node, pageSources)) return tainted("page", read);
    if (isSpelt(source, node, sources) || isSpelt(source, node, RAW_URL)) return tainted("input", read);
    if (isSetting(source, node) && !isGiven(source, node)) return HARMLESS;
    const next = madeFrom(source, node);
    // Out of view, or taken out of a parameter as in `({ url }) =>`.
    const isPassedIn = !next && node.kind === "name" && source.variables.of(node)?.bindings[0]?.path.length !== 0;
    if (isPassedIn && /^(url|searchParams|req|request)$/.test(simpleName(node) ?? "")) return tainted("input", read);
    node = next;
  }
  return tainted("unknown", read);
}

function madeFrom(source: Source, wrapped: Node): Node | null {
  const node = unwrapped(wrapped);
  if (node.kind === "member") return node.object;
  if (node.kind === "binary") return node.operator === "+" ? node.right : node.left;
  if (node.kind === "template") return node.parts.at(-1) ?? null;
  if (node.kind !== "call") return source.variables.of(node)?.bindings[0]?.value ?? null;
  return /^get/.test(simpleName(node) ?? "") ? receiverOf(node) : (node.args[0] ?? null);
}

/** PHP gives the body and each upload as a file to read. */
function readsUpload({ args: [file], callee }: Call): boolean {
  if (simpleName(callee) !== "file_get_contents") return false;
  return /^(php:\/\/input|tmp_name)$/.test(stringValue(file?.kind === "index" ? file.index : file) ?? "");
}

/** Rust's `parse` gives a number or the like, unless the code asks it for a path or a URL. */
function parsesAsText(source: Source, node: Node): boolean {
  if (node.kind !== "call" || node.args.length > 0 || simpleName(node) !== "parse") return false;
  const asked = source.textOf({ start: node.callee.end, end: node.end }) + enclosing(node, "assign")?.type?.name;
  return /PathBuf|Ur[il]\b/.test(asked);
}

/** `args.get("page", type=int)`, `pluck(:id)` and `filter_input(INPUT_GET, "page", FILTER_VALIDATE_INT)`. */
function asksForNumber(call: Call): boolean {
  const { args } = call;
  if (/^(pluck|values_list)$/.test(simpleName(call) ?? "")) return /(^|_)id$/.test(stringValue(args[0]) ?? "");
  return args.some((argument) => {
    if (argument.kind === "name") return /^FILTER_\w+_(INT|FLOAT|BOOL(EAN)?|IP|SPECIAL_CHARS)$/.test(argument.name);
    const isType = argument.kind === "pair" && argument.key === "type";
    return isType && /^(int|float|bool)$/.test(simpleName(argument.value) ?? "");
  });
}

function isHarmless(tracing: Tracing, node: Node): boolean {
  const { source } = tracing;
  if (isSpelt(source, node, source.language.flow.safeCalls)) return !parsesAsText(source, node);
  return isSanitised(tracing, node);
}

/** A field called `quote` is no sanitiser, but the safe parts of a path or a URL are read as members. */
function isSanitised({ source, hazard }: Tracing, node: Node): boolean {
  const counts = node.kind === "call" || (node.kind !== "name" && (hazard === "path" || hazard === "url"));
  return counts && isSpelt(source, node, source.language.flow.sanitisers[hazard]);
}
