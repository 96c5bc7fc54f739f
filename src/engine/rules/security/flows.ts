/** What the rules that trace a value to a sink have in common. */

import { valueOfFormat } from "../../../code/flow/formats.ts";
import { ingredientsOf } from "../../../code/flow/ingredients.ts";
import type { SinkUse } from "../../../code/flow/sinks.ts";
import type { Hazard } from "../../../code/flow/table.ts";
import { Tracer } from "../../../code/flow/tracer.ts";
import { joined, type Taint, type Value, type ValueOrigin } from "../../../code/flow/value.ts";
import type { Node, Span } from "../../../code/syntax/nodes.ts";
import { contains, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isTestCode } from "../../../code/syntax/test-code.ts";
import { code, wordsOf } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../rule.ts";

/** One part of a value that reaches a sink. */
export interface Flow {
  source: Source;
  use: SinkUse;
  value: Value;
  taint: Taint;
}

const MAX_CALLEE_LENGTH = 40;

const ORIGINS: Record<ValueOrigin, { noun: string; from: string }> = {
  input: { noun: "Request input", from: "comes from the request" },
  page: { noun: "Page input", from: "comes from a link or another window" },
  message: { noun: "Message content", from: "comes from a message" },
  archive: { noun: "The entry name", from: "comes from an archive" },
  local: { noun: "User input", from: "comes from the user's input" },
  unknown: { noun: "The value", from: "comes from code that is not in view" },
};

/** For each sink, the worst part of its value that `matters`. */
export function* flowsTo(
  hazard: Hazard,
  uses: Iterable<SinkUse>,
  context: CodeContext,
  matters: (flow: Flow) => boolean,
): Iterable<Flow> {
  const { source } = context;
  const reported = new Map<Node | undefined, SinkUse[]>();
  for (const use of uses) {
    const value = valueAt(use, hazard, context);
    const taint = value.taints.find((one) => matters({ source, use, value, taint: one }));
    if (!taint || isTestCode(context.source, use.node)) continue;
    // `execute(text(sql))` is two sinks around one fault.
    const earlier = reported.get(taint.steps[0]) ?? [];
    if (earlier.slice(-4).some((other) => overlap(other, use))) continue;
    earlier.push(use);
    reported.set(taint.steps[0], earlier);
    yield { source, use, value, taint };
  }
}

function overlap(a: SinkUse, b: SinkUse): boolean {
  return (
    a.values[0] === b.values[0] ||
    a.node === b.node ||
    a.values.some((value) => contains(value, b.node)) ||
    b.values.some((value) => contains(value, a.node))
  );
}

function valueAt({ node, callee, values }: SinkUse, hazard: Hazard, { source, budget, outside }: CodeContext): Value {
  const tracer = new Tracer(source, hazard, node, budget, outside);
  const formats = /printf$|^format$/.test(simpleName(callee) ?? "");
  return formats ? valueOfFormat(tracer, values, node, "%") : joined(values.map(tracer.trace));
}

/** The words in the names that a value goes by on its way. */
export function wordsAlong({ use, taint, source }: Flow): string[] {
  const parts = use.values.flatMap((value) => ingredientsOf(source, value));
  return [...taint.steps, ...parts].flatMap((step) => {
    const named = step.kind === "assign" || step.kind === "parameter" ? step.target : step;
    const key = named.kind === "index" ? named.index : named.kind === "call" ? named.args[0] : null;
    return wordsOf(stringValue(key) ?? simpleName(named) ?? "");
  });
}

/** The parts of a finding's sentences, in the code's own names. */
export interface Telling {
  /** "Request input `req.query.name`". */
  subject: string;
  /** "`req.query.name` comes from the request". */
  origin: string;
  value: string;
  sink: string;
  /** "`req.query.name` → `name` → `db.query`". */
  path: string;
  place: Pick<CodeHit, "at" | "focus" | "trail" | "far" | "basis">;
}

export function tell({ use, taint, value: { taints } }: Flow, { show, source }: CodeContext): Telling {
  const [start = use.node, next] = taint.steps;
  const isPattern = start.kind === "parameter" && start.target.kind === "collection" && next?.kind === "name";
  const named = isPattern ? next : start.kind === "parameter" ? start.target : start;
  // Rust's `Path(name)`.
  const value = show((start.kind === "parameter" && named.kind === "call" && named.args[0]) || named);
  const isLong = use.callee.end - use.callee.start > MAX_CALLEE_LENGTH;
  const sink = show(isLong ? lastNameOf(use.callee) : use.callee);
  const variables = taint.steps.flatMap((step) => (step.kind === "assign" ? [show(step.target)] : []));
  const steps = taint.steps.filter((step) => source.isReal(step));
  const trail = steps.map((span, at) => ({
    span,
    note: at === 0 && !taint.far ? "the value enters" : "it is passed on",
  }));
  // Only the worst input is told, but a decision on it does not cover one that comes later.
  const basis = taints.map(({ steps: [first], far }) => `${far?.file} ${far?.quote} ${first && source.textOf(first)}`);
  const { noun, from } = ORIGINS[taint.origin];
  return {
    subject: `${noun} ${value}`,
    origin: `${value} ${from}${taint.far ? `, by way of ${code(`${taint.far.file}:${taint.far.line}`)},` : ""}`,
    value,
    sink,
    path: [...new Set([value, ...variables, sink])].join(" → "),
    place: { at: use.node, focus: focusOf(use.node), trail, far: taint.far, basis },
  };
}

export function lastNameOf(node: Node): Span {
  return node.kind === "member" ? { start: node.end - node.name.length, end: node.end } : node;
}

/** A call in a chain is placed at its own name, not where the chain starts. */
export function focusOf(node: Node): Span {
  return node.kind === "call" && node.callee.kind === "member"
    ? { start: lastNameOf(node.callee).start, end: node.end }
    : node;
}
