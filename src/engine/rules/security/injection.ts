import type { SinkUse } from "../../../code/flow/sinks.ts";
import type { Hazard } from "../../../code/flow/table.ts";
import type { Taint } from "../../../code/flow/value.ts";
import { rootOf } from "../../../code/syntax/library-calls.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { enclosingSymbol, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { soleValue } from "../../../code/syntax/usage.ts";
import type { Severity } from "../../../contract/vocabulary.ts";
import type { CodeContext, CodeHit, SpanEdit } from "../rule.ts";
import { isOneOff } from "../surroundings.ts";
import { type Flow, flowsTo, tell } from "./flows.ts";

/** What sets one kind of injection apart from the others. */
export interface Injection {
  hazard: Hazard;
  /** What the sink takes: "a SQL statement". */
  target: string;
  /** What someone who controls the value can do: "read or change any data". */
  harm: string;
  /** A harmless input, and the sign that it was taken for code. */
  probe: { input: string; sign: string };
  /** Whether the value shows that a sink with a common name is of this kind. */
  looksThePart(flow: Flow): boolean;
  /** Whether a spliced value of unknown origin is worth raising. */
  suspects(taint: Taint, source: Source): boolean;
  /** How much such a value weighs, where that is less than High. */
  weigh?(taint: Taint, source: Source): Severity | undefined;
  /** A rewrite that keeps every value apart from the text. */
  mend?(use: SinkUse, source: Source): SpanEdit[] | undefined;
}

export function* injections(kind: Injection, uses: Iterable<SinkUse>, context: CodeContext): Iterable<CodeHit> {
  for (const flow of flowsTo(kind.hazard, uses, context, (one) => matters(one, kind, context))) {
    yield { ...describe(flow, kind, context), edits: kind.mend?.(flow.use, flow.source) };
  }
}

function matters(flow: Flow, kind: Injection, { file }: CodeContext): boolean {
  const { use, taint } = flow;
  if (use.sink.ambiguous && !kind.looksThePart(flow)) return false;
  if (kind.hazard === "sql" && isOtherOption(flow)) return false;
  if (taint.origin === "input" || taint.origin === "page") return true;
  if (use.sink.inputOnly) return false;
  if (taint.origin === "message") return true;
  // A tool that runs the whole command or query that its user typed is doing its job.
  if (taint.origin === "local") return taint.spliced || kind.hazard === "code";
  const mayServeUsers = file.role === "source" && !isOneOff(file.path);
  return taint.spliced && mayServeUsers && !startsAtService(taint) && kind.suspects(taint, flow.source);
}

/** Of a query's options, a driver runs only the text. */
function isOtherOption({ use, taint: { key }, source }: Flow): boolean {
  const isOptions = use.values.every((value) => soleValue(source, value).kind === "collection");
  return isOptions && !!key && !/text|sql|query|statement/i.test(key);
}

/** A caller chooses it, or may do so out of a hunk's view. */
export function isHandedIn({ steps: [start] }: Taint, source: Source): boolean {
  if (!start || start.kind === "parameter" || !source.whole) return true;
  return source.variables.of(rootOf(start))?.bindings[0]?.node.kind === "parameter";
}

/** What an injected repository or service returns is not what a caller passed in. */
function startsAtService({ steps: [start] }: Taint): boolean {
  if (start?.kind !== "parameter" || start.parent?.kind !== "function") return false;
  const isInjected = start.parent.modifiers.includes("constructor") && !/^str(ing)?$/i.test(start.type?.name ?? "str");
  return isInjected && /(repo(sitory)?|service|manager)$/i.test(simpleName(start.target) ?? "");
}

/** Whoever starts a program has its rights already. */
function isOwnArgument({
  taint: {
    origin,
    steps: [start],
  },
  source,
}: Flow): boolean {
  return origin === "local" && start !== undefined && /arg[sv]/i.test(source.textOf(start));
}

function describe(flow: Flow, { target, harm, probe, weigh }: Injection, context: CodeContext): CodeHit {
  const { subject, origin, value, sink, path, place } = tell(flow, context);
  const textOf = (node: Node): string => flow.source.textOf(node);
  const verb = flow.taint.spliced ? "is spliced into" : "is used as";
  if (flow.taint.origin === "unknown") {
    const severity = weigh?.(flow.taint, flow.source) ?? "High";
    return {
      ...place,
      // The same values reached the same sink before, so an edit of the text around them raises no new doubt.
      likeness: [severity, enclosingSymbol(place.at), sink, verb, ...(place.basis ?? [])].join("\n"),
      title: `${value} ${verb} ${target}`,
      detail: `${value} ${verb} ${target} without escaping (${path}). Where it comes from is not in view. Can a user influence it? If so, they can ${harm}.`,
      check: `Follow ${value} back to where it is set, or give it the value ${probe.input} and see whether ${probe.sign}.`,
      severity,
      confidence: 70,
      certainty: "uncertain",
    };
  }
  return {
    ...place,
    // Proven input is raised again at any edit of its text or its way, but not when only another argument changes.
    likeness: [
      enclosingSymbol(place.at),
      sink,
      ...[...flow.use.values, ...flow.taint.steps].map(textOf),
      ...(place.basis ?? []),
    ].join("\n"),
    title: `${subject} reaches ${target}`,
    detail: `${origin} and ${verb} ${target} without escaping (${path}). Whoever supplies it can ${harm}.`,
    check: `On a local copy, give ${value} the value ${probe.input}: ${probe.sign}.`,
    severity: isOwnArgument(flow) ? "Medium" : undefined,
    certainty: "proven",
  };
}
