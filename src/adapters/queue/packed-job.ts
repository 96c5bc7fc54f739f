/**
 * A job as the queue holds it until it has run. The code that was sent is not masked yet, so it is encrypted with a key
 * that is made from its sender's API key, which Redis never sees.
 */
import { Buffer } from "node:buffer";
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { packTar } from "modern-tar";
import * as z from "zod";
import { gapSchema } from "../../contract/gaps.ts";
import { readArchive } from "../../engine/ingest/snapshot/archive.ts";
import { ARCHIVE_LIMITS } from "../../engine/ingest/snapshot/limits.ts";
import type { Snapshot } from "../../engine/ingest/snapshot/snapshot.ts";
import { keyOfAccount } from "../../service/access.ts";
import type { Job } from "../../service/request.ts";
import type { Settings } from "../../service/settings.ts";
import { slowHash } from "../../shared/hash.ts";

/** It was within the limits when it came. */
const NO_LIMITS = { ...ARCHIVE_LIMITS, fileBytes: Number.MAX_SAFE_INTEGER, keptBytes: Number.MAX_SAFE_INTEGER };

const CIPHER = "aes-256-gcm";

const sealedSchema = z.object({
  version: z.literal(1),
  account: z.string(),
  nonce: z.base64(),
  tag: z.base64(),
  content: z.string(),
});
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
  const archive = Buffer.from(await new Response(zipped).arrayBuffer()).toString("base64");
  const files = snapshot
    .list()
    .map((path): [string, number, boolean] => [path, snapshot.size(path) ?? 0, snapshot.isBinary(path)]);
  return { archive, files, gaps: [...gaps], hasAllSource, mayHaveTopFolder };
}

async function unpackSnapshot({ archive, files, ...rest }: NonNullable<PackedJob["snapshot"]>): Promise<Snapshot> {
  const texts = await readArchive(new Blob([Buffer.from(archive, "base64")]).stream(), NO_LIMITS);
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
async function keyFor(account: string, { API_KEYS }: Settings): Promise<Buffer> {
  return Buffer.from(await slowHash((await keyOfAccount(API_KEYS, account)) ?? account, "queued jobs"), "hex");
}

export async function packJob({ lease: _lease, ...job }: Job, settings: Settings): Promise<SealedJob> {
  const { sent, principal } = job.request;
  const packed = { job: withSnapshot(job, null), snapshot: sent.snapshot && (await packSnapshot(sent.snapshot)) };
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, await keyFor(principal.account, settings), nonce);
  const content = Buffer.concat([cipher.update(JSON.stringify(packed)), cipher.final()]).toString("base64");
  const tag = cipher.getAuthTag().toString("base64");
  return { version: 1, account: principal.account, nonce: nonce.toString("base64"), tag, content };
}

/** It throws if the sender's key has been withdrawn since. */
export async function unpackJob(data: unknown, settings: Settings): Promise<Job> {
  const { account, nonce, tag, content } = sealedSchema.parse(data);
  const decipher = createDecipheriv(CIPHER, await keyFor(account, settings), Buffer.from(nonce, "base64"));
  decipher.setAuthTag(Buffer.from(tag, "base64"));
  const text = Buffer.concat([decipher.update(Buffer.from(content, "base64")), decipher.final()]).toString();
  const { job, snapshot } = packedSchema.parse(JSON.parse(text));
  return withSnapshot(job, snapshot && (await unpackSnapshot(snapshot)));
}
