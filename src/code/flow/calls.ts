/** What the result of a call holds of its receiver and its arguments. */
import type { Call, Node } from "../syntax/nodes.ts";
import {
  descendants,
  optionOf,
  positionalArguments,
  receiverOf,
  simpleName,
  stringValue,
  unwrapped,
} from "../syntax/shapes.ts";
import { isConstantName } from "./constants.ts";
import { valueOfFormat } from "./formats.ts";
import { localCallee, resultsOf } from "./local-calls.ts";
import { patternAmong, removesHarm } from "./patterns.ts";
import { isEnum } from "./safe-types.ts";
import { isSpelt } from "./spellings.ts";
import type { Hazard } from "./table.ts";
import { either, HARMLESS, HOLE, isFromOutside, joined, partOf, type Tracing, tainted, type Value } from "./value.ts";
import { APPENDS } from "./writes.ts";

/** Methods that mix their arguments into the text of their receiver. */
const MIXES = /^([cC]oncat|[jJ]oin(path)?|[pP]ad(Start|End|Left|Right)|resolve(Sibling)?|with_(name|file_name)|chain)$/;
const FALLS_BACK = /^(get|fetch|getOrDefault|GetValueOrDefault|unwrap_or|orElse)$/;
const JOINS = /join|concat|combine|resolve|sprint|^(append|get|of|File|(Pure)?Path|Pathname|new)$/i;
/** An absolute URL on either side wins. */
const RESOLVES_URL = /(^|\.)(urljoin|URI\.join|Uri|URL)$/;
const REPLACES = /^(str_i?|preg_)?replace(_?all|first|AllString)?$|^(g?sub|tr|delete)!?$/i;
const ACRONYM = /^(JSON|UR[IL]|UUID|DB|IO|YAML|CGI|ERB|JWT|CSV|HTTP|DSL)$/;
const MAPS = /^(map|array_map|flatMap|flat_map|collect|Select|mapToObj|and_then|then|let|mapNotNull|joinToString)$/;
/** Empty containers, and runs of one constant such as a query's placeholders. */
const MAKES_BLANKS =
  /^(make|Array(\.new)?|array_fill|Collections\.nCopies|Enumerable\.(Repeat|Range)|IntStream\.range|(Vec|String)\.with_capacity|Vec\.new|strings\.Builder|(std\.)?iter\.repeat)$|^str_repeat$/;
const MAKES_NUMBER =
  /^(Number|parseInt|parseFloat|int|float|intval|floatval|absint|to_i|to_f|Parse|parseLong|escape\w*|quote)$/;
const DECODES = /decode|unescape|unquote|decompress|inflate|gunzip|unzip|^(trim|strip|normali[sz]e|lower|upper)/i;
const SIGNED = /jwt|jose|decode\w*(token|session)$/i;
/** What a file or a server holds is not its name. */
const LOADS =
  /^(read_(text|bytes)|exists\??|stat|open(Stream|Connection)|iterdir|listFiles|store(As|Publicly)?|find_by\w*|constantize)$/;
/** The project's own escaping helpers, known only by their names. */
const NAMED_AS_CLEANER =
  /(?<!un)(escape|saniti[sz]e|purify|slugify)|^(quote|esc$|esc_)|placeholders?$|^(remove|strip|replace)_?(invalid|illegal|unsafe)_?file_?name|^clean_?file_?name$/i;
const NAMED_AS_SAFE = /^_?([sS]afe|[sS]ecure)[A-Z_](?!load|[pP]arse|substitute|constantize)/;
const SPECIALITIES: ReadonlyArray<[RegExp, Hazard | null]> = [
  [/html|xml|xss|attr/i, "html"],
  [/sql|mysql|escape_string/i, "sql"],
  [/shell/i, "shell"],
  [/file_?name|path$/i, "path"],
  [/regexp?$|like$/i, null],
];

