/** Which specialists a group of files is worth a model pass for. Each asks only for a sign of its subject. */

import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { SPECIALIST_NAMES, type SpecialistName } from "../../contract/vocabulary.ts";
import { isMigration } from "../../languages/index.ts";
import { namesCriticalFlow } from "../../shared/paths.ts";
import { wordsOf } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { contentOf } from "../ingest/pull-request.ts";
import { PRECEDENCE } from "./briefs.ts";
import { conventionsFor } from "./context.ts";
import type { FilePiece, Group } from "./groups.ts";
import { MAX_LINE_LENGTH } from "./quoting.ts";

/** Fewer added lines than these hold no design, and no behaviour that needs tests of its own. */
const LINES_OF_NEW_BEHAVIOUR = 40;

const wordsLike = (stems: string, whole: string): RegExp =>
  new RegExp(`\\b(${stems.replaceAll(" ", "|")}|(${whole.replaceAll(" ", "|")})s?\\b)`);

const TRUST = wordsLike(
  "auth login logout passw secret credential token session cookie permi admin owner tenant role polic crypt cipher " +
    "hash signat cert csrf cors saniti escap redirect upload download request header http sql query exec shell " +
    "subprocess spawn command deseriali unmarshal unseriali pickle html template webhook middleware route endpoint " +
    "controller handler unsafe random socket reviewer instruction",
  "req url uri jwt tls ssl eval user param path open fetch system can acl key yaml xml zip tar dangerously",
);
const COST = wordsLike(
  "foreach cach memo lock mutex semaphore thread goroutine channel interval timer timeout sleep poll retr " +
    "listener subscri stream pool batch queue quer select sql recurs regex",
  "for while loop each map filter reduce sort go sync fetch index",
);
/** A comment, or a string of several words. */
const PROSE = /(^|\s)(\/\/|\/?\*|#|--|"""|<!--)\s*\S+ \S+|(["'`])[^"'`]*\w+ \w+ \w+/;

/** What a group changes, in the terms that the signs ask about. */
interface Sample {
  pieces: Group;
  /** Those that are neither tests nor documentation. */
  code: readonly FilePiece[];
  change: Change;
  graph: ChangeGraph | null;
}

function changedText(pieces: readonly FilePiece[], kinds: readonly string[] = ["added", "removed"]): string[] {
  return pieces.flatMap(({ runs }) =>
    runs
      .flat()
      .flatMap(({ kind, text }) => (kinds.includes(kind) && text.trim() ? [text.slice(0, MAX_LINE_LENGTH)] : [])),
  );
}

/** The lines beside a change count too: a guard or a loop is often just above it. */
function speaksOf(pattern: RegExp, pieces: readonly FilePiece[]): boolean {
  return changedText(pieces, ["added", "removed", "context"]).some((text) => pattern.test(wordsOf(text).join(" ")));
}

const hasRole = ({ pieces }: Sample, role: ChangedFile["role"]): boolean =>
  pieces.some(({ file }) => file.role === role);
const addsBehaviour = ({ code }: Sample): boolean => changedText(code, ["added"]).length >= LINES_OF_NEW_BEHAVIOUR;
const failsChecks = ({ change }: Sample): boolean =>
  contentOf(change.pullRequest?.context.checks)?.some(({ result }) => result === "failed") ?? false;
const altersNames = ({ code, graph }: Sample): boolean =>
  code.some(({ file }) => graph?.changesIn(file.path).some(({ kind }) => kind === "signature" || kind === "removed"));

const SIGNS: Record<SpecialistName, (sample: Sample) => boolean> = {
  correctness: () => true,
  // Settings, workflows and the like can open a door without a telling word.
  security: ({ code, pieces }) =>
    code.some(({ file }) => !file.dialect || file.dialect.host || namesCriticalFlow(file.path)) ||
    speaksOf(
      TRUST,
      pieces.filter(({ file }) => file.role !== "test"),
    ),
  risk: ({ code, change }) =>
    Boolean(change.intent.description || change.pullRequest) ||
    code.some(({ file }) => file.diff.status !== "added" || isMigration(file.path)),
  performance: ({ code }) => speaksOf(COST, code),
  tests: (sample) => hasRole(sample, "test") || addsBehaviour(sample) || failsChecks(sample),
  pattern: addsBehaviour,
  documentation: (sample) =>
    hasRole(sample, "documentation") ||
    altersNames(sample) ||
    changedText(sample.code).some((text) => PROSE.test(text)),
  convention: ({ pieces, change }) => {
    const { written, wishes } = conventionsFor(
      pieces.map(({ file }) => file),
      change,
    );
    return written.length + wishes.length > 0;
  },
};

const READERS: Partial<Record<ChangedFile["role"], readonly SpecialistName[]>> = {
  documentation: ["security", "documentation", "convention"],
  test: ["correctness", "security", "tests", "pattern", "convention"],
};

export interface Readers {
  asked: SpecialistName[];
  /** Chosen, and such files are in their field, but the change shows no sign of their subject. */
  spared: SpecialistName[];
}

export interface ReaderInput {
  change: Change;
  graph: ChangeGraph | null;
  chosen: readonly SpecialistName[];
  /** The rules' findings, by path. */
  found: ReadonlyMap<string, readonly Candidate[]>;
  /** False where a pass that is left out would save nothing, or is wanted whatever it costs. */
  isThrifty: boolean;
}

export function readersOf(pieces: Group, { change, graph, chosen, found, isThrifty }: ReaderInput): Readers {
  const inField = PRECEDENCE.filter(
    (name) => chosen.includes(name) && pieces.some(({ file }) => READERS[file.role]?.includes(name) ?? true),
  );
  // Whoever names specialists has asked for just those.
  if (!isThrifty || chosen.length < SPECIALIST_NAMES.length) return { asked: inField, spared: [] };
  const code = pieces.filter(({ file }) => file.role !== "test" && file.role !== "documentation");
  const isSuspect = pieces.some(({ file }) =>
    found.get(file.path)?.some(({ specialist }) => specialist === "security"),
  );
  const asked = inField.filter(
    (name) => (name === "security" && isSuspect) || SIGNS[name]({ pieces, code, change, graph }),
  );
  return { asked, spared: inField.filter((name) => !asked.includes(name)) };
}
