/** Finds a column that a query asks of a table's class, which declares none of that name. */
import { Op, Use } from "../../../../code/graph/facts/facts.ts";
import type { GraphFile } from "../../../../code/graph/file.ts";
import { isSure } from "../../../../code/graph/resolve/sureness.ts";
import type { Member } from "../../../../code/syntax/nodes.ts";
import { enclosingSymbol } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { distinctBy } from "../../../../shared/collections.ts";
import { code } from "../../../../shared/wording.ts";
import { stoodBefore } from "../../graph-calls.ts";
import { evidenceAt } from "../../graph-places.ts";
import type { GraphContext, LineHit } from "../../rule.ts";
import { fieldClassOf, mayHaveColumn } from "../field-classes.ts";
import { likeliestName } from "../names/nearest.ts";

const MAX_COLUMNS = 60;

export async function unknownColumns(source: Source, facts: GraphFile, context: GraphContext): Promise<LineHit[]> {
  const { graph, file, change } = context;
  const { resolver } = graph.after;
  const table = resolver.systemOf(facts).memberTable?.fieldClasses;
  if (!table) return [];
  // The library gives the class members of its own, but only a column is compared or sorted by.
  const isColumn = ({ parent, name }: Member): boolean =>
    /^[a-z]/.test(name) &&
    (parent?.kind === "binary"
      ? /^([=!<>]=|[<>])$/.test(parent.operator)
      : parent?.kind === "member" && table.columnMethods.test(parent.name));
  const added = source.all("member").filter((node) => file.isAdded(source.lineAt(node.end - 1)) && isColumn(node));
  const hits: LineHit[] = [];
  for (const node of distinctBy(added, (one) => source.textOf(one)).slice(0, MAX_COLUMNS)) {
    const line = source.lineAt(node.end - 1);
    const [reference, twin] = facts.referencesTo(node.name).filter((one) => one.line === line && one.use === Use.Value);
    const [op, object] = reference && !twin ? facts.term(reference.term) : [];
    if (op !== Op.Member || object === undefined || stoodBefore(node, source, context)) continue;
    const meaning = await graph.after.settle(() =>
      isSure(resolver, facts, object) ? resolver.meaning(facts, object, "value") : null,
    );
    const [symbol, other] = meaning?.is === "named" ? meaning.symbols : [];
    const isIt = symbol?.kind === "class" && !other && source.textOf(node.object).endsWith(symbol.name);
    const model = isIt ? await fieldClassOf(symbol, table, context) : null;
    if (model?.kind !== "table" || (await mayHaveColumn(node.name, model, table, context))) continue;
    const nearest = likeliestName(node.name, model.members);
    hits.push({
      line,
      symbol: enclosingSymbol(node),
      title: `${code(model.symbol.name)} has no column ${code(node.name)}`,
      detail: `Neither it nor its bases declare one, so building the query throws.${nearest ? ` The nearest is ${code(nearest.name)}.` : ""}`,
      fix: nearest?.isTypo ? `Write ${code(nearest.name)}.` : undefined,
      check: `Read the fields of ${code(model.symbol.name)}.`,
      evidence: [
        await evidenceAt(change, file.path, line, "not declared"),
        await evidenceAt(change, model.symbol.file.path, model.symbol.definition.line, "it was looked for here"),
      ],
    });
  }
  return hits;
}