export function valueOfCall(tracing: Tracing, call: Call): Value {
  const { source } = tracing;
  const { formatters, carriers } = source.language.flow;
  const name = simpleName(call) ?? "";
  const receiver = receiverOf(call);
  if (REPLACES.test(name) && call.args.length > 0) return replaced(tracing, call, name);
  if (isSpelt(source, call, MAKES_BLANKS) && !isCopy(tracing, call))
    return either(call.args.filter(({ kind }) => kind === "literal").map(tracing.trace));
  if (name === "buildString") return built(tracing, call);
  const mapped = MAPS.test(name) ? valueOfMapping(tracing, call) : null;
  if (mapped) return mapped;
  if (isSpelt(source, call, carriers)) return carried(tracing, call, name);
  if (NAMED_AS_CLEANER.test(name) || NAMED_AS_SAFE.test(name)) return cleaned(tracing, call, name);
  const local = localCallee(source, call);
  if (local) return tracing.resultOf(call, local);
  if (isSpelt(source, call, formatters)) {
    const isMethod = receiver !== null && !isNamespace(tracing, receiver) && !/printf$/i.test(name);
    const operands = isMethod ? [receiver, ...call.args] : call.args.filter((one) => !isLocale(one));
    return valueOfFormat(tracing, operands, call, /printf$/i.test(name) ? "%" : null);
  }
  if (call.form === "tagged" || isLookUp(tracing, call, name)) return HARMLESS;
  return valueOfOtherCall(tracing, call, name, receiver);
}

/** The lambda appends to a builder that it does not name. */
function built({ trace }: Tracing, call: Call): Value {
  const appends = descendants(call, "call").filter((one) => /^append(Line)?$/.test(simpleName(one) ?? ""));
  return joined(appends.sort((a, b) => a.end - b.end).flatMap(({ args }) => args.map(trace)));
}

/** A method keeps the text of its receiver, and a decoder that of its argument. Of the rest nothing is known here. */
function valueOfOtherCall(tracing: Tracing, call: Call, name: string, receiver: Node | null): Value {
  const own = receiver && !isNamespace(tracing, receiver) ? valueOfMethod(tracing, call, name, receiver) : null;
  if (own && isFromOutside(own)) return own;
  // A token's claims were written by whoever signed it.
  const decodes = (DECODES.test(name) || (name === "compile" && !receiver)) && !isSpelt(tracing.source, call, SIGNED);
  const decoded = decodes ? tracing.trace(call.args[0]) : HARMLESS;
  if (isFromOutside(decoded)) return decoded;
  const elsewhere = tracing.resultOf(call, null);
  return own && !isFromOutside(elsewhere) ? own : elsewhere;
}

/** Ruby's `Array(value)` wraps its argument, where JavaScript's takes a length. */
function isCopy(tracing: Tracing, call: Call): boolean {
  return simpleName(call) === "Array" && isFromOutside(tracing.trace(call.args[0]));
}

function isLocale(node: Node): boolean {
  return node.kind === "member" && /^(Locale|CultureInfo)$/.test(simpleName(node.object) ?? "");
}

/** `COLUMNS.get(key)` on a constant, which Django's `request.GET` is not; or a member of an enum. */
function isLookUp({ source, trace }: Tracing, call: Call, name: string): boolean {
  const receiver = receiverOf(call);
  if (receiver === null) return isEnum(source, name);
  if (isConstantName(simpleName(receiver)))
    return /^(get|fetch|find|dig|detect)/i.test(name) && !isFromOutside(trace(receiver));
  return /^(valueOf|values|from|tryFrom)$/.test(name) && /^[A-Z]/.test(simpleName(receiver) ?? "");
}

/** A module, a type or `this`: what is called on it says nothing about the text that comes back. */
function isNamespace({ source }: Tracing, receiver: Node): boolean {
  if (source.variables.isSelf(receiver)) return true;
  if (receiver.kind !== "name") return false;
  const kind = source.variables.of(receiver)?.bindings[0]?.node.kind;
  if (isConstantName(receiver.name) && !ACRONYM.test(receiver.name)) return kind === "class";
  return kind === "import" || kind === "class" || (kind === undefined && /^[A-Z]/.test(receiver.name));
}

