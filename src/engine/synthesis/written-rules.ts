/** Accounts for each rule that the project has written down: what checked it, if anything did. */

import { type Gap, gap } from "../../contract/gaps.ts";
import type { CheckedStatement } from "../../contract/report.ts";
import { code, listed, shortened } from "../../shared/wording.ts";
import type { Dispatched } from "../dispatch.ts";
import { specialistOf } from "../family.ts";
import type { Change } from "../ingest/change.ts";
import type { ConventionFile } from "../ingest/conventions/conventions.ts";
import { isDirective, sentencesIn } from "../ingest/conventions/sentences.ts";
import type { Demand } from "../ingest/conventions/statements.ts";
import { conventionsFor, MAX_CONVENTION_CHARACTERS } from "../model-review/context.ts";
import { projectConvention } from "../rules/convention/index.ts";

const MAX_LISTED = 500;
const MAX_TEXT_LENGTH = 200;

/** The rule that follows a demand ran to its end, and knows the language of some changed file. */
function isEnforced(demand: Demand, change: Change, { specialists }: Dispatched): boolean {
  const named = demand.kind === "limit" ? demand.subject : demand.kind === "casing" ? null : demand.rule;
  const rule = named && specialistOf({ rule: named }) ? named : projectConvention.id;
  const ran = specialists.some(({ name, rules }) => name === specialistOf({ rule }) && rules === "done");
  const applies = [...change.profiles.values()].some((profile) => rule in profile);
  const isOn = change.reviewed.some(({ path }) => change.configs.forRule(rule, path).level !== "off");
  return demand.kind === "allow" || (ran && applies && isOn);
}

function statementsIn(
  file: ConventionFile,
  isGiven: boolean,
  change: Change,
  dispatched: Dispatched,
): CheckedStatement[] {
  const lastLineGiven = file.text.slice(0, MAX_CONVENTION_CHARACTERS).split("\n").length;
  const isWhole = file.text.length <= MAX_CONVENTION_CHARACTERS;
  return sentencesIn(file.text).flatMap((sentence, at): CheckedStatement[] => {
    const demands = file.statements.filter((one) => one.sentence === at).map(({ demand }) => demand);
    if (demands.length === 0 && !isDirective(sentence)) return [];
    const byRules = demands.length > 0 && demands.every((demand) => isEnforced(demand, change, dispatched));
    const byModel = isGiven && (isWhole || sentence.line < lastLineGiven);
    const checked_by = byRules ? "rules" : byModel ? "model" : "nothing";
    return [{ source: `${file.path}:L${sentence.line}`, text: sentence.text, checked_by }];
  });
}

export function writtenRules(change: Change, dispatched: Dispatched): { statements: CheckedStatement[]; gaps: Gap[] } {
  const reviewed = change.reviewed.filter(({ skipped }) => skipped === null);
  if (reviewed.length === 0) return { statements: [], gaps: [] };
  const { written, wishes } = conventionsFor(reviewed, change);
  const given = conventionsFor(dispatched.read?.heldToConventions ?? [], change);
  const all = [
    ...written.flatMap((file) => statementsIn(file, given.written.includes(file), change, dispatched)),
    ...wishes.map(
      (wish): CheckedStatement => ({
        source: wish.source,
        text: `For ${code(wish.pattern)}: ${wish.text}`,
        checked_by: given.wishes.includes(wish) ? "model" : "nothing",
      }),
    ),
  ];
  const unchecked = all.filter(({ checked_by }) => checked_by === "nothing");
  const paths = [...new Set(unchecked.map(({ source }) => source.replace(/:L\d+$/, "")))];
  const text = `Nothing checked ${unchecked.length} of the project's ${all.length} written rules, in ${listed(paths.map(code))}.`;
  return {
    statements: all
      .slice(0, MAX_LISTED)
      .map((one) => ({ ...one, text: shortened(change.mask(one.text), MAX_TEXT_LENGTH) })),
    gaps: unchecked.length > 0 ? [gap("conventions-unchecked", text)] : [],
  };
}
