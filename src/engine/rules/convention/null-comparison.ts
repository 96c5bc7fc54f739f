import { isName, keyAt, keywords, type SqlTokens, unquoted } from "../../../languages/sql/phrases.ts";
import type { SqlToken } from "../../../languages/sql/tokens.ts";
import type { TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule } from "../rule.ts";
import { newSqlHits, shown } from "../sql-files.ts";

const STARTS_CONDITION = keywords("WHERE ON WHEN IF ELSIF ELSEIF IFF IIF WHILE HAVING QUALIFY CHECK AND");
/** After these, `= NULL` assigns or gives a default. */
const ENDS_CONDITION = keywords("SET SELECT THEN ELSE END UPDATE PROCEDURE FUNCTION TABLE ,");
const COMPARISONS = keywords("= <> !=");

function* comparisons(tokens: SqlTokens): Iterable<[left: SqlToken, operator: SqlToken, nothing: SqlToken]> {
  const outer: boolean[] = [];
  let isCondition = false;
  for (const [at, token] of tokens.entries()) {
    const { key } = token;
    if (key === "(") outer.push(isCondition);
    else if (key === ")") isCondition = outer.pop() ?? false;
    else if (STARTS_CONDITION.has(key) || (key === "OR" && at !== 1)) isCondition = keyAt(tokens, at + 1) !== "EXISTS";
    else if (ENDS_CONDITION.has(key)) isCondition = false;
    const [left, right] = [tokens[at - 1], tokens[at + 1]];
    if (isCondition && COMPARISONS.has(key) && left && right?.key === "NULL") yield [left, token, right];
  }
}

function hitOf(
  [left, operator, nothing]: [SqlToken, SqlToken, SqlToken],
  isAlone: boolean,
  context: ChangeContext,
): TextHit {
  const { line } = operator;
  const test = operator.key === "=" ? "IS NULL" : "IS NOT NULL";
  const subject = isName(left) ? `${unquoted(left)} ` : "";
  const text = context.file.lineAt(line) ?? "";
  const before = text.slice(0, operator.column);
  const spelt = nothing.text === "null" ? test.toLowerCase() : test;
  const fixed = (): string =>
    `${before}${/\S/.test(before.at(-1) ?? "") ? " " : ""}${spelt}${text.slice(nothing.column + "NULL".length)}`;
  return {
    line,
    endLine: nothing.line,
    identity: `${subject.toLowerCase()}${test}`,
    title: `${shown(`${subject}${operator.text} NULL`, context)} is never true`,
    detail: "A comparison with `NULL` is unknown whatever the other value is, so this condition matches no row.",
    fix: `Write ${shown(`${subject}${test}`, context)}.`,
    replacement: isAlone && nothing.line === line ? { line, end_line: line, text: fixed() } : undefined,
  };
}

export const nullComparison: ChangeRule = {
  id: "null-comparison",
  summary: "A condition compares with `NULL` by `=` or `<>`, which is never true.",
  severity: "Medium",
  confidence: 89,
  effort: "XS",
  roles: { test: "Medium", example: "Medium", script: "Medium" },
  lintedAs: ["CV05"],
  checkChange: (context) =>
    newSqlHits(context, ({ statements }) => {
      const found = statements.flatMap(({ tokens }) => [...comparisons(tokens)]);
      // Replacing a line for one comparison would leave its others as they are.
      const sharesLine = (at: number, other: number): boolean => found[at]?.[1].line === found[other]?.[1].line;
      return found.map((one, at) => hitOf(one, !sharesLine(at, at - 1) && !sharesLine(at, at + 1), context));
    }),
};
