/** Rewrites a query so that its values are bound. In any doubt there is no rewrite, and the advice stands alone. */
import { ingredientsOf, usesOf } from "../../../code/flow/ingredients.ts";
import type { SinkUse } from "../../../code/flow/sinks.ts";
import { isSpelt, spellingsOf } from "../../../code/flow/spellings.ts";
import { asConstant, builtText } from "../../../code/queries/built-text.ts";
import { withPlaceholders } from "../../../code/queries/placeholders.ts";
import type { Driver, QueryTable } from "../../../code/queries/table.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { contains, enclosing, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { identifiersIn, wordsOf } from "../../../shared/wording.ts";
import type { SpanEdit } from "../rule.ts";

const MAX_CHARACTERS = 2000;
/** What has been made fit for SQL text would be stored with its quotes and escapes. */
const PREPARED = /^(escap|quot|saniti|literal|addslashes|replace|gsub|join|implode|safe|clean|sql)/;
/** Outside quotes, such a name is a piece of SQL. */
const STRUCTURE = /^(col(umn)?|field|table|expr(ession)?|clause|condition|subquery|values|list|ids|placeholders?)s?$/;

function driverOf(call: Call, source: Source, { drivers, others }: QueryTable): Driver | undefined {
  const proven = drivers.filter(({ proof }) => isSpelt(source, call, proof));
  if (proven.length > 0) return proven.length === 1 ? proven[0] : undefined;
  const imports = (pattern: RegExp | undefined): boolean =>
    source.all("import").some(({ module }) => pattern?.test(module ?? ""));
  const [driver, second] = drivers.filter(({ imported }) => imports(imported?.module));
  const isUsual = spellingsOf(source, call).every((spelling) => driver?.imported?.usual.test(spelling));
  return source.whole && isUsual && !second && !imports(others) ? driver : undefined;
}

/** The SQL's expression: the argument, or the one value of a variable that only this call reads. */
function expressionOf(sql: Node, source: Source): Node | null {
  if (sql.kind !== "name") return sql;
  const variable = source.variables.of(sql);
  const [binding, second] = variable?.bindings ?? [];
  if (!binding?.value || second || binding.path.length > 0 || binding.node.kind !== "assign") return null;
  const { node: assign, value } = binding;
  const scope = enclosing(assign, "function");
  const isNear = enclosing(sql, "function") === scope && enclosing(sql, "loop") === enclosing(assign, "loop");
  const isSeen = source.whole || (scope !== null && source.isComplete(scope));
  const leads = assign.parent !== null && contains(assign.parent, sql) && assign.end <= sql.start;
  return isNear && isSeen && leads && usesOf(source, variable).length === 1 ? value : null;
}

function isPlainValue(value: Node, isQuoted: boolean, source: Source): boolean {
  if (!["name", "member", "index", "call"].includes(value.kind)) return false;
  // Inside a string, its own quotes may be escaped.
  if (/\\|""\w/.test(source.textOf(value))) return false;
  return ingredientsOf(source, value).every((part) => {
    const words = wordsOf(simpleName(part) ?? "");
    if (words.some((word) => PREPARED.test(word))) return false;
    const text = stringValue(part);
    const isKey = part.parent?.kind === "index" || (part.parent?.kind === "call" && part.parent.args[0] === part);
    if (isQuoted) return !text?.includes("'");
    return (text === null || isKey) && !STRUCTURE.test(wordsOf(text ?? "").at(-1) ?? words.at(-1) ?? "");
  });
}

export function boundQuery({ node: call, values: [sql] }: SinkUse, source: Source): SpanEdit[] | undefined {
  const table = source.language.flow.queries;
  if (!table || call.kind !== "call" || !sql || !call.args.includes(sql) || !source.isComplete(call)) return undefined;
  const driver = driverOf(call, source, table);
  const expression = driver && expressionOf(sql, source);
  if (!expression || call.end - expression.start > MAX_CHARACTERS) return undefined;
  const built = builtText(expression, source, table.opener);
  const bound = built && withPlaceholders(built.text, driver);
  if (!bound || (built.format && table.mayDrop?.(built.format, source) === false)) return undefined;

  // The values are now read at the call, so nothing on the way there may touch them.
  const between = new Set(identifiersIn(source.text.slice(expression.end, call.start)).filter(Boolean));
  const values: string[] = [];
  for (const [at, { isQuoted, before, after }] of bound.slots.entries()) {
    const value = built.values[at];
    if (!value || !isPlainValue(value, isQuoted, source)) return undefined;
    const written = source.textOf(value);
    if (identifiersIn(written).some((name) => between.has(name))) return undefined;
    values.push(before || after ? table.pattern(before, written, after) : written);
  }
  const insertions = driver.bind({ tree: source, call, sql, values });
  if (!insertions) return undefined;
  return [
    ...insertions.map(({ at, replaces = 0, text }) => ({ span: { start: at, end: at + replaces }, text })),
    { span: expression, text: asConstant(built, bound.text) },
  ];
}
