import type { BoundName, NameUse, Scopes } from "../../../code/names/scopes.ts";
import { type FileText, type NameTable, type Suspect, wordPattern } from "../../../code/names/table.ts";
import { enclosingSymbol } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { Evidence } from "../../../contract/report.ts";
import { dialectOf } from "../../../languages/index.ts";
import { groupBy } from "../../../shared/collections.ts";
import { code, listed } from "../../../shared/wording.ts";
import { nodeAt } from "../convention/concrete-nodes.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { nearestName } from "./names/nearest.ts";
import { ChangedRepository } from "./names/repository.ts";
import { isExcused, scopesOf } from "./names/scopes.ts";
import { lostLoads } from "./unknown-name/lost-loads.ts";
import { renamedParameters } from "./unknown-name/renamed-parameters.ts";

/** A file with more than this is a fragment, or gets its names in a way that is not known here. */
const MAX_UNEXPLAINED = 8;
const MAX_NAMES = 30;
const MAX_USES_SHOWN = 5;

interface Unknown extends Suspect {
  uses: NameUse[];
  /** The line of the old side that bound it, if the change removes that. */
  removed: number | null;
  isInMarkup: boolean;
}

const bindingsOf = ({ all }: Scopes, name: string): BoundName[] => all.flatMap(({ names }) => names.get(name) ?? []);

function unboundIn({ uses }: Scopes, table: NameTable, file: FileText): Map<string, NameUse[]> {
  const unbound = uses.filter((use) => !use.scope.mayHave(use.name) && !table.isBuiltIn(use, file));
  return groupBy(unbound, ({ name }) => name);
}

/** Markup sees names that no script binds, such as props and loop variables. The file would name those elsewhere too. */
function isOnlyUsed(name: string, uses: readonly NameUse[], file: ChangeContext["file"]): boolean {
  const text = file
    .excerpts("new")
    .flatMap(({ lines }) => lines)
    .join("\n");
  return /^[a-z]\w{3}/.test(name) && text.match(new RegExp(wordPattern(name), "g"))?.length === uses.length;
}

/** The names that are unbound now, and were not before. */
function unknownsIn(source: Source, scopes: Scopes, table: NameTable, { file, parsed }: ChangeContext): Unknown[] {
  const removedText = table.onlyRemoved ? file.removedText() : null;
  const unbound = [...unboundIn(scopes, table, { path: file.path, text: source.text })].filter(
    ([name]) => removedText?.includes(name) ?? true,
  );
  const [old] = unbound.length > 0 ? parsed.sources("old") : [];
  const oldScopes = scopesOf(old);
  const before =
    old && oldScopes && unboundIn(oldScopes, table, { path: file.diff.oldPath ?? file.path, text: old.text });
  return unbound.flatMap(([name, all]): Unknown[] => {
    // A name that other functions bind is no global, so one more unbound use of it is one more fault.
    const earlier = before?.get(name)?.length ?? 0;
    const isBoundSomewhere = [scopes, oldScopes].some((side) => side && bindingsOf(side, name).length > 0);
    if (earlier > 0 && (all.length <= earlier || !isBoundSomewhere)) return [];
    const faulty = new Set(old && before?.get(name)?.map((use) => enclosingSymbol(nodeAt(old, use))));
    const isNew = (use: NameUse): boolean =>
      file.isAdded(source.lineAt(use.start)) ||
      (oldScopes !== null && !faulty.has(enclosingSymbol(nodeAt(source, use))));
    const uses = all.filter((use) => !isExcused(source, use.start) && isNew(use));
    const [use] = uses;
    if (!use) return [];
    const line = source.lineAt(use.start);
    const wasUsed = old && oldScopes?.uses.some((one) => one.name === name && one.scope.mayHave(name));
    const bound = old && oldScopes && wasUsed ? bindingsOf(oldScopes, name).map(({ start }) => old.lineAt(start)) : [];
    const [removed = null] = bound
      .filter((one) => file.isRemoved(one))
      .sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
    const [elsewhere = null] = bindingsOf(scopes, name).sort(
      (a, b) => Math.abs(a.start - use.start) - Math.abs(b.start - use.start),
    );
    // The name that is being given its value cannot be the one that was meant.
    const inScope = use.scope.visible
      .flatMap(({ names }) => [...names.values()])
      .filter(({ start }) => source.lineAt(start) !== line || source.text.slice(start, use.start).includes("("));
    const nearest = nearestName(
      name,
      inScope.map((one) => one.name),
    );
    const isOnlyInMarkup = !uses.some(({ start }) => source.isPlainCode(source.lineAt(start)));
    // A function of the script may hand its variables, or a record of values, to the markup.
    if (isOnlyInMarkup && (elsewhere || source.all("pair").some(({ key }) => key === name))) return [];
    const isInMarkup = removed === null && isOnlyInMarkup;
    if (isInMarkup && !(nearest && isOnlyUsed(name, all, file))) return [];
    return [
      {
        isInMarkup,
        path: file.path,
        text: source.text,
        use,
        uses,
        scopes,
        removed,
        wasBound: removed !== null,
        elsewhere,
        nearest,
      },
    ];
  });
}

