import { resolved } from "../../../code/flow/constants.ts";
import { type SinkUse, sinkUses } from "../../../code/flow/sinks.ts";
import { isSpelt } from "../../../code/flow/spellings.ts";
import { Tracer } from "../../../code/flow/tracer.ts";
import { isFromOutside, type Value } from "../../../code/flow/value.ts";
import type { Kind, Node } from "../../../code/syntax/nodes.ts";
import { contains, descendants, enclosing, enclosingSymbol, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isTestCode } from "../../../code/syntax/test-code.ts";
import { isAwaitedDirectly, methodCalledOn, soleValue } from "../../../code/syntax/usage.ts";
import { withoutSpacing, wordsOf } from "../../../shared/wording.ts";
import type { ChangeContext, ChangeRule, CodeContext, CodeHit, CodeRule, LineHit } from "../rule.ts";
import { showerOf } from "../show.ts";
import { declaredType, MARKUP, pagesAsData } from "./content-type.ts";
import { type Flow, flowsTo, tell } from "./flows.ts";

// A value that is not traced from a request to a page is still worth raising when a change takes its escaping away.

const ESCAPES =
  /^(htmlspecialchars|htmlentities|[eh]|esc_(html|attr)|(escape|sanitize)_?html\d?|html_?(escape|encode)|EscapeString|sanitize)$/i;

interface Escaping {
  /** The function, for a sentence. */
  by: string;
  kind: Kind;
  text: string;
}

