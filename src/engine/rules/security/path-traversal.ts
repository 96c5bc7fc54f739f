import { sinkUses } from "../../../code/flow/sinks.ts";
import { isSpelt } from "../../../code/flow/spellings.ts";
import type { CodeRule } from "../rule.ts";
import { type Flow, flowsTo, tell, wordsAlong } from "./flows.ts";
import { looksLikeUrl } from "./ssrf.ts";

/** A call that opens both files and URLs is left to `ssrf` when it is given what looks like a URL. */
function isTakenForUrl(flow: Flow): boolean {
  const { source, use } = flow;
  const opensUrls = source.language.flow.sinks.url?.some(({ pattern }) => isSpelt(source, use.node, pattern));
  return opensUrls === true && looksLikeUrl(flow);
}

function choosesFile(flow: Flow): boolean {
  const { origin, spliced } = flow.taint;
  if ((origin !== "input" && origin !== "archive") || isTakenForUrl(flow)) return false;
  return !flow.use.sink.ambiguous || spliced || wordsAlong(flow).some((word) => /^(path|filename)$/.test(word));
}

export const pathTraversal: CodeRule = {
  id: "path-traversal",
  summary: "Request input or an archive entry's name becomes part of a path, and nothing keeps it inside its folder.",
  severity: "High",
  confidence: 85,
  effort: "S",
  source: "CWE-22",
  lintedAs: ["G304", "CA3003", "security/detect-non-literal-fs-filename"],
  roles: { example: "Medium", script: "Medium" },
  hazard: "path",
  *check(context) {
    for (const flow of flowsTo("path", sinkUses(context.source, "path"), context, choosesFile)) {
      const { subject, origin, value, sink, path, place } = tell(flow, context);
      yield {
        ...place,
        title: `${subject} chooses the file that ${sink} uses`,
        detail: `${origin} and becomes ${flow.taint.spliced ? "part of the" : "the whole"} path (${path}), with nothing on the way to keep it inside a folder. With \`../\`, whoever supplies it can reach any file that this program can.`,
        check: `On a local copy, give ${value} the value \`../probe.txt\`: ${sink} uses a file outside the intended folder.`,
      };
    }
  },
};