/** Null if some file may supply the name. Otherwise, how another file imports it, if one does. */
async function search(
  unknown: Unknown,
  table: NameTable,
  { change, file, budget }: ChangeContext,
): Promise<{ precedent?: Evidence } | null> {
  const importing = table.importOf?.(wordPattern(unknown.use.name));
  let precedent: Evidence | undefined;
  for await (const other of ChangedRepository.of(change).mentioning(wordOf(unknown))) {
    budget.charge(other.text.length >> 7);
    // Any other file may give markup a name, as a mixin, a type of props or a plug-in.
    if ((unknown.isInMarkup && other.path !== file.path) || table.supplies(other, unknown)) return null;
    const isKin = !precedent && other.path !== file.path && dialectOf(other.path)?.family === file.dialect?.family;
    const match = isKin ? importing?.exec(other.text) : null;
    if (!match) continue;
    const lines = other.text.slice(0, match.index).split("\n").length;
    precedent = { file: other.path, line: lines, quote: match[0].split("\n", 1).join(), note: "imported here" };
  }
  return { precedent };
}

/** Whether a variable is filled depends on the function that it is handed to, so that is the word to look for. */
function wordOf({ use }: Unknown): string {
  return use.passedTo ?? use.name;
}

function hitFor(
  unknown: Unknown,
  precedent: Evidence | undefined,
  source: Source,
  table: NameTable,
  context: ChangeContext,
): LineHit {
  const { file } = context;
  const { use, uses, removed, elsewhere, nearest } = unknown;
  const name = code(use.name);
  const lines = [...new Set(uses.map(({ start }) => source.lineAt(start)))];
  const added = lines.find((line) => file.isAdded(line));
  const isAtRemoval = removed !== null && lines.some((line) => !file.isAdded(line));
  const [first = 1] = lines;
  const cause =
    file.firstTouched(source.lineAt(use.scope.owner.span.start), Number.POSITIVE_INFINITY) ??
    file.firstTouched(1, first);
  const line = isAtRemoval
    ? file.placeOfRemoval(removed)
    : (added ?? lines.find((one) => file.isInHunk(one)) ?? cause ?? first);
  const quoted = (at: number, note: string): Evidence => ({
    file: file.path,
    line: at,
    quote: file.lineAt(at) ?? "",
    note,
  });
  const outcome = table.outcomeOf(
    uses.find(({ makesGlobal }) => makesGlobal) ??
      uses.find(({ role, isCaught }) => role !== "annotation" && !isCaught) ??
      use,
  );
  const proof = [
    removed === null ? `Nothing in scope defines or imports ${name}.` : `The change removes what defined ${name}.`,
    `It is used on ${lines.length > 1 ? "lines" : "line"} ${listed(lines.map(String))}, where ${outcome.text}.`,
    ...(nearest ? [`The nearest name in scope is ${code(nearest)}.`] : []),
    ...(elsewhere && (!nearest || elsewhere.isForTypes)
      ? [
          `The ${name} of line ${source.lineAt(elsewhere.start)} ${elsewhere.isForTypes ? "is imported only for the type checker" : "belongs to another scope"}.`,
        ]
      : []),
    ...(precedent ? [`${code(precedent.file)} imports it.`] : []),
  ];
  // A near name is the fix only if nothing suggests that this one was meant.
  const isTypo = nearest !== null && !precedent && !isAtRemoval && !elsewhere;
  const onLine = uses.filter(({ start, end }) => source.lineAt(start) === line && end - start === use.name.length);
  const isShorthand = onLine.some(({ start, end }) =>
    /^[{,]\s*[,}]$/.test(`${source.text.slice(0, start).trimEnd().at(-1)}${source.text.slice(end).trimStart()[0]}`),
  );
  return {
    line,
    symbol: enclosingSymbol(nodeAt(source, use)),
    title: isAtRemoval ? `${name} is no longer defined, but is still used` : `${name} is not defined`,
    detail: proof.join(" "),
    fix: isTypo
      ? `Write ${code(nearest)}.`
      : isAtRemoval
        ? `Keep what defined ${name}, or update its uses.`
        : undefined,
    severity: outcome.isFatal ? "High" : "Medium",
    check: `Search the file for ${name}: nothing gives it a value that line ${first} can see.`,
    evidence: [
      ...(removed === null
        ? []
        : [{ file: file.path, line: removed, quote: file.lineAt(removed, "old") ?? "", note: "removed" }]),
      ...(precedent && removed === null ? [precedent] : []),
      ...lines.slice(0, MAX_USES_SHOWN).map((at) => quoted(at, "used")),
    ],
    replacement:
      isTypo && !isShorthand
        ? replacementFor(
            onLine.map((span) => ({ span, text: nearest })),
            source,
            context,
          )
        : undefined,
  };
}

