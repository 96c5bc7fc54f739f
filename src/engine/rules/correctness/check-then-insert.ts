import { newHits } from "../code-hits.ts";
import type { ChangeRule, RuleInfo } from "../rule.ts";
import { isMigrationFile, isSetUp, newSqlHits } from "../sql-files.ts";
import { racesInCode } from "./check-then-insert/in-code.ts";
import { racesInSql } from "./check-then-insert/in-sql.ts";

const INFO: RuleInfo = {
  id: "check-then-insert",
  summary: "A row is looked for and then inserted in a separate step, so two callers can both insert it.",
  severity: "Medium",
  confidence: 85,
  effort: "S",
  source: "CWE-367",
};

/** A command that somebody runs once, to install the program. */
const INSTALLS = /(^|\/)(cli|commands?|console|bin|tasks)\/.*(init(?!_)|install|setup|bootstrap)[^/]*$/i;

export const checkThenInsert: ChangeRule = {
  ...INFO,
  checkChange(context) {
    const { traits, path } = context.file;
    if (traits.isDatabaseScript) return newSqlHits(context, (script) => racesInSql(script, context));
    return isMigrationFile(path) || isSetUp(path) || INSTALLS.test(path)
      ? []
      : newHits({ ...INFO, check: racesInCode }, context);
  },
};
