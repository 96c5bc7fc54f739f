import type { Evidence } from "../../../contract/report.ts";
import { registry } from "../../../languages/index.ts";
import { distinctBy } from "../../../shared/collections.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import { code, listed, plural } from "../../../shared/wording.ts";
import { evidenceAt } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";
import {
  checkerOf,
  type ImportSite,
  importsOf,
  newImports,
  newInlineImports,
  standingImports,
} from "./names/imports.ts";
import { nearestName } from "./names/nearest.ts";
import { ChangedRepository } from "./names/repository.ts";

const MAX_EVIDENCE = 10;
const MAX_NAMES_TRACED = 10;
/** A file with such a name is imported by the name of its folder. */
const STANDS_FOR_FOLDER = /^(index|__init__)$/;

const stemOf = (path: string): string => baseName(path.replace(/\/$/, "")).replace(/(?<=.)\..*/, "");
const wordFor = (path: string): string =>
  STANDS_FOR_FOLDER.test(stemOf(path)) ? baseName(folderOf(path)) : stemOf(path);

/** The paths that an import could mean, if none of them exists or could be made by a build. */
async function absentTargets({ file, fact, checker }: ImportSite, { change, graph }: GraphContext): Promise<string[]> {
  const repository = ChangedRepository.of(change);
  const targets = graph.isWholeRepository ? await checker.targetsOf(file, fact) : [];
  const [first] = targets;
  if (
    !first ||
    first.startsWith("..") ||
    targets.some((path) => repository.has(path) || change.file(path)?.diff.kind === "symlink")
  )
    return [];
  if (
    /(^|[/._-])(gen|generated|codegen)([/._-]|$)/i.test(first) ||
    targets.some((path) => registry.matches("generated", path))
  )
    return [];
  // Uploads often leave out pictures and the like.
  const extension = /\.[a-z\d]+$/.exec(first)?.[0];
  const isAsset =
    extension !== undefined &&
    /^\.(png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|mp[34]|wav|wasm|s?css|less|json|html|md|txt)$/.test(extension);
  if (isAsset && !repository.paths.some((path) => path.endsWith(extension)) && !change.file(first)) return [];
  const likeliest = targets
    .filter((path) => path === first || registry.dialectOf(path) || path.endsWith(".json"))
    .slice(0, 12);
  for (const path of likeliest) if (await repository.isUntracked(path)) return [];
  return targets;
}

async function lackingModule(
  { file, fact, checker }: ImportSite,
  { graph: { after } }: GraphContext,
): Promise<string | null> {
  if (!checker.lackingModule || fact.name === null) return null;
  const meaning = await after.settle(() => after.resolver.imported(file, fact, "value"));
  return checker.lackingModule(file, fact, meaning.is === "missing" && meaning.certain);
}

/** Imports that were already there and lead nowhere show a link, a generated file or an upload of some files only. */
async function hasPrecedent(
  site: ImportSite,
  target: string,
  fresh: readonly ImportSite[],
  context: GraphContext,
): Promise<boolean> {
  const isGone = (path: string): boolean =>
    context.change.files.some(
      ({ diff }) => (diff.oldPath ?? diff.path) === path && (diff.status === "deleted" || diff.status === "renamed"),
    );
  const own = (await importsOf(site.file, context)).filter(
    ({ fact }) => !fresh.some((one) => one.fact === fact) && !context.file.isAdded(fact.line),
  );
  for (const other of [...own, ...(await standingImports(stemOf(target), context))]) {
    const absent = await absentTargets(other, context);
    if (absent.length > 0 && !absent.some(isGone) && (other.file === site.file || absent[0] === target)) return true;
  }
  return false;
}

