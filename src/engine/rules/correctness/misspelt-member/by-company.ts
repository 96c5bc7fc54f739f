/** Tells an object of unknown type by the other members that it is asked for, and finds one that its file lacks. */

import { closest } from "fastest-levenshtein";
import type { FileText } from "../../../../code/names/table.ts";
import type { Member } from "../../../../code/syntax/nodes.ts";
import { contains, enclosing, enclosingSymbol, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { pathOf } from "../../../../code/syntax/truth.ts";
import { dialectOf } from "../../../../languages/index.ts";
import { distinctBy, groupBy } from "../../../../shared/collections.ts";
import { baseName } from "../../../../shared/paths.ts";
import { escaped } from "../../../../shared/text.ts";
import { code, listed, wordsOf } from "../../../../shared/wording.ts";
import { holdsWord } from "../../../ingest/snapshot/words.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";
import { ChangedRepository } from "../names/repository.ts";

const MAX_NAMES = 40;
const MAX_SUSPECTS = 8;
const MAX_COMPANIONS = 6;
/** A name that more files hold says little about the object. */
const MAX_FILES = 60;
const MIN_LENGTH = 6;
const NOT_OURS = /test|spec|mock|fake|stub|vendor|\.min\./i;
/** Each part has one group, for the name. */
const DECLARES = new RegExp(
  [
    /\b(?:def|function) +&?(?:self\.)?(\w+)/,
    /^[ \t]*(?:static |async |get )*(\w+) ?\([^()\n]*\) *\{/,
    /\b(?:self|this|exports|prototype)(?:\.|->)(\w+) *(?::[^=\n]+)?=[^=]/,
    /[.\s](\w+) *[:=] *(?:async )?(?:function\b|\([^()\n]*\) *=>)/,
    /\b(?:public|protected|private) [^(\n$]*\$(\w+)/,
    /^ {4}(\w+)(?:: [^=\n]+)? = (?:\w+\.)?(?:Column|mapped_column|\w*Field|ForeignKey)\(/,
    /^(?: {4})?([A-Z][A-Z_\d]+) *(?::[^=\n]+)?=[^=]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);
/** What may give an object more than its file spells out. */
const INHERITS =
  /^[ \t]*class [\w:]+ *(\((?!object\)|\))|<)|\b(extends|inherits|prototype =|setattr|__get(attr__)?|__call|method_missing|Proxy)\b|^[ \t]+(include|use) [A-Z]|\bassign\((this|exports|module|\w+\.prototype)|^ {0,4}\.{3}\w|^from \S+ import \*/m;

interface Suspect {
  node: Member;
  isOnSelf: boolean;
  /** It is a whole module of one word, which is a library unless a file has its name. */
  isModule: boolean;
  /** What the removed lines asked of the same object. */
  former: string[];
  /** Those, and what the code around asks of it. */
  companions: string[];
}

/** A file that declares some of the companions. */
interface Home extends FileText {
  declared: string[];
  known: string[];
  weight: number;
}

const plain = (name: string): string => wordsOf(name).join("");
const declaredIn = (text: string): string[] =>
  Array.from(text.matchAll(DECLARES), ([, ...names]) => names.find(Boolean) ?? "");

const isInLooseCallback = (node: Member): boolean =>
  !enclosing(node, "class") && enclosing(node, "function")?.parent?.kind === "call";

function suspectOf(node: Member, source: Source, removed: string): Suspect {
  const owner = source.text.slice(node.start, node.end - node.name.length);
  const isOnSelf = source.variables.isSelf(node.object);
  const scope = (isOnSelf ? enclosing(node, "class") : source.variables.of(node.object)?.scope) ?? source.root;
  const others = source.all("member").filter((one) => contains(scope, one) && source.textOf(one) === owner + one.name);
  const asked = new RegExp(`(?<![\\w$])${escaped(owner)}(\\w+)`, "g");
  const former = Array.from(removed.matchAll(asked), ([, name = ""]) => name);
  const telling = others.map(({ name }) => name).sort((a, b) => wordsOf(b).length - wordsOf(a).length);
  const own =
    isOnSelf && scope.kind === "class"
      ? scope.members.flatMap((one) => (one.kind === "function" && one.id?.name) || [])
      : [];
  const companions = [...new Set([...former, ...telling, ...own])].filter(
    (one) => one !== node.name && /^\w+$/.test(one),
  );
  const imported = source.variables.of(node.object)?.bindings[0]?.node;
  const isModule = imported?.kind === "import" && imported.module === source.textOf(node.object);
  return { node, isOnSelf, isModule, former, companions: companions.slice(0, MAX_COMPANIONS) };
}

/** The likeliest first. A companion of one word counts half, and a file that has the object's name counts as one. */
async function homesOf(suspect: Suspect, repository: ChangedRepository, path: string): Promise<Home[]> {
  const { node, isOnSelf, isModule, companions } = suspect;
  // A file often wraps another object's methods under like names.
  const isKin = (other: string): boolean =>
    (isOnSelf || other !== path) && dialectOf(other)?.family === dialectOf(path)?.family && !NOT_OURS.test(other);
  const isNamesake = (other: string): boolean =>
    plain(baseName(other).replace(/\.\w+$/, "")) === plain(simpleName(node.object) ?? "");
  await repository.lookFor(companions);
  const homes = new Map<string, Home>();
  for (const name of companions) {
    const isCommon = repository.holdersOf(name).length > MAX_FILES;
    const isWanted = (one: string): boolean =>
      !homes.has(one) && isKin(one) && (!(isCommon || isModule) || isNamesake(one));
    for await (const file of repository.mentioning(name, isWanted)) {
      const declared = declaredIn(file.text);
      const known = companions.filter((one) => declared.includes(one));
      const weight = known.reduce((sum, one) => sum + (wordsOf(one).length > 1 ? 1 : 0.5), 0);
      homes.set(file.path, { ...file, declared, known, weight: weight + Number(isNamesake(file.path)) });
    }
  }
  return [...homes.values()].filter(({ known }) => known.length > 0).sort((a, b) => b.weight - a.weight);
}

/** Frameworks make members by adding a word to a declared one, so a base allows only a name that is no longer. */
function rivalIn({ declared, text }: Home, { node: { name }, isOnSelf, former }: Suspect): string | null {
  // They also offer a method under another style of its name.
  if (declared.some((one) => plain(one) === plain(name) && /[A-Z]/.test(one) !== /[A-Z]/.test(name))) return null;
  const words = wordsOf(name);
  const isClosed = !INHERITS.test(text);
  const sharedWith = (other: string): number => words.filter((word) => wordsOf(other).includes(word)).length;
  const isNear = (other: string): boolean => {
    const [shared, { length }] = [sharedWith(other), wordsOf(other)];
    if (shared === words.length) return shared > 1 && length - shared <= 1;
    const isExtended = other.length > 3 && name.replace(/^_/, "").startsWith(other);
    if (shared === 1 && /^(get|set|is|has)$/.test(words[0] ?? "") && words[0] === wordsOf(other)[0] && words.length > 2)
      return false;
    const mayDiffer = length > 1 ? 2 : 1;
    return isClosed && (isExtended || (shared > 0 && Math.max(words.length, length) - shared <= mayDiffer));
  };
  // Another first letter makes another word, as in `getBounds` and `setBounds`.
  const mayBeMistyped = (one: string): boolean =>
    plain(one)[0] === plain(name)[0] && `${one}es` !== name && (isClosed || one.length >= name.length);
  const typo = nearestName(name, declared.filter(mayBeMistyped));
  const replaced = former.find((one) => declared.includes(one) && (one === typo || isNear(one)));
  // A class overrides some of a base's methods, and calls their like-named kin.
  if (replaced || typo || (isOnSelf && !isClosed)) return replaced ?? typo;
  // With nothing replaced, only a lost word is a slip. Another word most often makes another method.
  const fitting = declared.filter((one) => isNear(one) && sharedWith(one) === words.length);
  return fitting.length > 0 ? closest(name, fitting) : null;
}

/** Other code has the word. It is still no member of this object if nothing asks such an object for it or assigns it. */
async function mayHaveIt(
  { node }: Suspect,
  homes: Home[],
  repository: ChangedRepository,
  path: string,
): Promise<boolean> {
  const likeliest = homes.filter(({ weight }) => weight === homes[0]?.weight);
  if (likeliest.some((one) => INHERITS.test(one.text) || (one.path !== path && holdsWord(one.text, node.name))))
    return true;
  const asked = new RegExp(
    `${escaped(simpleName(node.object) ?? "")}\\W{1,3}${node.name}\\b|(?<!this|self|prototype|exports)\\.${node.name} *=[^=]`,
    "i",
  );
  let [isUsed, isDeclared] = [false, false];
  for await (const other of repository.mentioning(node.name, (one) => one !== path)) {
    if (asked.test(other.text)) return true;
    isUsed ||= !NOT_OURS.test(other.path);
    isDeclared ||= declaredIn(other.text).includes(node.name);
  }
  // What code uses and nothing declares is a library's.
  return isUsed && !isDeclared;
}

/** The members that the file has only as reads on added lines. */
function newlyRead(source: Source, removed: string, { file }: ChangeContext): Member[] {
  const isAdded = ({ end }: Member): boolean => file.isAdded(source.lineAt(end - 1));
  const isRead = (one: Member): boolean => !contains(enclosing(one, "assign")?.target ?? { start: 0, end: 0 }, one);
  const byName = groupBy(source.all("member"), ({ name }) => name);
  const added = source.all("member").filter((one) => isAdded(one) && /^\w+$/.test(one.name) && pathOf(one) !== null);
  return distinctBy(added, ({ name }) => name)
    .filter(({ name }) => name.length >= MIN_LENGTH && byName.get(name)?.every((one) => isAdded(one) && isRead(one)))
    .slice(0, MAX_NAMES)
    .filter(({ name }) => source.text.match(new RegExp(`\\b${name}\\b`, "g"))?.length === byName.get(name)?.length)
    .filter(({ name }) => !holdsWord(removed, name));
}

export async function lackedByCompany(source: Source, context: ChangeContext): Promise<LineHit[]> {
  const { file, change, budget } = context;
  const repository = ChangedRepository.of(change);
  if (!source.whole || !repository.isWhole || file.traits.checksMembers) return [];
  const removed = file.removedText();
  const fresh = newlyRead(source, removed, context)
    .map((node) => suspectOf(node, source, removed))
    // In a callback outside a class, the current object is whatever a library binds.
    .filter(({ node, isOnSelf, companions }) => companions.length > 0 && !(isOnSelf && isInLooseCallback(node)));
  budget.charge(fresh.length * (source.text.length >> 10));
  await repository.lookFor(fresh.map(({ node }) => node.name));
  const isUnheardOf = ({ node }: Suspect): boolean => repository.holdersOf(node.name).every((one) => one === file.path);
  const hits: LineHit[] = [];
  for (const suspect of fresh.filter((one) => isUnheardOf(one) || one.former.length > 0).slice(0, MAX_SUSPECTS)) {
    const { node, former } = suspect;
    const homes = await homesOf(suspect, repository, file.path);
    const [home] = homes;
    const rival = home && home.weight >= 1 ? rivalIn(home, suspect) : null;
    // A stored value may be carried over from its former name.
    if (!home || !rival || pathOf(enclosing(node, "assign")?.target ?? node) === `${pathOf(node.object)}.${rival}`)
      continue;
    if (!isUnheardOf(suspect) && (!former.includes(rival) || (await mayHaveIt(suspect, homes, repository, file.path))))
      continue;
    hits.push({
      line: source.lineAt(node.end - 1),
      symbol: enclosingSymbol(node),
      title: `${code(node.name)} looks like a slip for ${code(rival)}`,
      detail: `${code(source.textOf(node.object))} also has ${listed(home.known.map(code))}, which ${code(home.path)} declares. That file has ${code(rival)}, and no ${code(node.name)}.`,
      fix: `Use ${code(rival)}.`,
    });
  }
  return hits;
}
