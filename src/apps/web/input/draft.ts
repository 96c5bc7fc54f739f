/** What the form holds. It outlives a run, so that a failure or a cancel loses nothing. */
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
}

export const EMPTY_DRAFT: FormDraft = { source: "Diff", text: "", pr: "", depth: "standard" };

export function withSample({ depth, pr }: FormDraft): FormDraft {
  return { source: "Diff", depth, pr, text: BUNDLED_SAMPLE.diff, files: BUNDLED_SAMPLE.files };
}

/** The sample's files belong to the sample's diff alone. */
export function withDiff(draft: FormDraft, diff: Partial<Pick<FormDraft, "text" | "diffFile">>): FormDraft {
  return { ...draft, ...diff, source: "Diff", files: undefined };
}

export function withArchive(draft: FormDraft, archive: File): FormDraft {
  return { ...draft, archive, source: "Diff", files: undefined };
}

/** A zip counts as an archive, so that the service says which kinds it reads. */
export function withDropped(draft: FormDraft, file: File): FormDraft {
  return /\.(tar|tgz|tar\.\w+|zip)$/i.test(file.name) ? withArchive(draft, file) : withDiff(draft, { diffFile: file });
}

export function inputOf({ source, text, diffFile, archive, files, pr, depth, focus }: FormDraft): ReviewInput {
  const change = source === "Diff" ? { diff: diffFile ?? text, archive, files } : { pr: pr.trim() };
  return { ...change, depth, focus };
}
