import type { Call, Node } from "../syntax/nodes.ts";
import { contains, enclosing, receiverOf, simpleName, unwrapped } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import type { Binding, Variable } from "../syntax/variables.ts";
import { exits } from "./exits.ts";
import { countBefore, memoised } from "./memo.ts";
import { isSpelt } from "./spellings.ts";
import type { Copier } from "./table.ts";

export const APPENDS =
  /^(append|Append(Line|Format|Join)?|appendleft|push|push_str|push_back|unshift|add|Add|AddRange|addAll|extend|insert|Insert|write|Write|WriteString|write_str|prepend)$/;

/** Something added to a variable in place: to a builder, a list or one of its entries. */
export interface Addition {
  node: Node;
  values: Node[];
  /** It takes the place of what was there, as a decoded body does. */
  fills?: boolean;
}

const additionsBySource = new WeakMap<Source, Map<Variable, Addition[]>>();

const unseenBuffers = memoised((_source: Source) => new Map<string, Variable>());

/** Stands for a field, or a buffer that is declared out of view, so that what one function copies into it is known. */
function unseenBuffer(source: Source, node: Node): Variable | null {
  if (!source.language.flow.copiers || (node.kind !== "name" && node.kind !== "member")) return null;
  const scope = enclosing(node, "function") ?? source.root;
  const name = `${scope.start} ${source.textOf(node)}`;
  const variable = unseenBuffers(source).get(name) ?? { name, scope, bindings: [] };
  unseenBuffers(source).set(name, variable);
  return variable;
}

/** Such a buffer, if something has been copied into it by the time of this use. */
export function filledBuffer(source: Source, use: Node): Variable | null {
  const variable = unseenBuffer(source, use);
  return variable && writesReaching(source, variable, use).additions.length > 0 ? variable : null;
}

function indexAdditions(source: Source): Map<Variable, Addition[]> {
  const additions = new Map<Variable, Addition[]>();
  const note = (target: Node | null | undefined, node: Node, values: Node[], fills = false): void => {
    const variable = target && (source.variables.of(builderOf(target)) ?? unseenBuffer(source, builderOf(target)));
    if (!variable) return;
    const earlier = additions.get(variable);
    if (earlier) earlier.push({ node, values, fills });
    else additions.set(variable, [{ node, values, fills }]);
  };
  const { writers, fillers, copiers, streams } = source.language.flow;
  for (const call of source.all("call")) {
    const copier = copiers?.find(({ pattern, when }) => isSpelt(source, call, pattern) && when?.(call) !== false);
    if (copier)
      for (const target of buffersOf(call, copier))
        note(
          target.kind === "binary" ? target.left : target,
          call,
          copiedBy(call, copier),
          !copier.appends && target.kind !== "binary",
        );
    else if (isSpelt(source, call, writers)) note(call.args[0], call, call.args.slice(1));
    else if (APPENDS.test(simpleName(call) ?? "")) note(receiverOf(call), call, call.args);
    else if (isSpelt(source, call, fillers)) {
      const target = call.args.find(({ kind }) => kind === "unary" || kind === "assign") ?? call.args.at(-1);
      note(target?.kind === "assign" ? target.target : target, call, readBy(call, target), true);
    }
  }
  for (const node of source.all("binary")) if (node.operator === "<<") note(node.left, node, [node.right]);
  for (const node of streams ? source.all("binary") : []) {
    const stream = streamOf(node);
    if (stream !== node && isSpelt(source, stream, streams)) note(node.right, node, [stream], true);
  }
  for (const node of source.all("assign")) {
    if (node.target.kind === "index" && node.value) note(node.target.object, node, [node.value]);
  }
  return additions;
}

function buffersOf({ args }: Call, { into }: Copier): Node[] {
  return into === "..." ? args.slice(1) : args.slice(into, into + 1);
}

function copiedBy(call: Call, { from }: Copier): Node[] {
  return from === undefined ? [] : call.args.slice(from, simpleName(call)?.endsWith("printf") ? undefined : from + 1);
}

/** The `in` of `in >> a >> b`. */
function streamOf(node: Node): Node {
  return node.kind === "binary" && node.operator === ">>" ? streamOf(node.left) : node;
}

/** The key of a look-up, as in `table.TryGetValue(key, out value)`, only chooses. */
function readBy(call: Call, target: Node | undefined): Node[] {
  const receiver = receiverOf(call);
  const others = /Get/.test(simpleName(call) ?? "") ? [] : call.args.filter((argument) => argument !== target);
  return receiver ? [receiver, ...others] : others;
}

/** The `b` of `b.append(x).append(y)` and of `b << x << y`. */
function builderOf(wrapped: Node): Node {
  const node = unwrapped(wrapped);
  if (node.kind === "binary" && node.operator === "<<") return builderOf(node.left);
  const receiver = node.kind === "call" && APPENDS.test(simpleName(node) ?? "") ? receiverOf(node) : null;
  return receiver ? builderOf(receiver) : node;
}

