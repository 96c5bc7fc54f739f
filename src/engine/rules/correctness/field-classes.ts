/** Classes that a library builds from the fields in their bodies: records, validated shapes and tables. */
import { Flag } from "../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../code/graph/file.ts";
import type { FieldClasses } from "../../../code/graph/modules/member-table.ts";
import { ancestryOf } from "../../../code/graph/subtypes.ts";
import { splitLines } from "../../../shared/text.ts";
import type { GraphContext } from "../rule.ts";
import { ChangedRepository } from "./names/repository.ts";

export interface FieldClass {
  symbol: CodeSymbol;
  kind: "record" | "shape" | "table";
  /** Its own code and that of its bases, the nearest first. */
  texts: string[];
  /** All that these declare. */
  members: string[];
  hasConstructor: boolean;
}

/** Null unless all of its fields are in view. */
export async function fieldClassOf(
  symbol: CodeSymbol,
  table: FieldClasses,
  { graph: { after }, change }: GraphContext,
): Promise<FieldClass | null> {
  const { resolver } = after;
  const outsideOf = ({ file, definition }: CodeSymbol): string[] =>
    (definition.bases ?? []).flatMap((term) => {
      const base = resolver.meaning(file, term, "value");
      return base.is === "instance" ? [] : [base.is === "foreign" ? base.name : `${file.nameOfTerm(term)}?`];
    });
  const { ancestry, outside, hasConstructor } = await after.settle(() => {
    const ancestry = ancestryOf(symbol, resolver);
    return {
      ancestry,
      outside: ancestry.flatMap(outsideOf),
      hasConstructor: resolver.members.constructorsOf(symbol).length > 0,
    };
  });
  const isRewritten = (one: CodeSymbol): boolean =>
    one.kind !== "class" || one.file.facts.damaged || (one.has(Flag.Decorated | Flag.Open) && !one.has(Flag.Record));
  const bases = outside.filter((name) => !table.emptyBases.test(name));
  if (ancestry.some(isRewritten) || new Set(bases).size > 1) return null;
  const textOf = async ({ file, definition: { first, last } }: CodeSymbol): Promise<string> => {
    const lines = splitLines(await ChangedRepository.of(change).read(file.path));
    const decorators = lines.slice(0, first - 1).findLastIndex((line) => !line.trimStart().startsWith("@")) + 1;
    return lines.slice(decorators, last).join("\n");
  };
  const texts = await Promise.all(ancestry.map(textOf));
  const [base] = bases;
  const isTable = base !== undefined && table.tableBases.test(base) && texts.some((text) => table.column.test(text));
  const isShape = base !== undefined && table.shapeBases.test(base);
  const isRecord = base === undefined ? table.recordMark.test(texts[0] ?? "") : table.recordBases.test(base);
  const kind = isTable ? "table" : isShape ? "shape" : isRecord ? "record" : null;
  const members = ancestry.flatMap((type) => type.file.symbols().filter(({ parent }) => parent === type));
  return kind && { symbol, kind, texts, members: members.map(({ name }) => name), hasConstructor };
}

/** A table also has its key, the keys of its relations, and whatever other code adds to it by name. */
export async function mayHaveColumn(
  name: string,
  { members, texts }: FieldClass,
  table: FieldClasses,
  { change }: GraphContext,
): Promise<boolean> {
  const isQuoted = new RegExp(`["']${name}["']`);
  if (table.givenColumns.test(name) || members.includes(name) || members.includes(name.replace(/_id$/, "")))
    return true;
  if (texts.some((text) => isQuoted.test(text))) return true;
  const adds = new RegExp(`${table.addsColumn.source}["']${name}["']|(?<!self)\\.${name} = `);
  for await (const { text } of ChangedRepository.of(change).mentioning(name)) if (adds.test(text)) return true;
  for (const word of table.lendsColumns.words)
    for await (const { text } of ChangedRepository.of(change).mentioning(word))
      if (table.lendsColumns.sign.test(text)) return true;
  return false;
}
