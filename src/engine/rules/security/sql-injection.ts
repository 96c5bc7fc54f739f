import { sinkUses } from "../../../code/flow/sinks.ts";
import type { Taint } from "../../../code/flow/value.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { enclosing, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { Severity } from "../../../contract/vocabulary.ts";
import { wordsOf } from "../../../shared/wording.ts";
import type { ChangeRule, CodeRule, Merit } from "../rule.ts";
import { boundQuery } from "./bound-query.ts";
import { dynamicSql } from "./dynamic-sql.ts";
import { type Injection, injections } from "./injection.ts";

const STATEMENT =
  /\b(select\b[\s\S]*\bfrom|insert\s+(or \w+ |ignore )?into|update\s+\S+\s+set|delete\s+from|(drop|alter|create|truncate)\s+(table|index|database|schema|view|user)|merge\s+into|order\s+by|where\s+\S+\s*(=|<|>|like\b|in\b))/i;
const CONDITION = /^\s*\(?[\w.()]+\s*(=|<>|!=|<=?|>=?|\s(i?like|in))\s*\(?['"%]*\0/i;

const FOLLOWS_OPERATOR = /\b(in|values)\s*\([^)]*$|\b(limit|offset|between|where|and|or)\s*$/i;
/** Statements about the database's own files and settings. */
const ADMINISTERS = /^\s*(attach|pragma|vacuum|backup)\b/i;
const SORTS = /\border\s+by\b[^)]*$/i;

/** Names under which code keeps pieces of SQL and its own schema, which no user supplies. */
const STRUCTURAL = new Set(
  "sql query stmt statement clause clauses where condition conditions placeholders marks params prefix schema dialect joins fragment".split(
    " ",
  ),
);
const CONFIGURED = new Set(["table", "tables", "column", "columns", "cols", "fields", "db", "database", "index"]);

/** Inside quotes or after a comparison a value is data, whatever it is called. */
function standsAsValue({ before }: Taint): boolean {
  return /(['=<>]|'%|\blike)\s*$/i.test(before) || before.split("'").length % 2 === 0;
}

/** A record's own key came from the database. */
function isOwnKey(origin: Node, source: Source): boolean {
  if (origin.kind === "member") return /^(id|pk)$/i.test(origin.name) && source.variables.isSelf(origin.object);
  const isOwnMethod =
    source.language.declarations.bareNamesAreCalls === true && source.whole && !source.variables.of(origin);
  return (
    isOwnMethod && origin.kind !== "parameter" && source.textOf(origin) === "id" && enclosing(origin, "class") !== null
  );
}

/** A name cannot be bound, so most programs splice their own. The one to sort by is the one that users choose. */
function weigh(taint: Taint): Severity | undefined {
  if (ADMINISTERS.test(taint.before)) return "Low";
  if (standsAsValue(taint) || FOLLOWS_OPERATOR.test(taint.before)) return undefined;
  return SORTS.test(taint.before) ? "Medium" : "Low";
}

const sql: Injection = {
  hazard: "sql",
  target: "a SQL statement",
  harm: "rewrite the statement, and read or change any data that this connection can",
  probe: { input: "`'`", sign: "the database reports a syntax error" },
  looksThePart: ({ value: { text } }) => STATEMENT.test(text) || CONDITION.test(text),
  mend: boundQuery,
  weigh,
  suspects(taint, source) {
    const [origin] = taint.steps;
    if (!origin) return true;
    // Outside quotes, what a function returns or an object holds for itself is a piece of SQL that the program made.
    const isMade = origin.kind === "call" && !/^(get|fetch)$/i.test(simpleName(origin) ?? "");
    if (isMade && wordsOf(simpleName(origin) ?? "").includes("sql")) return false;
    if (isOwnKey(origin, source)) return false;
    if (standsAsValue(taint)) return true;
    if (isMade || (origin.parent?.kind === "function" && origin.parent.receiver === origin)) return false;
    const words = wordsOf(simpleName(origin.kind === "parameter" ? origin.target : origin) ?? "");
    const isOwnState =
      origin.kind !== "parameter" ||
      origin.modifiers.includes("field") ||
      taint.steps.some((step) => step.kind === "assign" && step.target.kind === "member");
    // With no constant text before it, it is the statement itself that something is added to.
    return (
      /\w/.test(taint.before) && !words.some((word) => STRUCTURAL.has(word) || (isOwnState && CONFIGURED.has(word)))
    );
  },
};

const PLACEHOLDER = /[=<>(,]\s*(\?|\$\d|%s|%\(\w+\)s|[:@]\w+)/;

const boundValues: Merit = {
  rank: 4,
  *inFile({ file, parsed }) {
    const added = [...file.changedLines("new")].some(([, text]) =>
      /\b(select|insert|update|delete|where)\b/i.test(text),
    );
    for (const source of added && file.role === "source" ? parsed.sources("new") : []) {
      for (const { node, values } of sinkUses(source, "sql")) {
        const sql = stringValue(values[0]) ?? "";
        const line = source.lineAt(node.start);
        if (PLACEHOLDER.test(sql) && /\b(from|into|set)\b/i.test(sql) && file.isAdded(line))
          yield { line, text: "The SQL is constant, and its values are bound as parameters" };
      }
    }
  },
};

export const sqlInjection: CodeRule & ChangeRule = {
  id: "sql-injection",
  summary: "Request input, or a value of unknown origin, becomes part of the text of a SQL statement.",
  severity: "Critical",
  confidence: 95,
  effort: "S",
  praises: [boundValues],
  source: "OWASP:A03",
  lintedAs: ["S608", "B608", "G201", "G202", "CA2100"],
  roles: { example: "Medium", script: "Medium" },
  hazard: "sql",
  check: (context) => injections(sql, sinkUses(context.source, "sql"), context),
  checkChange: dynamicSql,
};
