/** A file as GitHub lists it for a pull request or a comparison. */
import * as z from "zod";
import { kindOf } from "../../../../../engine/ingest/diff/patch.ts";
import type { FileDiff, Hunk } from "../../../../../engine/ingest/diff/types.ts";

export const listedFileSchema = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.enum(["added", "removed", "modified", "renamed", "copied", "changed", "unchanged"]),
  sha: z.string().nullable(),
  additions: z.int(),
  deletions: z.int(),
  patch: z.string().nullish(),
});

export type ListedFile = z.infer<typeof listedFileSchema>;

const SUBMODULE_PATCH = /^@@[^\n]*(?:\n[-+]Subproject commit [\da-f]{40,64}){1,2}\n?$/;

/** The list has no modes, so the new one comes from the head's tree and the old one is unknown. */
export function fileDiffOf(file: ListedFile, hunks: Hunk[], newMode: string | null): FileDiff {
  const { status, additions, deletions } = file;
  return {
    path: file.filename,
    oldPath: status === "renamed" || status === "copied" ? (file.previous_filename ?? null) : null,
    status: status === "removed" ? "deleted" : status === "changed" || status === "unchanged" ? "modified" : status,
    kind: newMode === null && SUBMODULE_PATCH.test(file.patch ?? "") ? "submodule" : kindOf(newMode),
    binary: false,
    oldMode: null,
    newMode,
    hunks,
    additions,
    deletions,
    transient: [],
  };
}
