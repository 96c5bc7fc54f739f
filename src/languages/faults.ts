/** How a language with no common tree says what is wrong in a file. Each kind of fault has its rule. */
import type { Severity } from "../contract/vocabulary.ts";

export type FaultKind =
  | "injection"
  | "download"
  | "tls"
  | "deletion"
  | "mode"
  | "exposure"
  | "grant"
  | "privilege"
  | "baked-secret"
  | "destruction";

export interface Fault {
  kind: FaultKind;
  line: number;
  title: string;
  detail: string;
  severity: Severity;
  /** The same for the same fault on the other side of the change, whatever was renamed. By default, the title. */
  identity?: string;
  /** In place of the profile's advice. */
  fix?: string;
  check?: string;
  /** `line` is one of the old side. */
  isRemoval?: boolean;
}

export interface Passage {
  firstLine: number;
  lines: readonly string[];
  /** What git wrote in the hunk's header: the nearest line above that starts with a letter. */
  section: string;
}

/** One side of a changed file. */
export interface FileSide {
  path: string;
  /** The whole file, or one for each hunk. */
  passages: readonly Passage[];
  isWhole: boolean;
  /** If the finder reads folders: the new side of the folder's files that have changed, or whose names tell this language. */
  folder: readonly Passage[];
  /** Text from the file for use in a sentence: masked, shortened and in backticks. */
  show(text: string): string;
}

export interface FaultFinder {
  readsFolder?: boolean;
  /** Run on both sides. Only what the new side adds is reported. */
  faultsIn(side: FileSide): Iterable<Fault>;
  /** Faults that lie in the difference itself. */
  faultsBetween?(before: FileSide, after: FileSide): Iterable<Fault>;
}
