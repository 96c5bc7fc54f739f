import type { SinkUse } from "../../../code/flow/sinks.ts";
import { isSpelt } from "../../../code/flow/spellings.ts";
import type { Memory } from "../../../code/syntax/library.ts";
import { apiOf, callsOf } from "../../../code/syntax/library-calls.ts";
import { fixedBuffer, numberOf } from "../../../code/syntax/memory.ts";
import type { Call, Index, Node } from "../../../code/syntax/nodes.ts";
import { descendants, enclosing, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { mentionsOf, soleValue, startingIn } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { type Flow, flowsTo, tell } from "./flows.ts";

const HARM =
  "What does not fit overwrites the memory behind it, which crashes the program or lets the sender take it over.";
const CHECK = "Build with `-fsanitize=address`, and supply a line of 5,000 letters.";
const MEASURES = /len(gth)?$|^size$/i;
const CONVERSION = /%%|%([-+ #\d]*)(\.[\d*]+)?[hljzt]*([a-zA-Z[])/g;

function* unboundedReads(memory: Memory, { source, show }: CodeContext): Iterable<CodeHit> {
  for (const [call] of callsOf(source, memory.unbounded))
    yield {
      at: call,
      title: `${show(call.callee)} reads a line of any length`,
      detail: `It cannot be told how large its buffer is. ${HARM}`,
      check: CHECK,
    };
  for (const [call, { format }] of callsOf(source, memory.scans)) {
    const marks = [...(stringValue(call.args[format]) ?? "").matchAll(CONVERSION)].filter(([mark]) => mark !== "%%");
    const read = format > 0 ? fixedBuffer(source, call.args[0]) : null;
    const overflows = marks.some(([, width, , verb], at) => {
      const buffer = !width && (verb === "s" || verb === "[") ? fixedBuffer(source, call.args[format + 1 + at]) : null;
      return buffer && !(read && (read.written === buffer.written || read.bytes <= buffer.bytes));
    });
    if (overflows && !isMeasured(source, call))
      yield {
        at: call,
        title: `${show(call.callee)} reads a word of any length into a fixed buffer`,
        detail: `Its format gives no width. ${HARM}`,
        check: CHECK,
      };
  }
}

/** The most that a size can be, or NaN. What a read gives back is as large as the read allows, unless it is tested. */
function mostOf(size: Node, memory: Memory, source: Source): number {
  if (size.kind === "unary" && size.operator === "sizeof")
    return fixedBuffer(source, size.operand)?.bytes ?? Number.NaN;
  const read = soleValue(source, size);
  const entry = apiOf(source, read, memory.sized);
  const limit = read.kind === "call" && entry?.buffer === 1 ? read.args[entry.size] : undefined;
  const variable = source.variables.of(size);
  if (!limit || !variable || soleValue(source, limit).kind === "call") return numberOf(source, source.textOf(size));
  const isTested = mentionsOf(source, variable).some(
    ({ parent }) =>
      parent?.kind === "cast" || (parent?.kind === "binary" && !/^(0|-1)$/.test(source.textOf(parent.right))),
  );
  return isTested ? Number.NaN : mostOf(limit, memory, source);
}

function* wrongSizes(memory: Memory, { source, show }: CodeContext): Iterable<CodeHit> {
  for (const [call, entry] of callsOf(source, memory.sized)) {
    const [target, size] = [call.args[entry.buffer], call.args[entry.size]];
    const buffer = fixedBuffer(source, target);
    if (!target || !size || !buffer) continue;
    const bytes = mostOf(size, memory, source);
    if (!(bytes > buffer.bytes)) continue;
    yield {
      at: call,
      title: `${show(call.callee)} is allowed ${bytes} bytes of ${show(target)}, which has ${buffer.bytes}`,
      detail: entry.onlyReads ? "The memory behind the buffer is sent along with it." : HARM,
      check: "Compare the size in the call with the buffer's declaration.",
    };
  }
}

/** What an index reaches for certain: itself, or the bound of a loop that counts up to and including it. */
function highestOf(element: Index, source: Source): string {
  const { index } = element;
  const loop = enclosing(element, "loop");
  const written = index ? source.textOf(index) : "";
  if (index?.kind !== "name" || !loop?.body) return written;
  const [, test, step] = loop.head;
  const counts = step?.kind === "unary" && step.operator === "++" && source.textOf(step.operand) === written;
  const isPlain = (["if", "jump", "switch"] as const).every((kind) => descendants(loop, kind).length === 0);
  return counts && isPlain && test?.kind === "binary" && test.operator === "<=" && source.textOf(test.left) === written
    ? source.textOf(test.right)
    : written;
}

function* indexesPastEnd({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const element of source.all("index")) {
    // A struct's last field is often declared short, and the address just past an array is a common way to mark its end.
    const isRead = element.object.kind === "name" && element.parent?.kind !== "unary";
    const size = isRead ? fixedBuffer(source, element.object)?.written : undefined;
    const highest = size ? highestOf(element, source) : "";
    const isConstant = /^[A-Z\d_]+$/.test(highest);
    if (!size || !isConstant || (highest !== size && !(numberOf(source, highest) >= numberOf(source, size)))) continue;
    yield {
      at: element,
      title: `${show(element)} reaches past the end of ${show(element.object)}`,
      detail: `The index gets to ${code(highest)}, and an array of ${code(size)} ends one before that size. What lies behind it is read or overwritten.`,
      check: "Build with `-fsanitize=address`, and run this line.",
    };
  }
}

/** Something's length is tested before the call, which is how a copy is usually made safe. */
function isMeasured(source: Source, call: Call): boolean {
  const span = { start: enclosing(call, "function")?.start ?? 0, end: call.start };
  const isLength = (node: Node): boolean => MEASURES.test(simpleName(soleValue(source, node)) ?? "");
  return startingIn(source, "binary", span).some(
    (test) =>
      /^[<>]=?$/.test(test.operator) && [...descendants(test, "call"), ...descendants(test, "name")].some(isLength),
  );
}

/** The texts that a call writes in full: not those under a precision, and not what is known to fit. */
function unboundedParts(source: Source, call: Call, from: number): Node[] {
  const [first, ...rest] = call.args.slice(from);
  const format = /printf$/.test(simpleName(call) ?? "") ? stringValue(first) : null;
  const marks = [...(format ?? "").matchAll(CONVERSION)].filter(([mark]) => mark !== "%%");
  const values = marks.flatMap((mark) => (mark[2] === ".*" ? [mark, mark] : [mark]));
  const parts =
    format === null
      ? call.args.slice(from, from + 1)
      : rest.filter((_, at) => values[at]?.[3] === "s" && !values[at][2]);
  const room = fixedBuffer(source, call.args[0]);
  const buffers = parts.map((part) => fixedBuffer(source, part));
  const most = buffers.reduce(
    (sum, one) => sum + (one?.bytes ?? Number.POSITIVE_INFINITY),
    format?.replace(CONVERSION, "").length ?? 0,
  );
  // Between buffers whose sizes are not in view, nothing can be said.
  return buffers.every(Boolean) && !(most > (room?.bytes ?? Number.NaN)) ? [] : parts;
}

function* copies(memory: Memory, source: Source): Iterable<SinkUse> {
  const unbounded = source.language.flow.copiers?.filter(({ isUnbounded }) => isUnbounded) ?? [];
  // A limit that is the length of what is copied limits nothing.
  const unlimited = new Set(
    [...callsOf(source, memory.sized)].flatMap(([call, { buffer, size }]) => {
      const [copied, limit] = [call.args[1], call.args[size]];
      const isOwnLength = copied && limit && source.textOf(limit).startsWith(`strlen(${source.textOf(copied)})`);
      return buffer === 0 && isOwnLength ? [call] : [];
    }),
  );
  for (const node of source.all("call")) {
    const from = unlimited.has(node) ? 1 : unbounded.find(({ pattern }) => isSpelt(source, node, pattern))?.from;
    if (from === undefined || !fixedBuffer(source, node.args[0]) || isMeasured(source, node)) continue;
    for (const part of unboundedParts(source, node, from)) yield { node, callee: part, values: [part], sink: {} };
  }
}

const mayBeLong = ({ taint }: Flow): boolean => taint.origin !== "unknown" || taint.steps[0]?.kind === "parameter";

export const bufferOverflow: CodeRule = {
  id: "buffer-overflow",
  summary: "Input of any length is read or copied into a fixed buffer, or a size or an index goes past its buffer.",
  severity: "High",
  confidence: 90,
  effort: "XS",
  source: "CWE-120",
  roles: { example: "Medium", script: "Medium" },
  lintedAs: ["clang-analyzer-security.insecureAPI.strcpy"],
  hazard: "length",
  *check(context) {
    const { source, show } = context;
    const { memory } = source.language.library;
    if (!memory) return;
    yield* unboundedReads(memory, context);
    yield* wrongSizes(memory, context);
    yield* indexesPastEnd(context);
    for (const flow of flowsTo("length", copies(memory, source), context, mayBeLong)) {
      const { node } = flow.use;
      if (node.kind !== "call" || !node.args[0]) continue;
      const { origin, value, place } = tell(flow, context);
      const isProven = flow.taint.origin !== "unknown";
      yield {
        ...place,
        title: `${show(node.callee)} copies ${value} into ${show(node.args[0])}, however long it is`,
        detail: `${origin}, and nothing compares its length with the buffer's size. ${HARM}`,
        check: CHECK,
        ...(isProven ? { certainty: "proven" } : { severity: "Medium", confidence: 80 }),
      };
    }
  },
};
