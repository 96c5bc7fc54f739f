import { ChangeGraph, type GraphScope, MAX_TRACED_SYMBOLS } from "../code/graph/change-graph.ts";
import type { FileChange } from "../code/graph/changes.ts";
import { type Gap, gap, unfinished } from "../contract/gaps.ts";
import type { ArchitectureReport, Impact } from "../contract/impact.ts";
import { registry } from "../languages/index.ts";
import type { Assets } from "../shared/assets.ts";
import { Budget, BudgetSpent, Deadline } from "../shared/budget.ts";
import { logFailure } from "../shared/log.ts";
import type { Cache } from "../shared/store.ts";
import { code, listed, plural } from "../shared/wording.ts";
import { type Change, isWholeRepository } from "./ingest/change.ts";
import type { ChangedFile } from "./ingest/changed-file.ts";
import type { ReviewOptions } from "./options.ts";
import type { ProgressEmitter } from "./progress.ts";
import { describeArchitecture, impactOf } from "./synthesis/impact.ts";

export const WHOLE_BELOW_FILES = 1500;
/** Each is held twice, before and after. `graph=build` lifts this. */
export const MAX_GRAPH_CHANGED_FILES = 1000;
/** Source read into the graph each second with a cold cache, rounded down from the benchmark. */
const BYTES_PER_SECOND = 1_800_000;
/** Of the time that is left. The rest is kept for the review itself. */
const SHARE_OF_DEADLINE = 0.6;

export interface Preflight {
  graph: ChangeGraph | null;
  impact: Impact;
  architecture?: ArchitectureReport;
  /** The estimated time of `graph=build` with a cold cache. */
  buildSeconds?: number;
  gaps: Gap[];
}

interface GraphLimits {
  deadline?: Deadline;
  /** How many files there is memory for. A changed one counts twice. */
  files?: number;
}

function withoutGraph(why: Gap): Preflight {
  return { graph: null, impact: { symbols: [], events: [], owners: [] }, gaps: [why] };
}

function fileChange(file: ChangedFile): FileChange {
  const lines = (side: "old" | "new"): number[] => Array.from(file.changedLines(side), ([line]) => line);
  const { status, oldPath } = file.diff;
  return {
    path: file.path,
    oldPath: oldPath ?? file.path,
    status,
    oldText: () => file.oldText(),
    addedText: () => Array.from(file.changedLines("new"), ([, text]) => text).join("\n"),
    added: lines("new"),
    removed: lines("old"),
  };
}

/** Files that can break a caller go first. Those that are taken stay in the order of the diff. */
function filesForGraph(change: Change, limit: number): { files: ChangedFile[]; gaps: Gap[] } {
  const all = change.files.filter((file) => file.whole || file.diff.status === "deleted");
  const canBreak = ({ diff, role }: ChangedFile): boolean => role === "source" && diff.status !== "added";
  const sources = all.filter(({ path }) => change.roles.isSourcePath(path));
  const left = new Set(sources.toSorted((a, b) => Number(canBreak(b)) - Number(canBreak(a))).slice(limit));
  if (left.size === 0) return { files: all, gaps: [] };
  const paths = [...left].map(({ path }) => path);
  const text = `Callers of what changed in ${listed(paths.map(code))}: the graph takes ${plural(limit, "changed file")}. ${code("graph=build")} takes as many as fit in the server's memory.`;
  return {
    files: all.filter((file) => !left.has(file)),
    gaps: [{ ...gap("graph-over-limit", text, paths), unfinished: [...left].some(canBreak) }],
  };
}

