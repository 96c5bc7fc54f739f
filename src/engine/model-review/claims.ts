/** Makes candidates of what a model claims. The program checks every quote and sets every line. */

import type { Span } from "../../code/syntax/nodes.ts";
import { enclosingSymbol } from "../../code/syntax/shapes.ts";
import type { Evidence, Replacement } from "../../contract/report.ts";
import { LEAN_TAGS, METR_CATEGORIES, type SpecialistName } from "../../contract/vocabulary.ts";
import type { Assets } from "../../shared/assets.ts";
import { type Budget, BudgetSpent } from "../../shared/budget.ts";
import { groupBy } from "../../shared/collections.ts";
import { splitLines } from "../../shared/text.ts";
import { code, shortened, withoutSpacing } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import { modelRuleId } from "../family.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { ParsedFile } from "../ingest/parsed-file.ts";
import { contentOf } from "../ingest/pull-request.ts";
import { MASK } from "../ingest/secrets/mask.ts";
import { replacementFor } from "../rules/replacement.ts";
import { anchor, type ClaimAnchor, locate, maskedHunks } from "./anchor.ts";
import type { Claim } from "./reply.ts";
import type { MaskedFiles } from "./tools/masked-files.ts";

/** Where a quote stands in a text, whatever its spacing. Null unless it is there exactly once. */
function spanOf(quote: string, text: string): Span | null {
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const [squeezed, wanted] = [withoutSpacing(text), withoutSpacing(quote)];
  const at = squeezed.indexOf(wanted);
  if (at === -1 || squeezed.includes(wanted, at + 1)) return null;
  return { start: offsets[at] ?? 0, end: (offsets[at + wanted.length - 1] ?? 0) + 1 };
}

/** A model's replacement for its quote as whole lines, if it applies within the diff and the code then parses. */
function suggestionOf(
  claim: Claim,
  { at, quoted }: ClaimAnchor,
  file: ChangedFile,
  parsed: ParsedFile,
): Replacement | undefined {
  const text = claim.replacement.trim();
  const isInDiff = quoted.side === "new" && quoted.line === at.line && quoted.endLine === at.endLine;
  if (!isInDiff || text === "" || text === claim.quote.trim() || text.includes(MASK)) return undefined;
  const lines = Array.from({ length: at.endLine - at.line + 1 }, (_, offset) => file.lineAt(at.line + offset)).join(
    "\n",
  );
  const span = spanOf(claim.quote, lines);
  if (!span) return undefined;
  // Prose has no syntax to break. Anything else that cannot be parsed gets no replacement.
  if (file.role === "documentation" && !file.dialect)
    return { line: at.line, end_line: at.endLine, text: lines.slice(0, span.start) + text + lines.slice(span.end) };
  for (const source of parsed.sources("new")) {
    const start = source.startOf(at.line);
    if (start === null) continue;
    return replacementFor([{ span: { start: start + span.start, end: start + span.end }, text }], source, {
      file,
      parsed,
    });
  }
  return undefined;
}

const MAX_LINES_QUOTED = 8;
const MAX_SUPPORT = 3;

export interface Claimed {
  specialist: SpecialistName;
  claim: Claim;
}

export interface Checker {
  change: Change;
  files: MaskedFiles;
  assets: Assets;
  budget: Budget;
}

/** It names a line of the conventions, the description, the ticket or a failed check, and there is such a thing. */
function isRealCitation(citation: string, { conventions, intent, pullRequest }: Change): boolean {
  if (citation === "description") return Boolean(intent.description);
  if (citation === "ticket") return pullRequest?.context.ticket.status === "ok";
  if (
    contentOf(pullRequest?.context.checks)?.some(
      ({ name, result }) => result === "failed" && citation === `check:${name}`,
    )
  )
    return true;
  const [, path, line] = /^(.+):L(\d+)$/.exec(citation) ?? [];
  return conventions.files.some((file) => file.path === path && splitLines(file.text)[Number(line) - 1]?.trim());
}

