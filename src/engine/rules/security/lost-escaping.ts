/** A value that is not traced from a request to a page is still worth raising when a change takes its escaping away. */

import { sinkUses } from "../../../code/flow/sinks.ts";
import { Tracer } from "../../../code/flow/tracer.ts";
import { isFromOutside, type Value } from "../../../code/flow/value.ts";
import type { Kind, Node } from "../../../code/syntax/nodes.ts";
import { enclosingSymbol, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { contains, descendants } from "../../../code/syntax/walk.ts";
import { withoutSpacing } from "../../../shared/wording.ts";
import type { ChangeContext, LineHit } from "../rule.ts";
import { showerOf } from "../show.ts";
import { declaredType, MARKUP } from "./content-type.ts";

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

export function* lostEscaping(context: ChangeContext): Iterable<LineHit> {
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
