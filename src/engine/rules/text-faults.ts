/** Runs a language's own search for faults once for each file, and gives each rule those of its kind that are new. */
import { faultsOfBuildFiles, isBuildFile } from "../../languages/build-files.ts";
import type { Fault, FaultFinder, FaultKind, FileSide, Passage } from "../../languages/faults.ts";
import { registry } from "../../languages/index.ts";
import { groupBy, sum } from "../../shared/collections.ts";
import { folderOf } from "../../shared/paths.ts";
import { splitLines } from "../../shared/text.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { Side } from "../ingest/diff/types.ts";
import type { ParsedFile } from "../ingest/parsed-file.ts";
import type { ChangeContext, LineHit } from "./rule.ts";
import { shown } from "./sql-files.ts";

const MAX_FOLDER_CHARACTERS = 1_000_000;

type Placed = LineHit & { kind: FaultKind };

const FAULTS = new WeakMap<ParsedFile, Promise<Placed[]>>();
/** Only the last folder is kept: a diff lists a folder's files together. */
const FOLDERS = new WeakMap<Change, { key: string; passages: Passage[] }>();

const sizeOf = (passages: readonly Passage[]): number =>
  sum(passages, ({ lines }) => sum(lines, ({ length }) => length + 1));

async function folderAround({ file, change, budget }: ChangeContext): Promise<Passage[]> {
  const folder = folderOf(file.path);
  const known = FOLDERS.get(change);
  const key = `${file.language} ${folder}`;
  if (known?.key === key) return known.passages;
  const isKin = (path: string): boolean =>
    folderOf(path) === folder && registry.textLanguageOf(path)?.name === file.language;
  const passages: Passage[] = change.files
    .filter(({ path, language }) => language === file.language && folderOf(path) === folder)
    .flatMap((one) => one.excerpts("new"));
  let size = sizeOf(passages);
  for (const path of change.snapshot?.list().filter((one) => isKin(one) && !change.file(one)) ?? []) {
    const text = size < MAX_FOLDER_CHARACTERS ? ((await change.snapshot?.read(path)) ?? "") : "";
    size += text.length;
    passages.push({ firstLine: 1, lines: splitLines(text), section: "" });
  }
  budget.charge(size >> 1);
  FOLDERS.set(change, { key, passages });
  return passages;
}

/** The changed line nearest to this one. A fault can come from an edit elsewhere, such as a guard that is removed. */
function nearestTouched(file: ChangedFile, line: number): number {
  for (let reach = 0; reach < 2 ** 20; reach = 2 * reach + 1) {
    const found = file.firstTouched(line - reach, line + reach);
    if (found !== null) return found;
  }
  return line;
}

/** Of several that are alike, those furthest from the change were there before. */
function newAmong(after: readonly Fault[], before: readonly Fault[], file: ChangedFile): Fault[] {
  const identityOf = ({ kind, identity, title }: Fault): string => `${kind} ${identity ?? title}`;
  const distanceOf = ({ line }: Fault): number =>
    file.isAdded(line) ? -1 : Math.abs(nearestTouched(file, line) - line);
  const old = groupBy(before, identityOf);
  return [...groupBy(after, identityOf)].flatMap(([identity, alike]) =>
    alike.sort((a, b) => distanceOf(b) - distanceOf(a)).slice(old.get(identity)?.length ?? 0),
  );
}

function placed({ identity: _identity, isRemoval, ...fault }: Fault, file: ChangedFile): Placed {
  const { line: own } = fault;
  const quote = file.lineAt(own, isRemoval ? "old" : "new");
  if (isRemoval) {
    const line = file.placeOfRemoval(own);
    return { ...fault, line, evidence: [{ file: file.path, line, quote: quote ?? "", note: "removed" }] };
  }
  const near = nearestTouched(file, own);
  // Lines removed from the end of a file touch a line that does not exist.
  const line = file.isInHunk(own) ? own : file.isInHunk(near) ? near : Math.max(1, near - 1);
  return { ...fault, line, evidence: [{ file: file.path, line: own, quote: quote ?? "" }] };
}

async function search(finder: FaultFinder, context: ChangeContext): Promise<Placed[]> {
  const { file, budget } = context;
  const folder = finder.readsFolder ? await folderAround(context) : [];
  const sideOf = (side: Side): FileSide => {
    const passages = file.excerpts(side);
    budget.charge(sizeOf(passages));
    return { path: file.path, passages, isWhole: file.whole, folder, show: (text) => shown(text, context) };
  };
  const [before, after] = [sideOf("old"), sideOf("new")];
  const found = [...finder.faultsIn(after)];
  const fresh = found.length > 0 ? newAmong(found, [...finder.faultsIn(before)], file) : [];
  const hasPast = file.diff.status !== "added" && file.diff.status !== "copied";
  return [...fresh, ...((hasPast && finder.faultsBetween?.(before, after)) || [])].map((fault) => placed(fault, file));
}

/** None for a file whose language has no such search. */
export function textFaults(kind: FaultKind, context: ChangeContext): LineHit[] | Promise<LineHit[]> {
  const { file, parsed } = context;
  const load = registry.named(file.language)?.text.faults ?? (isBuildFile(file.path) && faultsOfBuildFiles);
  if (!load || file.diff.hunks.length === 0) return [];
  const all = FAULTS.get(parsed) ?? load().then((finder) => search(finder, context));
  FAULTS.set(parsed, all);
  return all.then((faults) => faults.filter((fault) => fault.kind === kind));
}
