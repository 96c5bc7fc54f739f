import {
  find,
  inside,
  isName,
  items,
  keyAt,
  linesOf,
  type SqlName,
  type SqlTokens,
  shapeOf,
  unquoted,
} from "../../../languages/sql/phrases.ts";
import { readScript, type Script } from "../../../languages/sql/script.ts";
import { alterationOf, columnsAdded, creationOf, selectList, tableRead } from "../../../languages/sql/tables.ts";
import { groupBy } from "../../../shared/collections.ts";
import { listed, wordsOf } from "../../../shared/wording.ts";
import type { Change } from "../../ingest/change.ts";
import type { TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { endsInView, newSqlHits, shown } from "../sql-files.ts";

/** Matched at the end of a name, so `email_hash` and `ssn_last4` are not among them. */
const PERSONAL =
  /(^|_)(ssn|social_security|national_(id|insurance)|passport|(tax|taxpayer)_id|drivers?_licen[cs]e|date_of_birth|birth_?date|dob|credit_card|card_(number|no|num)|card_pan|cvv|iban|bank_account|medical_record|mrn|diagnosis(_code)?|e_?mail(_addr(ess)?)?|phone|mobile_number|(home|street)_address)(_(number|num|no))?$/;
const NOT_PERSONAL =
  /(^|_)(is|has|can|allow|send|notify|by|via|masked|hashed|encrypted|tokenized|redacted|support|company|store|office|branch)_/;
const PROTECTED = /\b(MASKING POLICY|MASKED WITH|ENCRYPTED WITH|(WITH|SET) TAG|TAG \()/;
const WHOLE_TABLE = "*";
const MAX_LINES_MARKED = 30;
const UNSURE = { severity: "High", certainty: "uncertain", confidence: 65 } as const;

interface Exposure {
  table: SqlName;
  /** Each a definition, or an item of a select list. */
  columns: SqlTokens[];
  source: SqlName | null;
  isQuery: boolean;
}

const lastPart = (id: string): string => id.slice(id.lastIndexOf(".") + 1);
const keyOf = (table: SqlName, column: string): string => `${lastPart(table.id)} ${column.toLowerCase()}`;

function exposureOf(tokens: SqlTokens): Exposure | null {
  const altered = alterationOf(tokens);
  if (altered) {
    const start = altered.actions.findIndex((action) => keyAt(action, 0) === "ADD");
    const actions = start === -1 ? [] : altered.actions.slice(start);
    const columns = actions.flatMap((action) => (keyAt(action, 0) === "ADD" ? columnsAdded(action) : [action]));
    return { table: altered.table, columns, source: null, isQuery: false };
  }
  const created = creationOf(tokens);
  if (!created || created.isTemporary) return null;
  const table = created.name;
  const query = selectList(tokens);
  const declared = keyAt(tokens, table.next) === "(" ? items(inside(tokens, table.next)) : [];
  if (!query) return { table, columns: declared, source: null, isQuery: false };
  // Only a column that is passed on as it is, not one that goes through a function or a `CASE`.
  const bare = query.columns.filter((item) => item.every((token) => isName(token) || token.key === "."));
  const columns = bare.flatMap((item) => {
    const alias = find(item, "AS");
    return item.length > 7 ? [] : [item.slice(alias === -1 ? -1 : alias - 1)];
  });
  const ownsMasks = declared.some((column) => PROTECTED.test(shapeOf(column)));
  return { table, columns: ownsMasks ? declared : columns, source: tableRead(tokens.slice(query.next)), isQuery: true };
}

function* masksIn(tokens: SqlTokens): Iterable<string> {
  if (!PROTECTED.test(shapeOf(tokens))) return;
  const altered = alterationOf(tokens);
  const table = altered?.table ?? creationOf(tokens)?.name;
  if (!table) return;
  const hasList = keyAt(tokens, table.next) === "(";
  if (!altered && find(tokens, "TAG", table.next) !== -1) yield keyOf(table, WHOLE_TABLE);
  for (const part of altered?.actions ?? (hasList ? items(inside(tokens, table.next)) : [])) {
    if (!PROTECTED.test(shapeOf(part))) continue;
    const column = part.find(({ key }) => !/^(ALTER|MODIFY|ADD|COLUMN|\()$/.test(key));
    yield keyOf(table, column?.key === "SET" ? WHOLE_TABLE : unquoted(column));
  }
}

const MASKS = new WeakMap<Change, Set<string>>();

/** The columns that any SQL file of the change masks, since policies are often attached in a file of their own. */
function masksOf(change: Change): ReadonlySet<string> {
  const known = MASKS.get(change);
  if (known) return known;
  const masks = new Set<string>();
  for (const file of change.files.filter(({ traits }) => traits.isDatabaseScript)) {
    for (const { lines, firstLine } of file.excerpts("new")) {
      const text = lines.join("\n");
      if (!/mask|encrypted|\btag\b/i.test(text)) continue;
      const { statements } = readScript(text, { path: file.path, firstLine, startsFile: firstLine === 1 });
      for (const { tokens } of statements) for (const mask of masksIn(tokens)) masks.add(mask);
    }
  }
  MASKS.set(change, masks);
  return masks;
}

function isExposed(column: SqlTokens, { table, source }: Exposure, change: Change): boolean {
  const name = unquoted(column[0]);
  const words = wordsOf(name).join("_");
  if (!PERSONAL.test(words) || NOT_PERSONAL.test(words) || /^(BOOL|BIT$)/.test(keyAt(column, 1))) return false;
  if (PROTECTED.test(shapeOf(column))) return false;
  const masks = masksOf(change);
  return ![table, source].some((one) => one && (masks.has(keyOf(one, name)) || masks.has(keyOf(one, WHOLE_TABLE))));
}

/** One hit for each column, with the table as its symbol and the column as its title until they are gathered. */
function* columnsIn({ dialect, statements }: Script, context: ChangeContext): Iterable<TextHit> {
  const masks = (tokens: SqlTokens): boolean => /\b(MASKING POLICY|MASKED WITH)\b/.test(shapeOf(tokens));
  if (dialect !== "snowflake" && !statements.some(({ tokens }) => masks(tokens))) return;
  for (const statement of statements) {
    const exposure = exposureOf(statement.tokens);
    // Below a hunk, an `ALTER` may attach the policy, unless this table is seen to name its policies in place.
    if (!exposure || !(context.file.whole || masks(statement.tokens))) continue;
    const { table, columns, isQuery } = exposure;
    const holder = shown(table.text, context);
    for (const column of endsInView(statement, context) ? columns : columns.slice(0, -1)) {
      if (!isExposed(column, exposure, context.change)) continue;
      yield {
        ...linesOf(column),
        identity: keyOf(table, unquoted(column[0])),
        symbol: table.text,
        title: shown(unquoted(column[0]), context),
        detail: isQuery
          ? `Unless a policy on the source table covers it, every role that can read ${holder} sees the real values.`
          : `This change attaches no masking policy or tag, so every role that can read ${holder} sees the real values.`,
        check: `Look ${holder} up in the policy references, or query it as a role that should not see personal data.`,
        ...(isQuery || dialect !== "snowflake" || !context.file.whole ? UNSURE : {}),
      };
    }
  }
}

/** One finding for a table, from its first such column to the last that the same hunk shows. */
function gathered(columns: readonly LineHit[], { file }: ChangeContext): LineHit[] {
  const [first] = columns;
  if (!first) return [];
  const last = Math.min(columns.at(-1)?.line ?? first.line, first.line + MAX_LINES_MARKED);
  let endLine = first.line;
  while (endLine < last && file.isInHunk(endLine + 1)) endLine++;
  return [{ ...first, endLine, title: `Personal data in ${listed(columns.map(({ title }) => title))} is not masked` }];
}

export const unmaskedPii: ChangeRule = {
  id: "unmasked-pii",
  summary: "A new column or view holds personal or regulated data and has no masking policy.",
  severity: "Critical",
  confidence: 80,
  effort: "S",
  area: "Compliance",
  source: "CWE-359",
  roles: { script: "High" },
  checkChange(context) {
    const columns = newSqlHits(context, (script) => columnsIn(script, context));
    return [...groupBy(columns, ({ symbol }) => symbol).values()].flatMap((ofTable) => gathered(ofTable, context));
  },
};
