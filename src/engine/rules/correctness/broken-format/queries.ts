/** Compares the placeholders of an SQL statement with the list of values that is sent with it. */
import type { Call, Node } from "../../../../code/syntax/nodes.ts";
import { isSpread, simpleName, stringValue } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isDiscarded, siblingsOf, statementOf, wrapped } from "../../../../code/syntax/usage.ts";
import { plural } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";

const STATEMENT = /^\s*(SELECT\s.*\sFROM|INSERT\s+(\w+\s+)*INTO|UPDATE\s.*\sSET|DELETE\s+FROM|REPLACE\s+INTO)\s/is;
const RUNS = /^(execute|executeQuery|executeStatement|query|exec|run|write|read|select|insert|update|delete)$/;
/** Numbered or named placeholders, comments, and PostgreSQL's operators that are spelt with a `?`. */
const UNCLEAR = /\?[\d|&?a-z]|\?\s*''|[$:]\w|%\(|--|\/\*|#/i;

/** The text of a literal, or of the one that the statement just above gave to the variable. */
function sqlOf(node: Node, source: Source): string | null {
  if (node.kind !== "name") return stringValue(node);
  const statement = statementOf(node);
  const siblings = siblingsOf(statement) ?? [];
  const above = siblings[siblings.indexOf(statement) - 1];
  const isItsValue = above?.kind === "assign" && above.operator === "=" && source.textOf(above.target) === node.name;
  return isItsValue ? stringValue(above.value) : null;
}

/** Null unless they are all in view. A call whose result is kept may only prepare the statement. */
function valuesOf(call: Call, source: Source): number | null {
  const [, list] = call.args;
  if (!list) return isDiscarded(source, wrapped(call)) ? 0 : null;
  if (list.kind !== "collection" || source.text[list.start] === "{") return null;
  // A list of lists is one row each.
  const isPlain = list.items.every((one) => one.kind !== "pair" && one.kind !== "collection" && !isSpread(one));
  return isPlain && (call.args.length === 2 || call.args[2]?.kind === "function") ? list.items.length : null;
}

export function* miscountedQueries({ source }: CodeContext): Iterable<CodeHit> {
  for (const call of source.all("call")) {
    const [first] = call.args;
    const statement = first && RUNS.test(simpleName(call) ?? "") ? sqlOf(first, source) : null;
    const bare = statement && STATEMENT.test(statement) ? statement.replace(/\\?'[^']*'|\\?"[^"]*"/g, "''") : "";
    const byPercent = source.language.library.builtIns?.formatsByOperator && !statement?.includes("?");
    const places = (byPercent ? statement?.replaceAll("%%", "").match(/%s/g) : bare.match(/\?/g))?.length ?? 0;
    const values = bare && places > 0 && !UNCLEAR.test(bare) && source.isComplete(call) ? valuesOf(call, source) : null;
    if (values === null || values === places || (byPercent && values === 0)) continue;
    yield {
      at: call,
      title: `The query has ${plural(places, "placeholder")} for ${plural(values, "value")}`,
      detail: "The database needs one value for each, so the query fails when it runs.",
      fix: "Pass one value for each placeholder.",
    };
  }
}
