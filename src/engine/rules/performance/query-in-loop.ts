import { apiOf, iterationOf, namesAlong, ownersOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Func, Node } from "../../../code/syntax/nodes.ts";
import { descendants, enclosing, enclosingSymbol, receiverOf, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { hasText, isDiscarded, mentionsOf, soleValue, wholeChain, wrapped } from "../../../code/syntax/usage.ts";
import { declarationsOf } from "../futures.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { isOneOff } from "../surroundings.ts";
import { type Repetition, repetitionOf } from "./repetition.ts";
import { sqlOf } from "./sql-text.ts";

const RUN_BY_HAND =
  /(^|\/)(management\/commands|fixes|backfills?|data_?migrations?|db\/data|lib\/tasks)\/|(^|\/)(manage|cli)\.\w+$/i;
/** A transaction that reads row by row mostly does so to lock or check each one before it writes. */
const IN_TRANSACTION = /^`(tx|txn|trx|transaction)\./;
const COLLABORATOR = /(service|repository|repo|dao|store)$/i;
const RUNS_SQL = /^(\w*_)?(query|exec|fetch|select|get|all|run|one|raw|scalar)/i;
const LIMITED = /\bfind(Single|One|Optional|First|ById)|\b(take|limit)\s*[(:]|\bLIMIT [^1]|\[:\w+\]/;
const WRITES = /^\s*(insert|update|delete)/i;
const RELATED_FIELD = /^(\w*name|email|title|address|city|country|phone|slug|price|sku|label)$/;
/** A stored file has a name too, but it is in the row itself. */
const FILE_FIELD = /file|image|name|title|cover|photo|avatar|logo|icon|thumbnail|picture/;
const RELATED_ROWS = /^(count|all|filter|exists|first|last|each|map|size|sum|pluck|any\?)$/;

type QueryKind = "read" | "write";

function accessOf(source: Source, node: Node): QueryKind | null {
  const { reads, writes, inMemory } = source.language.library.queries;
  const listed = apiOf(source, node, reads) ? "read" : apiOf(source, node, writes) ? "write" : null;
  if (node.kind !== "call") return listed;
  const sql = listed || RUNS_SQL.test(simpleName(node) ?? "") ? sqlOf(source, node) : null;
  if (sql) return WRITES.test(sql) ? "write" : "read";
  if (!listed || ownersOf(source, node).some((owner) => inMemory.test(owner))) return null;
  const receiver = receiverOf(node);
  const value = receiver && soleValue(source, receiver);
  if (value?.kind === "collection" || value?.kind === "loop") return null;
  // A prepared statement does what its SQL says.
  const prepared = value?.kind === "call" ? sqlOf(source, value) : null;
  const changes = WRITES.test(prepared ?? "") || /^(a?update|a?delete)/.test(simpleName(wholeChain(node)) ?? "");
  return changes ? "write" : listed;
}

/** The read that a helper in the same file makes each time it is called. A branch may be a cache. */
function readInside(source: Source, helper: Func): Call | undefined {
  const { body } = helper;
  if (
    !body ||
    helper.decorators.some((mark) => /cache/i.test(source.textOf(mark))) ||
    hasText(source, body, /cache|memo|\|\|=/i)
  )
    return undefined;
  return descendants(body, "call", { ownOnly: true }).find(
    (call) => accessOf(source, call) === "read" && !repetitionOf(source, call),
  );
}

/** It adds a clause to a query that runs later, as in `q = q.filter(…)`. */
function onlyBuilds(source: Source, call: Node): boolean {
  const chain = wholeChain(call);
  const { parent } = chain;
  if (!/^(filter|exclude|where|order)$/.test(simpleName(chain) ?? "")) return false;
  if (parent?.kind === "call") return /^(or!?|merge!?|union|Subquery|Exists|Prefetch)$/.test(simpleName(parent) ?? "");
  return (
    parent?.kind === "assign" &&
    (parent.operator === "|=" || source.textOf(chain).startsWith(`${source.textOf(parent.target)}.`))
  );
}

/** The rows were loaded with their relations, so the same call is answered from memory. */
function isPreloaded(source: Source, call: Node, { loop, element }: Repetition): boolean {
  const { lazy } = source.language.library.queries;
  const isOnElement = element !== null && source.textOf(call).startsWith(`${source.textOf(element)}.`);
  return (
    isOnElement &&
    lazy !== undefined &&
    /^(all|count)$/.test(simpleName(call) ?? "") &&
    hasText(source, enclosing(loop, "function") ?? loop, lazy.eager)
  );
}

/** Only some elements get that far, as when a cache misses. */
function isOnBranch(query: Node, loop: Node): boolean {
  for (let node = query; node.parent && node !== loop; node = node.parent) {
    const { parent } = node;
    if (parent.kind === "case" || parent.kind === "handler") return true;
    if (parent.kind === "if" && (parent.consequence === node || parent.alternative === node)) return true;
  }
  return false;
}

/** A service that is called for no result is called to change something. */
function isCommand(source: Source, call: Call): boolean {
  const receiver = receiverOf(call);
  return receiver !== null && COLLABORATOR.test(simpleName(receiver) ?? "") && isDiscarded(source, wrapped(call));
}

const writingLoops = new WeakMap<Node, boolean>();

/** Writing row by row is often needed, for validation, callbacks or separate failures, and its reads come with it. */
function writesRows(source: Source, loop: Node): boolean {
  const writes =
    writingLoops.get(loop) ??
    descendants(loop, "call").some((call) => accessOf(source, call) === "write" || isCommand(source, call));
  writingLoops.set(loop, writes);
  return writes;
}

/** It runs for as many rows as an earlier query gave, and one query could answer for them all. */
function isAvoidable(source: Source, query: Node, collection: Node): boolean {
  const rows = soleValue(source, collection);
  const isLoaded = [...descendants(rows, "call"), ...descendants(rows, "member")].some(
    (node) => accessOf(source, node) === "read",
  );
  const { lazy } = source.language.library.queries;
  return (
    (isLoaded || (lazy !== undefined && hasText(source, rows, lazy.rows))) &&
    ![rows, wholeChain(query)].some((one) => hasText(source, one, LIMITED))
  );
}

function repeated(
  at: Node,
  access: QueryKind,
  { collection, loop }: Repetition,
  { source, show, file }: CodeContext,
  through = "",
): CodeHit {
  const name = show(at.kind === "call" ? at.callee : at);
  const isPlainRead =
    access === "read" && !isOnBranch(at, loop) && !writesRows(source, loop) && isAvoidable(source, at, collection);
  const severity = isPlainRead && !RUN_BY_HAND.test(file.path) && !IN_TRANSACTION.test(name) ? undefined : "Low";
  return {
    at,
    severity,
    // An edit of its arguments adds no round trip.
    likeness: [severity, enclosingSymbol(at), ...namesAlong(at)].join(" "),
    title: `${name} goes to the database for each element of ${show(collection)}`,
    detail: `Each pass over ${show(collection)} makes its own round trip${through}, so the time and the load on the database grow with its size.`,
  };
}

function* queries(context: CodeContext): Iterable<CodeHit> {
  const { source, show } = context;
  const references = source.all("member").filter((member) => iterationOf(source, member));
  const reads = new Map<Func, Call | undefined>();
  for (const node of [...source.all("call"), ...references]) {
    const access = accessOf(source, node);
    const [helper] = !access && node.kind === "call" ? declarationsOf(source, node) : [];
    const repetition = access || helper ? repetitionOf(source, node) : null;
    if (!repetition || onlyBuilds(source, node) || isPreloaded(source, node, repetition)) continue;
    if (helper && !reads.has(helper)) reads.set(helper, readInside(source, helper));
    const inner = helper && reads.get(helper);
    if (access) yield repeated(node, access, repetition, context);
    else if (inner && helper !== enclosing(node, "function"))
      yield repeated(node, "read", repetition, context, ` through ${show(inner.callee)}`);
  }
}

/** The `b` and `c` of `a.b.c`, with or without calls, given `a`. */
function stepFrom(node: Node): { node: Node; name: string } | null {
  const member = wrapped(node).parent;
  if (member?.kind !== "member") return null;
  return {
    node: member.parent?.kind === "call" && member.parent.callee === member ? member.parent : member,
    name: member.name,
  };
}

/** `order.customer.name`, for orders that were loaded without their customers. */
function* lazyRelations(context: CodeContext): Iterable<CodeHit> {
  const { source } = context;
  const { lazy } = source.language.library.queries;
  if (!lazy || !hasText(source, source.root, lazy.rows)) return;
  const elements = [
    ...source.all("loop").map(({ variable }) => variable),
    ...source.all("parameter").map(({ target }) => target),
  ];
  for (const variable of new Set(elements.map((element) => element && source.variables.of(element)))) {
    for (const use of variable ? mentionsOf(source, variable) : []) {
      const relation = stepFrom(use);
      const field = relation && stepFrom(relation.node);
      if (
        !field ||
        !(RELATED_FIELD.test(field.name) || (RELATED_ROWS.test(field.name) && /(?<![su])s$/.test(relation.name)))
      )
        continue;
      if (field.node.kind === "call" && field.name === "count" && field.node.args.length > 0) continue;
      const repetition = repetitionOf(source, use);
      const home = enclosing(repetition?.loop ?? use, "function");
      if (!repetition?.element || simpleName(repetition.element) !== use.name || !home || !source.isComplete(home))
        continue;
      const isFromQuery = hasText(source, soleValue(source, repetition.collection), lazy.rows);
      if (isFromQuery && !hasText(source, home, lazy.eager) && !FILE_FIELD.test(relation.name))
        yield { ...repeated(relation.node, "read", repetition, context), confidence: 70 };
    }
  }
}

export const queryInLoop: CodeRule = {
  id: "query-in-loop",
  summary: "A database query runs once for each element of a collection.",
  severity: "Medium",
  confidence: 80,
  effort: "S",
  source: "CWE-1073",
  check(context) {
    if (isOneOff(context.file.path)) return [];
    // The calls of one chain start at the same place, and are one query.
    const byStart = new Map<number, CodeHit>();
    for (const hit of [...queries(context), ...lazyRelations(context)])
      if (!byStart.has(hit.at.start)) byStart.set(hit.at.start, hit);
    return byStart.values();
  },
};
