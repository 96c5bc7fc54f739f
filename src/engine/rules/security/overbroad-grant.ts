import {
  find,
  identityOf,
  items,
  keywords,
  linesOf,
  type SqlTokens,
  shapeOf,
  unquoted,
  upTo,
} from "../../../languages/sql/phrases.ts";
import type { SqlStatement } from "../../../languages/sql/statements.ts";
import type { TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule, RuleMessage } from "../rule.ts";
import { newSqlHits, shown } from "../sql-files.ts";
import { textFaults } from "../text-faults.ts";

const TOP_ROLES = keywords(
  "accountadmin securityadmin orgadmin dba sysdba super rds_superuser cloudsqlsuperuser postgres " +
    "pg_execute_server_program pg_write_server_files pg_read_server_files pg_write_all_data",
);
const TOP_TSQL_ROLES = keywords("sysadmin securityadmin db_owner");
/** Those who run the database are meant to hold wide rights. */
const ADMINISTRATOR = /admins?$|(^|_)(dba|owner|root|postgres|superuser|service_role|migrat\w+|flyway|liquibase)$/i;
/** Rights that reach no data by themselves. */
const MILD = /^(USAGE|CONNECT|EXECUTE|PROCESS|MONITOR|SHOW DATABASES|REPLICATION (CLIENT|SLAVE))$/;
const WIDE_SCOPE = /^(ALL|FUTURE|DATABASE|SCHEMA|ACCOUNT|TABLES)\b|\*$/;
const AFTER_GRANTEES = keywords("WITH IDENTIFIED GRANTED AS REQUIRE");
const GRANTEE_KINDS = keywords("ROLE USER GROUP SHARE DATABASE APPLICATION");

function written(tokens: SqlTokens): string {
  return tokens
    .map(unquoted)
    .join(" ")
    .replace(/ ?([.@]|::) ?| (,)/g, "$1$2");
}

function topRole(role: string, holder: string, context: ChangeContext): RuleMessage {
  const who = shown(holder, context);
  return {
    title: `${who} is given ${shown(role, context)}`,
    detail: `${shown(role, context)} is an administrator's power. Whoever gets hold of ${who} can reach or change far more than its work needs.`,
  };
}

function grant(tokens: SqlTokens, context: ChangeContext): RuleMessage | null {
  const [start, on, to] = [find(tokens, "GRANT"), find(tokens, "ON"), find(tokens, "TO")];
  if (start === -1 || to < start) return null;
  const grantees = items(upTo(tokens, to + 1, AFTER_GRANTEES)).map((one) =>
    unquoted(one.find(({ key }) => !GRANTEE_KINDS.has(key))),
  );
  const holder = grantees.find((name) => /^public$/i.test(name)) ?? grantees.find((name) => !ADMINISTRATOR.test(name));
  if (!holder) return null;
  const rights = tokens.slice(start + 1, on === -1 ? to : on);
  if (on !== -1) return privileges(rights, tokens.slice(on + 1, to), holder, context);
  const role = rights.find((token) => TOP_ROLES.has(unquoted(token).toLowerCase()));
  if (role) return topRole(unquoted(role), holder, context);
  const isTotal = /^(CONTROL|ALL\b)|\bANY TABLE\b/.test(shapeOf(rights)) || /^public$/i.test(holder);
  return isTotal && !MILD.test(shapeOf(rights)) ? topRole(written(rights), holder, context) : null;
}

function privileges(rights: SqlTokens, object: SqlTokens, holder: string, context: ChangeContext): RuleMessage | null {
  const kinds = items(rights).map(shapeOf);
  const scope = shapeOf(object);
  if (kinds.every((kind) => MILD.test(kind)) || /^(ALL |FUTURE )?(SEQUENCE|FUNCTION)S?\b/.test(scope)) return null;
  const [what, where, who] = [written(rights), written(object), holder].map((text) => shown(text, context));
  const isWide = WIDE_SCOPE.test(scope);
  if (/^public$/i.test(holder)) {
    return {
      title: `Everyone is given ${what} on ${where}`,
      detail: `${who} stands for every present and future user, so any account that can connect gets ${what} on ${where}.`,
      severity: isWide || kinds.some((kind) => !kind.startsWith("SELECT")) ? "High" : "Medium",
    };
  }
  if (scope === "* . *") {
    return {
      title: `${who} is given ${what} on every database`,
      detail: `\`*.*\` covers all databases on the server, the system's own tables of accounts among them.`,
    };
  }
  if (!kinds.some((kind) => /^(ALL|CONTROL|MANAGE GRANTS)\b/.test(kind))) return null;
  return {
    title: `${who} is given ${what} on ${where}`,
    detail: `That goes beyond reading and writing rows: a fault or a stolen login of ${who} can also empty or restructure ${where}.`,
    severity: isWide ? "High" : "Medium",
  };
}

/** `CREATE ROLE … SUPERUSER`, a default role, and SQL Server's ways of adding a member to a role. */
function membership(tokens: SqlTokens, context: ChangeContext): RuleMessage | null {
  const shape = shapeOf(tokens);
  const names = tokens.map(unquoted);
  const given = (role: string | undefined, holder: string | undefined): RuleMessage | null =>
    role && holder && !ADMINISTRATOR.test(holder) ? topRole(role, holder, context) : null;
  const isTop = (name: string): boolean => TOP_TSQL_ROLES.has(name.toLowerCase());
  if (/^EXEC(UTE)? (\w+ \. )*SP_ADD(SRV)?ROLEMEMBER\b/.test(shape)) {
    const values = tokens.filter(({ kind }) => kind === "string").map(unquoted);
    return given(
      values.find(isTop),
      values.find((name) => !isTop(name)),
    );
  }
  if (/^ALTER (SERVER )?ROLE \w+ ADD MEMBER\b/.test(shape)) return given(names.find(isTop), names.at(-1));
  const opening = /^(CREATE|ALTER) (OR REPLACE )?(ROLE|USER) (IF (NOT )?EXISTS )?/.exec(shape)?.[0];
  const power = opening && /\b(SUPERUSER)\b|\bDEFAULT_ROLE = (ACCOUNTADMIN)\b/.exec(shape.slice(opening.length));
  return power ? given(power[1] ?? power[2], names[opening.split(" ").length - 1]) : null;
}

function hitsIn({ head, tokens }: SqlStatement, context: ChangeContext): TextHit[] {
  if (!/^(GRANT|ALTER|CREATE|EXEC|EXECUTE)$/.test(head)) return [];
  const grants = head === "GRANT" || tokens[1]?.key === "DEFAULT";
  const remark = grants ? grant(tokens, context) : membership(tokens, context);
  if (!remark) return [];
  const check = "List the statements that this account really runs, and compare them with what it is given here.";
  return [{ ...remark, ...linesOf(tokens), check, identity: identityOf(tokens) }];
}

export const overbroadGrant: ChangeRule = {
  id: "overbroad-grant",
  summary: "A grant or a policy gives all privileges or an administrator's role, or gives rights to everyone.",
  severity: "High",
  confidence: 85,
  effort: "S",
  area: "Governance",
  source: "CWE-269",
  roles: { script: "High", example: "Low" },
  checkChange: (context) =>
    context.file.traits.isDatabaseScript
      ? newSqlHits(context, ({ statements }) => statements.flatMap((statement) => hitsIn(statement, context)))
      : textFaults("grant", context),
};
