/** Finds a call that nearly names a method of the repository, on an object whose type is not known. */

import type { Member, Name } from "../../../../code/syntax/nodes.ts";
import { enclosing } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { distinctBy } from "../../../../shared/collections.ts";
import { escaped } from "../../../../shared/text.ts";
import { code, wordsOf } from "../../../../shared/wording.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";
import { ChangedRepository } from "../names/repository.ts";

const MAX_NAMES = 40;
const MARK = /[?!]$/;

/** `findOpenOrders` and `findOpenInvoices`. */
function differByOneWord(a: string, b: string): boolean {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = first.filter((word) => second.includes(word)).length;
  return shared >= 2 && Math.max(first.length, second.length) - shared <= 1;
}

/** The same name with another mark, and like names that the same object is called with, now or before. */
function rivalsOf(node: Member | Name, source: Source, removed: string): string[] {
  const stem = node.name.replace(MARK, "");
  // Libraries have many a marked method whose plain name a project also uses.
  const mayLackMark =
    source.language.library.builtIns?.marksNames &&
    (stem === node.name || (node.kind === "name" && source.text.includes(`def ${stem}`)));
  const marked = mayLackMark ? [`${stem}?`, `${stem}!`, stem] : [];
  const owner = source.text.slice(node.start, node.end - node.name.length);
  const isPlainOwner = /^[\w$@.>:-]{3,60}$/.test(owner);
  const brackets = source.language.library.builtIns?.marksNames ? "(?![\\w?!])" : "\\(";
  const calledIn = (text: string): string[] =>
    isPlainOwner
      ? Array.from(text.matchAll(new RegExp(`${escaped(owner)}(\\w+)${brackets}`, "g")), ([, name = ""]) => name)
      : [];
  const before = calledIn(removed);
  // One object may well have `getItem` beside `getItems`, and `setSize` beside `set_size` is another library's style.
  const isNoTwin = (one: string): boolean =>
    one.includes("_") === stem.includes("_") && one.replace(/s$/, "") !== stem.replace(/s$/, "");
  // Another first letter makes another word, as in `getBounds` and `setBounds`.
  const typo = nearestName(
    node.name,
    [...before, ...calledIn(source.text).filter(isNoTwin)].filter((one) => one !== stem && one[0] === stem[0]),
  );
  const rivals = [...marked, ...(typo ? [typo] : []), ...before.filter((one) => differByOneWord(one, node.name))];
  const isSame = (one: string): boolean =>
    one === node.name ||
    (source.language.library.builtIns?.methodsIgnoreCase === true && one.toLowerCase() === node.name.toLowerCase());
  // A method often wraps another object's of nearly its own name.
  return rivals.filter((one) => !isSame(one) && one !== enclosing(node, "function")?.id?.name);
}

async function declarerOf(name: string, repository: ChangedRepository): Promise<string | null> {
  const word = escaped(name);
  const declares = new RegExp(
    `\\b(def|function) (self\\.)?${word}(?![\\w?!=])|^\\s*(static |async )*${word}\\([^()\\n]*\\) *\\{|\\b${word} *[:=] *(async )?(function\\b|\\([^()\\n]*\\) *=>)`,
    "m",
  );
  for await (const { path, text } of repository.mentioning(
    name.replace(MARK, ""),
    (one) => !/test|spec|mock|vendor|\.min\./i.test(one),
  ))
    if (declares.test(text)) return path;
  return null;
}

/** The repository has the name nowhere but in the calls that the change adds. */
async function isOnlyCalled(
  name: string,
  calls: number,
  repository: ChangedRepository,
  source: Source,
): Promise<boolean> {
  const stem = name.replace(MARK, "");
  // A symbol or a column may give a method with any mark.
  const mark = source.language.library.builtIns?.marksNames ? "?!" : "";
  const spelt = new RegExp(`\\b${escaped(name)}(?![\\w${mark}])|[:"']${stem}(?![\\w?!])`, "g");
  let count = 0;
  for await (const { text } of repository.mentioning(stem)) {
    count += text.match(spelt)?.length ?? 0;
    if (count > calls) return false;
  }
  return true;
}

export async function nearOwnMethods(source: Source, { file, change, budget }: ChangeContext): Promise<LineHit[]> {
  if (!source.whole || !change.snapshot?.hasAllSource) return [];
  const { marksNames } = source.language.library.builtIns ?? {};
  const callees = source
    .all("call")
    .flatMap(({ callee }) => (callee.kind === "member" || (marksNames && callee.kind === "name") ? [callee] : []));
  const added = callees.filter(
    ({ name, end }) => file.isAdded(source.lineAt(end - 1)) && /^\w+[?!]?$/.test(name) && wordsOf(name).length > 1,
  );
  const removed = file.removedText();
  const suspects = distinctBy(added, ({ name }) => name)
    .slice(0, MAX_NAMES)
    .map((node) => ({ node, rivals: rivalsOf(node, source, removed) }))
    .filter(({ rivals }) => rivals.length > 0);
  const repository = ChangedRepository.of(change);
  budget.charge(suspects.length * (source.text.length >> 10));
  await repository.lookFor(suspects.map(({ node }) => node.name.replace(MARK, "")));
  const hits: LineHit[] = [];
  for (const { node, rivals } of suspects) {
    const calls = added.filter(({ name }) => name === node.name).length;
    const stoodBefore = new RegExp(`\\b${escaped(node.name)}(?![\\w?!])`).test(removed);
    if (stoodBefore || !(await isOnlyCalled(node.name, calls, repository, source))) continue;
    for (const rival of rivals) {
      const path = await declarerOf(rival, repository);
      if (path === null) continue;
      hits.push({
        line: source.lineAt(node.end - 1),
        title: `${code(node.name)} looks like a slip for ${code(rival)}`,
        detail: `Nothing in the repository declares ${code(node.name)} or calls it elsewhere, while ${code(path)} declares ${code(rival)}.`,
        fix: `Use ${code(rival)}.`,
      });
      break;
    }
  }
  return hits;
}
