/** A job as the queue holds it, with the code that was sent, until it has run. */
import { packTar } from "modern-tar";
import * as z from "zod";
import { gapSchema } from "../../contract/gaps.ts";
import { readArchive } from "../../engine/ingest/snapshot/archive.ts";
import { ARCHIVE_LIMITS } from "../../engine/ingest/snapshot/limits.ts";
import type { Snapshot } from "../../engine/ingest/snapshot/snapshot.ts";
import type { Job } from "../../service/request.ts";

/** It was within the limits when it came. */
const NO_LIMITS = { ...ARCHIVE_LIMITS, fileBytes: Number.MAX_SAFE_INTEGER, keptBytes: Number.MAX_SAFE_INTEGER };

/** Format 1. Only this service writes it, so the job's own fields are taken as they are. */
const packedSchema = z.object({
  version: z.literal(1),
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
export type PackedJob = z.infer<typeof packedSchema>;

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

export async function packJob({ lease: _lease, ...job }: Job): Promise<PackedJob> {
  const { snapshot } = job.request.sent;
  return { version: 1, job: withSnapshot(job, null), snapshot: snapshot && (await packSnapshot(snapshot)) };
}

export async function unpackJob(data: unknown): Promise<Job> {
  const { job, snapshot } = packedSchema.parse(data);
  return withSnapshot(job, snapshot && (await unpackSnapshot(snapshot)));
}
