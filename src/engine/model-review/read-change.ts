/** The model's part of a review. */

import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { type Gap, gap, unfinished } from "../../contract/gaps.ts";
import type { Explanation, ModelReading } from "../../contract/model-review.ts";
import { type Audience, type Depth, isAtLeast, type SpecialistName } from "../../contract/vocabulary.ts";
import type { Assets } from "../../shared/assets.ts";
import type { Budget } from "../../shared/budget.ts";
import { groupBy, sum } from "../../shared/collections.ts";
import type { Cache } from "../../shared/store.ts";
import { code, listed, shortened } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { contentOf } from "../ingest/pull-request.ts";
import { isCredentialFile } from "../ingest/secrets/credential-files.ts";
import type { EditedFault } from "../synthesis/lead.ts";
import { triage } from "../synthesis/triage.ts";
import { historyOf } from "./background.ts";
import { THOROUGHNESS } from "./briefs.ts";
import type { Conclusion } from "./conversation.ts";
import { Coverage, type Pass } from "./coverage.ts";
import { askEditor, type Edited, UNEDITED } from "./editor.ts";
import {
  gapsOfConventions,
  gapsOfCredentials,
  gapsOfExplanation,
  gapsOfLostClaims,
  gapsOfMechanical,
  gapsOfVerifier,
} from "./gaps.ts";
import { type GroupContext, GroupReading, type GroupResult, SPECIALISTS_SHARE_OF_COST } from "./group-reading.ts";
import { filesOf, type Group, groupsOf } from "./groups.ts";
import { Ledger, type SpendAllowance } from "./ledger.ts";
import { classifyMechanical } from "./mechanical.ts";
import type { Model } from "./model.ts";
import { type Readers, readersOf } from "./readers.ts";
import { ReplyCache } from "./reply-cache.ts";
import { Toolbox } from "./tools/index.ts";
import { MaskedFiles } from "./tools/masked-files.ts";
import { reasonToSkip } from "./trivial.ts";
import type { Usage } from "./usage.ts";

const MAX_GROUPS_AT_ONCE = 3;
/** Once nothing more can be sent, this many more groups are still looked for in the cache. */
const MAX_MISSES = 12;
const MAX_SUMMARY_WORDS = 40;

type Cause = Conclusion & { reason: string };

/** Reads the groups in order. One starts only if its likely cost fits the cap, so that few are left half read. */
async function readGroups(
  groups: ReadonlyMap<Group, Readers>,
  groupContext: GroupContext,
  coverage: Coverage,
  onRead: (result: GroupResult) => Promise<void>,
): Promise<Map<Group, GroupResult>> {
  const { ledger } = groupContext.session;
  const keptForVerifier = ledger.capUsd * (1 - SPECIALISTS_SHARE_OF_COST);
  const results = new Map<Group, GroupResult>();
  const running = new Set<{ cost: number; ended: Promise<void> }>();
  const started: Array<Promise<void>> = [];
  let stop: Cause | null = null;
  let misses = 0;

  async function obstacleTo(cost: number): Promise<Cause | null> {
    const fits = (): boolean => cost + sum([...running], (one) => one.cost) <= ledger.left - keptForVerifier;
    while (running.size >= MAX_GROUPS_AT_ONCE || (running.size > 0 && !fits()))
      await Promise.race([...running].map(({ ended }) => ended));
    if (cost === 0 || started.length === 0) return null;
    if (Date.now() >= groupContext.deadlineAt) return { state: "timed_out", reason: "The review's deadline came" };
    return stop ?? (fits() ? null : { state: "unaffordable", reason: `The cost cap of ${ledger.cap} was reached` });
  }

  async function read(group: Group, reading: GroupReading): Promise<void> {
    const result = await reading.read((name, conclusion) => coverage.record(group, name, conclusion));
    results.set(group, result);
    // When no call about one group gets through, the next would only take as long to fail.
    stop ??= coverage.failureOf(group);
    await onRead(result);
  }

  for (const [group, readers] of groups) {
    groupContext.signal.throwIfAborted();
    const reading = misses < MAX_MISSES ? await GroupReading.prepare(group, readers, groupContext) : null;
    const obstacle: Cause | null = reading ? await obstacleTo(reading.expectedCost) : stop;
    if (obstacle) {
      stop = obstacle;
      misses++;
      coverage.leave(group, obstacle);
    } else if (reading) {
      const work = read(group, reading);
      const release = (): void => void running.delete(run);
      const run = { cost: reading.expectedCost, ended: work.then(release, release) };
      running.add(run);
      started.push(work);
    }
  }
  await Promise.all(started);
  return results;
}

