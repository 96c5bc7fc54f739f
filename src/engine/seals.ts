/**
 * Digests of what a person sees when they clear a finding or accept a gap. A decision carries over to a later review
 * only where the seal is the same. Seals leave out line numbers and layout, so that they survive a rebase.
 * They cover unmasked text, so they are stored and never served.
 */
import { type Gap, unfinishedIn } from "../contract/gaps.ts";
import type { Finding, Report } from "../contract/report.ts";
import type { Pace } from "../shared/budget.ts";
import { sha256, slowHash } from "../shared/hash.ts";
import { withoutSpacing } from "../shared/wording.ts";
import type { Candidate } from "./candidate.ts";
import type { Change } from "./ingest/change.ts";
import type { ChangedFile } from "./ingest/changed-file.ts";
import { isRequired } from "./synthesis/decide.ts";
import type { Triaged } from "./synthesis/triage.ts";

const LINES_AROUND_A_CLAIM = 10;
const WORK_FOR_A_SEAL = 5000;
const SEAL_LENGTH = 32;

export interface Seals {
  /** By fingerprint. A lesser finding has none, and its fingerprint is enough. */
  findings: Record<string, string>;
  /** One for each unfinished gap. */
  gaps: string[];
}

/** A model words and quotes one fault differently each time, so its claim rests on the added lines around it. */
function linesAround({ file, line }: Finding, change: Change): string[] {
  const added = [...(change.file(file)?.changedLines("new") ?? [])];
  return added.filter(([at]) => Math.abs(at - line) <= LINES_AROUND_A_CLAIM).map(([, text]) => text);
}

function textsOfFinding(finding: Finding, origins: readonly Candidate[], change: Change): string[] {
  if (finding.origin === "model") return linesAround(finding, change);
  // Another tool's agreement comes and goes with its log, and must not undo a decision.
  return origins
    .filter(({ origin }, at) => origin !== "model" && (origin !== "tool" || at === 0))
    .flatMap(({ title, basis = [], evidence }) => [
      title.replace(/(:|\blines? )\d+/g, ""),
      ...evidence.map(({ file }) => file),
      ...basis,
    ]);
}

function digestOfFile({ path, diff }: ChangedFile): Promise<string> {
  const changed = diff.hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind !== "context"));
  return sha256(JSON.stringify([path, diff.oldPath, diff.status, ...changed.map(({ kind, text }) => kind + text)]));
}

async function textsOfGap(
  { code, paths, specialists = [] }: Gap,
  change: Change,
  digests: Map<ChangedFile, string>,
): Promise<string[]> {
  const named = paths.flatMap((path) => change.file(path) ?? []);
  const files = paths.length > 0 && named.length === paths.length ? named : change.files;
  for (const file of files) digests.set(file, digests.get(file) ?? (await digestOfFile(file)));
  // What was never shown can be told to be the same only by its commit.
  const isUnseen =
    code === "diff-unread" || code === "commits-unread" || named.some(({ diff }) => diff.hunks.length === 0);
  const unseen = isUnseen ? [change.pullRequest?.headSha ?? crypto.randomUUID()] : [];
  return [code, ...paths, ...specialists, ...unseen, ...files.map((file) => digests.get(file) ?? "")];
}

/** Only a named change has later reviews. */
export async function sealsOf(report: Report, { origins }: Triaged, change: Change, pace: Pace): Promise<Seals> {
  const seals: Seals = { findings: {}, gaps: [] };
  const salt = report.change_id;
  if (!salt) return seals;
  const seal = async (texts: readonly string[]): Promise<string> => {
    await pace(WORK_FOR_A_SEAL);
    return (await slowHash(JSON.stringify(texts.map((text) => withoutSpacing(text).replaceAll("'", '"'))), salt)).slice(
      0,
      SEAL_LENGTH,
    );
  };
  for (const finding of report.findings.filter((one) => isRequired(one) || one.secret_check !== undefined))
    seals.findings[finding.fingerprint] = await seal(
      textsOfFinding(finding, origins.get(finding.fingerprint) ?? [], change),
    );
  const digests = new Map<ChangedFile, string>();
  for (const gap of unfinishedIn(report)) seals.gaps.push(await seal(await textsOfGap(gap, change, digests)));
  return seals;
}