/** Escaping for one place is no help in another. */
function cleaned({ hazard, trace }: Tracing, call: Call, name: string): Value {
  const speciality = SPECIALITIES.find(([pattern]) => pattern.test(name));
  return speciality && speciality[1] !== hazard ? either(call.args.map(trace)) : HARMLESS;
}

function carried(tracing: Tracing, call: Call, name: string): Value {
  const { source, hazard, trace } = tracing;
  const host = hazard === "url" ? (optionOf(call, "Host") ?? optionOf(call, "host")) : null;
  if (host) return trace(host);
  if (hazard === "url" && call.args.length === 2 && isSpelt(source, call, RESOLVES_URL))
    return either(call.args.map(trace));
  const parts = call.args.flatMap(itemsOf).map(trace);
  const variable = parts.filter(({ taints }) => taints.length > 0);
  const value = JOINS.test(name) || variable.length === 0 ? joined(parts) : either(variable);
  // `Clean("/" + name)` has no `..` left, and is then put under a folder.
  const isRooted =
    hazard === "path" && value.text === `/${HOLE}` && isSpelt(source, call, source.language.flow.normalisers);
  return isRooted ? HARMLESS : value;
}

/** The items of a list that is written in place, which keep their order when it is joined. */
function itemsOf(node: Node): Node[] {
  const inner = unwrapped(node);
  return inner.kind === "collection" && inner.items.every(({ kind }) => kind !== "pair") ? inner.items : [node];
}

/** The text, the pattern and the replacement stand in a different order in each library. */
function operandsOfReplace(tracing: Tracing, call: Call, name: string): Array<Node | null | undefined> {
  const receiver = receiverOf(call);
  const [first, second, third] = positionalArguments(call);
  const isFunction =
    receiver === null || isNamespace(tracing, receiver) || /^(re|strings)$/.test(simpleName(receiver) ?? "");
  if (isFunction && third) return /^[a-z]/.test(name) ? [third, first, second] : [first, second, third];
  if (!receiver || !isSpelt(tracing.source, call, /([rR]egexp?|\bre)\.\w*([cC]ompile|new)|^Regex\.|AllString$|_all$/)) {
    return [receiver, first, second];
  }
  return name === "sub" ? [second, receiver, first] : [first, receiver, second];
}

function replaced(tracing: Tracing, call: Call, name: string): Value {
  const [text, pattern, replacement] = operandsOfReplace(tracing, call, name);
  const written = patternAmong(tracing.source, [pattern]);
  // Ruby's `tr` and `delete` take a set of characters without its brackets.
  const set = /^(tr|delete)/.test(name) ? `[${written}]` : written;
  if (set !== null && removesHarm(set, stringValue(replacement), tracing.hazard)) return HARMLESS;
  const [own, added] = [tracing.trace(text), tracing.trace(replacement)];
  if (!text) return tainted("unknown", call);
  return added.taints.length === 0 ? own : joined([own, added]);
}

/** Each element becomes what a function, written in place or named, makes of it. */
function valueOfMapping({ source, trace }: Tracing, call: Call): Value | null {
  const isMethod = receiverOf(call) !== null;
  const mapper = isMethod ? call.args.at(-1) : call.args[0];
  if (mapper?.kind === "function") return either(resultsOf(source, mapper).map(trace));
  const named = mapper && (mapper.kind === "unary" ? mapper.operand : mapper);
  if (named && MAKES_NUMBER.test(stringValue(named) ?? simpleName(named) ?? "")) return HARMLESS;
  return isMethod ? null : trace(call.args[1]);
}

function valueOfMethod({ trace }: Tracing, call: Call, name: string, receiver: Node): Value {
  if (name === "fill") return trace(call.args.at(-1));
  if (LOADS.test(name)) return tainted("unknown", call);
  const args = positionalArguments(call);
  if (MIXES.test(name) || APPENDS.test(name)) return joined([receiver, ...args].flatMap(itemsOf).map(trace));
  const own = partOf(trace(receiver), unwrapped(receiver), call);
  return FALLS_BACK.test(name) ? either([own, trace(/^(unwrap_)?or/.test(name) ? args[0] : args[1])]) : own;
}
