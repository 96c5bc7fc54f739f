/** The model's work on one group of files: specialists and the explanation at once, then the verifier. */

import { type Audience, isAtLeast, type SpecialistName } from "../../contract/vocabulary.ts";
import type { Assets } from "../../shared/assets.ts";
import type { Budget } from "../../shared/budget.ts";
import { shortened } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import { threadsOn } from "./background.ts";
import { explanationBrief, proofreaderBrief, specialistBrief, systemPrompt, verifierBrief } from "./briefs.ts";
import { type Claimed, candidatesOf } from "./claims.ts";
import { contextOf, type Sources } from "./context.ts";
import {
  type Assignment,
  type Conclusion,
  converse,
  type ModelSession,
  type SharedPrefix,
  sharedPrefixOf,
} from "./conversation.ts";
import { changedLinesIn, filesOf, type Group } from "./groups.ts";
import { quoted } from "./quoting.ts";
import type { Readers } from "./readers.ts";
import { replySchema } from "./reply.ts";
import type { ReplyCache } from "./reply-cache.ts";
import { applyVerdicts, batchesOf, statementsOf } from "./verifier.ts";

/** Calls that go before the first token each pay for the whole prefix, so it is worth this much of their time. */
const SHARE_OF_TIME_FOR_FIRST_TOKEN = 1 / 3;
const MAX_KNOWN_FINDINGS = 40;
const LINES_FOR_A_SECOND_READING = 30;
/** The rest of the money, and of the time to the deadline, is kept for the verifier. */
export const SPECIALISTS_SHARE_OF_COST = 0.85;
const SPECIALISTS_SHARE_OF_TIME = 0.75;
/** For the cost that a group is expected to have. */
const CHARACTERS_FOR_A_TOKEN = 3.5;
const USUAL_CONVERSATION = { turns: 2, lookedUp: 2000, output: 2000 };

/** What the reading of every group has to hand. */
export interface GroupContext extends Sources {
  session: ModelSession;
  replyCache: ReplyCache;
  assets: Assets;
  budget: Budget;
  audience: Audience;
  verifies: boolean;
  /** The rules' findings, by path. */
  found: ReadonlyMap<string, readonly Candidate[]>;
  /** With no name, the budget of the verifier and the explanation. */
  budgetMs(name?: SpecialistName): number;
  /** As `Date.now()` counts. */
  deadlineAt: number;
  signal: AbortSignal;
}

interface Task extends Assignment {
  specialists: SpecialistName[];
  explains: boolean;
  /** The group counts as read without it. */
  isExtra?: boolean;
}

export interface GroupResult {
  candidates: Candidate[];
  summary: string;
  explanation: string[];
  /** Why there is no explanation, if its call did not finish. */
  unexplained: string | null;
  /** Nothing was sent. */
  isCached: boolean;
}

/** A second reading for slips is paid for by a pass that was spared, and a few lines need none. */
function deservesProofreader(group: Group, { asked, spared }: Readers, { session }: GroupContext): boolean {
  const isPaidFor = spared.length > 0 || !session.thoroughness.isThrifty;
  return isPaidFor && asked.includes("correctness") && changedLinesIn(group) >= LINES_FOR_A_SECOND_READING;
}

function tasksFor(group: Group, readers: Readers, groupContext: GroupContext): Task[] {
  const { session, assets, audience, budgetMs, change } = groupContext;
  const files = filesOf(group);
  const { asked, spared } = readers;
  const task = (specialists: SpecialistName[], explains: boolean): Task => ({
    specialists,
    explains,
    brief: [
      specialistBrief(assets, specialists, files, spared),
      explains ? explanationBrief(assets, audience, specialists.length === 0) : "",
    ]
      .join("\n\n")
      .trim(),
    budgetMs: specialists.length === 1 ? budgetMs(specialists[0]) : budgetMs(),
    share: SPECIALISTS_SHARE_OF_COST,
    mayLookUp: specialists.length > 0,
  });
  if (asked.length === 0) return [];
  if (!session.thoroughness.fansOut) return [task(asked, true)];
  const backwards = files.map(({ path }) => quoted(change.mask(path))).reverse();
  const proofreading = deservesProofreader(group, readers, groupContext)
    ? [{ ...task(["correctness"], false), brief: proofreaderBrief(assets, backwards), isExtra: true }]
    : [];
  return [...asked.map((name) => task([name], false)), ...proofreading, task([], true)];
}

function knownIn(group: Group, { found }: GroupContext): Map<string, Candidate> {
  const all = filesOf(group).flatMap(({ path }) => found.get(path) ?? []);
  const serious = ({ severity }: Candidate): number => Number(isAtLeast(severity, "Medium"));
  const listed = all.sort((a, b) => serious(b) - serious(a)).slice(0, MAX_KNOWN_FINDINGS);
  return new Map(listed.map((candidate, at) => [`F${at + 1}`, candidate]));
}

export class GroupReading {
  readonly #groupContext: GroupContext;
  readonly #group: Group;
  readonly #tasks: readonly Task[];
  readonly #known: ReadonlyMap<string, Candidate>;
  readonly #shared: SharedPrefix;
  #recalled = new Map<Assignment, Conclusion>();
  #onStart: (() => void) | undefined;
  #hasSent = false;

  static async prepare(group: Group, readers: Readers, groupContext: GroupContext): Promise<GroupReading> {
    const known = knownIn(group, groupContext);
    const reading = new GroupReading(groupContext, group, readers, known, await contextOf(group, known, groupContext));
    reading.#recalled = await groupContext.replyCache.recall(reading.#shared, reading.#tasks);
    return reading;
  }

