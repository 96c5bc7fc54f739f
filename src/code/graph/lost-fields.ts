/** Fields, constants and enum members that a change removes or renames, and the uses that it leaves behind. */
import { splitLines } from "../../shared/text.ts";
import { identifiersIn } from "../../shared/wording.ts";
import { absenceOf, mayBeAssigned } from "./absence.ts";
import { type Break, type Sides, usesThatLed } from "./breaks.ts";
import type { FileChange, SymbolChange } from "./changes.ts";
import { Flag } from "./facts/facts.ts";
import type { CodeSymbol, GraphFile } from "./file.ts";

const MAX_FOR_A_FILE = 30;

function fieldsOf(file: GraphFile): CodeSymbol[] {
  return file.symbols().filter(({ kind, name, parent }) => {
    const isHeld = parent !== null && (parent.isType || (parent.kind === "variable" && parent.name !== "default"));
    return kind === "variable" && isHeld && /^[\w$]/.test(name);
  });
}

/** The two lines differ in one name and nothing else, so the one declaration has taken the other's place. */
function isRespelt(old: string, now: string, names: readonly [string, string]): boolean {
  const [before, after] = [identifiersIn(old), identifiersIn(now)];
  const differing = before.flatMap((word, at) => (word === after[at] ? [] : [[word, after[at] ?? ""] as const]));
  const [[from, to] = ["", ""]] = differing;
  const [oldName, newName] = names.map((name) => name.toLowerCase()) as [string, string];
  return (
    differing.every((pair) => pair[0] === from && pair[1] === to) &&
    from !== "" &&
    old.replaceAll(from, to).trim() === now.trim() &&
    oldName.replace(from.replace("$", "").toLowerCase(), to.replace("$", "").toLowerCase()) === newName
  );
}

export function lostFields(file: FileChange, before: GraphFile | null, after: GraphFile | null): SymbolChange[] {
  if (!before || !after || before.facts.damaged || after.facts.damaged || file.removed.length === 0) return [];
  const isIn = (side: GraphFile, { name, path }: CodeSymbol): boolean =>
    side.named(name).some((one) => one.path === path);
  const lost = fieldsOf(before).filter((one) => !isIn(after, one) && one.parent && isIn(after, one.parent));
  if (lost.length === 0) return [];
  const gained = fieldsOf(after).filter((one) => !isIn(before, one));
  const [oldLines, addedLines] = [splitLines(file.oldText() ?? ""), splitLines(file.addedText())];
  return lost.slice(0, MAX_FOR_A_FILE).map((symbol) => {
    const old = oldLines[symbol.definition.line - 1] ?? "";
    const successors = gained.filter(
      ({ parent, name, definition }) =>
        parent?.path === symbol.parent?.path &&
        isRespelt(old, addedLines[file.added.indexOf(definition.line)] ?? "", [symbol.name, name]),
    );
    const renamed = successors.length === 1 ? successors[0] : undefined;
    return { path: file.path, kind: "removed", before: symbol, after: null, symbol, renamed };
  });
}

/** A field may come from many places, so a use counts only if its absence is proved, or if it was just renamed. */
export async function breaksOfField(change: SymbolChange, sides: Sides): Promise<Break[]> {
  const { after } = sides;
  const { symbol, renamed, path } = change;
  const isGenerated = symbol.has(Flag.Accessor) && after.resolver.systemOf(symbol.file).overloads;
  const breaks: Break[] = [];
  for (const { reference, was } of await usesThatLed(symbol, change, sides)) {
    const meaning = await after.settle(() => after.edges.meaningOf(reference));
    if (was.precision !== "resolved" || meaning.is !== "missing") continue;
    const isProved = (isGenerated && renamed) || (await absenceOf(reference, after));
    const isLikely =
      !isProved && (renamed || isGenerated) && symbol.parent?.isType && !(await mayBeAssigned(reference, path, after));
    if (isProved || isLikely) breaks.push({ reference, precision: isProved ? "resolved" : "inferred", mismatch: null });
  }
  return breaks;
}
