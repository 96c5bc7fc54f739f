import { resolved } from "../../../code/flow/constants.ts";
import { type SinkUse, sinkUses } from "../../../code/flow/sinks.ts";
import { isSpelt } from "../../../code/flow/spellings.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { enclosing } from "../../../code/syntax/walk.ts";
import type { ChangeRule, CodeRule } from "../rule.ts";
import { declaredType, MARKUP, pagesAsData } from "./content-type.ts";
import { type Flow, flowsTo, tell } from "./flows.ts";
import { lostEscaping } from "./lost-escaping.ts";

const MAKES_DATA = /^(JSON\.stringify|json\.dumps|dict|list|Object\.\w+|Buffer\.\w+)$/;
const WHOLE_INPUT =
  /^(body|query|params|headers|cookies|json|get_json|all|validated|only|args|form|data|payload|files?)$/;

/** A record or a list is sent as JSON. */
function isData(source: Source, step: Node): boolean {
  const node = resolved(source, step.kind === "assign" && step.target.kind === "name" ? (step.value ?? step) : step);
  return node.kind === "collection" || (node.kind === "call" && isSpelt(source, node, MAKES_DATA));
}

function sendsData({ source, use, taint }: Flow): boolean {
  const [body] = use.values;
  // A template is given a record, and puts its values into the page.
  if (/^Execute/.test(simpleName(use.callee) ?? "")) return false;
  if (body && use.values.length === 1 && isData(source, body)) return true;
  if (taint.spliced) return false;
  const [start] = taint.steps;
  const isWhole =
    start &&
    start.kind !== "index" &&
    WHOLE_INPUT.test(simpleName(start) ?? "") &&
    (start.kind !== "call" || start.args.length === 0);
  return isWhole || taint.steps.some((step) => isData(source, step));
}

/** `pages` are the functions that write markup somewhere, so that a bare value written there lands in it. */
function reachesPage(flow: Flow, pages: ReadonlySet<Node | null>): boolean {
  const { source, use, value, taint } = flow;
  if (taint.origin !== "input" && taint.origin !== "page") return false;
  if (!use.sink.contentType) return true;
  const type = declaredType(source, use) ?? use.sink.contentType;
  if (type === "other" || sendsData(flow)) return false;
  return type === "html" || MARKUP.test(value.text) || pages.has(enclosing(use.node, "function"));
}

function functionsWritingMarkup(uses: readonly SinkUse[], source: Source): Set<Node | null> {
  const writes = uses.filter(({ callee }) => /write|print|append/i.test(simpleName(callee) ?? ""));
  const withMarkup = writes.filter(({ values }) => values.some((value) => MARKUP.test(source.textOf(value))));
  return new Set(withMarkup.map(({ node }) => enclosing(node, "function")));
}

export const xss: CodeRule & ChangeRule = {
  id: "xss",
  summary: "Request input becomes part of a page's HTML without being escaped, or a value loses its escaping.",
  severity: "High",
  confidence: 85,
  effort: "S",
  source: "CWE-79",
  lintedAs: [
    "react/no-danger",
    "noDangerouslySetInnerHtml",
    "no-unsanitized/property",
    "S308",
    "S704",
    "G203",
    "Rails/OutputSafety",
    "CA3002",
  ],
  roles: { example: "Medium", script: "Medium" },
  hazard: "html",
  checkChange: lostEscaping,
  *check(context) {
    const { source } = context;
    const uses = [...sinkUses(source, "html"), ...pagesAsData(source)];
    const pages = functionsWritingMarkup(uses, source);
    for (const flow of flowsTo("html", uses, context, (one) => reachesPage(one, pages))) {
      const { subject, origin, value, path, place } = tell(flow, context);
      yield {
        ...place,
        title: `${subject} is put into HTML unescaped`,
        detail: `${origin} and becomes part of the page without escaping (${path}). Whoever supplies it, for instance in a link, can run script in a visitor's browser with that visitor's session.`,
        check: `Give ${value} the value \`<b>probe</b>\`: the page shows it in bold, and not as text.`,
      };
    }
  },
};
