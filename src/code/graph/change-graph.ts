import type { Assets } from "../../shared/assets.ts";
import { type Budget, BudgetSpent } from "../../shared/budget.ts";
import { groupBy } from "../../shared/collections.ts";
import type { Cache } from "../../shared/store.ts";
import { identifiersIn } from "../../shared/wording.ts";
import type { PathKinds } from "../language.ts";
import type { Architecture } from "./architecture.ts";
import { type Break, breaksOf, type Sides } from "./breaks.ts";
import { type FileChange, type SymbolChange, symbolChanges } from "./changes.ts";
import { CodeGraph } from "./code-graph.ts";
import { Corpus, type RepositoryFiles } from "./corpus.ts";
import type { CodeSymbol, GraphFile, Reference } from "./file.ts";
import { FactLoader, wantedText } from "./loader.ts";
import { breaksOfField, lostFields } from "./lost-fields.ts";
import { Mentions } from "./mentions.ts";
import { Project } from "./modules/project.ts";
import type { ModuleSystemClass } from "./modules/system.ts";
import { explore, type Reach, reachOf } from "./reach.ts";
import { RepositorySide } from "./side.ts";
import { unreadUsesOf } from "./unread-uses.ts";
import { provenUntested } from "./untested.ts";

/**
 * Syntax that the grammar does not know can hide a definition on one side, which then looks removed, added or
 * changed. So where either side has syntax errors, such a change counts only if the diff itself shows it.
 */
function withoutPhantoms(changes: SymbolChange[], file: FileChange, addedText: string): SymbolChange[] {
  const isOn = (symbol: CodeSymbol | null, lines: readonly number[]): boolean =>
    symbol !== null && lines.includes(symbol.definition.line);
  const addedWords = new Set(identifiersIn(addedText));
  return changes.flatMap((change) => {
    const { kind, before, after, symbol } = change;
    if (kind === "removed") return isOn(before, file.removed) && !addedWords.has(symbol.name) ? [change] : [];
    const isShown = kind === "modified" || kind === "moved" || isOn(after, file.added) || isOn(before, file.removed);
    return isShown ? [change] : kind === "signature" ? [{ ...change, kind: "modified" }] : [];
  });
}

/** A change to more symbols than this has the callers of the riskiest ones traced. */
export const MAX_TRACED_SYMBOLS = 400;
const MAX_TRACED_FIELDS = 100;
const RISK_ORDER: readonly SymbolChange["kind"][] = ["removed", "signature", "moved", "modified", "added"];

export type GraphScope = "whole" | "focused";
type TestStatus = "tested" | "untested" | "unknown";

interface GraphInput {
  repository: RepositoryFiles;
  /** False if callers or tests may exist that are not among the files. */
  isWholeRepository: boolean;
  files: readonly FileChange[];
  /** Chooses the scope, given the source files' number and size. */
  chooseScope(files: number, bytes: number): GraphScope;
  kinds: PathKinds;
  /** By the name of their language. */
  moduleSystems: ReadonlyMap<string, ModuleSystemClass>;
  assets: Assets;
  cache: Cache;
  budget: Budget;
  onProgress(message: string, done?: number, total?: number): void;
}

/** The graph before and after a change, and what the change does to it. */
export class ChangeGraph implements Sides {
  readonly scope: GraphScope;
  readonly before: CodeGraph;
  readonly after: CodeGraph;
  readonly mentions: Mentions;
  readonly isWholeRepository: boolean;
  /** In the order of the diff. */
  readonly changes: readonly SymbolChange[];
  /** Those whose callers were looked for. */
  readonly traced: ReadonlySet<SymbolChange>;
  readonly loader: FactLoader;
  readonly #budget: Budget;
  readonly #earlier: ReadonlyMap<string, GraphFile | null>;
  readonly #byPath: ReadonlyMap<string, SymbolChange[]>;
  readonly #lostFields: readonly SymbolChange[];
  readonly #breaks = new Map<SymbolChange, Break[]>();
  readonly #reaches = new Map<CodeSymbol, Reach>();
  #removedBodies: Set<number | undefined> | undefined;
  #unread = new Map<CodeSymbol, string[]>();
  #untested = new Set<CodeSymbol>();
  #architecture: Promise<Architecture> | undefined;
  #withTests: Promise<Architecture> | undefined;

