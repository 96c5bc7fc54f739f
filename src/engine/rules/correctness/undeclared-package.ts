import { wordPattern } from "../../../code/names/table.ts";
import { dialectOf } from "../../../languages/index.ts";
import { distinctBy } from "../../../shared/collections.ts";
import { code, listed } from "../../../shared/wording.ts";
import { evidenceAt } from "../graph-places.ts";
import { isLocked } from "../lock-files.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";
import { manifestAt } from "../security/dependencies.ts";
import { type ImportSite, newImports, standingImports } from "./names/imports.ts";
import { ChangedRepository } from "./names/repository.ts";

const MAX_PACKAGES_TRACED = 20;
const MAX_EVIDENCE = 10;

/** The imports of an undeclared package that the change leaves as they were. */
async function importersOf(name: string, context: GraphContext): Promise<Array<ImportSite & { manifest: string }>> {
  const found = [];
  for (const site of await standingImports(name, context)) {
    const missing = await site.checker.undeclared?.(site.file, site.fact);
    if (missing && `${missing.name}/`.startsWith(`${name}/`)) found.push({ ...site, manifest: missing.manifest });
  }
  return found;
}

/** Code spells the name outside an import, as a plug-in does that makes a module of that name at build time. */
async function mayBeVirtual(name: string, path: string, { change }: GraphContext): Promise<boolean> {
  const quoted = new RegExp(`^(?!.*\\b(import|require|from|mock)\\b).*["']${wordPattern(name)}["'/].*`, "m");
  const isKin = (other: string): boolean => dialectOf(other)?.family === dialectOf(path)?.family;
  for await (const { text } of ChangedRepository.of(change).mentioning(name, isKin))
    if (/\b(resolveId|alias)\b/.test(text) && quoted.test(text)) return true;
  return false;
}

/** With the package in the lock file the import works today, so it is only a nit. */
async function outlookFor(
  name: string,
  manifest: string,
  { change: { snapshot } }: GraphContext,
): Promise<{ severity?: "Low"; harm: string }> {
  return snapshot && (await isLocked(name, manifest, snapshot))
    ? { severity: "Low", harm: "It is installed only for as long as another package needs it." }
    : { harm: "A clean install lacks it, or has it only for as long as another package needs it." };
}

async function newlyImported(context: GraphContext): Promise<LineHit[]> {
  const hits: LineHit[] = [];
  for (const { file, fact, checker } of distinctBy(await newImports(context), (site) => site.fact.module ?? "")) {
    const missing = fact.modifiers.includes("type") ? null : await checker.undeclared?.(file, fact);
    const isKnownHere = (name: string): boolean =>
      context.graph.earlier(file)?.facts.imports.some(({ module }) => module?.startsWith(name)) ?? false;
    // If the project already imports it, it gets it in some other way.
    if (!missing || isKnownHere(missing.name) || (await importersOf(missing.name, context)).length > 0) continue;
    if (await mayBeVirtual(missing.name, file.path, context)) continue;
    const { severity, harm } = await outlookFor(missing.name, missing.manifest, context);
    hits.push({
      line: fact.line,
      severity,
      title: `${code(missing.name)} is imported, but no manifest declares it`,
      detail: `${code(missing.manifest)} does not list it, and no other file imports it. ${harm}`,
      fix: `Add ${code(missing.name)} to ${code(missing.manifest)}.`,
    });
  }
  return distinctBy(hits, ({ title }) => title);
}

async function stillImported(context: GraphContext): Promise<LineHit[]> {
  const { file, change } = context;
  const manifest = file.diff.status === "modified" ? manifestAt(file.path) : null;
  if (!manifest) return [];
  const kept = new Set(
    file
      .excerpts("new")
      .flatMap(manifest.read)
      .map(({ name }) => name),
  );
  const removed = file
    .excerpts("old")
    .flatMap(manifest.read)
    .filter(({ name }) => !kept.has(name))
    .slice(0, MAX_PACKAGES_TRACED);
  await ChangedRepository.of(change).lookFor(removed.map(({ name }) => name));
  const hits: LineHit[] = [];
  for (const { name, line } of removed) {
    const sites = distinctBy(await importersOf(name, context), (site) => site.file.path).filter(
      (site) => site.manifest === file.path,
    );
    if (sites.length === 0) continue;
    const uses = await Promise.all(
      sites.slice(0, MAX_EVIDENCE).map((site) => evidenceAt(change, site.file.path, site.fact.line, "still imported")),
    );
    hits.push({
      line: file.placeOfRemoval(line),
      title: `${code(name)} is removed from the manifest, but is still imported`,
      detail: `It is imported at ${listed(sites.map((site) => code(`${site.file.path}:${site.fact.line}`)))}. A clean install lacks it, or has it only for as long as another package needs it.`,
      fix: `Keep ${code(name)}, or remove those imports.`,
      evidence: [{ file: file.path, line, quote: file.lineAt(line, "old") ?? "", note: "removed" }, ...uses],
    });
  }
  return hits;
}

export const undeclaredPackage: GraphRule = {
  id: "undeclared-package",
  summary: "A package is imported that no manifest declares, or is removed from its manifest while imports stay.",
  severity: "Medium",
  confidence: 85,
  effort: "S",
  oncePerChange: true,
  source: "graph:imports",
  fix: "Declare the package in the manifest.",
  roles: { test: "Low", script: "Low" },
  async checkGraph(context) {
    return context.graph.isWholeRepository
      ? [...(await newlyImported(context)), ...(await stillImported(context))]
      : [];
  },
};