export interface Writes {
  /** Each may be what the variable was last set to. */
  bindings: Binding[];
  /** What may have been added since, in order. */
  additions: Addition[];
}

/** The writes to a variable that can be in effect where it is used. */
export function writesReaching(source: Source, variable: Variable, use: Node): Writes {
  const indexed = additionsBySource.get(source) ?? indexAdditions(source);
  additionsBySource.set(source, indexed);

  const owner = enclosing(use, "function");
  const isAssigned = ({ kind }: Node): boolean => kind === "assign" || kind === "call" || kind === "binary";
  const canReach = ({ node }: { node: Node }): boolean => {
    // A write in another function may have run at any time.
    if (!isAssigned(node) || enclosing(node, "function") !== owner) return !contains(node, use) || !isAssigned(node);
    return node.end <= use.start && !isOnAnotherPath(node, use);
  };
  const all = nearest(variable.bindings, use).filter(canReach);
  const appends = ({ node }: Binding): boolean => node.kind === "assign" && APPENDING_OPERATORS.has(node.operator);
  const sets = all.filter((binding) => !appends(binding));
  const added = nearest(indexed.get(variable) ?? [], use).filter(canReach);
  // A buffer that is written anew no longer holds what it did.
  const refill =
    source.language.flow.copiers &&
    added.findLast(
      ({ fills, node }) =>
        fills && node.parent?.kind === "block" && contains(node.parent, use) && node.end <= use.start,
    );
  const from = Math.max(sets.length > 1 ? startOfLastCertainWrite(sets, use) : 0, refill?.node.start ?? 0);
  const appended = all.filter(appends).map(({ node, value }) => ({ node, values: value ? [value] : [] }));
  return {
    bindings: sets.filter(({ node }) => node.start >= from),
    additions: [...appended, ...added].filter(({ node }) => node.start >= from).sort((a, b) => a.node.end - b.node.end),
  };
}

/** Of very many writes, the first and those just before the use, so that each use costs no more than a few. */
function nearest<Write extends { node: Node }>(writes: readonly Write[], use: Node): readonly Write[] {
  if (writes.length <= MAX_WRITES) return writes;
  const end = Math.max(
    MAX_WRITES,
    countBefore(writes, ({ node }) => node.end <= use.start),
  );
  return [...writes.slice(0, MAX_WRITES / 2), ...writes.slice(end - MAX_WRITES / 2, end)];
}

const MAX_WRITES = 32;
const APPENDING_OPERATORS = new Set(["+=", "<<=", "/="]);

/** The write is in a branch that either leaves or is the other half of the one that holds the use. */
function isOnAnotherPath(write: Node, use: Node): boolean {
  for (let node = write; node.parent; node = node.parent) {
    const { parent } = node;
    if (!contains(parent, use)) {
      const last = node.kind === "block" ? node.statements.at(-1) : undefined;
      if (parent.kind === "if" && last?.kind === "jump" && (last.how === "return" || last.how === "throw")) return true;
      continue;
    }
    if (parent.kind === "if") return node === parent.consequence;
    return parent.kind === "switch" && node.kind === "case";
  }
  return false;
}

/** Whatever was written before this offset has been overwritten by the time of the use. */
function startOfLastCertainWrite(bindings: readonly Binding[], use: Node): number {
  const writes = new Set(
    bindings.flatMap(({ node }) => (node.kind === "assign" && node.operator === "=" ? [node] : [])),
  );
  const isWrite = (node: Node | null | undefined): boolean => {
    if (!node) return false;
    if (node.kind === "assign") return writes.has(node);
    if (node.kind === "block") return node.statements.some(isWrite) || exits(node);
    if (node.kind === "if") return isWrite(node.consequence) && isWrite(node.alternative);
    if (node.kind === "try")
      return isWrite(node.body) && node.handlers.every(({ body }) => body.some(isWrite) || exits(body.at(-1)));
    if (node.kind !== "switch") return exits(node);
    const hasDefault = node.cases.some(({ tests }) => tests.length === 0);
    return hasDefault && node.cases.every(({ body }) => body.length === 0 || body.some(isWriteBeforeBreak));
  };
  const isWriteBeforeBreak = (node: Node): boolean => !(node.kind === "jump" && node.how === "break") && isWrite(node);

  for (const { node } of bindings.toSorted((a, b) => b.node.start - a.node.start)) {
    if (node.kind === "loop" && contains(node, use)) return node.start;
    let statement = node;
    while (statement.parent && !contains(statement.parent, use)) statement = statement.parent;
    if (statement.end <= use.start && isWrite(statement)) return statement.start;
  }
  return 0;
}
