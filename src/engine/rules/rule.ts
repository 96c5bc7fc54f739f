import type { Hazard } from "../../code/flow/table.ts";
import type { Outside } from "../../code/flow/tracer.ts";
import type { FarPlace } from "../../code/flow/value.ts";
import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import type { SymbolChange } from "../../code/graph/changes.ts";
import type { Node, Span } from "../../code/syntax/nodes.ts";
import type { Source } from "../../code/syntax/source.ts";
import type { Evidence, Replacement } from "../../contract/report.ts";
import type {
  DashboardArea,
  Effort,
  LeanTag,
  MetrCategory,
  Priority,
  Severity,
  SpecialistName,
} from "../../contract/vocabulary.ts";
import type { Budget } from "../../shared/budget.ts";
import type { FileRole } from "../../shared/paths.ts";
import type { Certainty, Decision, OwnFact } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { Topic } from "../ingest/conventions/topics.ts";
import type { ParsedFile } from "../ingest/parsed-file.ts";
import type { Neighbours } from "./neighbours.ts";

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
  roles?: Partial<Record<FileRole, Severity>>;
  /** It also reads generated, vendored, minified and lock files. */
  readsSkippedFiles?: boolean;
  /** It also speaks of the expressions in markup, as do rules that trace values or have their own `fix`. */
  readsMarkup?: boolean;
  /** By default `code-quality`. */
  metr?: MetrCategory;
  /** Its id in Robert Martin's list of smells, such as `G25`. */
  cleanCode?: string;
  lean?: LeanTag;
  /** The ids of linters' rules for the same fault. A project that has one switched on needs the finding less. */
  lintedAs?: readonly string[];
  /** A matter of habit: it is not raised in a file that already does this everywhere. */
  habit?: boolean;
  reports?: readonly OwnFact[];
  /** How a project's conventions speak of it. Its id always works too. */
  topics?: readonly Topic[];
  /** Keeps it from leading a report: always, or unless the project's conventions ask for it. */
  leads?: "never" | "if-convention";
  /** It says that a function is too much to read. All such Low hits of a change are one finding. */
  measuresFunctions?: boolean;
  /** Its Low hits are one finding for the whole change. */
  oncePerChange?: boolean;
  /** Its hits in a file that start at one input are one finding, since one check mends them all. */
  oncePerSource?: boolean;
  /** Rules of its specialist that prove what it guesses. It is silent on a line where one of them speaks. */
  yieldsTo?: readonly string[];
  /** Its row on the risk dashboard, if not its specialist's. */
  area?: DashboardArea;
  /** What it can say in a change's favour. These are looked for even when its specialist is not chosen. */
  praises?: readonly Merit[];
}

/** One kind of thing done well. */
export interface Merit {
  /** Within one function or file, the lowest comes first. */
  rank: number;
  /** A sentence on a changed function that is no test, or null. It needs the graph. */
  inFunction?(
    change: SymbolChange & { after: NonNullable<SymbolChange["after"]> },
    context: GraphContext,
  ): string | null;
  inFile?(context: ChangeContext): Iterable<{ line: number; text: string }>;
}

/** What a rule has to say. Sentences mark code with backticks. */
export interface RuleMessage {
  title: string;
  detail: string;
  /** In place of the profile's advice. */
  fix?: string;
  /** When less than the rule's. */
  severity?: Severity;
  confidence?: number;
  certainty?: Certainty;
  /** When not the one that follows from the severity. */
  priority?: Priority;
  effort?: Effort;
  /** For a High or Critical finding: a quick way to see for oneself that it is true. */
  check?: string;
  /** It needs a person's decision, not a fix. `detail` then holds only what was found. */
  decision?: Decision;
  /** The line of the project's conventions that it rests on, such as `CLAUDE.md:L12`. */
  convention?: string;
  /** The line of the project's conventions that allows what was found. */
  overriddenBy?: string;
  /** The rule's hits in a file that have the same word here are one finding, with the others as its places. */
  joinedBy?: string;
  /** Tells apart two secrets that are masked alike. */
  secretCheck?: number;
  /** Text beyond its evidence that it rests on, unmasked. A decision on it lapses when this changes. */
  basis?: readonly string[];
}

export interface SpanEdit {
  span: Span;
  text: string;
}

export interface CodeHit extends RuleMessage {
  at: Node;
  /** The part of `at` to point to, when that is long. */
  focus?: Span;
  /** The places that lead to `at`, in order. */
  trail?: ReadonlyArray<{ span: Span; note: string }>;
  /** Where the trail starts, if that is in another file. */
  far?: FarPlace;
  /** What makes it the same fault as one on the old side, if not its code. */
  identity?: string;
  /** Looser than its identity: it is no new fault if an old one that has the same likeness is gone. */
  likeness?: string;
  /** A comment says that it is meant. It is not reported, and it is no new fault when the comment goes. */
  isExplained?: boolean;
  /** A mechanical fix. It is offered only if the code still parses with it. */
  edits?: readonly SpanEdit[];
}

export interface LineHit extends RuleMessage {
  line: number;
  endLine?: number;
  symbol?: string;
  /** By default, the text of `line`. */
  evidence?: Evidence[];
  /** A mechanical fix: the exact text for these lines. */
  replacement?: Replacement;
}

interface FileRuleContext {
  file: ChangedFile;
  change: Change;
  /** The number that the profile or the project sets for this rule. */
  limit: number;
  budget: Budget;
  neighbours?: Neighbours;
}

export interface CodeContext extends FileRuleContext {
  source: Source;
  /** A piece of the code for use in a sentence: masked, shortened and in backticks. */
  show(span: Span): string;
  /** What other files show about its values, when there is a graph. */
  outside?: Outside;
}

export interface ChangeContext extends FileRuleContext {
  parsed: ParsedFile;
  graph?: ChangeGraph | null;
}

/** Judges code as it stands. It is run on both sides, and only what the change brought about is reported. */
export interface CodeRule extends RuleInfo {
  /** Set by a rule that traces values, which is then also run on the functions that the change hands input to. */
  hazard?: Hazard;
  check(context: CodeContext): Iterable<CodeHit>;
}

/** Judges the change itself, so it decides for itself what is new. */
export interface ChangeRule extends RuleInfo {
  checkChange(context: ChangeContext): Iterable<LineHit> | Promise<Iterable<LineHit>>;
}

export interface GraphContext extends ChangeContext {
  graph: ChangeGraph;
}

/** Judges what the change does to the rest of the repository, so it runs only when there is a graph. */
export interface GraphRule extends RuleInfo {
  checkGraph(context: GraphContext): Promise<Iterable<LineHit>>;
}

export type Rule = (CodeRule & ChangeRule) | CodeRule | ChangeRule | GraphRule;
