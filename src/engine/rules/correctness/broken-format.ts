import type { Binary, Literal, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { writtenOperator } from "../../../code/syntax/truth.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { miscounts } from "./broken-format/places.ts";
import { miscountedQueries } from "./broken-format/queries.ts";

/** Calls that show their text as it is, so that nothing fills it in later. */
const SHOWS = /^(print|puts|log|debug|info|warn(ing)?|error|exception|critical|raise|reply|send|\w*(Error|Exception))$/;

const SHOWN_AS = /^(detail|description|title|reason)$/;
/** Calls that describe an option or a tool, whose texts may well speak of a `{name}`. */
const TEMPLATES = /Field|Tool|arg|option|param|Query|Path|templ|prompt|get$|post$|route/i;

/** The string is the one argument of a message, so no later step could fill it. */
function isShown({ parent }: Literal): boolean {
  if (parent?.kind === "pair")
    return (
      parent.parent?.kind === "call" &&
      SHOWN_AS.test(parent.key ?? "") &&
      !TEMPLATES.test(simpleName(parent.parent) ?? "")
    );
  return parent?.kind === "call" && parent.args.length === 1 && SHOWS.test(simpleName(parent) ?? "");
}

function isLocal(name: string, node: Node, source: Source): boolean {
  const scope = enclosing(node, "function");
  return !!scope && source.all("name").some((one) => one.name === name && enclosing(one, "function") === scope);
}

/** `"Total: " + $sum`. */
function* addedText({ source, show }: CodeContext, joiner: string): Iterable<CodeHit> {
  const isWords = (node: Node): boolean => /^(?!\s*[-+.]?\d)./s.test(stringValue(node) ?? "");
  const addsWords = (node: Binary): boolean => node.operator === "+" && [node.left, node.right].some(isWords);
  for (const node of source.all("binary").filter((one) => addsWords(one) && writtenOperator(source, one) === "+")) {
    const start = source.text.indexOf("+", node.left.end);
    yield {
      at: node,
      title: `${show(isWords(node.left) ? node.left : node.right)} is added as a number`,
      detail: "`+` does not join text here, so this throws or gives a number.",
      fix: `Join the two with ${code(joiner)}.`,
      edits: [{ span: { start, end: start + 1 }, text: joiner }],
    };
  }
}

export const brokenFormat: CodeRule = {
  id: "broken-format",
  summary:
    "A format or a query has more or fewer places than values, or a message shows a variable's name in place of its value.",
  severity: "Medium",
  confidence: 88,
  effort: "XS",
  source: "CWE-685",
  roles: { script: "Medium" },
  lintedAs: ["F507", "F524", "RUF027", "no-template-curly-in-string", "Lint/FormatParameterMismatch"],
  *check(context) {
    const { source } = context;
    const { builtIns } = source.language.library;
    yield* miscounts(context);
    if (builtIns) yield* miscountedQueries(context);
    if (builtIns?.joiner) yield* addedText(context, builtIns.joiner);
    const template = builtIns?.template;
    for (const node of template ? source.all("literal").filter(isShown) : []) {
      const [hole, name] = template?.hole.exec(node.value) ?? [];
      if (!hole || !name || !template?.opens.test(source.textOf(node)) || !isLocal(name, node, source)) continue;
      yield {
        at: node,
        title: `${code(hole)} is shown as it is written`,
        detail: `This is a plain string, so the message never has the value of ${code(name)}.`,
        fix: template.fix,
      };
    }
  },
};
