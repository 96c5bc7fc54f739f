import { sum } from "../../shared/collections.ts";
import type { Conclusion } from "./conversation.ts";
import type { Coverage } from "./coverage.ts";
import { type GroupContext, GroupReading, type GroupResult, SPECIALISTS_SHARE_OF_COST } from "./group-reading.ts";
import type { Group } from "./groups.ts";

const MAX_GROUPS_AT_ONCE = 3;
/** Once nothing more can be sent, this many more groups are still looked for in the cache. */
const MAX_MISSES = 12;

type Cause = Conclusion & { reason: string };

/** Reads the groups in order. One is begun only if the money should see it through, so that few are left half read. */
export async function readGroups(
  groups: readonly Group[],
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

  for (const group of groups) {
    groupContext.signal.throwIfAborted();
    const reading = misses < MAX_MISSES ? await GroupReading.prepare(group, groupContext) : null;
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
