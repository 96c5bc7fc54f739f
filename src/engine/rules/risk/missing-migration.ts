import { type ModelConvention, namesIn, type SchemaDump } from "../../../languages/companions.ts";
import { isMigration, LANGUAGES } from "../../../languages/index.ts";
import { code, listed } from "../../../shared/wording.ts";
import type { Snapshot } from "../../ingest/snapshot/snapshot.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";

const MODELS = LANGUAGES.flatMap(({ text }) => text.companions?.models ?? []);
const DUMPS = LANGUAGES.flatMap(({ text }) => text.companions?.dumps ?? []);
const REMOVAL = /\b(Remove|Rename|Delete|DROP|RENAME)/;

interface Column {
  model: string;
  name: string;
  line: number;
  /** What a migration may call it, and its table. An abstract model's columns may be in any table. */
  names: string[];
  tables: string[] | null;
  stored: string;
}

/** One step of a migration. */
interface Step {
  words: ReadonlySet<string>;
  removes: boolean;
  isInChange: boolean;
}

/** Tools differ on case and underscores: `createdAt` is `created_at`. */
const plain = (name: string): string => name.toLowerCase().replaceAll("_", "");
const idOf = ({ model, name }: Column): string => `${model}.${name}`;

function columnsIn(text: string, convention: ModelConvention): Column[] {
  const aliases = (part: string, pattern?: RegExp): string[] => (pattern ? namesIn(part, pattern) : []);
  const openings = [...text.matchAll(convention.model)];
  let [line, counted] = [1, 0];
  return openings.flatMap(({ index, groups }, at) => {
    const body = text.slice(index, openings[at + 1]?.index);
    if (convention.unmanaged?.test(body)) return [];
    const model = groups?.name ?? "";
    const tables = convention.abstract?.test(body) ? null : [model, ...aliases(body, convention.tableAlias)].map(plain);
    return Array.from(body.matchAll(convention.column), (match) => {
      const { name = "", definition = "" } = match.groups ?? {};
      const start = index + match.index + match[0].search(/\S/);
      line += text.slice(counted, start).split("\n").length - 1;
      counted = start;
      const names = [name, ...aliases(match[0], convention.columnAlias)].map(plain);
      const stored = (convention.stored ? (definition.match(convention.stored) ?? []) : []).toSorted().join();
      return { model, name, line, names, tables, stored };
    });
  });
}

/** Null if there are no migrations, so that the project manages its tables some other way, or if any is unread. */
async function stepsFor(
  convention: ModelConvention,
  snapshot: Snapshot,
  context: ChangeContext,
): Promise<Step[] | null> {
  const paths = snapshot.list().filter((path) => convention.isMigrationOf(path, context.file.path));
  const steps: Step[] = [];
  for (const path of paths) {
    const text = await snapshot.read(path);
    if (text === null) return null;
    context.budget.charge(text.length >> 3);
    const isInChange = context.change.file(path) !== undefined;
    for (const part of convention.steps ? text.split(convention.steps) : [text])
      steps.push({ words: new Set(plain(part).match(/\w+/g)), removes: REMOVAL.test(part), isInChange });
  }
  return paths.length > 0 ? steps : null;
}

