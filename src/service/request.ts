/** What a caller asks for, whichever way it came in. */

import { contentSchema } from "../contract/bodies.ts";
import type { Submission } from "../engine/ingest/change.ts";
import { inDirectory } from "../engine/ingest/diff/directory.ts";
import { withLog } from "../engine/ingest/diff/history.ts";
import { readDiff } from "../engine/ingest/diff/read-diff.ts";
import { snapshotOfFiles } from "../engine/ingest/snapshot/files.ts";
import type { Snapshot } from "../engine/ingest/snapshot/snapshot.ts";
import { sum } from "../shared/collections.ts";
import { type Fields, parseFields } from "../shared/fields.ts";
import { Problem } from "../shared/problem.ts";
import { code } from "../shared/wording.ts";
import { checkAccess, type Principal } from "./access.ts";
import type { MemoryLease } from "./admission.ts";
import { fitDiff, fitFiles, fitLog, LEAST_GRAPH_BYTES, REPOSITORY_LEFT_OUT } from "./fit.ts";
import { type Connections, type FollowUp, type Push, type Target, targetOf } from "./ports.ts";
import { type RequestOptions, readOptions } from "./request-options.ts";
import type { RuntimeLimits } from "./runtime-limits.ts";

export const CONTENT_FIELDS = Object.keys(contentSchema.shape);
export const NOTHING_SENT: Submission = {
  diff: null,
  snapshot: null,
  conventions: null,
  title: null,
  description: null,
};

export interface ReviewRequest {
  principal: Principal;
  /** What came in the request. With a target, it is used in place of the pull request's own. */
  sent: Submission;
  target: Target | null;
  options: RequestOptions;
}

/** A request that goes on without its client. A durable runner stores it as JSON. */
export interface Job {
  id: string;
  request: ReviewRequest;
  /** Its memory, if it has some already. Such a job cannot be stored. */
  lease?: MemoryLease;
  /** Set by a webhook. A newer push ends the job. */
  push?: Push;
  /** Set by a webhook for which nothing is reviewed. */
  followUp?: FollowUp;
  /** The operator has asked for its result to be posted. */
  publishes?: boolean;
  /** Where to answer a Slack command, and where its review can be read. */
  slack?: { replyTo: string; address: string };
}

/** A request's options and content by their public names, and its archive. */
export interface RequestBody {
  fields: Fields;
  archive: Snapshot | null;
}

async function toolRunsIn(fields: Fields, roomBytes: number): Promise<Submission["toolRuns"]> {
  const logs = fields.flatMap(([name, value]) => (name === "sarif" ? (value ?? []) : []));
  if (logs.length === 0) return undefined;
  const { readSarif } = await import("../engine/other-tools/sarif.ts");
  return readSarif(logs, roomBytes);
}

/** It may take the archive out of `body`, so that its memory is free before the diff is parsed. */
export async function readRequest(
  connections: Connections & { limits: RuntimeLimits },
  principal: Principal,
  body: RequestBody,
): Promise<ReviewRequest> {
  const { fields } = body;
  const options = readOptions(
    fields.filter(([name]) => !CONTENT_FIELDS.includes(name)),
    CONTENT_FIELDS,
  );
  const repeated = CONTENT_FIELDS.find(
    (field) => field !== "sarif" && fields.filter(([name]) => name === field).length > 1,
  );
  if (repeated) throw new Problem("invalid_field", `${code(repeated)} is sent twice. Send it once.`);
  const content = parseFields(fields, contentSchema);
  const { files = null, conventions = null, title = null, description = null } = content;
  // `curl -X POST '…?pr=…'` has an empty body, which is no diff.
  const diff = options.pr !== null && content.diff?.length === 0 ? null : (content.diff ?? null);
  if (options.pr === null && options.repo !== null)
    throw new Problem("invalid_pr", "`repo` goes with `pr`, the pull request's number.");
  if (options.pr !== null && options.changeId !== null)
    throw new Problem("conflicting_option", "A pull request is its own `change_id`. Leave that out.");
  if (body.archive && files)
    throw new Problem("invalid_field", "Send the repository as `archive` or as `files`, not both.");
  if (diff === null && files === null && options.pr === null)
    throw new Problem("nothing_to_review", "Send a `diff`, a `pr`, or `files` to review whole.");

  if (content.history && diff === null)
    throw new Problem("invalid_field", "`history` goes with `diff`, the net change of its commits.");
  if (options.directory !== null && diff === null)
    throw new Problem("conflicting_option", "`directory` goes with a diff that is sent.");

  const toolRuns = await toolRunsIn(fields, connections.limits.memoryBytes);
  const roomBytes =
    connections.limits.memoryBytes - 2 * sum([conventions, title, description], (text) => text?.length ?? 0);
  const fitted = diff === null ? null : fitDiff(diff, roomBytes);
  const restBytes = roomBytes - (fitted?.bytes ?? 0);
  const texts = files && fitFiles(files, diff === null && options.pr === null, restBytes);
  const gaps = texts?.gaps ?? [];
  if (body.archive && body.archive.heldBytes + LEAST_GRAPH_BYTES > restBytes) {
    body.archive = null;
    gaps.push(REPOSITORY_LEFT_OUT);
  }
  const sent: Submission = {
    diff:
      fitted &&
      inDirectory(withLog(readDiff(fitted.diff), fitLog(content.history ?? "", restBytes)), options.directory),
    snapshot: texts ? await snapshotOfFiles(texts.files) : body.archive,
    ...(gaps.length > 0 && { gaps }),
    ...(toolRuns && { toolRuns }),
    ...(content.paths && { paths: content.paths }),
    ...(content.configs && { configs: content.configs }),
    conventions,
    title,
    description,
  };
  const isEmpty = sent.diff ? sent.diff.files.length === 0 : options.pr === null && sent.snapshot?.list().length === 0;
  if (isEmpty && gaps.length === 0 && options.failOn.length > 0 && !options.allowEmpty) {
    throw new Problem(
      "empty_diff",
      "The diff is empty, which usually means that `git diff` failed. If that is expected, add `allow_empty=true`.",
    );
  }
  const target = options.pr === null ? null : targetOf(connections, options.pr, options.repo);
  if (target && "repo" in target && !sent.diff) checkAccess(connections, principal, target);
  return { principal, sent, target, options };
}
