import { closest, distance } from "fastest-levenshtein";
import type { Evidence } from "../../../contract/report.ts";
import { type NameConvention, TRANSLATIONS } from "../../../languages/companions.ts";
import { LANGUAGES } from "../../../languages/index.ts";
import { splitLines } from "../../../shared/text.ts";
import { code, plural, wordsOf } from "../../../shared/wording.ts";
import type { Snapshot } from "../../ingest/snapshot/snapshot.ts";
import { likeliestName, nearestName } from "../correctness/names/nearest.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";

const CONVENTIONS = [TRANSLATIONS, ...LANGUAGES.flatMap(({ text }) => text.companions?.names ?? [])];
const COMMENT = /^\s*(#|\/\/|\/?\*|<!--|<%#|\{#|\{\{--|-#)/;
const MAX_NAMES = 200;
const MAX_LOCAL_NAMES = 10;
const MAX_LINE_LENGTH = 1000;
const USES_SHOWN = 3;
/** A shorter name is one letter away from too many honest ones. */
const MIN_MISSPELT_LENGTH = 7;
/** A key that is a plain word is shown as it stands when the catalogue lacks it. */
const OWN_TEXT = /^[A-Z][a-z]+$/;

interface Lookup extends ChangeContext {
  snapshot: Snapshot;
  convention: NameConvention;
}

/** The word of a name that stands in its declaration and in each use. */
const wordOf = (name: string): string => name.match(/\w+/g)?.at(-1) ?? name;
const lettersOf = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

/** With plain line breaks, as the old side has them. */
async function textOf(snapshot: Snapshot, path: string): Promise<string> {
  return ((await snapshot.read(path)) ?? "").replaceAll("\r\n", "\n");
}

function usesOn(line: string, { use }: NameConvention): string[] {
  if (COMMENT.test(line) || line.length > MAX_LINE_LENGTH) return [];
  return Array.from(line.matchAll(use), ({ groups }) => [groups?.owner, groups?.name].filter(Boolean).join("@"));
}

/** All that the repository declares, as far as it has these words. Null if a file that may declare some is unread. */
async function declared({ snapshot, convention }: Lookup, words?: string[]): Promise<string[] | null> {
  const declares = (path: string): boolean => convention.declaredIn.test(path);
  const all = snapshot.list().filter(declares);
  if (all.some((path) => !snapshot.isKept(path))) return null;
  const paths = words ? [...(await snapshot.search(words, declares)).keys()] : all;
  const names = await Promise.all(paths.map(async (path) => convention.names(await textOf(snapshot, path), path)));
  return names.flat();
}

/** A use may leave out a prefix that its scope gives it. */
const isAmong = (name: string, names: readonly string[]): boolean =>
  names.some((one) => one === name || one.endsWith(`.${name}`) || name.endsWith(`.${one}`));

/** Where each name is still used. One that may have found another home has no entry. */
async function usesOf(
  names: readonly string[],
  { snapshot, convention, change, budget }: Lookup,
): Promise<Map<string, Evidence[]>> {
  const { usedIn, mayLiveIn } = convention;
  const uses = new Map(names.map((name) => [name, [] as Evidence[]]));
  const holders = await snapshot.search(
    names.map(wordOf),
    (path) => usedIn.test(path) || mayLiveIn?.test(path) === true,
  );
  for (const [path, words] of holders) {
    const lines = splitLines(await textOf(snapshot, path));
    budget.charge(lines.length);
    const isOwn = change.roles.roleOf(path) === "source";
    for (const [at, quote] of lines.entries()) {
      if (!words.some((word) => quote.includes(word)) || COMMENT.test(quote)) continue;
      const used = usedIn.test(path) ? usesOn(quote, convention) : [];
      if (isOwn)
        for (const name of used) uses.get(name)?.push({ file: path, line: at + 1, quote, note: "still names it" });
      if (!isOwn || !mayLiveIn?.test(path)) continue;
      // After a dot it is called, not declared.
      const mentioned = new Set(quote.match(/(?<![\w.])\w+|(?<=\bself\.)\w+/g));
      for (const name of names) if (mentioned.has(wordOf(name)) && !used.includes(name)) uses.delete(name);
    }
  }
  return uses;
}

async function leftBehind(lookup: Lookup): Promise<LineHit[]> {
  const { file, change, snapshot, convention } = lookup;
  const { what, harm, maker } = convention;
  const oldPath = file.diff.oldPath ?? file.path;
  const removed = convention.declaredIn.test(oldPath) ? [...file.changedLines("old")] : [];
  if (removed.length === 0) return [];
  const now = new Set(await convention.names(await textOf(snapshot, file.path), file.path));
  const then = new Set(await convention.names(file.oldText() ?? "", oldPath));
  const isUnreadable = convention === TRANSLATIONS && now.size === 0 && file.diff.status !== "deleted";
  const gone = [...then].filter((name) => !now.has(name)).slice(0, MAX_NAMES);
  if (gone.length === 0 || isUnreadable) return [];
  const peers = change.files.filter(({ path }) => convention.declaredIn.test(path) || convention.mayLiveIn?.test(path));
  if (maker && peers.some((one) => [...one.changedLines("new")].some(([, text]) => maker.test(text)))) return [];
  const elsewhere = await declared(lookup, gone.map(wordOf));
  if (!elsewhere) return [];
  const isServed = (name: string): boolean => snapshot.list().some((path) => convention.isServedBy?.(path, name));
  const missing = gone.filter((name) => !isAmong(name, [...now, ...elsewhere]) && !isServed(name));
  const fresh = [...now].filter((name) => !then.has(name));
  return [...(await usesOf(missing, lookup))].flatMap(([name, uses]) => {
    const [first] = uses;
    if (!first) return [];
    const [oldLine = 1, quote = ""] = removed.find(([, text]) => text.includes(wordOf(name))) ?? removed[0] ?? [];
    const successor = fresh.length === 1 && gone.length === 1 ? fresh[0] : undefined;
    return [
      {
        line: file.placeOfRemoval(oldLine),
        title: `The ${what} ${code(name)} is gone but still used`,
        detail: `${code(name)} is no longer declared, and is named in ${plural(uses.length, "place")}, first at ${code(`${first.file}:${first.line}`)}, so ${harm}.`,
        fix: successor ? `Use ${code(successor)} there, or keep the old name.` : undefined,
        evidence: [{ file: file.path, line: oldLine, quote, note: "removed" }, ...uses.slice(0, USES_SHOWN)],
      },
    ];
  });
}

/** Libraries declare names too, so an unknown one is reported only if it is all but one of the project's own. */
async function misspelt(lookup: Lookup): Promise<LineHit[]> {
  const { file, convention } = lookup;
  if (!convention.usedIn.test(file.path) || convention.mayLiveIn) return [];
  const old = new Set([...file.changedLines("old")].flatMap(([, text]) => usesOn(text, convention)));
  const uses = [...file.changedLines("new")]
    .flatMap(([line, text]) => usesOn(text, convention).map((name) => ({ line, text, name })))
    .filter(({ name }) => name.length >= MIN_MISSPELT_LENGTH && !old.has(name))
    .filter(({ name }) => convention !== TRANSLATIONS || !OWN_TEXT.test(name))
    .slice(0, MAX_NAMES);
  const names = uses.length > 0 ? await declared(lookup) : null;
  if (!names?.length) return [];
  const hits: LineHit[] = [];
  for (const { line, text, name } of uses.filter((use) => !isAmong(use.name, names))) {
    const nearest = closest(name, names);
    if (distance(name, nearest) > 1 && lettersOf(name) !== lettersOf(nearest)) continue;
    // If code that the change leaves alone names it too, something out of view declares it.
    const others = (await usesOf([name], lookup)).get(name) ?? [];
    if (others.some((use) => !lookup.change.file(use.file)?.isAdded(use.line))) continue;
    hits.push({
      line,
      title: `No ${convention.what} is called ${code(name)}`,
      detail: `Nothing declares ${code(name)}, so ${convention.harm}. The nearest is ${code(nearest)}.`,
      fix: `Use ${code(nearest)}, or declare ${code(name)}.`,
      replacement: text.includes(name) ? { line, end_line: line, text: text.replace(name, () => nearest) } : undefined,
    });
  }
  return hits;
}

/** A name that only added lines have, beside a like one that the same file declares. */
async function strayedFromOwn(lookup: Lookup): Promise<LineHit[]> {
  const { file, snapshot, convention, change } = lookup;
  if (!convention.mayLiveIn || !convention.usedIn.test(file.path) || !convention.declaredIn.test(file.path)) return [];
  const uses = [...file.changedLines("new")].flatMap(([line, text]) =>
    usesOn(text, convention).map((name) => ({ line, name })),
  );
  const own = uses.length > 0 ? await convention.names(await textOf(snapshot, file.path), file.path) : [];
  const hits: LineHit[] = [];
  for (const { line, name } of uses.filter((use) => !own.includes(use.name)).slice(0, MAX_LOCAL_NAMES)) {
    const nearest =
      own.find((one) => wordsOf(one).length > 2 && (name.startsWith(one) || one.startsWith(name))) ??
      nearestName(name, own);
    const others = nearest && (await usesOf([name], lookup)).get(name);
    if (!nearest || !others || others.some((use) => !change.file(use.file)?.isAdded(use.line))) continue;
    hits.push({
      line,
      title: `No ${convention.what} is called ${code(name)}`,
      detail: `Nothing declares ${code(name)}, so ${convention.harm}. The file has ${code(nearest)}.`,
    });
  }
  return hits;
}

/** The names that a file uses and does not declare. */
async function undeclaredIn(text: string, path: string, convention: NameConvention): Promise<Map<string, number>> {
  const names = new Set(await convention.names(text, path));
  const uses = splitLines(text).flatMap((line, at) => usesOn(line, convention).map((name) => [name, at + 1] as const));
  return new Map(convention.maker?.test(text) ? [] : uses.filter(([name]) => !names.has(name)).reverse());
}

/** A plug-in may give the name to every file, if other code has the word or another file gets by without declaring it. */
async function mayBeGiven(name: string, { file, snapshot, convention }: Lookup): Promise<boolean> {
  const { mayLiveIn, usedIn } = convention;
  if (!mayLiveIn) return false;
  const holders = await snapshot.search(
    [name],
    (path) => path !== file.path && (mayLiveIn.test(path) || usedIn.test(path)),
  );
  for (const path of holders.keys())
    if (mayLiveIn.test(path) || (await undeclaredIn(await textOf(snapshot, path), path, convention)).has(name))
      return true;
  return false;
}

async function lostInFile(lookup: Lookup): Promise<LineHit[]> {
  const { file, snapshot, convention } = lookup;
  if (!convention.usedIn.test(file.path)) return [];
  const text = await textOf(snapshot, file.path);
  const now = await undeclaredIn(text, file.path, convention);
  const before = now.size > 0 ? await undeclaredIn(file.oldText() ?? "", file.path, convention) : now;
  const hits: LineHit[] = [];
  for (const [name, line] of [...now].filter(([name]) => !before.has(name)).slice(0, MAX_LOCAL_NAMES)) {
    if (await mayBeGiven(name, lookup)) continue;
    const [removed] = [...file.changedLines("old")].find(([, old]) => old.includes(name)) ?? [];
    const nearest = likeliestName(name, await convention.names(text, file.path));
    hits.push({
      line: file.isAdded(line) || removed === undefined ? line : file.placeOfRemoval(removed),
      title: `No ${convention.what} is called ${code(name)}`,
      detail: `Line ${line} uses ${code(name)}, which the file does not declare, so ${convention.harm}.${nearest ? ` The nearest is ${code(nearest.name)}.` : ""}`,
    });
  }
  return hits;
}

export const staleReference: ChangeRule = {
  id: "stale-reference",
  summary:
    "A string or a template names a route, an action, a callback, a component's member or ref, or a translation key that is gone or misspelt.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  source: "universal:changed-together",
  fix: "Update or remove what still names it, or keep the old name.",
  async checkChange(context) {
    const { snapshot } = context.change;
    if (!snapshot?.hasAllSource) return [];
    const hits: LineHit[] = [];
    for (const convention of CONVENTIONS) {
      const lookup = { ...context, snapshot, convention };
      if (convention.isLocal) hits.push(...(await lostInFile(lookup)));
      else hits.push(...(await leftBehind(lookup)), ...(await misspelt(lookup)), ...(await strayedFromOwn(lookup)));
    }
    return hits;
  },
};
