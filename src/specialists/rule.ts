import type { Budget } from "../core/budget.ts";
import type { Role } from "../core/paths.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { ParsedFile } from "../ingest/parsed-file.ts";
import type { Certainty } from "../report/candidate.ts";
import type { Evidence } from "../report/schema.ts";
import type { Effort, Severity, SpecialistName } from "../report/vocabulary.ts";
import type { Node, Span } from "../syntax/nodes.ts";
import type { Source } from "../syntax/source.ts";

export interface Specialist {
  name: SpecialistName;
  rules: readonly Rule[];
}

export interface RuleInfo {
  /** Public: users' scripts and configs name it. */
  id: string;
  /** One sentence on what it reports. */
  summary: string;
  /** The most that it reports before calibration. A profile may set another. */
  severity: Severity;
  confidence: number;
  effort: Effort;
  /** The standard behind it, such as `OWASP:A03`. Without one, the language's profile is cited. */
  source?: string;
  /** The advice for files that have no profile. A rule without it runs only where a profile lists it. */
  fix?: string;
  /** The most that it reports outside ordinary source files. In a role that is not listed it is silent. */
  roles?: Partial<Record<Role, Severity>>;
  /** It also reads generated, vendored, minified and lock files. */
  readsSkippedFiles?: boolean;
}

/** What a rule has to say. Sentences mark code with backticks. */
export interface Remark {
  title: string;
  detail: string;
  /** In place of the profile's advice. */
  fix?: string;
  /** When less than the rule's. */
  severity?: Severity;
  confidence?: number;
  certainty?: Certainty;
}

export interface CodeHit extends Remark {
  at: Node;
  /** The part of `at` to point to, when that is long. */
  focus?: Span;
  /** The places that lead to `at`, in order. */
  trail?: ReadonlyArray<{ span: Span; note: string }>;
}

export interface LineHit extends Remark {
  line: number;
  endLine?: number;
  symbol?: string;
  /** By default, the text of `line`. */
  evidence?: Evidence[];
}

interface Context {
  file: ChangedFile;
  change: Change;
  /** The number that the profile or the project sets for this rule. */
  limit: number;
  budget: Budget;
}

export interface CodeContext extends Context {
  source: Source;
  /** A piece of the code for use in a sentence: masked, shortened and in backticks. */
  show(span: Span): string;
}

export interface ChangeContext extends Context {
  parsed: ParsedFile;
}

/** Judges code as it stands. It is run on both sides, and only what the change brought about is reported. */
export interface CodeRule extends RuleInfo {
  check(context: CodeContext): Iterable<CodeHit>;
}

/** Judges the change itself, so it decides for itself what is new. */
export interface ChangeRule extends RuleInfo {
  checkChange(context: ChangeContext): Iterable<LineHit>;
}

export type Rule = CodeRule | ChangeRule;
