/** Finds the imports that a change adds, and those of other files, for the rules that judge them. */
import type { ChangeGraph } from "../../../../code/graph/change-graph.ts";
import type { ImportFact } from "../../../../code/graph/facts/facts.ts";
import type { GraphFile } from "../../../../code/graph/file.ts";
import type { ImportChecker, ImportCheckerClass } from "../../../../code/names/imports.ts";
import { contains, statementsOf } from "../../../../code/syntax/shapes.ts";
import { registry } from "../../../../languages/index.ts";
import { folderOf } from "../../../../shared/paths.ts";
import { holdsWord } from "../../../ingest/snapshot/words.ts";
import type { GraphContext } from "../../rule.ts";
import { ChangedRepository } from "./repository.ts";
import { isExcused } from "./scopes.ts";

/** Each is parsed in the focused scope, so their number is bounded. */
const MAX_IMPORTERS = 60;
/** A `try` around little more than an import is there because the import may fail. */
const SHORT_TRY = 3;

const MAY_IMPORT = /import|require|from|\buse\b|^\s*(\w+ )?[\w"./-]+,?\s*$/;

export interface ImportSite {
  file: GraphFile;
  fact: ImportFact;
  checker: ImportChecker;
}

const checkers = new WeakMap<ChangeGraph, Map<ImportCheckerClass, ImportChecker>>();

export async function checkerOf(file: GraphFile, { graph, change }: GraphContext): Promise<ImportChecker | null> {
  const Checker = await registry.languageOf(file.path)?.imports?.();
  if (!Checker) return null;
  const known = checkers.get(graph) ?? new Map<ImportCheckerClass, ImportChecker>();
  const checker = known.get(Checker) ?? new Checker(graph.after.resolver, ChangedRepository.of(change));
  checkers.set(graph, known.set(Checker, checker));
  return checker;
}

export async function importsOf(file: GraphFile | null, context: GraphContext): Promise<ImportSite[]> {
  const checker = file && (await checkerOf(file, context));
  if (!file || !checker) return [];
  return file.facts.imports.flatMap((fact) => (fact.module === null ? [] : [{ file, fact, checker }]));
}

function isOptional({ line }: ImportFact, { parsed }: GraphContext): boolean {
  return parsed.sources("new").some((source) => {
    const start = source.startOf(line);
    if (start === null) return false;
    const end = (source.startOf(line + 1) ?? source.text.length) - 1;
    const isTried = source.all("try").some(({ body, handlers }) => {
      if (
        !body ||
        handlers.length === 0 ||
        body.start > end ||
        !(contains(body, { start, end: start }) || start <= body.start)
      )
        return false;
      const expectsIt = handlers.some(({ types }) => types.some(({ name }) => /Import|Module|Load/.test(name)));
      return expectsIt || body.kind !== "block" || statementsOf(body).length <= SHORT_TRY;
    });
    // It stands in for an import that failed.
    const isFallback = source
      .all("handler")
      .some((one) => one.start < start && start < one.end && one.types.some(({ name }) => /Import|Module/.test(name)));
    return isTried || isFallback || isExcused(source, start);
  });
}

/** The modules that added lines name in place, unless a removed line did so too. */
export async function newInlineImports(context: GraphContext): Promise<ImportSite[]> {
  const { file, graph, parsed } = context;
  const now = file.diff.additions > 0 ? graph.after.side.loaded(file.path) : null;
  const checker = now && (await checkerOf(now, context));
  if (!now || !checker?.inlineIn) return [];
  const removed = file.removedText();
  return parsed
    .sources("new")
    .flatMap((source) => checker.inlineIn?.(source, now) ?? [])
    .filter(({ line, name }) => file.isAdded(line) && !holdsWord(removed, name ?? ""))
    .map((fact) => ({ file: now, fact, checker }));
}

/** The imports that the old side lacked. A file that moves to another folder has all of its imports anew. */
export async function newImports(context: GraphContext): Promise<ImportSite[]> {
  const { file, graph } = context;
  const now = file.diff.status === "deleted" ? null : graph.after.side.loaded(file.path);
  const earlier = now && graph.earlier(now);
  const isMoved = earlier !== null && folderOf(earlier.path) !== folderOf(file.path);
  const keyOf = ({ module, name }: ImportFact): string => `${module} ${name}`;
  const old = new Set(
    earlier?.facts.imports
      .filter(({ module, modifiers }) => !(isMoved && (module?.startsWith(".") || modifiers.includes("relative"))))
      .map(keyOf),
  );
  return (await importsOf(now, context)).filter(({ fact }) => !old.has(keyOf(fact)) && !isOptional(fact, context));
}

/** Imports in other files that spell a word, on lines that the change leaves as they were. `module` narrows the search. */
export async function standingImports(word: string, context: GraphContext, module = word): Promise<ImportSite[]> {
  const { graph, change, file } = context;
  const { corpus } = graph.after.side;
  const paths: string[] = [];
  for await (const { path, text } of ChangedRepository.of(change).mentioning(
    word,
    (one) => corpus.has(one) && one !== file.path,
  )) {
    const mayImport = text.split("\n").some((line) => line.includes(module) && MAY_IMPORT.test(line));
    if (mayImport && paths.push(path) === MAX_IMPORTERS) break;
  }
  await corpus.load(paths);
  const sites = await Promise.all(paths.map((path) => importsOf(corpus.file(path), context)));
  return sites
    .flat()
    .filter(
      ({ file: { path }, fact }) =>
        `${fact.module} ${fact.name}`.includes(word) && !change.file(path)?.isAdded(fact.line),
    );
}
