import type { SinkUse } from "../../syntax/flow/sinks.ts";
import type { Hazard } from "../../syntax/flow/table.ts";
import { Tracer } from "../../syntax/flow/tracer.ts";
import { joined, type Taint, type Value } from "../../syntax/flow/value.ts";
import type { Node, Span } from "../../syntax/nodes.ts";
import { simpleName } from "../../syntax/shapes.ts";
import type { CodeContext, CodeHit } from "../rule.ts";

/** What sets one kind of injection apart from the others. */
export interface Injection {
  hazard: Hazard;
  /** What the sink takes: "a SQL statement". */
  target: string;
  /** What someone who controls the value can do: "read or change any data". */
  harm: string;
  /** Whether the constant text shows that a sink with a common name is of this kind. */
  looksThePart(text: string): boolean;
  /** Whether a spliced value of unknown origin is worth raising. */
  suspects(taint: Taint, context: CodeContext): boolean;
}

const ORIGINS = { input: "from the request", local: "from the user's input" } as const;

export function* injections(kind: Injection, uses: Iterable<SinkUse>, context: CodeContext): Iterable<CodeHit> {
  const reported = new Set<Node>();
  for (const use of uses) {
    const tracer = new Tracer(context.source, kind.hazard, use.node, context.budget);
    const value: Value = joined(use.values.map(tracer.trace));
    if (use.ambiguous && !kind.looksThePart(value.text)) continue;
    const taint = value.taints.find((one) => matters(one, kind, context));
    // `execute(text(sql))` is two sinks around one fault.
    const last = taint?.steps.findLast((step) => step.kind !== "call");
    if (!taint || (last && reported.has(last) && overlapsEarlier(use, reported))) continue;
    reported.add(use.node);
    if (last) reported.add(last);
    yield describe(use, taint, kind, context);
  }
}

function overlapsEarlier({ node }: SinkUse, reported: ReadonlySet<Node>): boolean {
  for (let above = node.parent; above; above = above.parent) if (reported.has(above)) return true;
  return false;
}

function matters(taint: Taint, kind: Injection, context: CodeContext): boolean {
  if (taint.origin === "input") return true;
  // A tool that runs the whole command or query that its user typed is doing its job.
  if (!taint.spliced) return false;
  return taint.origin === "local" || (context.file.role === "source" && kind.suspects(taint, context));
}

/** A call in a chain is placed at its own name, not where the chain starts. */
function focusOf({ node, callee }: SinkUse): Span {
  const name = callee.kind === "member" && node.kind === "call" && node.callee === callee ? callee.name : null;
  return name ? { start: callee.end - name.length, end: node.end } : node;
}

function describe(use: SinkUse, taint: Taint, kind: Injection, { show, source }: CodeContext): CodeHit {
  const [origin = use.node] = taint.steps;
  const value = show(origin.kind === "parameter" ? origin.target : origin);
  const isLong = source.textOf(use.callee).length > 40 && use.callee.kind === "member";
  const sink = show(
    isLong ? { start: use.callee.end - (simpleName(use.callee)?.length ?? 0), end: use.callee.end } : use.callee,
  );
  const variables = taint.steps.flatMap((step) => (step.kind === "assign" ? [show(step.target)] : []));
  const path = [...new Set([value, ...variables, sink])].join(" → ");
  const steps = taint.steps.filter((step) => source.isReal(step));
  const trail = steps.map((span, at) => ({ span, note: at === 0 ? "the value enters" : "it is passed on" }));
  const common = { at: use.node, focus: focusOf(use), trail };
  const verb = taint.spliced ? "is spliced into" : "is used as";
  if (taint.origin === "unknown") {
    return {
      ...common,
      title: `${value} ${verb} ${kind.target}`,
      detail: `${value} ${verb} ${kind.target} without escaping (${path}). Where it comes from is not in view. Can a user influence it? If so, they can ${kind.harm}.`,
      severity: "High",
      confidence: 70,
      certainty: "uncertain",
    };
  }
  return {
    ...common,
    title: `${taint.origin === "input" ? "Request" : "User"} input ${value} reaches ${kind.target}`,
    detail: `${value} comes ${ORIGINS[taint.origin]} and ${verb} ${kind.target} without escaping (${path}). Whoever supplies it can ${kind.harm}.`,
    certainty: "proven",
  };
}
