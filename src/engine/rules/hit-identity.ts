import type { Span } from "../../code/syntax/nodes.ts";
import type { Source } from "../../code/syntax/source.ts";
import { descendants } from "../../code/syntax/walk.ts";
import { withoutSpacing } from "../../shared/wording.ts";
import type { CodeHit } from "./rule.ts";

function textWithout(source: Source, span: Span, bodies: readonly Span[]): string {
  const comments = source.commentsWithin(span).filter(({ start }) => start > span.start);
  let text = "";
  let { start } = span;
  for (const cut of [...bodies, ...comments].sort((a, b) => a.start - b.start)) {
    if (cut.start < start) continue;
    text += source.textOf({ start, end: cut.start });
    start = cut.end;
  }
  return withoutSpacing(text + source.textOf({ start, end: span.end })).replace(/['",;]/g, "");
}

/**
 * The same code with the same fault, wherever it stands and however it is laid out, quoted or commented. An edit in a
 * call's callback, or in the body of a loop that a value passes through, does not make the fault a new one.
 */
export function identityOf({ at, trail = [], severity }: CodeHit, source: Source): string {
  const callbacks = at.kind === "call" ? descendants(at, "function") : [];
  const callbackBodies = callbacks.flatMap(({ body }) => (body?.kind === "block" ? [body] : []));
  const steps = trail.map(({ span }) => {
    const body = source.all("loop").find(({ start, end }) => start === span.start && end === span.end)?.body;
    return textWithout(source, span, body ? [body] : []);
  });
  return [severity, textWithout(source, at, callbackBodies), ...steps].join("\n");
}
