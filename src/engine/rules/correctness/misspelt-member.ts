import { type BuiltIns, builtInTypeOf } from "../../../code/syntax/built-ins.ts";
import type { Member } from "../../../code/syntax/nodes.ts";
import { enclosing, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isCondition } from "../../../code/syntax/truth.ts";
import { isNeverReviewed } from "../../../languages/index.ts";
import { escaped } from "../../../shared/text.ts";
import { code } from "../../../shared/wording.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { lackedByCompany } from "./misspelt-member/by-company.ts";
import { nearOwnMethods } from "./misspelt-member/own-methods.ts";
import { lackedByModules } from "./misspelt-member/standard-modules.ts";
import { strayReads } from "./misspelt-member/stray-reads.ts";
import { strayWrites } from "./misspelt-member/stray-writes.ts";
import { ChangedRepository } from "./names/repository.ts";
import { unknownMember } from "./unknown-member.ts";
import { unknownName } from "./unknown-name.ts";

/** Shorter words are a letter away from other words. */
const MIN_LENGTH = 5;
const MIN_LENGTH_FOR_A_LOST_LETTER = 7;
const MIN_LENGTH_FOR_A_LOST_END = 12;
const MAX_NAMES = 300;

interface Suspect {
  node: Member;
  /** Empty if nothing takes its place. */
  meant: string;
  /** The built-in type that is sure to lack it. */
  type?: string;
}

/** Two neighbours swapped, or an inner letter lost or added. Another letter, or another ending, is often another word. */
function isSlipFor(name: string, right: string, minds: { case: boolean }): boolean {
  if (Math.abs(name.length - right.length) > 1 || right.length < MIN_LENGTH || name === right) return false;
  let at = 0;
  while (name[at] === right[at]) at++;
  // A first letter in another case names a class beside its instance.
  if (at === 0) return false;
  // A library may put a constant's name right, into capitals.
  if (name.toLowerCase() === right.toLowerCase()) return minds.case && !/^[A-Z\d]+_[A-Z\d_]+$/.test(name);
  const [longer, shorter] = name.length > right.length ? [name, right] : [right, name];
  if (longer.length === shorter.length)
    return /^[a-z]{2}/.test(name.slice(at)) && `${name[at + 1]}${name[at]}${name.slice(at + 2)}` === right.slice(at);
  const isInner = /^[a-z]{3}$/i.test(longer.slice(at - 1, at + 2)) && /^[a-z]{2}/.test(longer.slice(at));
  // `page_dir` beside `pages_dir`. Between two words a plural names no second thing.
  if (at > MIN_LENGTH && /^s[_A-Z]/.test(longer.slice(at)) && minds.case)
    return longer.slice(at + 1) === shorter.slice(at);
  const isCutShort = at === name.length && at >= MIN_LENGTH_FOR_A_LOST_END && /[a-z][^sdry\d_]$/.test(right);
  return (
    isCutShort ||
    (isInner && longer.length >= MIN_LENGTH_FOR_A_LOST_LETTER && longer.slice(at + 1) === shorter.slice(at))
  );
}

const isCalled = (node: Member): boolean => node.parent?.kind === "call" && node.parent.callee === node;
const isAssigned = (node: Member): boolean => node.parent?.kind === "assign" && node.parent.target === node;

/** Code that tests or hands over a method as well as calling it may be choosing between two spellings. */
function isProbed(name: string, members: readonly Member[]): boolean {
  const uses = members.filter((one) => one.name === name);
  return uses.some(isCalled) && uses.some((one) => isCondition(one) || (one.parent?.kind === "call" && !isCalled(one)));
}

/** What the class declares, for a member of the current object. */
function declaredBeside(node: Member, source: Source): string[] {
  const members = source.variables.isSelf(node.object) ? (enclosing(node, "class")?.members ?? []) : [];
  return members.flatMap(
    (one) => (one.kind === "function" ? one.id?.name : one.kind === "assign" && simpleName(one.target)) || [],
  );
}

