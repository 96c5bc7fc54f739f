import { type SinkUse, sinkUses } from "../../../code/flow/sinks.ts";
import type { CodeContext, CodeHit, CodeRule, SpanEdit } from "../rule.ts";
import { type Flow, flowsTo, lastNameOf, tell, wordsAlong } from "./flows.ts";

/** Programs load their own caches and models all the time, so other values are doubted only under such names. */
const FROM_OUTSIDE = /^(body|payload|message|msg|cookie|upload|uploaded|request|response|packet|untrusted)$/;

const HARM = "builds whatever objects the data names, and runs their code as it does";

function matters(flow: Flow): boolean {
  const { origin } = flow.taint;
  if (origin !== "unknown") return origin !== "local";
  return flow.taint.steps[0]?.kind === "parameter" && wordsAlong(flow).some((word) => FROM_OUTSIDE.test(word));
}

function safeCall({ node, callee, sink }: SinkUse): SpanEdit[] | undefined {
  if (node.kind !== "call" || callee.kind !== "member" || !sink.safeName) return undefined;
  const [data] = node.args;
  // A loader that was named is what makes it unsafe, and the safe function takes none.
  const options =
    data && node.args.length > 1
      ? [{ span: { start: data.end, end: node.args.at(-1)?.end ?? data.end }, text: "" }]
      : [];
  return [{ span: lastNameOf(callee), text: sink.safeName }, ...options];
}

function describe(flow: Flow, context: CodeContext): CodeHit {
  const { subject, origin, value, sink, path, place } = tell(flow, context);
  const common = { ...place, edits: safeCall(flow.use) };
  if (flow.taint.origin === "unknown") {
    return {
      ...common,
      title: `${sink} may be given data from outside`,
      detail: `${sink} ${HARM} (${path}). Where ${value} comes from is not in view. Can anyone outside this service write it?`,
      severity: "Medium",
      confidence: 60,
      certainty: "uncertain",
    };
  }
  return {
    ...common,
    title: `${subject} is deserialised by ${sink}`,
    detail: `${origin} and reaches ${sink} (${path}), which ${HARM}. Whoever supplies it can run code with this program's rights.`,
    check: `On a local copy, send a serialised object of a type that this code does not expect as ${value}: ${sink} builds it.`,
    certainty: "proven",
  };
}

export const unsafeDeserialization: CodeRule = {
  id: "unsafe-deserialization",
  summary: "Data from a request or a message is given to a deserialiser that can build objects of any type.",
  severity: "Critical",
  confidence: 95,
  effort: "M",
  topics: [{ words: /\bpickle\b/, rank: 18 }],
  source: "CWE-502",
  lintedAs: ["S301", "S506", "B301", "B506", "Security/MarshalLoad", "Security/YAMLLoad", "CA2300", "CA2326"],
  roles: { example: "Medium", script: "Medium" },
  hazard: "object",
  *check(context) {
    for (const flow of flowsTo("object", sinkUses(context.source, "object"), context, matters)) {
      yield describe(flow, context);
    }
  },
};
