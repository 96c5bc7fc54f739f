/** What a report says before its findings and after them: what the change does, and what was not read. */
import { type Gap, type GapCode, gapsIn } from "../../contract/gaps.ts";
import type { ImpactSymbol } from "../../contract/impact.ts";
import type { Report } from "../../contract/report.ts";
import { groupBy } from "../../shared/collections.ts";
import { baseName } from "../../shared/paths.ts";
import { code, listed, plural, shortened } from "../../shared/wording.ts";

const MAX_NAMES = 3;
const MAX_CLAUSES = 3;
const MAX_NAME_LENGTH = 60;

const VERBS = {
  signature: "changes the signature of",
  modified: "changes",
  added: "adds",
  removed: "removes",
  deleted: "deletes",
  renamed: "moves",
  copied: "copies",
} as const;
type Verb = keyof typeof VERBS;

const named = (name: string): string => code(shortened(name, MAX_NAME_LENGTH));

function clausesOf(things: ReadonlyArray<readonly [Verb, string]>): string[] {
  const names = groupBy(things, ([verb]) => verb);
  return (Object.keys(VERBS) as Verb[]).flatMap((verb) => {
    const own = [...new Set(names.get(verb)?.map(([, name]) => named(name)))];
    return own.length > 0
      ? [`${VERBS[verb]} ${listed(own, own.length === MAX_NAMES ? MAX_NAMES : MAX_NAMES - 1)}`]
      : [];
  });
}

/** A new or removed type stands for its methods, and a changed one is told by them. */
function telling(symbols: readonly ImpactSymbol[]): ImpactSymbol[] {
  const isWhole = ({ kind, change }: ImpactSymbol): boolean => kind === "type" && ["added", "removed"].includes(change);
  const wholes = new Set(symbols.filter(isWhole).map(({ file, qualified_name }) => `${file} ${qualified_name}`));
  const ownerOf = ({ file, qualified_name }: ImpactSymbol): string =>
    `${file} ${qualified_name.replace(/\.?[^.]*$/, "")}`;
  const owners = new Set(symbols.map(ownerOf));
  return symbols
    .filter((one) => !wholes.has(ownerOf(one)) && (isWhole(one) || !owners.has(`${one.file} ${one.qualified_name}`)))
    .sort((a, b) => b.radius - a.radius);
}

/** The model's sentence, or else the changed functions and types, or else the files. Empty for no change. */
export function whatChanged({ explanation, files, impact }: Report): string {
  if (explanation?.summary) return explanation.summary;
  const tests = files.filter(({ role }) => role === "test");
  const main = (tests.length < files.length ? files.filter(({ role }) => role !== "test") : files).toSorted(
    (a, b) => b.additions + b.deletions - a.additions - a.deletions,
  );
  const paths = new Set(main.map(({ path }) => path));
  const symbols = telling(impact.symbols.filter(({ file }) => paths.has(file)));
  const told = new Set(symbols.map(({ file }) => file));
  const clauses = clausesOf([
    ...symbols.map(
      ({ change, qualified_name }) => [change, [...new Set(qualified_name.split("."))].join(".")] as const,
    ),
    ...main.filter(({ path }) => !told.has(path)).map(({ status, path }) => [status, baseName(path)] as const),
  ]);
  if (clauses.length === 0) return "";
  const where =
    main.length === 1 && told.size === 1 ? ` in ${named([...told].join().split("/").slice(-2).join("/"))}` : "";
  const more = clauses.length > MAX_CLAUSES ? "; and more" : where;
  const tested =
    tests.length > 0 && main.length < files.length ? ` Tests change in ${plural(tests.length, "file")}.` : "";
  return `It ${clauses.slice(0, MAX_CLAUSES).join("; ")}${more}.${tested}`;
}

/** A few words for each gap that most reviews have. Any other is always given in full. */
const ROUTINE: Partial<Record<GapCode, string>> = {
  "model-off": "logic and design (no model)",
  "model-skipped": "the logic of what the model passed over",
  "graph-off": "callers (no graph)",
  "graph-needs-repository": "callers (no repository)",
  "graph-focused": "distant callers",
  "graph-over-limit": "distant callers",
  "callers-unseen": "some callers",
  "conventions-unchecked": "some of the project's written rules",
  "context-unavailable": "part of the pull request's context",
  "snapshot-partial": "part of the repository",
  "explanation-missing": "",
  "editor-missing": "",
};
const ABOUT_FILES: readonly string[] = ["file-skipped", "language-unknown"] satisfies GapCode[];

export interface Unread {
  /** Those that the reader has to see. */
  pressing: Gap[];
  /** The rest, and one sentence that stands for them all. It is empty if they hide nothing of the change. */
  routine: Gap[];
  summary: string;
}

export function unreadOf(report: Report): Unread {
  const gaps = gapsIn(report);
  const wordsFor = (one: Gap): string | undefined => ROUTINE[one.code as GapCode];
  const isAboutFiles = (one: Gap): boolean => ABOUT_FILES.includes(one.code) && one.paths.length > 0;
  const routine = gaps.filter((one) => !one.unfinished && (wordsFor(one) !== undefined || isAboutFiles(one)));
  const pressing = gaps.filter((one) => !routine.includes(one));
  const shown = new Set(pressing.flatMap(({ paths }) => paths));
  const pathsOf = (kind: string): string[] =>
    routine.flatMap((one) => (one.code === kind ? one.paths.filter((path) => !shown.has(path)) : []));
  // A model reads a file in any language.
  const isModelled = report.specialists.some(({ model }) => model === "done");
  const files = [...new Set([...pathsOf("file-skipped"), ...(isModelled ? [] : pathsOf("language-unknown"))])];
  const parts = [
    ...new Set(routine.map(wordsFor)),
    listed(
      files.map((path) => named(baseName(path))),
      2,
    ),
  ].filter(Boolean);
  const sentence = parts.length > 0 ? `${parts.join("; ")}.` : "";
  return { pressing, routine, summary: sentence.replace(/^./, (letter) => letter.toUpperCase()) };
}
