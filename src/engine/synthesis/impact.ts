import type { Architecture, Hub } from "../../code/graph/architecture.ts";
import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import type { SymbolChange } from "../../code/graph/changes.ts";
import type { Edge } from "../../code/graph/edges.ts";
import { type CodeSymbol, isCall, type Reference } from "../../code/graph/file.ts";
import { CODEOWNERS_PATHS, readOwners } from "../../code/graph/owners.ts";
import type { Reach } from "../../code/graph/reach.ts";
import type { ArchitectureReport, GraphAnswer, Impact, ImpactSymbol } from "../../contract/impact.ts";
import { addTo, byText, distinctBy } from "../../shared/collections.ts";
import type { Change } from "../ingest/change.ts";

const MAX_CALLERS = 100;
const MAX_LISTED = 20;
const MAX_EVENTS = 10;
const TOP = 10;

type IncomingCall = Pick<Edge, "reference" | "precision">;
interface CallSite {
  file: string;
  line: number;
}

const placeOf = ({ file, line }: Reference): CallSite => ({ file: file.path, line });

/** One for each line, keeping the first. */
function distinct<T extends CallSite>(places: readonly T[]): T[] {
  return distinctBy(places, ({ file, line }) => `${file}:${line}`);
}

export function callersIn(
  uses: readonly IncomingCall[] | undefined,
  breaks: readonly IncomingCall[] = [],
): ImpactSymbol["callers"] {
  const calls = (uses ?? []).filter(({ reference }) => isCall(reference));
  const broken = new Set(breaks.map(({ reference }) => `${reference.file.path}:${reference.line}`));
  return distinct(
    calls.map(({ reference, precision }) => {
      const { owner, file } = reference;
      return {
        ...placeOf(reference),
        precision,
        from: owner?.path || null,
        test: file.isTest || owner?.isTest === true,
        ...(broken.has(`${file.path}:${reference.line}`) && { broken: true }),
      };
    }),
  );
}

export function symbolImpact(change: SymbolChange, graph: ChangeGraph, { mask }: Change): ImpactSymbol[] {
  const { symbol, before, after, kind } = change;
  if (kind === "moved" || symbol.kind === "variable") return [];
  const callers = callersIn(after ? graph.after.usesOf(after) : graph.breaksOf(change), graph.breaksOf(change));
  const likely = (all: ImpactSymbol["callers"]): number => all.filter(({ precision }) => precision !== "name").length;
  const reach = after ? graph.reachOf(after) : undefined;
  const tests = after && reach ? graph.testStatusOf(after) : undefined;
  const known = { callers, reach, tests, unread: graph.unreadUsesOf(change), isTraced: graph.traced.has(change) };
  return [
    {
      ...describeSymbol(symbol, known, mask),
      file: change.path,
      change: kind,
      callers_before: before ? likely(callersIn(graph.before.usesOf(before))) : 0,
      callers_after: likely(callers),
    },
  ];
}

interface KnownUses {
  callers: ImpactSymbol["callers"];
  reach: Reach | undefined;
  /** Undefined where only its direct callers can tell. */
  tests: ImpactSymbol["test_status"] | undefined;
  unread: readonly string[];
  isTraced: boolean;
}

export function describeSymbol(
  symbol: CodeSymbol,
  { callers, reach, tests, unread, isTraced }: KnownUses,
  mask: Change["mask"],
): Omit<GraphAnswer["symbols"][number], "change"> {
  const likely = callers.filter(({ precision }) => precision !== "name");
  const direct = new Set(likely.filter(({ test }) => !test).map(({ file, from }) => `${file} ${from}`));
  const inTests = likely.filter(({ test }) => test).map(({ file, line }) => ({ file, line }));
  return {
    name: mask(symbol.name),
    qualified_name: mask(symbol.path),
    kind: symbol.isType ? "type" : symbol.kind === "method" || symbol.kind === "constructor" ? "method" : "function",
    file: symbol.file.path,
    line: symbol.definition.line,
    caller_count: callers.length,
    callers: callers.slice(0, MAX_CALLERS).map((caller) => ({ ...caller, from: caller.from && mask(caller.from) })),
    ...(unread.length > 0 && { unread_uses: unread.slice(0, MAX_LISTED) }),
    radius: reach?.callers.length ?? direct.size,
    radius_complete: unread.length === 0 && (reach?.complete ?? (isTraced && direct.size === 0)),
    entry_points: distinct(reach?.entries ?? [])
      .slice(0, MAX_LISTED)
      .map((entry) => ({ ...entry, name: mask(entry.name) })),
    test_status: tests ?? (inTests.length > 0 ? "tested" : "unknown"),
    tests: distinct(reach?.tests.map(placeOf) ?? inTests).slice(0, MAX_LISTED),
  };
}

