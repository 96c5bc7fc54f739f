import type { Ecosystem, LockFile } from "../../../languages/manifests.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import { code, listed } from "../../../shared/wording.ts";
import type { Excerpt } from "../../ingest/changed-file.ts";
import type { Snapshot } from "../../ingest/snapshot/snapshot.ts";
import { removedEvidence } from "../both-sides.ts";
import { locksFor, patternOf } from "../lock-files.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { type Dependency, LOCAL, type ManifestReader, manifestAt } from "../security/dependencies.ts";
import { shown } from "../sql-files.ts";

/** A lock file that lacks more than this of the untouched packages is some other manifest's, or is not kept up. */
const MAX_SHARE_MISSING = 0.2;
const PACKAGES_SAMPLED = 12;
const MAX_PACKAGES_CHECKED = 100;
const SECTION = /^\s*("[^"]+": ?\{|\[)/;
const NOT_INSTALLED = /peer|optional|extras|build-system|hatch|tox/i;
/** A source, an alias, a set of ranges or another platform, of which a lock file's version says nothing. */
const NO_PLAIN_RANGE = /\b(git|github|url|package)\b|^\w+:|\/|\||dev|\bplatforms?:/;

const numbersOf = (text: string): number[] => (/\d+(\.\d+)*/.exec(text)?.[0].split(".") ?? []).map(Number);

