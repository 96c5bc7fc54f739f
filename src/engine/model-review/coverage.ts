/** Keeps account of who has read which group, and says what was left. */

import { type Gap, unfinished } from "../../contract/gaps.ts";
import { type PassState, SPECIALIST_NAMES, type SpecialistName } from "../../contract/vocabulary.ts";
import { byText, groupBy, sum } from "../../shared/collections.ts";
import { code, listed, plural } from "../../shared/wording.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { Conclusion } from "./conversation.ts";
import { changedLinesIn, filesOf, type Group } from "./groups.ts";
import type { Readers } from "./readers.ts";
import type { Reply } from "./reply.ts";

/** One specialist's model pass over the whole change. */
export interface Pass {
  state: PassState;
  reason: string | null;
  /** What it says that it checked. Empty unless it read all that was for it. */
  examined: Reply["examined"];
}

export class Coverage {
  /** For each specialist, the files that showed no sign of its subject. */
  readonly spared: Array<{ specialist: SpecialistName; files: string[] }>;
  readonly #readers: ReadonlyMap<Group, readonly SpecialistName[]>;
  readonly #conclusions = new Map<Group, Map<SpecialistName, Conclusion>>();
  /** The groups that nobody was asked about, with the cause. */
  readonly #left = new Map<Group, Conclusion & { reason: string }>();
  readonly #onPass: (name: SpecialistName, pass: Pass) => void;

  /** `onPass` is called once for each chosen specialist, as soon as its part in every group is settled. */
  constructor(
    readers: ReadonlyMap<Group, Readers>,
    chosen: readonly SpecialistName[],
    onPass: (name: SpecialistName, pass: Pass) => void,
  ) {
    this.#readers = new Map(Array.from(readers, ([group, { asked }]) => [group, asked]));
    this.spared = chosen.flatMap((specialist) => {
      const files = pathsOf([...readers.keys()].filter((group) => readers.get(group)?.spared.includes(specialist)));
      return files.length > 0 ? [{ specialist, files }] : [];
    });
    this.#onPass = onPass;
    for (const name of chosen) this.#reportIfSettled(name);
  }

  record(group: Group, name: SpecialistName, conclusion: Conclusion): void {
    this.#conclusions.set(group, (this.#conclusions.get(group) ?? new Map()).set(name, conclusion));
    this.#reportIfSettled(name);
  }

  leave(group: Group, cause: Conclusion & { reason: string }): void {
    this.#left.set(group, cause);
    for (const name of this.#readers.get(group) ?? []) this.record(group, name, cause);
  }

  /** Why nobody could read a group that was tried; null if somebody did. */
  failureOf(group: Group): (Conclusion & { reason: string }) | null {
    const all = [...(this.#conclusions.get(group)?.values() ?? [])];
    const [first] = all;
    return first && first.state !== "done" && all.every(({ state }) => state !== "done") ? first : null;
  }

  /** Changed lines that at least one specialist read, and all that were there to be read. */
  get lines(): { read: number; total: number } {
    const groups = [...this.#readers.keys()];
    const isRead = (group: Group): boolean =>
      [...(this.#conclusions.get(group)?.values() ?? [])].some(({ state }) => state === "done");
    return { read: sum(groups.filter(isRead), changedLinesIn), total: sum(groups, changedLinesIn) };
  }

  filesReadBy(name: SpecialistName): ChangedFile[] {
    return [...this.#conclusions].flatMap(([group, own]) => (own.get(name)?.state === "done" ? filesOf(group) : []));
  }

  get unreadPaths(): string[] {
    return pathsOf([...this.#left.keys()]);
  }

  gaps(): Gap[] {
    const { read, total } = this.lines;
    const share = `The model read ${Math.floor((100 * read) / total)}% of the changed lines, the riskiest first.`;
    const left = [...groupBy(this.#left, ([, { reason }]) => reason)].map(([reason, entries]) => {
      const paths = pathsOf(entries.map(([group]) => group));
      return unfinished(
        "model-over-budget",
        `${share} ${reason}, so it left ${plural(paths.length, "file")}: ${listed(paths.map(code), 10)}.`,
        paths,
      );
    });
    const stopped = [...this.#readers.keys()].flatMap((group) =>
      [...(this.#conclusions.get(group) ?? [])].flatMap(([name, one]) =>
        one.state === "done" || this.#left.has(group) ? [] : [{ group, name, ...one }],
      ),
    );
    const alike = groupBy(stopped, ({ state, reason }) => `${ENDINGS[state]}. ${reason}.`);
    const passes = [...alike].map(([ending, own]) => {
      const names = SPECIALIST_NAMES.filter((name) => own.some((one) => one.name === name));
      const paths = this.#readers.size > 1 ? pathsOf(own.map(({ group }) => group)) : [];
      const where = paths.length > 0 ? ` over ${listed(paths.map(code))}` : "";
      const text = `For ${listed(names, 8)}, the model pass${where} ${ending}`;
      return { ...unfinished("model-unfinished", text, paths), specialists: names };
    });
    // In an order that does not depend on which call ended first, so that a rerun words its gaps alike.
    return [...passes.sort((a, b) => byText(a.text, b.text)), ...left];
  }

  #reportIfSettled(name: SpecialistName): void {
    const groups = [...this.#readers].filter(([, readers]) => readers.includes(name));
    const own = groups.flatMap(([group]) => this.#conclusions.get(group)?.get(name) ?? []);
    if (own.length === groups.length) this.#onPass(name, passOf(own));
  }
}

const ENDINGS = { timed_out: "timed out", failed: "failed", unaffordable: "did not finish" } as const;

function pathsOf(groups: readonly Group[]): string[] {
  return [...new Set(groups.flatMap(filesOf).map(({ path }) => path))];
}

function passOf(conclusions: readonly Conclusion[]): Pass {
  if (conclusions.length === 0)
    return { state: "skipped", reason: "The change holds nothing of its kind", examined: [] };
  const replies = conclusions.flatMap((one) => (one.state === "done" ? [one.reply] : []));
  const stops = conclusions.flatMap((one) => (one.state === "done" ? [] : [one]));
  const stop = stops.find(({ state }) => state !== "unaffordable") ?? stops[0];
  if (!stop) return { state: "done", reason: null, examined: replies.flatMap(({ examined }) => examined) };
  const state = stop.state !== "unaffordable" ? stop.state : replies.length > 0 ? "done" : "skipped";
  return { state, reason: stop.reason, examined: [] };
}
