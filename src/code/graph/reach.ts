import type { CodeGraph } from "./code-graph.ts";
import type { Edge } from "./edges.ts";
import { Flag, Use } from "./facts/facts.ts";
import { type CodeSymbol, isCall, type Reference } from "./file.ts";

const MAX_DEPTH = 12;
const MAX_SYMBOLS = 2500;
/** How much more source the focused scope reads for callers of callers. It does not depend on what is cached. */
const FOCUSED_BYTES = 600_000;

export interface EntryPoint {
  name: string;
  file: string;
  line: number;
}

export interface Reach {
  /** The functions outside tests that call it, directly or not. */
  callers: CodeSymbol[];
  /** Callers were followed to the end. Otherwise all of these are lower bounds. */
  complete: boolean;
  entries: EntryPoint[];
  /** Where a test calls it or one of its callers, nearest first. */
  tests: Reference[];
  /** Every way into it is a call that the graph resolved. */
  closed: boolean;
}

/** Code that a use belongs to. A local function or object counts as part of the function around it. */
function holderOf({ reference }: Edge): CodeSymbol | null {
  let { owner } = reference;
  while (owner && !owner.isCallable && owner.parent && (owner.name === "" || owner.parent.isCallable))
    owner = owner.parent;
  return owner?.kind === "namespace" || owner?.kind === "impl" ? null : owner;
}

function isTestUse({ file, owner }: Reference): boolean {
  return file.isTest || owner?.isTest === true;
}

function leadsOn({ precision, reference }: Edge): boolean {
  return precision !== "name" && reference.use !== Use.Import && reference.use !== Use.Type;
}

/** Follows callers outward from the roots, level by level, as far as the scope allows. */
export async function explore(graph: CodeGraph, roots: readonly CodeSymbol[], isWhole: boolean): Promise<void> {
  const { corpus } = graph.side;
  const seen = new Set(roots);
  const allowance = corpus.loadedBytes + FOCUSED_BYTES;
  let level = roots;
  for (let depth = 0; depth < MAX_DEPTH && level.length > 0 && seen.size < MAX_SYMBOLS; depth++) {
    const uses = level
      .flatMap((symbol) => graph.usesOf(symbol) ?? [])
      .filter((edge) => leadsOn(edge) && !isTestUse(edge.reference));
    const next = [...new Set(uses.flatMap((edge) => holderOf(edge) ?? []))]
      .filter((symbol) => !seen.has(symbol))
      .slice(0, MAX_SYMBOLS - seen.size);
    for (const symbol of next) seen.add(symbol);
    level = isWhole ? next : await affordable(graph, next, allowance - corpus.loadedBytes);
    await graph.findUses(level, { forReach: true });
  }
}

async function affordable(graph: CodeGraph, symbols: readonly CodeSymbol[], bytes: number): Promise<CodeSymbol[]> {
  if (bytes <= 0) return [];
  const { corpus } = graph.side;
  const taken = new Set<string>();
  let left = bytes;
  return [...(await graph.pathsFor(symbols))].flatMap(([symbol, paths]) => {
    const fresh = paths.filter((path) => !corpus.isLoaded(path) && !taken.has(path));
    const cost = fresh.reduce((total, path) => total + (corpus.repository.size(path) ?? 0), 0);
    if (cost > left) return [];
    left -= cost;
    for (const path of fresh) taken.add(path);
    return [symbol];
  });
}

/** A framework, the language or a base type may call it with no call that shows. */
function isCalledUnseen(symbol: CodeSymbol, graph: CodeGraph): boolean {
  if (
    !symbol.isCallable ||
    symbol.definition.entry ||
    symbol.has(Flag.Decorated | Flag.Overrides | Flag.Accessor | Flag.Default | Flag.Value)
  )
    return true;
  if (/^__|^(init|call|to_\w+|each|toString|toJSON)$/.test(symbol.name) || symbol.kind === "constructor") return true;
  if (symbol.kind !== "method" || symbol.has(Flag.Private)) return false;
  const owner = graph.resolver.members.ownerOf(symbol);
  if (!owner?.isType || symbol.parent?.definition.bases?.length) return true;
  return symbol.has(Flag.Public) && (symbol.file.traits.interfaceMethods?.test(symbol.name) ?? false);
}

export function reachOf(graph: CodeGraph, root: CodeSymbol): Reach {
  const reach: Reach = { callers: [], complete: true, entries: [], tests: [], closed: true };
  const seen = new Set([root]);
  for (const symbol of seen) {
    const { entry, line } = symbol.definition;
    if (entry && symbol.file.role !== "example") reach.entries.push({ name: entry, file: symbol.file.path, line });
    if (symbol !== root && symbol.isCallable) reach.callers.push(symbol);
    const uses = graph.usesOf(symbol);
    reach.complete &&= uses !== undefined;
    reach.closed &&= uses !== undefined && !isCalledUnseen(symbol, graph);
    for (const edge of uses ?? []) {
      const { reference } = edge;
      const holder = holderOf(edge);
      if (
        edge.precision === "name" ||
        (!holder && reference.use !== Use.Import) ||
        (!isCall(reference) && reference.use !== Use.Import)
      )
        reach.closed = false;
      if (!leadsOn(edge)) continue;
      const route = reference.file.facts.routes.find((one) => one.reference === reference.offset);
      if (isTestUse(reference)) reach.tests.push(reference);
      else if (route) reach.entries.push({ name: route.entry, file: reference.file.path, line: reference.line });
      else if (holder) seen.add(holder);
    }
  }
  return reach;
}
