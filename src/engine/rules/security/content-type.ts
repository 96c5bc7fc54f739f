/** The type that code gives to a response. */
import { resolved } from "../../../code/flow/constants.ts";
import { wholeChain } from "../../../code/flow/ingredients.ts";
import { memoised } from "../../../code/flow/memo.ts";
import type { SinkUse } from "../../../code/flow/sinks.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { contains, descendants, simpleName, statementsOf } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";

export type ContentType = "html" | "other";

export const MARKUP = /<(!doctype|\/?(?!\?xml)[a-z][a-z\d]*[\s>/])/i;

const HTML = /text\/html|TEXT_HTML|Text\.?Html|ContentType(::|\.)html|HTMLResponse|type\s*(?:[(=]\s*)?["':]\.?html/i;
const OTHER =
  /text\/(?!html)\w|application\/(?!xhtml)\w|image\/(?!svg)|TEXT_?PLAIN|APPLICATION_?(JSON|OCTET|PDF)|ContentType(::|\.)(plain|json)|type\s*(?:[(=]\s*)?["':]\.?(json|te?xt|csv)\b/i;
const SETS_HEADER = /^(set|set_?header|add_?header|headers?|writeHead|add|append|(set_?)?(content_?|mime)?type)$/i;
const MAX_TEXT = 600;

function typeIn(text: string): ContentType | null {
  return HTML.test(text) ? "html" : OTHER.test(text) ? "other" : null;
}

/** Null when the code names none, so that the framework's default holds. */
export function declaredType(source: Source, use: SinkUse): ContentType | null {
  const own = typeInSink(source, use);
  if (own) return own;
  for (let node = use.node; node.parent; node = node.parent) {
    const { parent } = node;
    const setters = parent.kind === "block" ? settersIn(source)(parent) : [];
    const setter = setters.findLast(({ start }) => start < node.start) ?? setters[0];
    const decorators = parent.kind === "function" || parent.kind === "class" ? parent.decorators : [];
    const type =
      setter?.type ??
      typeIn(
        decorators
          .map((one) => source.textOf(one))
          .join()
          .replace(/consumes\s*[=(][^,)]*/gi, ""),
      );
    if (type) return type;
  }
  return null;
}

/** In the other arguments of the call and its chain, or beside the body in a tuple or an initialiser. */
function typeInSink(source: Source, { node, values }: SinkUse): ContentType | null {
  const whole = node.kind === "pair" ? (node.parent ?? node) : wholeChain(node);
  const start = values[0]?.start ?? whole.end;
  const end = values.at(-1)?.end ?? whole.end;
  const around = source.textOf({ start: whole.start, end: start }) + source.textOf({ start: end, end: whole.end });
  const named = descendants(whole, "name").filter((name) => name.start >= end || name.end <= start);
  const constants = named
    .map((name) => resolved(source, name))
    .filter(({ kind }) => kind === "literal" || kind === "collection");
  return typeIn(around) ?? typeIn(constants.map((one) => source.textOf(one).slice(0, MAX_TEXT)).join());
}

const settersIn = memoised((source: Source) =>
  memoised((block: Node) =>
    statementsOf(block).flatMap((statement) => {
      const target = statement.kind === "assign" ? statement.target : null;
      const name = simpleName(target?.kind === "index" ? target.object : (target ?? statement)) ?? "";
      const type =
        SETS_HEADER.test(name) && target?.kind !== "name" ? typeIn(source.textOf(statement).slice(0, MAX_TEXT)) : null;
      return type ? [{ start: statement.start, type }] : [];
    }),
  ),
);

/** Responses that are plain data: Axum's and Rack's tuples, which end with the body, and a Lambda's record. */
export function* pagesAsData(source: Source): Iterable<SinkUse> {
  for (const label of source.all("literal")) {
    if (!label.value.startsWith("text/html")) continue;
    let response: Node = label;
    while (response.parent?.kind === "collection" || response.parent?.kind === "pair") response = response.parent;
    const items = response.kind === "collection" ? response.items : [];
    const isTuple = items.every(({ kind }) => kind !== "pair") && items.some(({ kind }) => kind === "collection");
    const body = isTuple ? items.at(-1) : items.find((item) => item.kind === "pair" && item.key === "body");
    // A request that is sent has headers and a body too, as the options of a call.
    const isSent = !isTuple && response.parent?.kind === "call";
    if (body && !contains(body, label) && !isSent) yield { node: body, callee: label, values: [body], sink: {} };
  }
}
