import type { Literal, Node } from "../../../code/syntax/nodes.ts";
import {
  enclosing,
  isSpread,
  positionalArguments,
  receiverOf,
  simpleName,
  stringValue,
} from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { code, plural } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";

const PERCENT = /%[-+0#]*\d*(\.\d+)?[sdifrxXuo]/g;
/** Calls that show their text as it is, so that nothing fills it in later. */
const SHOWS = /^(print|puts|log|debug|info|warn(ing)?|error|exception|critical|raise|\w*(Error|Exception))$/;

/** Null if the text has a place of another form, such as a named or numbered one. */
function placesIn(text: string | null, place: RegExp, escapes: RegExp, mark: string): number | null {
  const plain = text?.replace(escapes, "");
  if (plain === undefined || plain.replace(place, "").includes(mark)) return null;
  return plain.match(place)?.length ?? 0;
}

function miscount(at: Node, places: number | null, values: readonly Node[]): CodeHit[] {
  if (places === null || places === values.length || values.some(isSpread)) return [];
  return [
    {
      at,
      title: `The format has ${plural(places, "place")} for ${plural(values.length, "value")}`,
      detail: places > values.length ? "It fails when it runs." : "A value is left out of the text, or the call fails.",
    },
  ];
}

function* miscounts({ source }: CodeContext): Iterable<CodeHit> {
  const { printf, formatsByOperator } = source.language.library.builtIns ?? {};
  const percents = (node: Node | undefined): number | null => placesIn(stringValue(node), PERCENT, /%%/g, "%");
  for (const call of source.all("call").filter((one) => source.isComplete(one))) {
    const values = positionalArguments(call);
    if (call.callee.kind === "name" && printf?.test(call.callee.name) && values.length === call.args.length)
      yield* miscount(call, percents(values[0]), values.slice(1));
    if (formatsByOperator && simpleName(call) === "format" && values.length === call.args.length)
      yield* miscount(call, placesIn(stringValue(receiverOf(call)), /\{([:!][^{}]*)?\}/g, /\{\{|\}\}/g, "{"), values);
  }
  for (const node of formatsByOperator ? source.all("binary") : []) {
    const { operator, left, right } = node;
    if (operator === "%" && right.kind === "collection" && source.text[right.start] === "(" && source.isComplete(node))
      yield* miscount(node, percents(left), right.items);
  }
}

/** The string is the one argument of a message, so no later step could fill it. */
function isShown({ parent }: Literal): boolean {
  return parent?.kind === "call" && parent.args.length === 1 && SHOWS.test(simpleName(parent) ?? "");
}

function isLocal(name: string, node: Node, source: Source): boolean {
  const scope = enclosing(node, "function");
  return !!scope && source.all("name").some((one) => one.name === name && enclosing(one, "function") === scope);
}

export const brokenFormat: CodeRule = {
  id: "broken-format",
  summary: "A format has more or fewer places than values, or a message shows a variable's name in place of its value.",
  severity: "Medium",
  confidence: 88,
  effort: "XS",
  source: "CWE-685",
  roles: { script: "Medium" },
  lintedAs: ["F507", "F524", "RUF027", "no-template-curly-in-string", "Lint/FormatParameterMismatch"],
  *check(context) {
    const { source } = context;
    const { builtIns } = source.language.library;
    if (builtIns) yield* miscounts(context);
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