function missingFile({ fact }: ImportSite, targets: readonly string[], { change, file }: GraphContext): LineHit {
  const { paths } = ChangedRepository.of(change);
  const [target = ""] = targets;
  const lowered = new Set(targets.map((path) => path.toLowerCase()));
  const otherCase = paths.find((path) => lowered.has(path.toLowerCase()));
  const kin = paths.filter(
    (path) =>
      path !== file.path && registry.dialectOf(path)?.family === (registry.dialectOf(target) ?? file.dialect)?.family,
  );
  const beside = kin.filter((path) => folderOf(path) === folderOf(target));
  const near = nearestName(stemOf(target), beside.map(stemOf));
  const namesakes = near
    ? beside.filter((path) => stemOf(path) === near)
    : kin.filter((path) => wordFor(path) === stemOf(target));
  const hint = otherCase
    ? ` ${code(otherCase)} differs in letter case, which only some file systems forgive.`
    : namesakes.length > 0
      ? ` The nearest ${namesakes.length > 1 ? "are" : "is"} ${listed(namesakes.map(code), 3)}.`
      : "";
  const isNamed = fact.name !== null && stemOf(target) === fact.name && !fact.module?.endsWith(fact.name);
  const isInline = fact.modifiers.includes("inline");
  return {
    line: fact.line,
    title: `${code(isNamed ? (fact.name ?? "") : (fact.module ?? ""))} is ${isInline ? "used" : "imported"}, but does not exist`,
    detail: `The ${isInline ? "name" : "import"} leads to ${code(target)}, which the repository does not have, so it fails.${hint}`,
    severity: fact.modifiers.includes("type") ? "Medium" : "High",
    check: `Run ${code(`git ls-files '*${stemOf(target)}*'`)} on this branch.`,
  };
}

function missingName({ fact }: ImportSite, path: string, { graph }: GraphContext): LineHit {
  const name = fact.name ?? "";
  const tops =
    graph.after.side
      .loaded(path)
      ?.symbols()
      .flatMap((symbol) => (symbol.parent ? [] : [symbol.name])) ?? [];
  const near = nearestName(name, tops);
  const hint = tops.includes(name)
    ? " It defines that name, but does not export it."
    : near
      ? ` The nearest name there is ${code(near)}.`
      : "";
  return {
    line: fact.line,
    title:
      name === "default"
        ? `${code(fact.module ?? "")} has no default export`
        : `${code(name)} is imported, but ${code(fact.module ?? "")} does not offer it`,
    detail: `${code(path)} has no such export, so the import fails or gives no value.${hint}`,
    fix: near && !tops.includes(name) ? `Import ${code(near)}.` : undefined,
    severity: fact.modifiers.includes("type") ? "Medium" : "High",
    check: `Search ${code(path)} for ${code(name)}.`,
  };
}

async function newlyBroken(context: GraphContext): Promise<LineHit[]> {
  const fresh = [...(await newImports(context)), ...(await newInlineImports(context))];
  const hits: LineHit[] = [];
  for (const site of fresh) {
    const targets = await absentTargets(site, context);
    const lacking = targets.length === 0 ? await lackingModule(site, context) : null;
    if (lacking) hits.push(missingName(site, lacking, context));
    else if (targets[0] && !(await hasPrecedent(site, targets[0], fresh, context)))
      hits.push(missingFile(site, targets, context));
  }
  return distinctBy(hits, ({ title }) => title);
}

async function misplaced(context: GraphContext): Promise<LineHit[]> {
  const { file, graph, parsed } = context;
  const isMoved = file.diff.status === "renamed";
  const facts = file.role === "source" && file.diff.status !== "deleted" ? graph.after.side.loaded(file.path) : null;
  const checker = facts && (await checkerOf(facts, context));
  const [source] = checker?.misplaced ? parsed.sources("new") : [];
  const fault = facts && source?.whole ? await checker?.misplaced?.(source, facts) : null;
  if (!fault || !(isMoved || file.isAdded(fault.line))) return [];
  return [
    {
      line: fault.line,
      title: `The file declares ${code(fault.declared)}, but lies where ${code(fault.expected)} is looked for`,
      detail: "Its class is loaded by a path that is made from its full name, so it is never found.",
      fix: `Declare ${code(fault.expected)}, or move the file.`,
      severity: "Medium",
    },
  ];
}