function suspectsIn(source: Source, builtIns: BuiltIns, { file, budget }: ChangeContext): Suspect[] {
  const members = source.all("member");
  const added = members.filter((node) => source.isReal(node) && file.isAdded(source.lineAt(node.end - 1)));
  const owned = new Map<string, Set<string>>();
  const ownerOf = ({ object }: Member): string =>
    source.text.slice(Math.max(object.start, object.end - 60), object.end);
  for (const node of added.length > 0 ? members : [])
    owned.set(ownerOf(node), (owned.get(ownerOf(node)) ?? new Set<string>()).add(node.name));
  const removed = added.length > 0 ? file.removedText() : "";
  /** What the removed lines asked of the same object. */
  const formerOf = (node: Member): string[] => {
    const opening = source.textOf({ start: Math.max(node.start, node.end - 80), end: node.end - node.name.length });
    const rests = removed.includes(opening + node.name.charAt(0)) ? removed.split(opening, MAX_NAMES).slice(1) : [];
    return rests.flatMap((rest) => /^\w+/.exec(rest) ?? []);
  };
  const common = builtIns.members.split(/\s+/);
  const firsts = new Map(added.toReversed().map((node) => [`${ownerOf(node)} ${node.name}`, node]));
  return [...firsts.values()].slice(-MAX_NAMES).flatMap((node): Suspect[] => {
    const { name } = node;
    budget.charge(1);
    const type = builtInTypeOf(node.object, source, builtIns.types);
    if (type && Object.hasOwn(type.lacks, name)) {
      const isGiven = members.some((one) => one.name === name && isAssigned(one));
      const isTested = source
        .all("call")
        .some(
          ({ callee, args: [value] }) =>
            /instance/.test(simpleName(callee) ?? "") && value && simpleName(value) === simpleName(node.object),
        );
      return isGiven || isTested ? [] : [{ node, meant: type.lacks[name] ?? "", type: type.name }];
    }
    const stray = isAssigned(node) && !source.variables.of(node.object) ? source.textOf(node) : "";
    if (Object.hasOwn(builtIns.strayTargets ?? {}, stray))
      return [{ node, meant: builtIns.strayTargets?.[stray] ?? "", type: code(source.textOf(node.object)) }];
    if (common.includes(name) || isAssigned(node)) return [];
    if (Object.hasOwn(builtIns.foreign ?? {}, name)) return [{ node, meant: builtIns.foreign?.[name] ?? "" }];
    const minds = { case: !(builtIns.methodsIgnoreCase && isCalled(node)) };
    // A library's module may well have two names a letter apart, as `getuid` and `geteuid` are.
    const isOfModule = source.variables.of(node.object)?.bindings[0]?.node.kind === "import";
    const siblings = [
      ...formerOf(node),
      ...((!isOfModule && owned.get(ownerOf(node))) || []),
      ...declaredBeside(node, source),
    ].slice(0, MAX_NAMES);
    // A library may spell a common word its own way, as `hostName`; one object does not spell it both ways.
    const meant =
      siblings.find((right) => isSlipFor(name, right, minds)) ??
      common.find((right) => isSlipFor(name, right, { case: minds.case && isCalled(node) }));
    if (!meant) return [];
    // One spelling is carried over to the other, so the code knows of both.
    const isCarriedOver = members.some(
      ({ name: own, parent }) => own === name && parent?.kind === "assign" && simpleName(parent.target) === meant,
    );
    return isCarriedOver || isProbed(name, members) || isProbed(meant, members) ? [] : [{ node, meant }];
  });
}

/** Nothing but the change's own uses has the word, so nothing in the repository declares or vouches for it. */
async function isUnheardOf(name: string, source: Source, { file, change }: ChangeContext): Promise<boolean> {
  const word = name.replace(/\W/g, "");
  // The right name has the same word, so only a definition can vouch for this one.
  if (
    Object.hasOwn(source.language.library.builtIns?.foreign ?? {}, name) &&
    source.language.library.builtIns?.marksNames
  ) {
    const defines = new RegExp(`(\\bdef (self\\.)?|[:"'])${name.replace("?", "\\?")}(?![\\w?!])`);
    for await (const { text } of ChangedRepository.of(change).mentioning(word)) if (defines.test(text)) return false;
    return true;
  }
  const holders = await change.snapshot?.search([word], (path) => path !== file.path && !isNeverReviewed(path));
  const uses = source.all("member").filter((one) => one.name === name);
  const mentions = source.text.match(new RegExp(`\\b${word}\\b`, "g"))?.length;
  const areOnlyRead = uses.every((one) => !isAssigned(one));
  return areOnlyRead && holders?.size === 0 && mentions === uses.length;
}

function hitFor({ node, meant, type }: Suspect, source: Source, context: ChangeContext): LineHit {
  const name = code(node.name);
  const span = { start: node.end - node.name.length, end: node.end };
  const isName = /^\w{3,}\??$/.test(meant);
  return {
    line: source.lineAt(span.start),
    title: type ? `${type} has no ${name}` : `${name} looks like a slip for ${code(meant)}`,
    detail: `${type ? "The value is made in view, and its type has no such member" : `Nothing in the repository declares ${name}`}, so this fails or gives no value when it runs.`,
    fix: meant ? `Use ${code(meant)}.` : undefined,
    replacement: replacementFor(isName && !type ? [{ span, text: meant }] : undefined, source, context),
  };
}

export const misspeltMember: ChangeRule = {
  id: "misspelt-member",
  summary:
    "A member is one slip from a built-in one or from another of the same object, is a field that nothing sets, or is lacking from its built-in type or standard module.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  source: "universal:misspelt-member",
  yieldsTo: [unknownMember.id, unknownName.id],
  roles: { script: "Medium" },
  async checkChange(context) {
    const { parsed, change, file } = context;
    if (!file.whole && !change.snapshot?.hasAllSource) return [];
    const hits: LineHit[] = [];
    for (const source of parsed.sources("new")) {
      const { builtIns } = source.language.library;
      for (const suspect of builtIns ? suspectsIn(source, builtIns, context) : []) {
        const { name } = suspect.node;
        const written = new RegExp(`${escaped(source.textOf(suspect.node))}(?![\\w?!])`);
        if ([...file.changedLines("old")].some(([, text]) => written.test(text))) continue;
        const isSure = suspect.type
          ? file.whole
          : change.snapshot?.hasAllSource && (await isUnheardOf(name, source, context));
        if (isSure) hits.push(hitFor(suspect, source, context));
      }
      for (const search of builtIns ? [lackedByModules, nearOwnMethods, strayReads, strayWrites, lackedByCompany] : [])
        hits.push(...(await search(source, context)));
    }
    // Several of the searches may come upon the same slip.
    return hits.filter(({ line }, at) => hits.findIndex((hit) => hit.line === line) === at);
  },
};
