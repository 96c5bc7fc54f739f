/** One constructor for each kind of node. Each takes the span first, and has defaults for what is often absent. */
import type * as N from "./nodes.ts";

type NodeParts<T> = Partial<Omit<T, "kind" | "parent" | "start" | "end">>;
type Maybe = N.Node | null;

export function name({ start, end }: N.Span, name: string): N.Name {
  return { kind: "name", start, end, parent: null, name };
}

export function literal({ start, end }: N.Span, type: N.Literal["type"], value: string): N.Literal {
  return { kind: "literal", start, end, parent: null, type, value };
}

/** A plain string when nothing is interpolated. */
export function template(span: N.Span, parts: N.Node[]): N.Template | N.Literal {
  let text = "";
  for (const part of parts) {
    if (part.kind !== "literal") return { kind: "template", start: span.start, end: span.end, parent: null, parts };
    text += part.value;
  }
  return literal(span, "string", text);
}

export function member({ start, end }: N.Span, object: N.Node, name: string): N.Member {
  return { kind: "member", start, end, parent: null, object, name };
}

export function index({ start, end }: N.Span, object: N.Node, index: Maybe): N.Index {
  return { kind: "index", start, end, parent: null, object, index };
}

export function call({ start, end }: N.Span, callee: N.Node, args: N.Node[], form: N.Call["form"] = "call"): N.Call {
  return { kind: "call", start, end, parent: null, callee, args, form };
}

export function pair({ start, end }: N.Span, key: string | null, value: N.Node): N.Pair {
  return { kind: "pair", start, end, parent: null, key, value };
}

export function collection({ start, end }: N.Span, items: N.Node[]): N.Collection {
  return { kind: "collection", start, end, parent: null, items };
}

export function binary({ start, end }: N.Span, operator: string, left: N.Node, right: N.Node): N.Binary {
  return { kind: "binary", start, end, parent: null, operator, left, right };
}

export function unary({ start, end }: N.Span, operator: string, operand: N.Node): N.Unary {
  return { kind: "unary", start, end, parent: null, operator, operand };
}

export function cast({ start, end }: N.Span, value: N.Node, type: N.Type | null): N.Cast {
  return { kind: "cast", start, end, parent: null, value, type };
}

export function type({ start, end }: N.Span, name: string, args: N.Type[] = []): N.Type {
  return { kind: "type", start, end, parent: null, name, args };
}

export function assign(
  { start, end }: N.Span,
  target: N.Node,
  value: Maybe,
  parts: NodeParts<N.Assign> = {},
): N.Assign {
  const { operator = "=", declares = false, type = null, modifiers = [], decorators = [] } = parts;
  return { kind: "assign", start, end, parent: null, target, value, operator, declares, type, modifiers, decorators };
}

export function parameter({ start, end }: N.Span, target: N.Node, parts: NodeParts<N.Parameter> = {}): N.Parameter {
  const { type = null, fallback = null, gathers = null, modifiers = [], decorators = [] } = parts;
  const optional = parts.optional === true || fallback !== null;
  return {
    kind: "parameter",
    start,
    end,
    parent: null,
    target,
    type,
    fallback,
    optional,
    gathers,
    modifiers,
    decorators,
  };
}

export function func({ start, end }: N.Span, parts: NodeParts<N.Func>): N.Func {
  const { id = null, receiver = null, parameters = [], returns = null, generics = [], body = null } = parts;
  const { modifiers = [], decorators = [] } = parts;
  return {
    kind: "function",
    start,
    end,
    parent: null,
    id,
    receiver,
    parameters,
    returns,
    generics,
    body,
    modifiers,
    decorators,
  };
}

export function classOf({ start, end }: N.Span, flavor: N.Class["flavor"], parts: NodeParts<N.Class>): N.Class {
  const { id = null, bases = [], generics = [], members = [], modifiers = [], decorators = [] } = parts;
  return { kind: "class", start, end, parent: null, id, flavor, bases, generics, members, modifiers, decorators };
}

export function namespace(span: N.Span, name: string, body: N.Node[] | null, modifiers: string[] = []): N.Namespace {
  return { kind: "namespace", start: span.start, end: span.end, parent: null, name, body, modifiers };
}

export function importOf({ start, end }: N.Span, module: string | null, parts: NodeParts<N.Import> = {}): N.Import {
  const { names = [], wildcard = false, modifiers = [] } = parts;
  return { kind: "import", start, end, parent: null, module, names, wildcard, modifiers };
}

export function block({ start, end }: N.Span, statements: N.Node[]): N.Block {
  return { kind: "block", start, end, parent: null, statements };
}

export function ifOf({ start, end }: N.Span, condition: N.Node, parts: NodeParts<N.If>): N.If {
  const { setup = null, consequence = null, alternative = null } = parts;
  return { kind: "if", start, end, parent: null, setup, condition, consequence, alternative };
}

export function loop({ start, end }: N.Span, parts: NodeParts<N.Loop>): N.Loop {
  const { variable = null, iterable = null, head = [], body = null } = parts;
  return { kind: "loop", start, end, parent: null, variable, iterable, head, body };
}

export function switchOf({ start, end }: N.Span, subject: Maybe, cases: N.Case[], setup: Maybe = null): N.Switch {
  return { kind: "switch", start, end, parent: null, setup, subject, cases };
}

export function caseOf({ start, end }: N.Span, tests: N.Node[], body: N.Node[]): N.Case {
  return { kind: "case", start, end, parent: null, tests, body };
}

export function tryOf({ start, end }: N.Span, parts: NodeParts<N.Try>): N.Try {
  const { resources = [], body = null, handlers = [], finalizer = null } = parts;
  return { kind: "try", start, end, parent: null, resources, body, handlers, finalizer };
}

export function handler({ start, end }: N.Span, parts: NodeParts<N.Handler>): N.Handler {
  const { types = [], variable = null, filter = null, body = [] } = parts;
  return { kind: "handler", start, end, parent: null, types, variable, filter, body };
}

export function jump({ start, end }: N.Span, how: N.Jump["how"], value: Maybe): N.Jump {
  return { kind: "jump", start, end, parent: null, how, value };
}

export function other({ start, end }: N.Span, type: string, children: N.Node[]): N.Other {
  return { kind: "other", start, end, parent: null, type, children };
}