  private constructor(
    groupContext: GroupContext,
    group: Group,
    readers: Readers,
    known: ReadonlyMap<string, Candidate>,
    context: string,
  ) {
    const tools = groupContext.session.thoroughness.rounds > 0 ? groupContext.session.toolbox.specs : [];
    const system = systemPrompt(groupContext.assets, tools.length > 0 ? groupContext.session.thoroughness.rounds : 0);
    this.#groupContext = groupContext;
    this.#group = group;
    this.#tasks = tasksFor(group, readers, groupContext);
    this.#known = known;
    this.#shared = sharedPrefixOf({ tools, reply: replySchema, system, context }, () => this.#onStart?.());
  }

  /** What it usually costs to ask what is not cached. */
  get expectedCost(): number {
    const unasked = this.#tasks.length - this.#recalled.size;
    if (unasked === 0) return 0;
    const { system, context } = this.#shared.prefix;
    const prefix = (system.length + context.length) / CHARACTERS_FOR_A_TOKEN;
    const { turns, lookedUp, output } = USUAL_CONVERSATION;
    const tokens = {
      cacheWrite: prefix + unasked * lookedUp,
      cacheRead: unasked * turns * prefix,
      output: unasked * output,
    };
    // Zero means that nothing need be sent, which is not so for a model that is free.
    return Math.max(Number.MIN_VALUE, this.#groupContext.session.ledger.chargeFor(tokens));
  }

  async read(onPass: (name: SpecialistName, conclusion: Conclusion) => void): Promise<GroupResult> {
    const groupContext = this.#groupContext;
    const concluded = await this.#conclude(
      this.#tasks,
      this.#recalled,
      SPECIALISTS_SHARE_OF_TIME,
      (task, conclusion) => {
        for (const name of task.isExtra ? [] : task.specialists) onPass(name, conclusion);
      },
    );
    const claims = concluded.flatMap(([{ specialists }, conclusion]) => {
      const [first] = specialists;
      return (conclusion.state === "done" && first ? conclusion.reply.findings : []).map(
        (claim): Claimed => ({
          claim,
          specialist: specialists.includes(claim.area) ? claim.area : (first ?? claim.area),
        }),
      );
    });
    const candidates = await this.#verified(await candidatesOf(claims, groupContext));
    const [, explained] = concluded.find(([{ explains }]) => explains) ?? [];
    const paragraphs = explained?.state === "done" ? explained.reply.explanation.slice(0, 5) : [];
    return {
      candidates,
      summary: explained?.state === "done" ? groupContext.change.mask(explained.reply.summary).trim() : "",
      explanation: paragraphs
        .map((text) => shortened(groupContext.change.mask(text).trim(), 1500))
        .filter((text) => text !== ""),
      unexplained: explained && explained.state !== "done" ? explained.reason : null,
      isCached: !this.#hasSent,
    };
  }

  async #verified(candidates: Candidate[]): Promise<Candidate[]> {
    const { assets, change, replyCache, budgetMs, verifies } = this.#groupContext;
    const isJudged = ({ excuse, severity }: Candidate): boolean => verifies && !excuse && severity !== "Info";
    const hearings = batchesOf(candidates.filter(isJudged)).map((batch, _, all) => ({
      batch,
      brief: verifierBrief(assets, statementsOf(batch, all, this.#known, change)),
      budgetMs: budgetMs(),
      share: 1,
      mayLookUp: true,
    }));
    if (hearings.length === 0) return candidates;
    const concluded = await this.#conclude(hearings, await replyCache.recall(this.#shared, hearings), 1);
    return [
      ...applyVerdicts(concluded, this.#known, threadsOn(filesOf(this.#group), change), change),
      ...candidates.filter((candidate) => !isJudged(candidate)),
    ];
  }

  /** Holds the conversations that are not cached, each in at most a share of the time that is left. */
  async #conclude<T extends Assignment>(
    assignments: readonly T[],
    recalled: ReadonlyMap<Assignment, Conclusion>,
    shareOfTime: number,
    onEnd?: (assignment: T, conclusion: Conclusion) => void,
  ): Promise<Array<readonly [T, Conclusion]>> {
    const { session, replyCache, deadlineAt, signal } = this.#groupContext;
    const startedAt = Date.now();
    const hold = async (assignment: T): Promise<readonly [T, Conclusion]> => {
      const budgetMs = Math.min(assignment.budgetMs, (deadlineAt - startedAt) * shareOfTime) - (Date.now() - startedAt);
      const conclusion =
        recalled.get(assignment) ?? (await converse(session, this.#shared, { ...assignment, budgetMs }, signal));
      onEnd?.(assignment, conclusion);
      return [assignment, conclusion];
    };
    const opener = this.#hasSent ? undefined : assignments.find((one) => !recalled.has(one));
    this.#hasSent ||= opener !== undefined;
    const shortest = Math.min((deadlineAt - startedAt) * shareOfTime, ...assignments.map(({ budgetMs }) => budgetMs));
    const opening = opener && (await this.#open(() => hold(opener), shortest * SHARE_OF_TIME_FOR_FIRST_TOKEN));
    const concluded = await Promise.all(
      assignments.map((one) => (opening && one === opener ? opening.ended : hold(one))),
    );
    await replyCache.keep(
      this.#shared,
      concluded.filter(([one]) => !recalled.has(one)),
    );
    return concluded;
  }

  /** The prefix can be read from the cache once a reply to it has begun, so the first call goes ahead of the others. */
  #open<T>(start: () => Promise<T>, maxWaitMs: number): Promise<{ ended: Promise<T> }> {
    return new Promise((resolve) => {
      const fanOut = (): void => {
        clearTimeout(timer);
        resolve({ ended });
      };
      const timer = setTimeout(fanOut, maxWaitMs);
      this.#onStart = fanOut;
      const ended = start();
      ended.then(fanOut, fanOut);
    });
  }
}