async function leftBehind(
  sites: readonly ImportSite[],
  line: number,
  what: string,
  first: Evidence[],
  context: GraphContext,
): Promise<LineHit[]> {
  const { graph, file, change } = context;
  // Callers of a removed symbol are reported with it.
  const reported = new Set(
    graph.changesIn(file.path).flatMap((one) => graph.breaksOf(one).map(({ reference }) => reference.file.path)),
  );
  const left = distinctBy(sites, (site) => site.file.path).filter((site) => !reported.has(site.file.path));
  if (left.length === 0) return [];
  const evidence = await Promise.all(
    left.slice(0, MAX_EVIDENCE).map((site) => evidenceAt(change, site.file.path, site.fact.line, "left behind")),
  );
  const places = listed(left.map((site) => code(`${site.file.path}:${site.fact.line}`)));
  return [
    {
      line,
      title: `${what}, but ${plural(left.length, "file")} still ${left.length > 1 ? "import" : "imports"} it`,
      detail: `The import fails at ${places}.`,
      fix: "Update those imports, or keep it where they look for it.",
      check: `Open ${places}.`,
      evidence: [...first, ...evidence],
    },
  ];
}

async function importersOfGoneFile(context: GraphContext): Promise<LineHit[]> {
  const { status } = context.file.diff;
  const oldPath = context.file.diff.oldPath ?? context.file.path;
  if ((status !== "deleted" && status !== "renamed") || !context.graph.isWholeRepository) return [];
  const sites: ImportSite[] = [];
  for (const site of await standingImports(wordFor(oldPath), context)) {
    const targets = await absentTargets(site, context);
    if (targets.some((path) => path === oldPath || path === `${folderOf(oldPath)}/`)) sites.push(site);
  }
  return leftBehind(sites, 1, `${code(oldPath)} is ${status}`, [], context);
}

/** A module also offers what it only passes on, and the graph has no symbol for that. */
async function importersOfDroppedNames(context: GraphContext): Promise<LineHit[]> {
  const { file, graph } = context;
  const now = file.diff.status === "modified" ? graph.after.side.loaded(file.path) : null;
  if (!now) return [];
  const passesAllOn = graph.after.resolver.systemOf(now).exportsImports;
  const kept = new Set([...now.facts.imports.map(({ alias }) => alias), ...now.symbols().map(({ name }) => name)]);
  const dropped = (graph.earlier(now)?.facts.imports ?? []).filter(
    ({ alias, modifiers }) =>
      alias !== null && alias !== "default" && !kept.has(alias) && (passesAllOn || modifiers.includes("export")),
  );
  if (dropped.length === 0) return [];
  const hits: LineHit[] = [];
  const traced = dropped.slice(0, MAX_NAMES_TRACED);
  await ChangedRepository.of(context.change).lookFor([wordFor(file.path), ...traced.map(({ alias }) => alias ?? "")]);
  for (const { alias, line } of traced) {
    const sites: ImportSite[] = [];
    for (const site of await standingImports(alias ?? "", context, wordFor(file.path)))
      if (site.fact.name === alias && (await lackingModule(site, context)) === file.path) sites.push(site);
    const removal = { file: file.path, line, quote: file.lineAt(line, "old") ?? "", note: "removed" };
    hits.push(
      ...(await leftBehind(
        sites,
        file.placeOfRemoval(line),
        `${code(alias ?? "")} is no longer passed on`,
        [removal],
        context,
      )),
    );
  }
  return hits;
}

export const unknownImport: GraphRule = {
  id: "unknown-import",
  summary:
    "An import names a file that does not exist, or a name that its module does not offer, or a class lies where it cannot be loaded.",
  severity: "High",
  confidence: 92,
  effort: "S",
  source: "graph:imports",
  fix: "Correct the import, or add the file that it names.",
  roles: { test: "Medium", script: "High" },
  async checkGraph(context) {
    return [
      ...(await newlyBroken(context)),
      ...(await misplaced(context)),
      ...(await importersOfGoneFile(context)),
      ...(await importersOfDroppedNames(context)),
    ];
  },
};