export interface ReadingOptions {
  specialists: readonly SpecialistName[];
  depth: Depth;
  /** Null for `author` if the pull request's author asked for the review, and otherwise `peer`. */
  audience: Audience | null;
  maxCostUsd: number;
  /** Off only to measure what the verifier is worth. */
  verify: boolean;
  /** For each specialist, unless `budgetsMs` names it. */
  budgetMs: number;
  budgetsMs: Partial<Record<SpecialistName, number>>;
  deadlineMs: number;
}

export interface ReadingInput {
  change: Change;
  graph: ChangeGraph | null;
  /** What the rules found. */
  found: readonly Candidate[];
  options: ReadingOptions;
  model: Model;
  allowance?(askedUsd: number): Promise<SpendAllowance>;
  assets: Assets;
  cache: Cache;
  budget: Budget;
  deadlineAt: number;
  signal: AbortSignal;
  onPass(name: SpecialistName, pass: Pass): void;
  /** A group's candidates, once they have been verified. */
  onRead(candidates: readonly Candidate[], done: number, total: number): Promise<void>;
}

export interface ChangeReading {
  candidates: Candidate[];
  /** The editor's, by the fingerprints that triage gives. */
  faults: EditedFault[];
  /** The files that a model read against the project's conventions. */
  heldToConventions: ChangedFile[];
  reading: ModelReading;
  explanation?: Explanation;
  usage: Usage;
  gaps: Gap[];
}

function studyOf(input: ReadingInput, found: GroupContext["found"], groupCount: number, capUsd: number): GroupContext {
  const { change, graph, options, model } = input;
  const files = new MaskedFiles(change);
  // History changes with every push. Offered as a tool, it spoils only the cached replies that asked for it.
  const history = historyOf(change);
  const session = {
    model,
    ledger: new Ledger(model.price, capUsd),
    toolbox: new Toolbox({ change, graph, files, signal: input.signal, history: groupCount > 1 ? history : "" }),
    thoroughness: THOROUGHNESS[options.depth],
    halt: new AbortController(),
    lostClaims: 0,
  };
  const limits = [capUsd, options.budgetMs, options.budgetsMs, options.deadlineMs];
  return {
    ...input,
    files,
    history: groupCount > 1 ? "" : history,
    session,
    replyCache: new ReplyCache(input.cache, session, limits),
    audience: options.audience ?? (contentOf(change.pullRequest?.context.authorship)?.isAsker ? "author" : "peer"),
    verifies: options.verify,
    found,
    budgetMs: (name) => (name && options.budgetsMs[name]) ?? options.budgetMs,
  };
}

async function readAndEdit(
  readers: ReadonlyMap<Group, Readers>,
  groupContext: GroupContext,
  coverage: Coverage,
  { change, graph, found, onRead }: ReadingInput,
): Promise<{ read: Map<Group, GroupResult>; results: GroupResult[]; candidates: Candidate[]; edit: Edited }> {
  let done = 0;
  const read = await readGroups(readers, groupContext, coverage, ({ candidates }) =>
    onRead(candidates, ++done, readers.size),
  );
  const results = [...readers.keys()].flatMap((group) => read.get(group) ?? []);
  const candidates = results.flatMap((result) => result.candidates);
  // Where no call got through, the editor's would only take as long to fail.
  if ([...read.keys()].every((group) => coverage.failureOf(group)))
    return { read, results, candidates, edit: UNEDITED };
  const { findings } = await triage([...found, ...candidates], change, graph);
  const parts = results.map(({ summary }) => summary).filter(Boolean);
  return { read, results, candidates, edit: await askEditor(findings, parts, groupContext) };
}