/** The events that changed functions emit or subscribe to, or that they are the handlers of, with all their ends. */
async function eventsOf(graph: ChangeGraph, change: Change): Promise<Impact["events"]> {
  const { side } = graph.after;
  const changed = new Set<CodeSymbol | null>(graph.changes.flatMap(({ after }) => (after?.isCallable ? [after] : [])));
  const names = new Set<string>();
  for (const file of change.reviewed) {
    const facts = file.role === "test" ? null : side.loaded(file.path);
    for (const { name, line, owner } of facts?.facts.events ?? [])
      if (file.isAdded(line) || changed.has(facts?.symbol(owner) ?? null)) names.add(name);
  }
  for (const { reference } of [...changed].flatMap((symbol) => (symbol && graph.after.usesOf(symbol)) ?? [])) {
    for (const { name, line, role } of reference.file.facts.events)
      if (line === reference.line && role === "subscribes") names.add(name);
  }
  // Streams, sockets and the DOM all use these, so the name does not tell whose event it is.
  const wanted = [...names]
    .filter((name) => !/^(error|data|end|close|exit|message|open|click|change|abort|finish|load|SIG[A-Z]+)$/.test(name))
    .slice(0, MAX_EVENTS);
  const found = await graph.mentions.of(wanted);
  const events: Impact["events"] = [];
  for (const name of wanted) {
    const paths: string[] = [];
    for (const path of found.get(name) ?? [])
      if (side.loaded(path) || (await side.corpus.repository.read(path))?.includes(name)) paths.push(path);
    await side.corpus.load(paths);
    const ends = paths
      .sort(byText)
      .flatMap((path) =>
        (side.loaded(path)?.facts.events ?? [])
          .filter((event) => event.name === name)
          .map(({ role, line }) => ({ role, file: path, line })),
      );
    const those = (role: string): CallSite[] =>
      ends
        .filter((end) => end.role === role)
        .slice(0, MAX_LISTED)
        .map(({ file, line }) => ({ file, line }));
    events.push({ name: change.mask(name), emitters: those("emits"), subscribers: those("subscribes") });
  }
  return events;
}

async function ownersOf(change: Change, symbols: readonly ImpactSymbol[]): Promise<Impact["owners"]> {
  const texts = await Promise.all(CODEOWNERS_PATHS.map((path) => change.oldText(path)));
  const text = texts.find((one) => one !== null);
  if (!text) return [];
  const ownersOfPath = readOwners(text);
  const changed = new Map<string, string[]>();
  const reached = new Map<string, string[]>();
  const callers = symbols.flatMap((symbol) =>
    symbol.callers.filter(({ precision }) => precision !== "name").map(({ file }) => file),
  );
  for (const path of new Set([...change.reviewed.map((file) => file.path), ...callers])) {
    for (const owner of ownersOfPath(path)) addTo(change.file(path) ? changed : reached, owner, path);
  }
  return [...new Set([...changed.keys(), ...reached.keys()])].map((owner) => ({
    owner,
    changed: changed.get(owner) ?? [],
    reached: reached.get(owner) ?? [],
  }));
}

export async function impactOf(graph: ChangeGraph, change: Change): Promise<Impact> {
  const symbols = graph.changes
    .flatMap((one) => symbolImpact(one, graph, change))
    .filter(({ file }) => change.narrowing.includes({ path: file }));
  return { symbols, events: await eventsOf(graph, change), owners: await ownersOf(change, symbols) };
}

export function describeArchitecture(architecture: Architecture): ArchitectureReport {
  const at = ({ path, file, definition }: CodeSymbol): CallSite & { name: string } => ({
    name: path,
    file: file.path,
    line: definition.line,
  });
  const hub = ({ symbol, callers }: Hub): ArchitectureReport["hubs"][number] => ({ ...at(symbol), callers });
  return {
    hubs: architecture.hubs(TOP).map(hub),
    untested_hubs: architecture.untestedHubs(TOP).map(hub),
    bridges: architecture.bridges().slice(0, TOP),
    communities: architecture
      .communities()
      .slice(0, MAX_LISTED)
      .map(({ name, centre, files }) => ({ name, centre, files: files.length })),
    cycles: architecture
      .cycles()
      .slice(0, TOP)
      .map((files) => files.slice(0, MAX_CALLERS)),
    surprising_couplings: architecture.surprisingCouplings().slice(0, TOP),
    large_functions: architecture
      .largeFunctions(TOP)
      .map((symbol) => ({ ...at(symbol), lines: symbol.definition.last - symbol.definition.first + 1 })),
  };
}
