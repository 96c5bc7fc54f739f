/** The heads of a pull request that webhooks have told of, so that the review of an older one can stop. */

import * as z from "zod";
import { decodeRecord } from "../../shared/decode-record.ts";
import { Problem } from "../../shared/problem.ts";
import type { Records } from "../../shared/store.ts";
import { pause } from "../../shared/time-limit.ts";
import { openRepository } from "../access.ts";
import { type Backend, reviewStoreOf } from "../backend.ts";
import { nameOf, type PullRef, type Push } from "../ports.ts";
import type { Job } from "../request.ts";

const TTL_SECONDS = 24 * 60 * 60;
const HEAD_WAITS_MS = [500, 2000];

const entrySchema = z.object({ version: z.literal(1), head: z.string() });

const keyOf = (ref: PullRef): string => `pushes:${nameOf(ref).toLowerCase()}`;

export function superseded(): Problem {
  return new Problem("superseded", "A newer push replaced the commit that this review was for.", 409);
}

export function notePush(records: Records, push: Push, jobId: string): Promise<void> {
  return records.append(keyOf(push), jobId, JSON.stringify({ version: 1, head: push.headSha }), TTL_SECONDS);
}

/** Deliveries can come out of order, so a later one is only a reason to ask the host. */
export async function isSuperseded({ push, request }: Job, backend: Backend): Promise<boolean> {
  if (!push) return false;
  const latest = (await reviewStoreOf(backend, request.principal.team).records.list(keyOf(push))).at(-1);
  if (!latest || decodeRecord(latest, entrySchema).head === push.headSha) return false;
  const repository = await openRepository(backend, request.principal, push);
  return (await repository.headOf(push.number)) !== push.headSha;
}

/** A host can deliver a webhook a moment before its API shows the push. */
export async function waitForHead(job: Job, backend: Backend, signal: AbortSignal): Promise<void> {
  if (!job.push) return;
  const repository = await openRepository(backend, job.request.principal, job.push, signal);
  for (const waitMs of HEAD_WAITS_MS) {
    if ((await repository.headOf(job.push.number)) === job.push.headSha) return;
    if (await isSuperseded(job, backend)) throw superseded();
    await pause(waitMs, signal);
  }
}