export async function readChange(input: ReadingInput): Promise<ChangeReading> {
  const { change, graph, options, assets, budget } = input;
  const found = groupBy(
    input.found.filter(({ excuse, evidence, severity }) => !excuse && evidence.length > 0 && severity !== "Info"),
    ({ file }) => file,
  );
  const mechanical = await classifyMechanical(change, assets, budget);
  const edited = change.reviewed.filter((file) => !file.skipped && file.diff.hunks.length > 0 && !mechanical.has(file));
  const files = edited.filter(({ diff }) => !isCredentialFile(diff));
  const skip = await skipOf(files, mechanical.size, input);
  const groups = skip ? [] : groupsOf(files, found, graph, THOROUGHNESS[options.depth].groupCharacters);
  const allowance = (await input.allowance?.(options.maxCostUsd)) ?? { usd: options.maxCostUsd };
  const groupContext = studyOf(input, found, groups.length, allowance.usd);
  const { isThrifty } = THOROUGHNESS[options.depth];
  const chosen = options.specialists;
  const readers = new Map(
    groups.map((group) => [group, readersOf(group, { change, graph, chosen, found, isThrifty })]),
  );
  const coverage = new Coverage(readers, chosen, (name, pass) =>
    input.onPass(name, { ...pass, reason: skip ?? pass.reason }),
  );
  const { read, results, candidates, edit } = await readAndEdit(readers, groupContext, coverage, input).finally(() =>
    allowance.settle?.(groupContext.session.ledger.spent),
  );
  const unread = coverage.gaps();
  const paragraphs = groups.flatMap((group) => explanationOf(group, read.get(group), groups.length));
  const sentence = groups.length === 1 ? (results[0]?.summary ?? "") : change.mask(edit.summary).trim();
  // The report must open briefly, so a longer one gives way to the graph's.
  const summary =
    sentence !== "" && sentence.split(/\s+/).length <= MAX_SUMMARY_WORDS ? shortened(sentence, 400) : undefined;
  return {
    candidates,
    faults: edit.faults,
    heldToConventions: coverage.filesReadBy("convention"),
    usage: groupContext.session.ledger.usage,
    explanation: paragraphs.length > 0 ? { audience: groupContext.audience, summary, paragraphs } : undefined,
    reading: {
      model: input.model.name,
      depth: options.depth,
      max_cost_usd: allowance.usd,
      skipped: skip,
      groups: groups.length,
      cached_groups: results.filter(({ isCached }) => isCached).length,
      lines: coverage.lines.total,
      lines_read: coverage.lines.read,
      unread: coverage.unreadPaths,
      not_asked: coverage.spared,
      mechanical: [...mechanical].map(([{ path }, { kind, isChecked }]) => ({ file: path, kind, checked: isChecked })),
    },
    gaps: [
      ...unread,
      ...(allowance.shortfall && unread.length > 0 ? [unfinished("model-over-budget", `${allowance.shortfall}.`)] : []),
      ...gapsOfVerifier(options.verify ? candidates : []),
      ...gapsOfLostClaims(groupContext.session.lostClaims),
      ...gapsOfMechanical(mechanical),
      ...gapsOfCredentials(edited),
      ...(skip && files.length > 0
        ? [gap("model-skipped", `No model read this change. ${skip.replace(/\.$/, "")}.`)]
        : []),
      ...(groups.length > 0 ? gapsOfConventions(change) : []),
      ...(unread.length === 0 ? gapsOfExplanation(results) : []),
      ...(edit.failure && unread.length === 0
        ? [gap("editor-missing", `What leads was chosen by score, without the editor. ${edit.failure}.`)]
        : []),
    ],
  };
}

async function skipOf(
  files: readonly ChangedFile[],
  mechanical: number,
  { found, options, change, assets, budget }: ReadingInput,
): Promise<string | null> {
  if (files.length === 0) return mechanical > 0 ? "The change is mechanical" : "There is no text for a model to read";
  const isSuspect = found.some(({ severity, excuse }) => !excuse && isAtLeast(severity, "Medium"));
  return options.depth === "deep" || isSuspect ? null : reasonToSkip(files, change, assets, budget);
}

function explanationOf(group: Group, result: GroupResult | undefined, groupCount: number): string[] {
  const [first, ...rest] = result?.explanation ?? [];
  if (first === undefined) return [];
  const where = listed(
    filesOf(group).map(({ path }) => code(path)),
    2,
  );
  return [groupCount > 1 ? `In ${where}: ${first}` : first, ...rest];
}
