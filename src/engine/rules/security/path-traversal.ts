import { sinkUses } from "../../../code/flow/sinks.ts";
import { isSpelt } from "../../../code/flow/spellings.ts";
import { apiOf } from "../../../code/syntax/library-calls.ts";
import { enclosing, optionOf } from "../../../code/syntax/shapes.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";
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

/** Signs that entries are looked at before they are written. */
const CHECKS_ENTRIES =
  /(real|common|abs|norm)_?(path|prefix)|relative_to|\.resolve\(|["']\.\.\/?["']|extraction_filter|(safe|within|valid|sanitiz|check)\w*\(|\.name ?(=|in )/i;

function* blindUnpacking({ source, show }: CodeContext): Iterable<CodeHit> {
  const { unpackers } = source.language.library;
  for (const call of unpackers ? source.all("call") : []) {
    const unpacker = apiOf(source, call, unpackers);
    if (!unpacker) continue;
    const owner = enclosing(call, "function");
    const around = owner ? source.textOf(owner) : source.text;
    if (CHECKS_ENTRIES.test(around)) continue;
    const last = call.args.at(-1);
    const end = last?.end ?? call.end - 1;
    const isOpen = !optionOf(call, "filter") && /^[\s,]*\)$/.test(source.textOf({ start: end, end: call.end }));
    yield {
      at: call,
      edits: isOpen ? [{ span: { start: end, end }, text: (last ? ", " : "") + unpacker.safeArgument }] : undefined,
      title: `${show(call.callee)} writes wherever the archive says`,
      detail:
        "Nothing checks the entries first. One named `../x`, or a link, is written outside the target folder, so whoever made the archive can replace any file that this program can.",
      fix: unpacker.fix,
      severity: /\brequest\./.test(around) ? "High" : "Medium",
      check: "On a local copy, unpack an archive with an entry named `../probe.txt`.",
    };
  }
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
  oncePerSource: true,
  *check(context) {
    yield* blindUnpacking(context);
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