function duration(seconds: number): string {
  return seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

/** Decides on the graph's scope and builds it. If that fails in any way, the review goes on without one. */
export async function preflight(
  change: Change,
  options: ReviewOptions,
  { assets, cache }: { assets: Assets; cache: Cache },
  emitter: ProgressEmitter,
  signal: AbortSignal,
  { deadline = new Deadline(options.deadlineMs), files: room = Number.POSITIVE_INFINITY }: GraphLimits = {},
): Promise<Preflight> {
  const unseen = "Callers and tests outside the change";
  const { snapshot } = change;
  if (options.graph === "skip") return withoutGraph(gap("graph-off", `${unseen}: the code graph was switched off.`));
  if (!snapshot) {
    const why = `${unseen}: there is no code graph without the repository. Send it as ${code("archive")}.`;
    return withoutGraph({ ...gap("graph-needs-repository", why), unfinished: options.graph === "build" });
  }

  const { files, gaps } = filesForGraph(
    change,
    Math.min(options.graph === "build" ? change.files.length : MAX_GRAPH_CHANGED_FILES, Math.floor(room / 2)),
  );
  const roomForWhole = room - files.filter(({ path }) => change.roles.isSourcePath(path)).length;
  // The rules and the model go on asking the graph, on their own time.
  let isLate = deadline.part(SHARE_OF_DEADLINE);
  let buildSeconds = 0;
  const chooseScope = (files: number, bytes: number): GraphScope => {
    buildSeconds = Math.ceil(bytes / BYTES_PER_SECOND);
    const fits = files <= roomForWhole;
    const scope = fits && (options.graph === "build" || files < WHOLE_BELOW_FILES) ? "whole" : "focused";
    const estimate = `about ${duration(buildSeconds)} for ${plural(files, "source file")} with a cold cache`;
    const warning = fits ? "" : " It does not fit in this server's memory, but does in the command's.";
    emitter.progress(
      "ingest",
      scope === "whole"
        ? `Building the whole graph: ${estimate}.`
        : `Building the focused graph. The whole one would take ${estimate}.${warning}`,
    );
    if (scope === "focused") {
      const text = `Distant callers, bridges and coupling: the graph covers only what is near the change. ${code("graph=build")} takes ${estimate}.${warning}`;
      gaps.push({ ...gap("graph-focused", text), unfinished: options.graph === "build" });
    }
    return scope;
  };
  try {
    const graph = await ChangeGraph.build({
      kinds: change.roles,
      moduleSystems: await registry.loadModuleSystems(),
      repository: snapshot,
      isWholeRepository: isWholeRepository(change),
      files: files.map(fileChange),
      chooseScope,
      assets,
      cache,
      budget: new Budget(options.deadlineMs, signal, { deadline, isLate: () => isLate() }),
      onProgress: (message, done, total) => emitter.progress("ingest", message, done, total),
    });
    const impact = await impactOf(graph, change);
    const whole = options.graph === "build" && graph.scope === "whole" ? await graph.architecture() : null;
    isLate = () => false;
    return {
      graph,
      impact,
      architecture: whole ? describeArchitecture(whole) : undefined,
      buildSeconds,
      gaps: [...gaps, ...gapsOfGraph(graph, change)],
    };
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof BudgetSpent)) logFailure("code graph", error);
    return withoutGraph(
      unfinished(
        "graph-failed",
        `${unseen}: the code graph ${error instanceof BudgetSpent ? "ran out of time" : "failed"}.`,
      ),
    );
  }
}

const MAX_UNREAD_PATHS = 100;

function gapsOfGraph(graph: ChangeGraph, change: Change): Gap[] {
  const gaps: Gap[] = [];
  const untraced = graph.changes.filter((one) => !graph.traced.has(one) && one.symbol.kind !== "variable");
  if (untraced.length > 0) {
    const text = `Callers of ${plural(untraced.length, "changed symbol")}: only the ${MAX_TRACED_SYMBOLS} riskiest were traced.`;
    // A sweep over the signatures of tests can break only tests, which then fail by themselves.
    const mayBreak = untraced.some(
      ({ kind, symbol }) => kind === "removed" || (kind === "signature" && !symbol.isTest),
    );
    gaps.push({ ...gap("graph-over-limit", text), unfinished: mayBreak });
  }
  const absent = change.files
    .filter((file) => file.dialect && !file.skipped && !file.whole && file.diff.status !== "deleted")
    .map(({ path }) => path);
  if (absent.length > 0)
    gaps.push(
      gap(
        "callers-unseen",
        `Callers of what changed in ${listed(absent.map(code))}: the upload does not hold the file as the diff shows it.`,
        absent,
      ),
    );
  const mayBreak = graph.changes.filter(
    (one) => (one.kind === "removed" || one.kind === "signature") && graph.unreadUsesOf(one).length > 0,
  );
  if (mayBreak.length > 0) {
    const names = listed([...new Set(mayBreak.map(({ symbol }) => code(change.mask(symbol.path))))], 3);
    const paths = [...new Set(mayBreak.flatMap((one) => graph.unreadUsesOf(one)))].slice(0, MAX_UNREAD_PATHS);
    const text = `Callers of ${names} in ${listed(paths.map(code), 3)}: the name is there, but the graph cannot follow it.`;
    gaps.push(gap("callers-unread", text, paths));
  }
  if (!graph.isWholeRepository && change.files.some(({ dialect }) => dialect))
    gaps.push(gap("callers-unseen", "Callers and tests in files that were not uploaded."));
  return gaps;
}