/** The removed lines that escape something, each keyed by how it would read without that. */
function removedEscaping({ file, parsed, change }: ChangeContext): Map<string, Escaping> {
  const removed = new Map(file.changedLines("old"));
  const found = new Map<string, Escaping>();
  // Most changes remove no such call, and their old side need not be parsed.
  const mayEscape = [...removed.values()].some((line) =>
    line.match(/\b\w+(?= ?\()/g)?.some((name) => ESCAPES.test(name)),
  );
  for (const source of mayEscape ? parsed.sources("old") : []) {
    for (const call of source.all("call")) {
      const [value] = call.args;
      const line = ESCAPES.test(simpleName(call) ?? "") ? removed.get(source.lineAt(call.start)) : undefined;
      if (!value || !line?.includes(source.textOf(call))) continue;
      const text = source.textOf(value);
      const bare = withoutSpacing(line.replace(source.textOf(call), () => text));
      found.set(bare, { by: showerOf(source, change)(call.callee), kind: value.kind, text });
    }
  }
  return found;
}

/** JSX and tagged templates escape for themselves. */
function isJoinedWithMarkup({ parent }: Node): boolean {
  if (parent?.kind !== "template" && parent?.kind !== "binary") return false;
  const isTagged = parent.parent?.kind === "call" && parent.parent.form === "tagged";
  return !isTagged && descendants(parent, "literal").some(({ value }) => MARKUP.test(value));
}

function landsInPage(source: Source, node: Node, value: Value): boolean {
  const use = [...sinkUses(source, "html")].find(({ values }) => values.some((one) => contains(one, node)));
  if (!use) return isJoinedWithMarkup(node);
  const type = use.sink.contentType && (declaredType(source, use) ?? use.sink.contentType);
  // Input that is traced to the page is reported as such.
  return type !== "other" && !isFromOutside(value);
}

function* lostEscaping(context: ChangeContext): Iterable<LineHit> {
  const { file, parsed, change, budget } = context;
  const removed = removedEscaping(context);
  for (const [line, text] of removed.size > 0 ? file.changedLines("new") : []) {
    const lost = removed.get(withoutSpacing(text));
    if (!lost) continue;
    for (const source of parsed.sources("new")) {
      budget.charge(source.size >> 3);
      const node = source
        .all(lost.kind)
        .find((one) => source.lineAt(one.start) === line && source.textOf(one) === lost.text);
      const value = node && new Tracer(source, "html", node, budget).trace(node);
      if (!node || !value?.taints.length || !landsInPage(source, node, value)) continue;
      const shown = showerOf(source, change)(node);
      yield {
        line,
        symbol: enclosingSymbol(node),
        title: `${shown} is no longer escaped`,
        detail: `${shown} went through ${lost.by} before this change, and now becomes part of the HTML as it is. Can a user influence it? If so, they can run script in a visitor's browser.`,
        severity: "Medium",
        confidence: 70,
        certainty: "uncertain",
      };
    }
  }
}

const MAKES_DATA = /^(JSON\.stringify|json\.dumps|dict|list|Object\.\w+|Buffer\.\w+)$/;
const WHOLE_INPUT =
  /^(body|query|params|headers|cookies|json|get_json|all|validated|only|args|form|data|payload|files?)$/;

/** A record or a list is sent as JSON. */
function isData(source: Source, step: Node): boolean {
  const node = resolved(source, step.kind === "assign" && step.target.kind === "name" ? (step.value ?? step) : step);
  return node.kind === "collection" || (node.kind === "call" && isSpelt(source, node, MAKES_DATA));
}

/** `await users.remove({ id })` answers with what it found or did, and not with the text that it was given. */
function asksService(call: Node): boolean {
  return isAwaitedDirectly(call) && call.kind === "call" && call.args.some(({ kind }) => kind === "collection");
}

function sendsData({ source, use, taint }: Flow): boolean {
  const [body] = use.values;
  // A template is given a record, and puts its values into the page.
  if (/^Execute/.test(simpleName(use.callee) ?? "")) return false;
  if (body && use.values.length === 1 && isData(source, body)) return true;
  if (body && asksService(soleValue(source, body))) return true;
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
  if (READS_AS_TEXT.test(simpleName(methodCalledOn(use.node) ?? use.node) ?? "")) return false;
  if (!use.sink.contentType) return true;
  const type = declaredType(source, use) ?? use.sink.contentType;
  if (type === "other" || sendsData(flow)) return false;
  return type === "html" || MARKUP.test(value.text) || pages.has(enclosing(use.node, "function"));
}

/** What is marked as HTML only to be turned into plain text. */
const READS_AS_TEXT = /^(unescape|striptags)$/;

const WRITTEN_BY_USERS =
  /\b(comment|reply|review|message|feedback) (body|text|comment|message)$|\bcomment content$|\b(user|author|profile|member) (bio|about|(user|display |full |nick)?name)$/;

/** `comment.body`, where the code itself turns escaping off. Stored text cannot be traced, but its name tells whose it is. */
function isUsersText(source: Source, { sink, values: [value] }: SinkUse): boolean {
  if (!value || (sink.contentType && !source.language.traits.isTemplate)) return false;
  const isRendered = value.kind === "call" && /^(marked|nl2br)$/.test(simpleName(value) ?? "");
  const inner = isRendered ? value.args[0] : value;
  const field = inner?.kind === "call" && inner.args.length === 0 ? inner.callee : inner;
  if (field?.kind !== "member") return false;
  return WRITTEN_BY_USERS.test([simpleName(field.object) ?? "", field.name].flatMap(wordsOf).join(" "));
}

function* usersTexts(uses: Iterable<SinkUse>, { source, show }: CodeContext): Iterable<CodeHit> {
  for (const use of uses)
    if (isUsersText(source, use) && !isTestCode(source, use.node))
      yield {
        at: use.node,
        title: `${show(use.values[0] ?? use.node)} is put into HTML unescaped`,
        detail:
          "By its name, a user wrote it. Is it cleaned before it is stored? If not, its writer can run script in the browser of everyone who reads it.",
        check: "Save the text `<b>probe</b>` there: the page shows it in bold, and not as text.",
        severity: "Medium",
        confidence: 70,
        certainty: "uncertain",
      };
}

function functionsWritingMarkup(uses: readonly SinkUse[], source: Source): Set<Node | null> {
  const writes = uses.filter(({ callee }) => /write|print|append/i.test(simpleName(callee) ?? ""));
  const withMarkup = writes.filter(({ values }) => values.some((value) => MARKUP.test(source.textOf(value))));
  return new Set(withMarkup.map(({ node }) => enclosing(node, "function")));
}

/** A template for a plain mail or a file of data, such as `receipt.text.erb`. */
const WRITES_NO_PAGE = /\.(te?xt|csv|ics|ya?ml|conf|ini|sh|sql)\.(erb|twig|j2|jinja2?)$/;

export const xss: CodeRule & ChangeRule = {
  id: "xss",
  summary:
    "Request input, or text that users wrote, becomes part of a page's HTML without being escaped, or a value loses its escaping.",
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
    const { source, file } = context;
    if (WRITES_NO_PAGE.test(file.path)) return;
    const uses = [...sinkUses(source, "html"), ...pagesAsData(source)];
    const pages = functionsWritingMarkup(uses, source);
    const untraced = new Set(uses);
    for (const flow of flowsTo("html", uses, context, (one) => reachesPage(one, pages))) {
      const { subject, origin, value, path, place } = tell(flow, context);
      untraced.delete(flow.use);
      yield {
        ...place,
        title: `${subject} is put into HTML unescaped`,
        detail: `${origin} and becomes part of the page without escaping (${path}). Whoever supplies it, for instance in a link, can run script in a visitor's browser with that visitor's session.`,
        check: `Give ${value} the value \`<b>probe</b>\`: the page shows it in bold, and not as text.`,
      };
    }
    yield* usersTexts(untraced, context);
  },
};
