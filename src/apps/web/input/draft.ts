/** What the form holds. It outlives a run, so that a failure or a cancel loses nothing. */
import { groupBy } from "../../../shared/collections.ts";
import { listed } from "../../../shared/wording.ts";
import type { ReviewInput } from "../../client/client.ts";

/** Set by scripts/build-web.mjs, from samples/checkout. */
declare const BUNDLED_SAMPLE: { diff: string; files: Record<string, string> };

export const SOURCES = ["Diff", "Pull request"] as const;

export interface FormDraft extends Pick<ReviewInput, "depth" | "focus" | "files"> {
  source: (typeof SOURCES)[number];
  text: string;
  /** Sent in place of `text`, as its bytes: the service knows more encodings than a browser guesses. */
  diffFile?: File;
  archive?: File;
  pr: string;
  changeId: string;
}

export const EMPTY_DRAFT: FormDraft = { source: "Diff", text: "", pr: "", changeId: "", depth: "standard" };

export function withSample({ depth, pr }: FormDraft): FormDraft {
  return { source: "Diff", depth, pr, changeId: "", text: BUNDLED_SAMPLE.diff, files: BUNDLED_SAMPLE.files };
}

/** The sample's files belong to the sample's diff alone. */
export function withDiff(draft: FormDraft, diff: Partial<Pick<FormDraft, "text" | "diffFile">>): FormDraft {
  return { ...draft, ...diff, source: "Diff", files: undefined };
}

export function withArchive(draft: FormDraft, archive: File): FormDraft {
  return { ...draft, archive, source: "Diff", files: undefined };
}

/** A zip counts as an archive, so that the service says which kinds it reads. */
const isArchive = ({ name }: File): boolean => /\.(tar|tgz|tar\.\w+|zip)$/i.test(name);

/** Why these files cannot all be taken; null if they can. */
export function refusalOfDrop(files: readonly File[]): string | null {
  const [kind, all] =
    [...groupBy(files, (file) => (isArchive(file) ? "archive" : "diff"))].find(([, own]) => own.length > 1) ?? [];
  return all
    ? `A review takes one ${kind}, and these are ${all.length}: ${listed(all.map(({ name }) => name))}. Drop them one at a time.`
    : null;
}

export function withDropped(draft: FormDraft, file: File): FormDraft {
  return isArchive(file) ? withArchive(draft, file) : withDiff(draft, { diffFile: file });
}

export function inputOf({
  source,
  text,
  diffFile,
  archive,
  files,
  pr,
  changeId,
  depth,
  focus,
}: FormDraft): ReviewInput {
  const diff = { diff: diffFile ?? text, archive, files, change_id: changeId.trim() || undefined };
  return { ...(source === "Diff" ? diff : { pr: pr.trim() }), depth, focus };
}