/** Errs towards yes: it knows a lower bound, a pin and a major version, and no more of any registry's ranges. */
function mayAllow(range: string, version: string, { pinsBareVersions }: LockFile): boolean {
  const [, operator = "", floor] = /(?:^|["'(]|version *= *")\s*([=^~>]*) *v?(\d+(?:\.\d+)*)/.exec(range) ?? [];
  if (!floor || !/^v?\d/.test(version)) return true;
  const [wanted, locked] = [numbersOf(floor), numbersOf(version)];
  const at = wanted.findIndex((part, position) => part !== (locked[position] ?? 0));
  if (at === -1) return true;
  if (operator.startsWith("=") || (operator === "" && pinsBareVersions)) return false;
  return (locked[at] ?? 0) > (wanted[at] ?? 0) && (at > 0 || operator.startsWith(">"));
}

function records(text: string, lock: LockFile, { name, spec }: Dependency, ecosystem: Ecosystem): boolean {
  const pattern = patternOf(name, ecosystem);
  const entries = Array.from(text.matchAll(new RegExp(lock.entry(pattern), "gim")), (match) => match[1] ?? "");
  return entries.some((entry) => (lock.repeatsRange ? entry === spec : mayAllow(spec, entry, lock)));
}

/** A package that a manifest of the repository makes, overrides or replaces is not locked as it is listed. */
async function isSupplied({ name }: Dependency, path: string, snapshot: Snapshot): Promise<boolean> {
  for (const other of snapshot.list().filter((one) => baseName(one) === baseName(path))) {
    const text = (await snapshot.read(other)) ?? "";
    const special = /"(overrides|resolutions|replace|provide)":|^replace\b|^\[patch/m.exec(text)?.index;
    if (special !== undefined && text.includes(name, special)) return true;
    if (text.includes(`"name": "${name}"`) || text.includes(`name = "${name}"`)) return true;
  }
  return false;
}

/** Packages that the manifest no longer names, although every lock file beside it says that it does. */
async function leftInLock(
  manifest: ManifestReader,
  whole: Excerpt,
  snapshot: Snapshot,
  context: ChangeContext,
): Promise<LineHit[]> {
  const { file, change, budget } = context;
  const { ecosystem } = manifest;
  // A package may have moved to another section, or to a file that the manifest includes.
  const isStillNamed = ({ name }: Dependency): boolean => {
    const word = new RegExp(`["']${patternOf(name, ecosystem)}(?![\\w./-])`, "i");
    const others = change.files.filter((one) => one !== file && folderOf(one.path) === folderOf(file.path));
    const added = others.flatMap((one) => Array.from(one.changedLines("new"), ([, text]) => text));
    return [...whole.lines, ...added].some((text) => word.test(text));
  };
  const removed = file
    .excerpts("old")
    .flatMap(manifest.read)
    .filter(({ line }) => file.isRemoved(line));
  let left = removed.slice(0, MAX_PACKAGES_CHECKED).filter((one) => !isStillNamed(one));
  const locks = left.length > 0 ? locksFor(file.path, ecosystem, snapshot) : [];
  for (const [path, { request }] of locks) {
    const text = folderOf(path) === folderOf(file.path) ? await snapshot.read(path) : null;
    if (!request || text === null) return [];
    budget.charge(text.length >> 3);
    left = left.filter(({ name }) => new RegExp(request(patternOf(name, ecosystem)), "im").test(text));
  }
  const [[first], [path, lock] = []] = [left, locks[0]];
  if (!first || !path || !lock) return [];
  return [
    {
      line: file.placeOfRemoval(first.line),
      title: `${code(path)} still asks for ${shown(first.name, context)}`,
      detail: `The manifest no longer lists ${listed(
        left.map(({ name }) => shown(name, context)),
        5,
      )}, but ${code(path)} says that it does. The next install rewrites the lock file, or fails where it may not.`,
      fix: `Run ${code(lock.command)} and commit ${code(path)}.`,
      evidence: [removedEvidence(file, first.line)],
    },
  ];
}

export const lockFileDrift: ChangeRule = {
  id: "lock-file-drift",
  summary:
    "A manifest asks for a package or a version that its lock file does not have, or drops one that it still asks for.",
  severity: "Medium",
  confidence: 88,
  effort: "XS",
  source: "universal:changed-together",
  fix: "Update the lock file with the package manager, and commit it.",
  roles: { script: "Medium" },
  async checkChange(context) {
    const { file, change, budget } = context;
    const { snapshot } = change;
    const manifest = manifestAt(file.path);
    const [whole] = manifest && file.whole ? file.excerpts("new") : [];
    if (!snapshot || !manifest || !whole) return [];
    const { ecosystem } = manifest;
    const sectionOf = (line: number): string => whole.lines.slice(0, line).findLast((one) => SECTION.test(one)) ?? "";
    const idOf = ({ name, spec }: Dependency): string => `${name} ${spec.replace(/,$/, "")}`;
    const before = new Set(file.excerpts("old").flatMap(manifest.read).map(idOf));
    const listedNow = manifest.read(whole).filter(({ spec }) => !LOCAL.test(spec) && !NO_PLAIN_RANGE.test(spec));
    const installed = (all: Dependency[], most: number): Dependency[] =>
      all.slice(0, most).filter(({ line }) => !NOT_INSTALLED.test(sectionOf(line)));
    const edited = installed(
      listedNow.filter((one) => file.isAdded(one.line) && !before.has(idOf(one))),
      MAX_PACKAGES_CHECKED,
    );
    const untouched = installed(
      listedNow.filter((one) => before.has(idOf(one))),
      PACKAGES_SAMPLED,
    );
    if (edited.length === 0) return leftInLock(manifest, whole, snapshot, context);

    let drift: { path: string; lock: LockFile; missing: Dependency[] } | undefined;
    for (const [path, lock] of locksFor(file.path, ecosystem, snapshot)) {
      const text = await snapshot.read(path);
      const isBeside = path === file.path.replace(/[^/]*$/, lock.name);
      if (text === null || (!isBeside && untouched.length === 0)) continue;
      budget.charge(text.length >> 3);
      const lacking = (all: Dependency[]): Dependency[] => all.filter((one) => !records(text, lock, one, ecosystem));
      if (lacking(untouched).length > untouched.length * MAX_SHARE_MISSING) continue;
      const missing: Dependency[] = [];
      for (const one of lacking(edited)) if (!(await isSupplied(one, file.path, snapshot))) missing.push(one);
      // Of two package managers' files, the one that is up to date is the one in use.
      if (missing.length === 0) return leftInLock(manifest, whole, snapshot, context);
      drift ??= { path, lock, missing };
    }
    const first = drift?.missing[0];
    if (!drift || !first) return [];
    const names = listed(
      drift.missing.map(({ name }) => shown(name, context)),
      5,
    );
    return [
      {
        line: first.line,
        title: `${code(drift.path)} does not match the manifest for ${shown(first.name, context)}`,
        detail: `${code(drift.path)} does not record ${names} as the manifest now asks. An install that may not change the lock file, as in CI, fails or takes the old version.`,
        fix: `Run ${code(drift.lock.command)} and commit ${code(drift.path)}.`,
      },
    ];
  },
};
