import type { SymbolChange } from "../../../code/graph/changes.ts";
import type { ImportFact } from "../../../code/graph/facts/facts.ts";
import { Flag } from "../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../code/graph/file.ts";
import { registry } from "../../../languages/index.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import { code } from "../../../shared/wording.ts";
import { declarationOf } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";

const WARNED = /deprecat|obsolete|@internal|@private|:nodoc:|doc\(hidden\)|experimental/i;
const COMMENT_LINES = 12;

/** Its users were told that it would go, or that it was never theirs. */
function wasWarnedOf(symbol: CodeSymbol, { file }: GraphContext): boolean {
  const lines = file.excerpts("old")[0]?.lines ?? [];
  for (let above: CodeSymbol | null = symbol; above; above = above.parent) {
    const { first, last, line } = above.definition;
    const from = lines
      .slice(Math.max(0, first - 1 - COMMENT_LINES), first - 1)
      .findLastIndex((text) => text.trim() === "" || /^\s*(\}|end)$/.test(text));
    const head = lines.slice(
      Math.max(0, first - 1 - COMMENT_LINES) + from + 1,
      above === symbol ? Math.min(last, line + COMMENT_LINES) : line,
    );
    if (above.has(Flag.Deprecated) || WARNED.test(head.join("\n"))) return true;
  }
  return false;
}

/** A module's `__all__` says what it offers, whatever a wildcard import seems to bring along. */
function isLeftOutOfAll(symbol: CodeSymbol, { file }: GraphContext): boolean {
  const offered = file.traits.exportList?.exec(file.oldText() ?? "")?.[1];
  return offered !== undefined && !offered.split(/\W+/).includes(symbol.path.split(".", 1).join());
}

/** Its users can still get it under the same name: it moved, or a base type has it. */
function isStillOffered(symbol: CodeSymbol, { graph }: GraphContext): boolean {
  const { resolver, side } = graph.after;
  const namesakes = side.definitions(symbol.name, symbol.file.family).filter((one) => !one.isTest);
  if (namesakes.some((one) => one.path === symbol.path && resolver.systemOf(one.file).isPublished(one))) return true;
  const ownerName =
    symbol.kind === "method" || symbol.kind === "constructor"
      ? graph.before.resolver.members.ownerOf(symbol)?.name
      : undefined;
  const file = side.loaded(symbol.file.path);
  // A wildcard from outside the repository may pass on any name.
  const mayPassOn = (fact: ImportFact): boolean =>
    fact.alias === symbol.name ||
    (file != null &&
      fact.wildcard &&
      fact.modifiers.includes("export") &&
      resolver.systemOf(file).moduleOf(file, fact).is !== "module");
  if (ownerName === undefined) return file?.facts.imports.some(mayPassOn) ?? false;
  const owners = side.definitions(ownerName, symbol.file.family).filter((one) => one.isType);
  return owners.some((type) => {
    const member = resolver.members.of({ is: "instance", type, args: [] }, symbol.name, "call");
    return member.is === "named" || (member.is === "missing" && !member.certain && symbol.has(Flag.Overrides));
  });
}

const IMAGE = /(^|\/)Dockerfile$/;
const ASIDE = /(^|\/)(\.\w+|docs?|site|website|examples?|samples?|demos?|\w*tests?\w*|e2e|bench\w*)\//i;

/** The repository is that of a program that people run. */
async function isApplication({ change: { snapshot } }: GraphContext): Promise<boolean> {
  const paths = snapshot?.list().filter((path) => !ASIDE.test(path)) ?? [];
  if (paths.some((path) => registry.matches("application", path))) return true;
  const images = await Promise.all(paths.filter((path) => IMAGE.test(path)).map((path) => snapshot?.read(path)));
  return images.some((text) => /^(EXPOSE|ENTRYPOINT) /m.test(text ?? ""));
}

/** It lies in a package of its own below the top, which others could depend on. */
function isInPackage({ file, change: { snapshot } }: GraphContext): boolean {
  const marksPackage = (path: string): boolean =>
    path.includes("/") && file.path.startsWith(`${folderOf(path)}/`) && registry.matches("packageRoot", baseName(path));
  return snapshot?.list().some(marksPackage) ?? false;
}

export const publicApiRemoved: GraphRule = {
  id: "public-api-removed",
  summary: "Something that a published package offers is removed or renamed without having been deprecated.",
  severity: "Medium",
  confidence: 80,
  effort: "S",
  oncePerChange: true,
  source: "graph:public-api",
  metr: "collateral-effects",
  reports: ["reach"],
  async checkGraph(context) {
    const { graph, file } = context;
    const removed = graph
      .changesIn(file.path)
      .filter((change) => change.kind === "removed" && graph.traced.has(change));
    const gone = new Set(removed.map(({ symbol }) => symbol));
    const isOwnLoss = (change: SymbolChange): boolean => {
      const { symbol } = change;
      const isImplicit =
        symbol.kind === "constructor" ||
        (symbol.kind === "variable" &&
          file.traits.fileLocalVariable?.test(symbol.name) &&
          !symbol.has(Flag.Accessor)) ||
        symbol.has(Flag.Overrides) ||
        /^__/.test(symbol.name) ||
        (symbol.parent?.kind === "impl" && symbol.parent.definition.bases !== undefined);
      return (
        !isImplicit &&
        !symbol.isTest &&
        !(symbol.parent && (gone.has(symbol.parent) || symbol.parent.isCallable)) &&
        graph.breaksOf(change).length === 0
      );
    };
    const lost = await graph.after.settle(() =>
      removed.filter(
        (change) =>
          isOwnLoss(change) &&
          graph.before.resolver.systemOf(change.symbol.file).isPublished(change.symbol) &&
          !isStillOffered(change.symbol, context),
      ),
    );
    if (lost.length === 0) return [];
    const isProgram = await isApplication(context);
    if (isProgram && !isInPackage(context)) return [];
    return lost
      .filter(({ symbol }) => !wasWarnedOf(symbol, context) && !isLeftOutOfAll(symbol, context))
      .map((change): LineHit => {
        const { symbol, renamed } = change;
        const { line, evidence } = declarationOf(change, file);
        return {
          line,
          symbol: symbol.path,
          // An application's packages are mostly there for the application.
          severity: isProgram ? "Low" : undefined,
          title: `The public ${code(symbol.path)} is ${renamed ? `renamed to ${code(renamed.name)}` : "removed"}`,
          detail: `${code(symbol.path)} is part of what this package offers, and was not marked as deprecated. Nothing here uses it any more, but code that depends on the package will break. Has it been in a release?`,
          evidence: [evidence],
        };
      });
  },
};
