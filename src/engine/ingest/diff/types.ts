import type { Gap } from "../../../contract/gaps.ts";

export interface DiffLine {
  kind: "added" | "removed" | "context";
  /** Without its marker, a trailing carriage return or, on line 1, a BOM. */
  text: string;
  /** Null on an added line. */
  oldLine: number | null;
  /** Null on a removed line. */
  newLine: number | null;
}

export interface Hunk {
  /** As in the `@@` header: with a count of 0, the start is the line before the place. */
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** The text after the second `@@`: git's guess at the enclosing function. */
  section: string;
  lines: DiffLine[];
}

/** A line that one commit of a series adds and a later one removes: gone from the result, but still in history. */
export interface TransientLine {
  text: string;
  /** Its line in the commit that added it. */
  line: number;
  /** That commit's short id, or its position such as `patch 2`. */
  commit: string;
  /** It is kept only for what it says about its neighbours. */
  isContext?: boolean;
}

export interface FileDiff {
  /** The new path; for a deleted file, the old one. */
  path: string;
  /** Set for a rename or a copy. */
  oldPath: string | null;
  status: "added" | "modified" | "deleted" | "renamed" | "copied";
  kind: "file" | "symlink" | "submodule";
  binary: boolean;
  oldMode: string | null;
  newMode: string | null;
  /** For a series, the net change from before its first commit to after its last. */
  hunks: Hunk[];
  /** As `git apply --numstat` counts them, so summed over the commits of a series. */
  additions: number;
  deletions: number;
  transient: TransientLine[];
  /** Set when the file's patches do not follow from one another: hunks keep their own numbering and may overlap. */
  uncomposed?: true;
  /** For a binary file: git's abbreviated id of its content before the change. */
  oldBlob?: string;
  /** The diff showed none of its text, so all that the upload holds of it stands as added. */
  isOldSideUnknown?: true;
}

export interface Commit {
  id: string | null;
  subject: string;
  body: string;
}

export interface Diff {
  /** One entry for each path. */
  files: FileDiff[];
  /** Oldest first. Empty for a plain diff. */
  commits: Commit[];
  /** Changes that the diff mentions but does not show, such as `Only in` lines, each as a sentence for the report. */
  unread: Gap[];
}

export type Side = "old" | "new";
