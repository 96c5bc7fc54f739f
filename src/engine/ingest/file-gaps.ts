import { type Gap, gap, unfinished } from "../../contract/gaps.ts";
import { registry } from "../../languages/index.ts";
import { formatOf } from "../../languages/paths.ts";
import { groupBy } from "../../shared/collections.ts";
import { baseName, folderOf, isWorkflow } from "../../shared/paths.ts";
import { code, listed } from "../../shared/wording.ts";
import type { ChangedFile } from "./changed-file.ts";
import { isConfig } from "./conventions/config.ts";
import { isCode } from "./roles/judge.ts";
import { laxityOf, type Roles } from "./roles/roles.ts";
import { normalisePath, type Snapshot } from "./snapshot/snapshot.ts";

const UNREADABLE = new Set(["binary", "symlink", "submodule"]);

const pathsOf = (files: readonly ChangedFile[]): string[] => files.map(({ path }) => path);
const names = (files: readonly ChangedFile[]): string => listed(pathsOf(files).map(code));

/** The change alters what may be a program. An extension that nobody knows may be a language's. */
export function altersCode(file: ChangedFile): boolean {
  const { path, diff, role } = file;
  if (diff.status === "deleted" || diff.kind === "symlink") return false;
  if (diff.kind === "submodule") return true;
  if (isCode(path) || file.language !== null) return diff.binary || diff.hunks.length > 0;
  if (formatOf(path) !== "unknown" || diff.hunks.length === 0 || role === "test" || file.origin?.kind === "lock file")
    return false;
  return baseName(path).includes(".") || diff.newMode === "100755" || (file.lineAt(1)?.startsWith("#!") ?? false);
}

/** Git showed no text, and the name says that there should be some. */
function hidesText({ diff, path, role, origin, isIgnored }: ChangedFile, snapshot: Snapshot | null): boolean {
  if (!diff.binary || diff.status === "deleted" || isIgnored || (origin && origin.saidBy !== "change")) return false;
  const format = formatOf(path);
  if (isCode(path) || (format !== "unknown" && format !== "media")) return !/\.(DS_Store|plist|key)$/.test(path);
  // A program with no extension may be a script or compiled, and only the upload shows which.
  return !baseName(path).includes(".") && role !== "test" && (snapshot?.size(path) ?? null) === null;
}

/** The link makes code out of something that was not reviewed as such. */
function hidesCode(link: ChangedFile, files: ReadonlyMap<string, ChangedFile>, roles: Roles): boolean {
  const { path, diff } = link;
  if (diff.kind !== "symlink" || diff.status === "deleted" || link.isIgnored || link.origin || link.role === "test")
    return false;
  const written = link.lineAt(1) ?? "/";
  const target = written.startsWith("/") ? null : normalisePath(`./${folderOf(path)}/${written}`);
  const isLaxer = (one: string): boolean =>
    laxityOf(roles.of(one)) > laxityOf(link) || files.get(one)?.isIgnored === true;
  if (!isCode(path) && !isWorkflow(path)) {
    const isFolder = target !== null && link.role === "source" && !`${baseName(path)}${baseName(target)}`.includes(".");
    return (
      isFolder &&
      [...files.values()].some((one) => one.path.startsWith(`${target}/`) && isCode(one.path) && isLaxer(one.path))
    );
  }
  if (target === null || registry.languageOf(target) !== registry.languageOf(path) || isLaxer(target)) return true;
  const replacesFile = diff.oldMode?.startsWith("100") ?? false;
  return isWorkflow(path) ? !isWorkflow(target) : !isCode(target) || (replacesFile && !files.has(target));
}

/** A template such as `deploy.sh.j2`: its tags are read, and the program that it makes is not. */
function makesOtherCode({ path, traits }: ChangedFile): boolean {
  const made = path.replace(/\.\w+$/, "");
  return traits.isTemplate === true && !/\.x?html?$/.test(made) && isCode(made);
}

function howSkipped({ skipped, screenedFrom }: ChangedFile): string | null {
  if (skipped === null || UNREADABLE.has(skipped)) return skipped;
  return `${skipped}; searched only for secrets${screenedFrom ? ` and faults from ${screenedFrom} up` : ""}`;
}

/** Names the files that rules pass over, or could not see. */
export function gapsOfFiles(files: readonly ChangedFile[], roles: Roles, snapshot: Snapshot | null): Gap[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const unshown = new Set(files.filter((file) => hidesText(file, snapshot)));
  const links = new Set(files.filter((file) => hidesCode(file, byPath, roles)));
  const skipped = groupBy(files, (file) => (unshown.has(file) || links.has(file) ? null : howSkipped(file)));
  const unknown = files.filter((file) => !file.skipped && !file.language && altersCode(file));
  const makers = files.filter((file) => !file.skipped && file.language && makesOtherCode(file) && altersCode(file));
  const settings = files.filter(({ path, diff }) => isConfig(path) && diff.isOldSideUnknown && diff.status !== "added");
  const cure = snapshot
    ? "the upload holds no text for it that can be read"
    : `there is no upload to read it from. Send the repository as ${code("archive")}`;
  const about = (
    group: Iterable<ChangedFile>,
    make: typeof gap,
    kind: Parameters<typeof gap>[0],
    say: (named: string) => string,
  ): Gap[] => {
    const all = [...group];
    return all.length > 0 ? [make(kind, say(names(all)), pathsOf(all))] : [];
  };
  return [
    ...about(unshown, unfinished, "diff-unread", (named) => `The text of ${named}: git calls it binary, and ${cure}.`),
    ...about(
      links,
      unfinished,
      "diff-unread",
      (named) => `The code behind ${named}: it is a link to something that was not reviewed as that code.`,
    ),
    ...about(
      settings,
      unfinished,
      "config-invalid",
      (named) => `The project's settings: git calls ${named} binary, so what it said before the change is unknown.`,
    ),
    ...[...skipped].flatMap(([how, group]) =>
      how === null ? [] : about(group, gap, "file-skipped", (named) => `Skipped (${how}): ${named}.`),
    ),
    ...about(
      unknown,
      gap,
      "language-unknown",
      (named) => `No rules for the language of ${named}, so they looked only for secrets and conflict markers.`,
    ),
    ...about(
      makers,
      gap,
      "language-unknown",
      (named) => `The code outside the template tags of ${named}: rules read only what is inside them.`,
    ),
  ];
}
