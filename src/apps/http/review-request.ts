import type { z } from "zod";
import { contentSchema } from "../../contract/bodies.ts";
import type { Submission } from "../../engine/ingest/change.ts";
import { readDiff } from "../../engine/ingest/diff/read-diff.ts";
import { snapshotOfFiles } from "../../engine/ingest/snapshot/files.ts";
import type { Snapshot } from "../../engine/ingest/snapshot/snapshot.ts";
import { type Given, type RequestOptions, readOptions } from "../../service/request-options.ts";
import { Problem } from "../../shared/problem.ts";
import { decodeText } from "../../shared/text.ts";
import { code } from "../../shared/wording.ts";
import { readBytes } from "./body.ts";
import { jsonObject, parseFields } from "./fields.ts";
import { type FormPart, readMultipart } from "./multipart.ts";

const CONTENT_FIELDS = Object.keys(contentSchema.shape);

export interface ReviewRequest {
  submission: Submission;
  options: RequestOptions;
}

export async function readReviewRequest(request: Request): Promise<ReviewRequest> {
  const query = [...new URL(request.url).searchParams];
  // A mistyped option is refused before a large upload is read.
  readOptions(query, CONTENT_FIELDS);
  const { fields, archive } = await readBody(request);
  const options = readOptions([...query, ...fields.filter(([name]) => !CONTENT_FIELDS.includes(name))], CONTENT_FIELDS);
  const {
    diff: sentDiff = null,
    files = null,
    conventions = null,
    title = null,
    description = null,
  } = contentOf(fields);
  // `curl -X POST '…?pr=…'` has an empty body, which is no diff.
  const diff = options.pr !== null && sentDiff?.length === 0 ? null : sentDiff;
  if (options.pr === null && options.repo !== null)
    throw new Problem("invalid_pr", "`repo` goes with `pr`, the pull request's number.");
  if (options.pr !== null && options.changeId !== null)
    throw new Problem("conflicting_option", "A pull request is its own `change_id`. Leave that out.");
  if (archive && files) throw new Problem("invalid_field", "Send the repository as `archive` or as `files`, not both.");
  if (diff === null && files === null && options.pr === null)
    throw new Problem("nothing_to_review", "Send a `diff`, a `pr`, or `files` to review whole.");

  const submission = {
    diff: diff === null ? null : readDiff(diff),
    snapshot: files ? await snapshotOfFiles(files) : archive,
    conventions,
    title,
    description,
  };
  const isEmpty = submission.diff
    ? submission.diff.files.length === 0
    : options.pr === null && submission.snapshot?.list().length === 0;
  if (isEmpty && options.failOn.length > 0 && !options.allowEmpty) {
    throw new Problem(
      "empty_diff",
      "The diff is empty, which usually means that `git diff` failed. If that is expected, add `allow_empty=true`.",
    );
  }
  return { submission, options };
}

function contentOf(fields: Given): z.infer<typeof contentSchema> {
  const repeated = CONTENT_FIELDS.find((field) => fields.filter(([name]) => name === field).length > 1);
  if (repeated) throw new Problem("invalid_field", `${code(repeated)} is sent twice. Send it once.`);
  return parseFields(fields, contentSchema);
}

async function readBody(request: Request): Promise<{ fields: Given; archive: Snapshot | null }> {
  const type = request.headers.get("content-type")?.toLowerCase() ?? "";
  if (type.startsWith("multipart/form-data")) {
    const { parts, archive } = await readMultipart(request);
    return { fields: fieldsOfParts(parts), archive };
  }
  const bytes = await readBytes(request);
  const saysJson = /^application\/([\w.-]+\+)?json\b/.test(type);
  // `curl -d '{…}'` labels JSON as a form. No diff starts like this.
  const looksLikeJson = /^\s*\{\s*"/.test(decodeText(bytes.subarray(0, 64)));
  // And `curl -d pr=…` really is a form.
  if (/^(pr|repo)=/.test(decodeText(bytes.subarray(0, 5))))
    return { fields: [...new URLSearchParams(decodeText(bytes).trim())], archive: null };
  return {
    fields: saysJson || looksLikeJson ? Object.entries(jsonObject(decodeText(bytes), "The body")) : [["diff", bytes]],
    archive: null,
  };
}

/** `files` is one JSON part, or a part for each file with its path as the file name. */
function fieldsOfParts(parts: readonly FormPart[]): Given {
  const fields: Array<[string, unknown]> = [];
  const files: Array<[string, unknown]> = [];
  for (const { name, filename, bytes } of parts) {
    if (name !== "files") fields.push([name, name === "diff" ? bytes : decodeText(bytes)]);
    else if (filename && !/^(-|blob|files\.json)$/.test(filename)) files.push([filename, bytes]);
    else for (const entry of Object.entries(jsonObject(decodeText(bytes), "`files`"))) files.push(entry);
  }
  return parts.some(({ name }) => name === "files") ? [...fields, ["files", Object.fromEntries(files)]] : fields;
}