function unplaced({ specialist, claim }: Claimed, change: Change): Candidate {
  const text = (value: string, length: number): string => shortened(change.mask(value), length);
  const line = Math.min(Math.max(1, Math.round(claim.line)), 2 ** 31);
  return {
    specialist,
    rule: modelRuleId(specialist),
    origin: "model",
    file: text(claim.file, 300),
    line,
    endLine: line,
    symbol: "",
    title: text(claim.title, 200).replace(/\.$/, ""),
    detail: text(claim.detail, 3000),
    fix: text(claim.suggested_fix, 3000),
    check: text(claim.quick_check, 600) || undefined,
    source: isRealCitation(claim.convention, change) ? change.mask(claim.convention) : `model:${specialist}`,
    severity: claim.severity,
    confidence: Math.round(Math.min(100, Math.max(0, claim.confidence))),
    certainty: "uncertain",
    effort: claim.effort,
    metr: METR_CATEGORIES.find((one) => one === claim.kind) ?? (specialist === "convention" ? "style" : "code-quality"),
    lean: LEAN_TAGS.find((one) => one === claim.kind),
    isEdgeCase: claim.kind === "edge-case",
    evidenceTier: "self-assessment",
    evidence: [],
    verification: { result: "unverified", reason: "", claimed: claim.severity },
  };
}

function quotedLines(file: ChangedFile, { quoted }: ClaimAnchor, whole: readonly string[] | null): Evidence[] {
  const { line, endLine, side } = quoted;
  return Array.from({ length: Math.min(endLine - line + 1, MAX_LINES_QUOTED) }, (_, at) => ({
    file: file.path,
    line: line + at,
    quote: (side === "new" ? whole?.[line + at - 1] : undefined) ?? file.lineAt(line + at, side) ?? "",
    ...(side === "old" && file.diff.status !== "deleted" && { note: "removed" }),
  }));
}

/** Null if the quote is not in the file that it names. */
async function supportOf(
  { file: path, line, quote, note }: Claim["support"][number],
  { change, files }: Checker,
): Promise<Evidence | null> {
  const changed = change.file(path);
  const whole = changed && !changed.whole ? null : await files.lines(path);
  const present = whole ? [{ firstLine: 1, lines: whole }] : changed ? maskedHunks(changed, "new", change) : [];
  const sides = [present, changed ? maskedHunks(changed, "old", change) : []];
  for (const [side, excerpts] of sides.entries()) {
    const place = locate(quote, line, excerpts);
    const excerpt = place && excerpts.findLast(({ firstLine }) => firstLine <= place.line);
    if (!place || !excerpt) continue;
    const text = excerpt.lines[place.line - excerpt.firstLine] ?? "";
    return {
      file: path,
      line: place.line,
      quote: text,
      note: side === 1 ? "removed" : shortened(change.mask(note), 120),
    };
  }
  return null;
}

function symbolAt(line: number, parsed: ParsedFile): string {
  for (const source of parsed.sources("new")) {
    const holders = [...source.all("class"), ...source.all("function")].filter((node) => {
      const lines = source.linesOf(node);
      return source.startOf(line) !== null && lines.line <= line && line <= lines.endLine;
    });
    const [innermost] = holders.sort((a, b) => b.start - a.start);
    if (innermost) return enclosingSymbol(innermost);
  }
  return "";
}

async function placed(claimed: Claimed, file: ChangedFile, parsed: ParsedFile, checker: Checker): Promise<Candidate> {
  const { change, files } = checker;
  const { claim } = claimed;
  const candidate = { ...unplaced(claimed, change), file: file.path };
  const whole = file.whole ? await files.lines(file.path) : null;
  const found = anchor(claim, file, whole, change);
  if (typeof found === "string") return { ...candidate, excuse: found };
  const evidence = quotedLines(file, found, whole);
  for (const support of claim.support.slice(0, MAX_SUPPORT)) {
    const line = await supportOf(support, checker);
    if (!line)
      return {
        ...candidate,
        ...found.at,
        excuse: `It rests on a quote that is not in ${code(shortened(change.mask(support.file)))}`,
      };
    if (!evidence.some((one) => one.file === line.file && one.line === line.line)) evidence.push(line);
  }
  try {
    const replacement = suggestionOf(claim, found, file, parsed);
    return { ...candidate, ...found.at, evidence, replacement, symbol: symbolAt(found.at.line, parsed) };
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
    return { ...candidate, ...found.at, evidence };
  }
}

/** One candidate for each claim. One that cannot stand has an `excuse`, so that triage lists it as dropped. */
export async function candidatesOf(claims: readonly Claimed[], checker: Checker): Promise<Candidate[]> {
  const { change, assets, budget } = checker;
  const candidates: Candidate[] = [];
  for (const [path, own] of groupBy(claims, ({ claim }) => claim.file)) {
    const file = change.file(path);
    const parsed =
      file?.skipped === null && change.narrowing.includes(file) ? await ParsedFile.open(file, assets, budget) : null;
    const excuse = "It names a file that is not in the reviewed change";
    for (const one of own)
      candidates.push(file && parsed ? await placed(one, file, parsed, checker) : { ...unplaced(one, change), excuse });
  }
  return candidates;
}