  static async build(input: GraphInput): Promise<ChangeGraph> {
    const { repository, kinds, onProgress } = input;
    const loader = new FactLoader(kinds, input.assets, input.cache, input.budget);
    const corpus = new Corpus(repository, kinds, loader);
    const { paths } = corpus;
    const scope = input.chooseScope(
      paths.length,
      paths.reduce((bytes, path) => bytes + (repository.size(path) ?? 0), 0),
    );
    const files = input.files.filter(({ path, status }) =>
      status === "deleted" ? kinds.isSourcePath(path) : corpus.has(path),
    );
    const first = scope === "whole" ? paths : files.map(({ path }) => path);
    await corpus.load(first, (done) => onProgress("Reading source files", done, first.length));

    const olds = files.flatMap(({ oldPath, oldText }) => {
      const text = oldText();
      return text === null ? [] : [wantedText(oldPath, text)];
    });
    const byOldPath = new Map((await loader.load(olds)).map((file) => [file.path, file]));
    const graph = new ChangeGraph(input, {
      scope,
      loader,
      corpus,
      files,
      byOldPath,
      project: await Project.read(repository, kinds),
    });
    onProgress("Tracing callers");
    await graph.#trace();
    return graph;
  }

  private constructor(
    { budget, isWholeRepository, moduleSystems }: GraphInput,
    parts: {
      scope: GraphScope;
      loader: FactLoader;
      corpus: Corpus;
      files: readonly FileChange[];
      byOldPath: Map<string, GraphFile>;
      project: Project;
    },
  ) {
    const { corpus, files, byOldPath, project } = parts;
    this.scope = parts.scope;
    this.loader = parts.loader;
    this.isWholeRepository = isWholeRepository;
    this.#budget = budget;
    this.#earlier = new Map(
      files.map(({ path, oldPath, status }) => [
        path,
        status === "added" || status === "copied" ? null : (byOldPath.get(oldPath) ?? null),
      ]),
    );
    const replaced = new Map<string, GraphFile | null>([
      ...files.map(({ path }) => [path, null] as const),
      ...byOldPath,
    ]);
    this.mentions = new Mentions(corpus);
    this.after = new CodeGraph(new RepositorySide(corpus), project, moduleSystems, this.mentions, budget);
    this.before = new CodeGraph(new RepositorySide(corpus, replaced), project, moduleSystems, this.mentions, budget);
    this.changes = files.flatMap((file) => {
      const [before, after] = [this.#earlier.get(file.path) ?? null, corpus.file(file.path)];
      const changes = symbolChanges(file, before, after);
      return before?.facts.damaged || after?.facts.damaged ? withoutPhantoms(changes, file, file.addedText()) : changes;
    });
    this.#lostFields = (isWholeRepository ? files : [])
      .flatMap((file) => lostFields(file, this.#earlier.get(file.path) ?? null, corpus.file(file.path)))
      .slice(0, MAX_TRACED_FIELDS);
    this.#byPath = groupBy(this.changes, ({ path }) => path);
    const risk = ({ kind, symbol }: SymbolChange): number =>
      RISK_ORDER.indexOf(kind) + (symbol.isTest && kind !== "removed" ? RISK_ORDER.length : 0);
    const worthTracing = this.changes.filter(
      ({ kind, symbol }) =>
        symbol.kind !== "variable" || kind === "removed" || kind === "moved" || kind === "signature",
    );
    this.traced = new Set(worthTracing.toSorted((a, b) => risk(a) - risk(b)).slice(0, MAX_TRACED_SYMBOLS));
  }

  earlier(file: GraphFile): GraphFile | null {
    return this.#earlier.has(file.path) ? (this.#earlier.get(file.path) ?? null) : file;
  }

  /** The change also removes a function with this one's body, so the code has only moved. */
  isMovedBody({ definition }: CodeSymbol): boolean {
    this.#removedBodies ??= new Set(
      this.changes.flatMap(({ kind, symbol }) => (kind === "removed" ? [symbol.definition.shape?.[0]] : [])),
    );
    return this.#removedBodies.has(definition.shape?.[0]);
  }

  changesIn(path: string): readonly SymbolChange[] {
    return this.#byPath.get(path) ?? [];
  }

  /** The fields and enum members that a file loses. They are not among `changes`, and have only their breaks. */
  lostFieldsIn(path: string): SymbolChange[] {
    return this.#lostFields.filter((change) => change.path === path);
  }

  /** Whether the reference is among the breaks of any change. */
  isBroken({ file, offset }: Reference): boolean {
    const isIt = ({ reference }: Break): boolean => reference.file === file && reference.offset === offset;
    return [...this.#breaks.values()].some((breaks) => breaks.some(isIt));
  }

  breaksOf(change: SymbolChange): readonly Break[] {
    return this.#breaks.get(change) ?? [];
  }

  /** Files that hold the name that it had, and in which the graph cannot follow it. */
  unreadUsesOf({ before }: SymbolChange): readonly string[] {
    return (before && this.#unread.get(before)) ?? [];
  }

  reachOf(symbol: CodeSymbol): Reach | undefined {
    return this.#reaches.get(symbol);
  }

  testStatusOf(symbol: CodeSymbol): TestStatus {
    return this.reachOf(symbol)?.tests.length ? "tested" : this.#untested.has(symbol) ? "untested" : "unknown";
  }

  /** Null in the focused scope, since it takes every file. */
  architecture(): Promise<Architecture> | null {
    this.#withTests ??= this.#ofProduct()?.then((architecture) => architecture.addTests(this.#budget));
    return this.#withTests ?? null;
  }

  /** The part of it that is known without following the calls of tests. */
  fileUses(): Promise<Pick<Architecture, "bridges" | "surprisingCouplings">> | undefined {
    return this.#ofProduct();
  }

  #ofProduct(): Promise<Architecture> | undefined {
    if (this.scope === "whole")
      this.#architecture ??= import("./architecture.ts").then(({ Architecture }) =>
        Architecture.of(this.after, this.#budget),
      );
    return this.#architecture;
  }

  /** Bridges only weigh findings, so running out of time for them must not cost the review. */
  async isBridge(path: string): Promise<boolean> {
    try {
      return (await this.fileUses())?.bridges().includes(path) ?? false;
    } catch (error) {
      if (error instanceof BudgetSpent) return false;
      throw error;
    }
  }

  async #trace(): Promise<void> {
    const traced = [...this.traced];
    await this.after.findUses(traced.flatMap(({ after }) => after ?? []));
    await this.before.findUses(traced.flatMap(({ before }) => before ?? []));
    for (const change of traced) this.#breaks.set(change, await breaksOf(change, this));
    await this.before.findUses(this.#lostFields.map(({ symbol }) => symbol));
    for (const change of this.#lostFields) this.#breaks.set(change, await breaksOfField(change, this));
    this.#unread = await unreadUsesOf(
      traced.flatMap(({ before }) => before ?? []),
      this.after.side.corpus,
    );

    const roots = traced.flatMap(({ kind, after }) =>
      after?.isCallable && !after.isTest && kind !== "moved" ? [after] : [],
    );
    await explore(this.after, roots, this.scope === "whole");
    await this.after.settle(() => {
      for (const root of roots) this.#reaches.set(root, reachOf(this.after, root));
    });
    if (this.isWholeRepository) this.#untested = await provenUntested(this.#reaches, this.after, this.mentions);
  }
}