/** The removal or move of a function that the file still calls is reported with its other callers. */
function isBrokenCaller({ use, removed }: Unknown, { graph, file }: ChangeContext): boolean {
  const changes = removed === null ? [] : (graph?.changes ?? []);
  return changes.some(
    (one) =>
      one.symbol.name === use.name && graph?.breaksOf(one).some(({ reference }) => reference.file.path === file.path),
  );
}

export const unknownName: ChangeRule = {
  id: "unknown-name",
  summary: "A variable, function or class is used that nothing defines, or whose import or declaration is removed.",
  severity: "High",
  confidence: 92,
  effort: "S",
  readsMarkup: true,
  roles: { test: "Medium", example: "Medium", script: "High" },
  async checkChange(context) {
    const { file, parsed, change, budget } = context;
    const [source] = file.whole && !file.traits.isTemplate ? parsed.sources("new") : [];
    const table = source?.language.names;
    const scopes = table?.onlyRemoved && file.diff.deletions === 0 ? null : scopesOf(source);
    if (!source || !table || !scopes) return [];
    budget.charge(source.size >> 2);
    const repository = ChangedRepository.of(change);
    const suspects: Array<{ unknown: Unknown; needsPrecedent: boolean }> = [];
    for (const unknown of unknownsIn(source, scopes, table, context)) {
      const isUnproven = (unknown.isInMarkup && !repository.isWhole) || isBrokenCaller(unknown, context);
      const suspicion = isUnproven ? "none" : await table.suspicionOf(unknown, repository);
      if (suspicion !== "none") suspects.push({ unknown, needsPrecedent: suspicion === "if-imported" });
    }
    const removed = suspects.filter(({ unknown }) => unknown.wasBound);
    const judged = (suspects.length - removed.length > MAX_UNEXPLAINED ? removed : suspects).slice(0, MAX_NAMES);
    await repository.lookFor(judged.map(({ unknown }) => wordOf(unknown)));
    const hits = [...(await lostLoads(source, context)), ...renamedParameters(source, scopes, context)];
    for (const { unknown, needsPrecedent } of judged) {
      const found = await search(unknown, table, context);
      if (found && (found.precedent || !needsPrecedent))
        hits.push(hitFor(unknown, found.precedent, source, table, context));
    }
    return hits;
  },
};
