/** The jobs that owe a commit its final status. One whose process was killed is found here, and run again. */
import * as z from "zod";
import { HOST_NAMES } from "../../contract/vocabulary.ts";
import { decodeCached } from "../../shared/cached.ts";
import { groupBy } from "../../shared/collections.ts";
import { type Backend, commonRecords } from "../backend.ts";
import type { Push } from "../ports.ts";

/** A list for each period, so that none grows without end. Together they cover at least a day. */
const PERIOD_MS = 12 * 60 * 60 * 1000;
const PERIODS = [2, 1, 0];

/** Format 1. With a push the job was started, and without one it has ended. */
const entrySchema = z.object({
  version: z.literal(1),
  id: z.string(),
  at: z.number(),
  push: z
    .object({ host: z.enum(HOST_NAMES).optional(), repo: z.string(), number: z.int(), headSha: z.string() })
    .optional(),
});

export interface UnsettledJob {
  id: string;
  push: Push;
  startedAt: number;
  /** Since it last ended. */
  starts: number;
}

export const runningKeyOf = (id: string): string => `running:${id}`;

const keyOf = (periodsAgo: number): string => `jobs:${Math.floor(Date.now() / PERIOD_MS) - periodsAgo}`;

function note(backend: Backend, id: string, push?: Push): Promise<void> {
  const entry: z.infer<typeof entrySchema> = { version: 1, id, at: Date.now(), push };
  return commonRecords(backend).append(
    keyOf(0),
    crypto.randomUUID(),
    JSON.stringify(entry),
    (PERIODS.length * PERIOD_MS) / 1000,
  );
}

export const noteStarted = (backend: Backend, id: string, push: Push): Promise<void> => note(backend, id, push);
export const noteSettled = (backend: Backend, id: string): Promise<void> => note(backend, id);

export async function unsettledJobs(backend: Backend): Promise<UnsettledJob[]> {
  const records = commonRecords(backend);
  const lists = await Promise.all(PERIODS.map((ago) => records.list(keyOf(ago))));
  const entries = lists.flat().flatMap((text) => decodeCached(text, entrySchema)?.value ?? []);
  return [...groupBy(entries, ({ id }) => id)].flatMap(([id, own]) => {
    const { push, at = 0 } = own.at(-1) ?? {};
    return push ? [{ id, push, startedAt: at, starts: own.length - 1 - own.findLastIndex((one) => !one.push) }] : [];
  });
}
