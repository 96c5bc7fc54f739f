/** Judges keywords that stand for a class's fields: in a constructor that a library writes, and in a query. */
import { Op } from "../../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../../code/graph/file.ts";
import type { FieldClasses } from "../../../../code/graph/modules/member-table.ts";
import { isSure } from "../../../../code/graph/resolve/sureness.ts";
import { code } from "../../../../shared/wording.ts";
import type { CallSite } from "../../graph-calls.ts";
import type { GraphContext } from "../../rule.ts";
import { type FieldClass, fieldClassOf, mayHaveColumn } from "../field-classes.ts";
import { likeliestName } from "../names/nearest.ts";
import type { Misfit } from "./order.ts";

const OUTCOMES = {
  record: "so the call throws",
  shape: "so the value is dropped without a word",
  table: "so the call throws",
};

function unknownField(keyword: string, { symbol, kind, members }: FieldClass): Misfit {
  const nearest = likeliestName(keyword, members);
  return {
    title: `${code(symbol.name)} has no field ${code(keyword)}`,
    detail: `Neither it nor its bases declare one, ${OUTCOMES[kind]}.${nearest ? ` The nearest is ${code(nearest.name)}.` : ""}`,
    fix: nearest?.isTypo ? `Write ${code(nearest.name)}.` : undefined,
    severity: kind === "shape" ? "Medium" : undefined,
  };
}

/** A field with no default, which no nearer class gives one. */
function missingField({ reference }: CallSite, { symbol, texts }: FieldClass, table: FieldClasses): Misfit | null {
  if (reference.use !== 0 || reference.keywords.includes("*")) return null;
  const isRestated = (name: string, depth: number): boolean =>
    texts.some((text, at) => at !== depth && new RegExp(`^\\s+(def )?${name}\\b`, "m").test(text));
  const missing = texts
    .flatMap((text, depth) =>
      Array.from(text.replace(table.docText, "").matchAll(table.required), ([, name = ""]) => name).filter(
        (name) => !isRestated(name, depth),
      ),
    )
    .find((name) => !reference.keywords.includes(name));
  if (missing === undefined) return null;
  return {
    title: `${code(symbol.name)} is made without ${code(missing)}`,
    detail: "That field has no default, so the call throws.",
    fix: `Pass ${code(missing)}, or give the field a default.`,
  };
}

async function inQuery(
  keywords: readonly string[],
  model: FieldClass,
  table: FieldClasses,
  context: GraphContext,
): Promise<Misfit | null> {
  // A manager of the project's own may add columns, and one word may be the name of a related model.
  const hasOwnManager = model.members.includes(table.queries.manager);
  for (const keyword of keywords) {
    const [name = ""] = keyword.split("__");
    const isTelling = (name.includes("_") && !hasOwnManager) || likeliestName(name, model.members)?.isTypo;
    const isRelation = model.members.includes(`${name}s`) || table.queries.options.test(name);
    if (isTelling && !isRelation && !(await mayHaveColumn(name, model, table, context)))
      return unknownField(name, model);
  }
  return null;
}

export async function misfitOfFields(
  site: CallSite,
  context: GraphContext,
): Promise<{ misfit: Misfit; target: CodeSymbol } | null> {
  const { after, isWholeRepository } = context.graph;
  const { file, term, use, keywords } = site.reference;
  const table = after.resolver.systemOf(file).memberTable?.fieldClasses;
  if (!table || use < 0 || !isWholeRepository) return null;
  const [op, manager] = file.term(term);
  const isQuery =
    op === Op.Member &&
    table.queries.methods.test(file.nameOfTerm(term)) &&
    file.term(manager)[0] === Op.Member &&
    file.nameOfTerm(manager) === table.queries.manager;
  const subject = isQuery ? file.term(manager)[1] : term;
  const meaning = await after.settle(() =>
    isSure(after.resolver, file, subject) ? after.resolver.meaning(file, subject, "value") : null,
  );
  const [target, other] = meaning?.is === "named" ? meaning.symbols : [];
  const made = target?.kind === "class" && !other ? await fieldClassOf(target, table, context) : null;
  if (!target || !made || (isQuery && made.kind !== "table")) return null;
  const named = keywords.filter((one) => one !== "*");
  if (isQuery) {
    const misfit = await inQuery(named, made, table, context);
    return misfit && { misfit, target };
  }
  if (made.hasConstructor || made.texts.some((text) => table.takesOthers.test(text))) return null;
  for (const keyword of named)
    if (!(made.kind === "table" ? await mayHaveColumn(keyword, made, table, context) : made.members.includes(keyword)))
      return { misfit: unknownField(keyword, made), target };
  const misfit = made.kind === "table" ? null : missingField(site, made, table);
  return misfit && { misfit, target };
}
