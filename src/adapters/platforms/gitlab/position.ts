/** GitLab wants a comment's place in the terms of its own diff: both paths, and both numbers of an unchanged line. */
import type { Payload } from "../../../contract/answers.ts";
import type { DiffLine, Hunk } from "../../../engine/ingest/diff/types.ts";
import { sha1 } from "../../../shared/hash.ts";
import { eachPage, type GitLab } from "./client.ts";
import { fileDiffOf, type ListedFile, listedFileSchema, MAX_DIFF_PAGES } from "./listed-file.ts";
import type { MergeRequest } from "./merge-request.ts";

type Comment = Payload["comments"][number];

interface CodedLine extends DiffLine {
  /** Where both sides stand at this line, whether or not it is on them. */
  code: string;
}

function codedLines(hunks: readonly Hunk[], pathHash: string): CodedLine[] {
  return hunks.flatMap(({ oldStart, newStart, lines }) => {
    let [before, after] = [oldStart, newStart];
    return lines.map((line) => ({
      ...line,
      code: `${pathHash}_${line.kind === "added" ? before : before++}_${line.kind === "removed" ? after : after++}`,
    }));
  });
}

function numbersOf({ oldLine, newLine }: DiffLine): { old_line?: number; new_line?: number } {
  return { ...(oldLine !== null && { old_line: oldLine }), ...(newLine !== null && { new_line: newLine }) };
}

function endOf(line: CodedLine): object {
  return { line_code: line.code, type: line.kind === "added" ? "new" : "old", ...numbersOf(line) };
}

async function positionIn(file: ListedFile, comment: Comment, request: MergeRequest): Promise<object | null> {
  const lines = codedLines(fileDiffOf(file).hunks, await sha1(file.new_path));
  const [first, last] = [comment.start_line, comment.line].map((number) =>
    lines.find((line) => (comment.side === "LEFT" ? line.oldLine : line.newLine) === number),
  );
  if (!last) return null;
  return {
    ...request.diff_refs,
    position_type: "text",
    old_path: file.old_path,
    new_path: file.new_path,
    ...numbersOf(last),
    ...(first && { line_range: { start: endOf(first), end: endOf(last) } }),
  };
}

/** In the comments' order; null for one whose line GitLab does not show. */
export async function positionsOf(
  gitlab: GitLab,
  request: MergeRequest,
  comments: readonly Comment[],
): Promise<Array<object | null>> {
  if (comments.length === 0) return [];
  const paths = new Set(comments.map(({ path }) => path));
  const files = new Map<string, ListedFile>();
  await eachPage(gitlab, `merge_requests/${request.iid}/diffs`, listedFileSchema, MAX_DIFF_PAGES, (page) => {
    for (const file of page) if (paths.has(file.new_path)) files.set(file.new_path, file);
    return files.size < paths.size;
  });
  return Promise.all(
    comments.map((comment) => {
      const file = files.get(comment.path);
      return file ? positionIn(file, comment, request) : null;
    }),
  );
}
