/**
 * A job as the queue holds it until it has run. The code that was sent is not masked yet, so it is encrypted with a key
 * that is made from its sender's API key, which Redis never sees.
 */
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { packTar } from "modern-tar";
import * as z from "zod";
import { gapSchema } from "../../contract/gaps.ts";
import { readArchive } from "../../engine/ingest/snapshot/archive.ts";
import { ARCHIVE_LIMITS } from "../../engine/ingest/snapshot/limits.ts";
import type { Snapshot } from "../../engine/ingest/snapshot/snapshot.ts";
import { keyOfAccount } from "../../service/access.ts";
import type { Job } from "../../service/request.ts";
import type { Settings } from "../../service/settings.ts";
import { type Cipher, cipherOf } from "../../shared/cipher.ts";
import { slowHash } from "../../shared/hash.ts";

/** It was within the limits when it came. */
const NO_LIMITS = { ...ARCHIVE_LIMITS, fileBytes: Number.MAX_SAFE_INTEGER, keptBytes: Number.MAX_SAFE_INTEGER };

const sealedSchema = z.object({ version: z.literal(1), account: z.string(), content: z.string() });
type SealedJob = z.infer<typeof sealedSchema>;

/** Only this service writes it, so the job's own fields are taken as they are. */
const packedSchema = z.object({
  job: z.custom<Job>((job) => typeof job === "object" && job !== null),
  snapshot: z
    .object({
      /** The texts that were kept, as tar.gz in base64. */
      archive: z.string(),
      files: z.array(z.tuple([z.string(), z.number(), z.boolean()])),
      gaps: z.array(gapSchema),
      hasAllSource: z.boolean(),
      mayHaveTopFolder: z.literal(true).optional(),
    })
    .nullable(),
});
type PackedJob = z.infer<typeof packedSchema>;

async function packSnapshot(snapshot: Snapshot): Promise<PackedJob["snapshot"]> {
  const { gaps, hasAllSource, mayHaveTopFolder } = snapshot;
  const entries = snapshot.list().flatMap((name) => {
    const body = snapshot.bytes(name);
    return body ? [{ header: { name, size: body.length }, body }] : [];
  });
  const zipped = new Blob([await packTar(entries)]).stream().pipeThrough(new CompressionStream("gzip"));
  const archive = toBase64(new Uint8Array(await new Response(zipped).arrayBuffer()));
  const files = snapshot
    .list()
    .map((path): [string, number, boolean] => [path, snapshot.size(path) ?? 0, snapshot.isBinary(path)]);
  return { archive, files, gaps: [...gaps], hasAllSource, mayHaveTopFolder };
}

async function unpackSnapshot({ archive, files, ...rest }: NonNullable<PackedJob["snapshot"]>): Promise<Snapshot> {
  const texts = await readArchive(new Blob([fromBase64(archive)]).stream(), NO_LIMITS);
  const known = new Map(files.map(([path, size, isBinary]) => [path, { size, isBinary }]));
  const paths = [...known.keys()];
  return {
    ...texts,
    ...rest,
    mayHaveTopFolder: rest.mayHaveTopFolder,
    list: () => paths,
    size: (path) => known.get(path)?.size ?? null,
    isBinary: (path) => known.get(path)?.isBinary ?? false,
  };
}

const withSnapshot = (job: Job, snapshot: Snapshot | null): Job => ({
  ...job,
  request: { ...job.request, sent: { ...job.request.sent, snapshot } },
});

/** A caller with no API key has no secret to make it from. */
async function cipherFor(account: string, { API_KEYS }: Settings): Promise<Cipher> {
  return cipherOf(await slowHash((await keyOfAccount(API_KEYS, account)) ?? account, "queued jobs"));
}

export async function packJob({ lease: _lease, ...job }: Job, settings: Settings): Promise<SealedJob> {
  const { snapshot } = job.request.sent;
  const { account } = job.request.principal;
  const text = JSON.stringify({ job: withSnapshot(job, null), snapshot: snapshot && (await packSnapshot(snapshot)) });
  const cipher = await cipherFor(account, settings);
  return { version: 1, account, content: await cipher.encrypt(new TextEncoder().encode(text), account) };
}

/** It throws if the sender's key has been withdrawn since. */
export async function unpackJob(data: unknown, settings: Settings): Promise<Job> {
  const { account, content } = sealedSchema.parse(data);
  const plain = await (await cipherFor(account, settings)).decrypt(content, account);
  const { job, snapshot } = packedSchema.parse(JSON.parse(new TextDecoder().decode(plain)));
  return withSnapshot(job, snapshot && (await unpackSnapshot(snapshot)));
}