async function unmigrated(convention: ModelConvention, snapshot: Snapshot, context: ChangeContext): Promise<LineHit[]> {
  const { file, change } = context;
  const text = file.excerpts("new")[0]?.lines.join("\n") ?? "";
  if (!convention.sign.test(text)) return [];
  const [now, then] = [columnsIn(text, convention), columnsIn(file.oldText() ?? "", convention)];
  const before = new Map(then.map((column) => [idOf(column), column]));
  const present = new Set(now.map(idOf));
  const [oldModels, newModels] = [then, now].map((all) => new Set(all.map(({ model }) => model)));
  const isExact = convention.steps !== undefined;
  // Some projects let the library create new tables, and write migrations only for later columns.
  const added = now.filter((one) => !before.has(idOf(one)) && (isExact || oldModels?.has(one.model)));
  const edited = now.filter((one) => one.stored !== (before.get(idOf(one)) ?? one).stored);
  const removed = then.filter((one) => isExact && !present.has(idOf(one)) && newModels?.has(one.model));
  const steps = [added, edited, removed].flat().length > 0 ? await stepsFor(convention, snapshot, context) : null;
  if (!steps) return [];

  const has = (step: Step, names: string[] | null): boolean => names?.some((name) => step.words.has(name)) ?? true;
  const isAbout = (step: Step, { names, tables }: Column): boolean =>
    has(step, names) && (!isExact || step.isInChange || has(step, tables));
  // A model that is new here may have been moved or renamed, with its table.
  const isMigrated = (column: Column): boolean =>
    steps.some((step) => isAbout(step, column) || (!oldModels?.has(column.model) && has(step, column.tables)));
  const isMoved = ({ name }: Column): boolean =>
    change.files.some((one) => [...one.changedLines("new")].some(([, line]) => line.trimStart().startsWith(name)));
  const isGone = (column: Column): boolean => steps.some((step) => step.removes && isAbout(step, column));
  // A column may also go to a base class that the model now inherits.
  const rebases = [...file.changedLines("new")].some(([, line]) => line.search(convention.model) === 0);
  const hasMigration = steps.some(({ isInChange }) => isInChange);
  const kinds = [
    [
      "added",
      added.filter((one) => !isMigrated(one)),
      "Queries on the model fail, since the database has no such column",
    ],
    [
      "changed",
      hasMigration ? [] : edited,
      "The database keeps the old type and limits, and the next migration made takes this in",
    ],
    [
      "removed",
      hasMigration || rebases ? [] : removed.filter((one) => !isMoved(one) && !isGone(one)),
      "The column stays, and inserts fail if it is required",
    ],
  ] as const;
  return kinds.flatMap(([how, columns, harm]) => {
    const [first] = columns;
    if (!first) return [];
    const line =
      how === "removed"
        ? file.placeOfRemoval(first.line)
        : (file.firstTouched(first.line, Number.POSITIVE_INFINITY) ?? first.line);
    const detail = `No migration follows this change to ${listed(
      columns.map((one) => code(idOf(one))),
      6,
    )}. ${harm}.`;
    return [{ line, title: `${code(idOf(first))} is ${how} with no migration`, detail, fix: convention.advice }];
  });
}

async function undumped(dump: SchemaDump, snapshot: Snapshot, { file }: ChangeContext): Promise<LineHit[]> {
  const { folder = "", version } = dump.migration.exec(file.path)?.groups ?? {};
  const paths = dump.files.map((name) => folder + name).filter((path) => snapshot.isKept(path));
  if (!version || file.diff.status !== "added") return [];
  const texts = await Promise.all(paths.map((path) => snapshot.read(path)));
  const versions =
    texts
      .join()
      .replaceAll("_", "")
      .match(/\b\d{14}\b/g) ?? [];
  if (versions.length === 0 || versions.some((one) => one >= version)) return [];
  const schema = code(paths[0] ?? "");
  return [
    {
      line: 1,
      title: `${schema} does not have this migration`,
      detail: `${schema} stops at ${versions.toSorted().at(-1)}. Test databases and new ones are made from it, so they lack what ${version} does.`,
      fix: dump.advice,
    },
  ];
}

export const missingMigration: ChangeRule = {
  id: "missing-migration",
  summary: "A model's columns change with no migration, or a migration comes without its schema file.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  source: "universal:changed-together",
  fix: "Add the migration to the change.",
  roles: { script: "Medium" },
  // A schema file counts as generated.
  readsSkippedFiles: true,
  async checkChange(context) {
    const { file, change } = context;
    const { snapshot } = change;
    if (!snapshot || !file.whole || file.isIgnored || file.skipped === "vendored") return [];
    const models = isMigration(file.path) ? [] : MODELS.filter(({ declaredIn }) => declaredIn.test(file.path));
    const hits = await Promise.all([
      ...models.map((convention) => unmigrated(convention, snapshot, context)),
      ...DUMPS.filter(({ migration }) => migration.test(file.path)).map((dump) => undumped(dump, snapshot, context)),
    ]);
    return hits.flat();
  },
};
