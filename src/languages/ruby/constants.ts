/** A gem may bring any constant, so one is missing only where its name or its owner shows it to be the project's. */
import { distance } from "fastest-levenshtein";
import type { Repository, Suspect } from "../../code/names/table.ts";
import { wordsOf } from "../../shared/wording.ts";
import { filesByName, flat, lineageOf } from "./lineage.ts";
import { memberTable } from "./members.ts";

const CAPITALS = /^[A-Z\d]+(_[A-Z\d]+)+$/;
/** Other languages' words for `true`, `false` and `nil`. */
const FOREIGN = /^(True|False|None|Null)$/;
const MIN_LENGTH = 8;

/** `Order::MAX_LINES`, where the class `Order` has a file of its own and nothing but Rails lies behind it. */
async function isLackedBy(owner: string, name: string, repository: Repository): Promise<boolean> {
  const [path, another] = filesByName(repository).get(flat(owner)) ?? [];
  if (!path || another || memberTable.patchFiles?.test(path)) return false;
  const text = await repository.read(path);
  // Outside an application's own folder, a class with no base may be a gem's that is opened again.
  const base = /(^|\/)app\//.test(path) ? "" : " *<";
  if (!new RegExp(`^\\s*class (\\w+::)*${owner}\\b${base}`, "m").test(text)) return false;
  const { beyond, files } = await lineageOf({ path, text }, repository);
  const mayGive = new RegExp(`\\bconst_(set|missing)\\b|\\b(aasm|enumerize)\\b|\\b${name} *=`);
  return beyond !== "anything" && !files.some((file) => mayGive.test(file.text));
}

/** One inner letter from the name of one of the owner's files, and no other file has the word. A plural is another name. */
async function isNearOwnType(
  { path, use: { name } }: Suspect,
  owner: string,
  repository: Repository,
): Promise<boolean> {
  const wanted = flat(name);
  if (wanted.length < MIN_LENGTH || wordsOf(name).length < 2) return false;
  const files = filesByName(repository);
  if (files.has(wanted)) return false;
  const isNear = (stem: string): boolean =>
    stem[0] === wanted[0] && stem.at(-1) === wanted.at(-1) && !/\d/.test(stem) && distance(stem, wanted) === 1;
  const isOwners = (home: string): boolean => owner === "" || flat(home).includes(`/${flat(owner)}/`);
  const isMeant = ([stem, homes]: [string, string[]]): boolean =>
    isNear(stem) && stem.replaceAll("s", "") !== wanted.replaceAll("s", "") && homes.some(isOwners);
  if (![...files].some(isMeant) || repository.paths.some((one) => flat(one).split("/").includes(wanted))) return false;
  for await (const _other of repository.mentioning(name, (other) => other !== path)) return false;
  return true;
}

/** Some code makes top-level constants whose names are computed. */
async function makesConstants(repository: Repository): Promise<boolean> {
  for await (const { text } of repository.mentioning("const_set", (path) => !/(^|\/)(specs?|tests?)\//.test(path)))
    if (/\b(Object|Kernel)\.const_set\b/.test(text)) return true;
  return false;
}

export async function isLostConstant(suspect: Suspect, repository: Repository): Promise<boolean> {
  const { text, use, wasBound, nearest } = suspect;
  const before = text.slice(Math.max(0, use.start - 80), use.start);
  if (before.endsWith("::")) {
    const owner = /(?<![\w:])(?:::)?([A-Z]\w*)::$/.exec(before)?.[1];
    if (owner === undefined) return false;
    return /[a-z]/.test(use.name) ? isNearOwnType(suspect, owner, repository) : isLackedBy(owner, use.name, repository);
  }
  if (CAPITALS.test(use.name))
    return (
      wasBound || nearest !== null || !(/^\s*(include |class .* < )/m.test(text) || (await makesConstants(repository)))
    );
  if (!/[a-z]/.test(use.name)) return nearest !== null && !/[a-z]/.test(nearest) && use.name.length > 3;
  return FOREIGN.test(use.name) || isNearOwnType(suspect, "", repository);
}
