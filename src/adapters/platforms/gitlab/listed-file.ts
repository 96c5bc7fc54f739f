/** A file as GitLab lists it for a merge request or a commit. */
import * as z from "zod";
import { kindOf } from "../../../engine/ingest/diff/patch.ts";
import type { DiffLine, FileDiff } from "../../../engine/ingest/diff/types.ts";
import { sum } from "../../../shared/collections.ts";
import { PAGE_SIZE } from "../common/api.ts";
import { hunksOf, MAX_LISTED_FILES } from "../common/diff/listing.ts";

export const MAX_DIFF_PAGES = MAX_LISTED_FILES / PAGE_SIZE;

/** The side that does not exist has the mode 0. */
const mode = z
  .string()
  .nullish()
  .transform((text) => (Number(text) > 0 ? (text ?? null) : null));

export const listedFileSchema = z.object({
  old_path: z.string(),
  new_path: z.string(),
  a_mode: mode,
  b_mode: mode,
  new_file: z.boolean(),
  renamed_file: z.boolean(),
  deleted_file: z.boolean(),
  diff: z.string(),
  /** These two are from 18.4. */
  collapsed: z.boolean().nullish(),
  too_large: z.boolean().nullish(),
});

export type ListedFile = z.infer<typeof listedFileSchema>;

const isBinary = ({ diff }: ListedFile): boolean => diff.startsWith("Binary files ");

/** It has no lines to show. Otherwise an empty patch may be one that GitLab left out. */
export function isBlank(file: ListedFile): boolean {
  const { diff, collapsed, too_large: isTooLarge, renamed_file: isRenamed, a_mode: before, b_mode: after } = file;
  return (
    isBinary(file) || (diff === "" && collapsed === false && isTooLarge === false && (isRenamed || before !== after))
  );
}

export function fileDiffOf(file: ListedFile): FileDiff {
  const hunks = (isBinary(file) ? null : hunksOf(file.diff)) ?? [];
  const count = (kind: DiffLine["kind"]): number =>
    sum(hunks, ({ lines }) => sum(lines, (line) => Number(line.kind === kind)));
  return {
    path: file.new_path,
    oldPath: file.renamed_file ? file.old_path : null,
    status: file.new_file ? "added" : file.deleted_file ? "deleted" : file.renamed_file ? "renamed" : "modified",
    kind: kindOf(file.b_mode ?? file.a_mode),
    binary: isBinary(file),
    oldMode: file.a_mode,
    newMode: file.b_mode,
    hunks,
    additions: count("added"),
    deletions: count("removed"),
    transient: [],
  };
}
