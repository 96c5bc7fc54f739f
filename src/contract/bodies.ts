import * as z from "zod";
import { repositoryPath } from "./options.ts";
import { CLEARING_REASONS } from "./vocabulary.ts";

const text = z.string({ error: "must be text" }).nullish();

const sarifLog = z.union([z.string(), z.looseObject({})]);

/** What to review. */
export const contentSchema = z.object({
  diff: z.union([z.string(), z.instanceof(Uint8Array)], { error: "must be text" }).nullish(),
  history: z
    .union([z.string(), z.instanceof(Uint8Array)], { error: "must be text" })
    .nullish()
    .describe(
      "The commits behind `diff`, as `git log -p` prints them. They are searched for secrets that a later one removes.",
    ),
  files: z
    .record(
      z.string(),
      z.union([z.string(), z.instanceof(Uint8Array), z.literal(false)], { error: "must be the file's text" }),
      {
        error: "must map each path to its text",
      },
    )
    .nullish(),
  archive: z.never({ error: "must be a file in a multipart body: `-F archive=@repo.tgz`" }).optional(),
  blobs: z.never({ error: "must be a part of a multipart body, before `archive`" }).optional(),
  sarif: z
    .union([sarifLog, z.array(sarifLog)], { error: "must be a SARIF log, its text, or a list of these" })
    .nullish()
    .describe("Other tools' results as SARIF 2.1.0: a log or a list of logs. In a multipart body, a part for each."),
  paths: z
    .array(repositoryPath, { error: "must be a list of files and folders" })
    .min(1, "must not be empty")
    .max(1000, "must hold at most 1,000")
    .nullish()
    .describe("Review only the changes in these files and folders. In a multipart body, a part for each."),
  configs: z
    .record(z.string().regex(/(^|\/)\.deep-review\.json$/), z.string({ error: "must be the file's text" }), {
      error: "must map the path of each `.deep-review.json` to its text",
    })
    .nullish()
    .describe("Previews these in place of all the repository's. In a multipart body, one JSON part."),
  conventions: text,
  title: text,
  description: text,
});

const blobId = z
  .string({ error: "must be a git blob id" })
  .regex(/^[\da-f]{40}$/, "must be a git blob id of 40 digits");

export const offerSchema = z.object({ ids: z.array(blobId, { error: "must be a list of git blob ids" }).max(100_000) });
export const blobListSchema = z.object({ blobs: z.array(z.tuple([z.string(), blobId])) });

const by = z.string({ error: "must be text" }).trim().max(200, "must be at most 200 characters").nullish();
const flag = z.union([z.boolean(), z.stringbool()], { error: "must be true or false" }).default(false);

export const clearingSchema = z.object({
  rationale: z
    .string({ error: "is needed: say why, for the audit trail" })
    .trim()
    .min(1, "is needed: say why, for the audit trail")
    .max(2000, "must be at most 2,000 characters"),
  reason: z.enum(CLEARING_REASONS, { error: `must be one of ${CLEARING_REASONS.join(", ")}` }).nullish(),
  by,
});
export const acknowledgmentSchema = z.object({
  answer: z.enum(["yes", "defer"], { error: "must be yes or defer" }),
  by,
});
export const publishingSchema = z.object({ confirm: flag, as_verdict: flag });

export const commandSchema = z.object({
  text: z.string().default(""),
  response_url: z.string({ error: "is missing" }),
});
