import { TESTS_ADDRESS } from "../../../code/flow/confinement.ts";
import { sinkUses } from "../../../code/flow/sinks.ts";
import { enclosing } from "../../../code/syntax/shapes.ts";
import type { CodeRule } from "../rule.ts";
import { type Flow, flowsTo, tell, wordsAlong } from "./flows.ts";

/** Nothing yet, or a scheme and a host that is not finished. */
const OPEN_HOST = /^\s*$|^(\w+:|\0:)?\/\/([^/?#]*[.@-])?$/;
const NAMES_URL =
  /^(url|uri|link|href|endpoint|webhook|callback|feed|remote|host|site|upstream|hook|target|address)s?$/;

/** For calls that take a key or a file's name as readily as a URL. */
export function looksLikeUrl(flow: Flow): boolean {
  const { before } = flow.taint;
  return before === "" ? wordsAlong(flow).some((word) => NAMES_URL.test(word)) : /^https?:/.test(before);
}

const CONNECTS =
  /^(Control|ControlContext|Dial(TLS)?Context|lookup|(https?)?[aA]gent|dispatcher|ConnectCallback|dns_resolver)$/;
const NAMES_GUARD = /ssrf|filtering|safe|guard/i;

/** The client checks each address as it connects, which is the only check that a changed DNS answer cannot pass. */
function connectsSafely({ source, use }: Flow): boolean {
  const around = enclosing(use.node, "function");
  return source.all("pair").some((option) => {
    const owner = enclosing(option, "function");
    if (!CONNECTS.test(option.key ?? "") || (owner !== null && owner !== around)) return false;
    const given = source.variables.of(option.value)?.bindings[0]?.value;
    const text = source.textOf(given ?? option.value);
    return TESTS_ADDRESS.test(text) || (given?.kind !== "function" && NAMES_GUARD.test(text));
  });
}

function choosesHost(flow: Flow): boolean {
  const { origin, before } = flow.taint;
  if (origin !== "input" || !OPEN_HOST.test(before.slice(before.lastIndexOf("\n") + 1))) return false;
  return (!flow.use.sink.ambiguous || looksLikeUrl(flow)) && !connectsSafely(flow);
}

export const ssrf: CodeRule = {
  id: "ssrf",
  summary: "Request input chooses the host that the server sends a request to.",
  severity: "High",
  confidence: 85,
  effort: "M",
  source: "OWASP:A10",
  lintedAs: ["G107", "S310", "B310"],
  roles: { example: "Medium", script: "Medium" },
  hazard: "url",
  *check(context) {
    if (/^\s*["']use client["']/.test(context.source.text)) return;
    for (const flow of flowsTo("url", sinkUses(context.source, "url"), context, choosesHost)) {
      const { subject, origin, value, sink, path, place } = tell(flow, context);
      yield {
        ...place,
        title: `${subject} chooses the host that ${sink} calls`,
        detail: `${origin} and decides where ${sink} connects (${path}), with no check of the host on the way. Whoever supplies it can reach internal services and cloud metadata through this server.`,
        check: `On a local copy, point ${value} at a port that you listen on at \`127.0.0.1\`: the server connects to it.`,
      };
    }
  },
};
