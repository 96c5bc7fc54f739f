import { EFFORTS, foremost, isAtLeast, PRIORITIES, SEVERITIES } from "../../contract/vocabulary.ts";
import { addTo, groupBy } from "../../shared/collections.ts";
import { ruleOf } from "../family.ts";
import type { Calibrated } from "./calibrate.ts";
import { isSameAsResult, isSameFault } from "./identity.ts";

/** One finding to be, with the candidates that were folded into it. */
export interface Merged<T extends Calibrated> {
  head: T;
  /** The same fault in the same place. */
  duplicates: T[];
  /** The same lesser fault elsewhere in the file. */
  repeats: T[];
}

export function byRank(a: Calibrated, b: Calibrated): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.score - a.score;
}

/** For each line of a result, since a log may put thousands on one. */
const MAX_COMPARED = 20;
/** Ours lead other tools' results, which can so neither reword nor hide one. */
const TURNS: Record<Calibrated["origin"], number> = { rule: 0, graph: 0, model: 1, tool: 2 };

/** A result is not put under a claim that is milder, and a serious one keeps its own place. */
function mayJoin(result: Calibrated, known: Calibrated, { head }: Merged<Calibrated>): boolean {
  if (isAtLeast(result.severity, "High") && known !== head) return false;
  return (head.origin !== "model" || isAtLeast(head.severity, result.severity)) && isSameAsResult(known, result);
}

function mergeFile<T extends Calibrated>(candidates: T[]): Merged<T>[] {
  // A rule's wording and place are checked by the program, so it leads a model's claim of the same fault.
  const ordered = candidates.toSorted((a, b) => TURNS[a.origin] - TURNS[b.origin] || byRank(a, b) || a.line - b.line);
  const merged: Merged<T>[] = [];
  const byLine = new Map<number, Array<{ known: T; group: Merged<T> }>>();
  const byWording = new Map<string, Merged<T>>();
  const lesserByRule = new Map<string, Merged<T>>();
  for (const candidate of ordered) {
    const lines = Array.from({ length: candidate.endLine - candidate.line + 1 }, (_, at) => candidate.line + at);
    // Rules come first, and repeat one another only word for word. One line may have thousands of their hits.
    const isMeasure = ruleOf(candidate)?.measuresFunctions && candidate.severity !== "Info";
    const wording = `${candidate.line} ${isMeasure ? "size" : candidate.title.toLowerCase()}`;
    const twin =
      TURNS[candidate.origin] > 0
        ? lines
            .flatMap((line) => byLine.get(line)?.slice(0, candidate.tool && MAX_COMPARED) ?? [])
            .find(({ known, group }) =>
              candidate.tool ? mayJoin(candidate, known, group) : isSameFault(known, candidate),
            )?.group
        : byWording.get(wording);
    if (twin) {
      twin.duplicates.push(candidate);
      continue;
    }
    const kind =
      candidate.origin === "model" ? `${candidate.rule} ${candidate.title}` : `${candidate.rule} ${candidate.source}`;
    const isLesser = !isAtLeast(candidate.severity, "High");
    const earlier = isLesser ? lesserByRule.get(kind) : undefined;
    const group = earlier ?? { head: candidate, duplicates: [], repeats: [] };
    if (earlier) earlier.repeats.push(candidate);
    else merged.push(group);
    if (isLesser) lesserByRule.set(kind, group);
    byWording.set(wording, group);
    for (const line of lines) addTo(byLine, line, { known: candidate, group });
  }
  return merged;
}

function withOtherMeasures<T extends Calibrated>({ head, duplicates }: Merged<T>): T {
  const others = duplicates.filter((one) => one.line === head.line && ruleOf(one)?.measuresFunctions);
  return { ...head, detail: [head.detail, ...others.map(({ title }) => `${title}.`)].join(" ") };
}

/** A merged finding keeps the highest severity and priority, and the largest effort, of its parts. */
function withWorstOfAll<T extends Calibrated>(group: Merged<T>): Merged<T> {
  const all = [group.head, ...group.duplicates, ...group.repeats];
  const [{ severity, score, label: worst } = group.head] = all.toSorted(byRank);
  // A claim with a higher score must not lift a rule's demand for a decision.
  const label = worst !== "blocking" && group.head.label === "BLOCKED" ? "BLOCKED" : worst;
  const priority =
    foremost(
      PRIORITIES,
      all.map((one) => one.priority),
    ) ?? group.head.priority;
  const effort =
    foremost(
      EFFORTS,
      all.map((one) => one.effort),
    ) ?? group.head.effort;
  return { ...group, head: { ...group.head, severity, score, label, priority, effort } };
}

/** `headOf` gives the candidate that one is already known to repeat. */
export function merge<T extends Calibrated>(
  candidates: readonly T[],
  headOf: (candidate: T) => T | undefined,
): Merged<T>[] {
  const followers = groupBy(candidates, headOf);
  return [...groupBy(followers.get(undefined) ?? [], ({ file }) => file).values()].flatMap(mergeFile).map((group) => {
    const known = [group.head, ...group.duplicates, ...group.repeats].flatMap((one) => followers.get(one) ?? []);
    return withWorstOfAll({ ...group, head: withOtherMeasures(group), duplicates: [...group.duplicates, ...known] });
  });
}
