import type { RuleMessage } from "../../rule.ts";
import type { Operation } from "./operation.ts";

/** Names as they stand in a sentence. */
export interface Names {
  table: string;
  /** With its table, where that is known. */
  column: string;
  to: string;
  from: string;
}

export const DROPS = "The migration drops ";

export function dropped(what: string, loss: string): RuleMessage {
  return {
    title: `${DROPS}${what}`,
    detail: `It drops ${what} and ${loss}. A rollback cannot bring the data back, and code that still uses it fails from that moment.`,
    fix: "Decide whether the data may go, and record the decision.",
    check: `Search the deployed code, jobs and reports for ${what}, and see whether it holds data in production.`,
    decision: {
      why: `Whether anything still needs the data in ${what}, or a duty to retain it applies, cannot be told from the change.`,
      options: [
        "Drop it now, having confirmed that nothing reads it and that a backup exists",
        "Archive the data, then drop it",
        "Stop using it in this release, and drop it in a later one",
      ],
    },
  };
}

function moved({ column }: Names): RuleMessage {
  return {
    title: `The migration moves the values of ${column} and drops it`,
    detail:
      "Code that is still running during the deploy fails on the old column, and a value that the copy passes over is lost.",
    fix: "Drop the column in a later release, once the copy has been checked. Or deploy with downtime.",
    severity: "Low",
  };
}

function required({ table, column }: Names): RuleMessage {
  return {
    title: `${column} is added as required with no default`,
    detail: `Rows already in ${table} have no value for it, so the migration fails on them or, on MySQL, fills in an empty one. Code that is still running does not set it on insert.`,
    fix: "Decide what value existing rows get, and when.",
    check: `Run the migration on a copy of the database in which ${table} has rows.`,
    decision: {
      why: `The right value for existing rows, and how long ${table} may be locked to set it, depend on its data and traffic.`,
      options: [
        "Give the column a default in the database",
        "Add it as nullable, backfill in batches, and require it in a later migration",
        "Backfill and require it in one maintenance window",
      ],
    },
  };
}

function renamed(what: string, to: string): RuleMessage {
  return {
    title: `${what} is renamed to ${to}`,
    joinedBy: "rename",
    detail:
      "The old name stops working when the migration runs, so code that is still running during the deploy fails.",
    fix: "Add the new name beside the old one, move readers and writers over, and remove the old one in a later release. Or deploy with downtime.",
    check: `Search the release that is now deployed for ${what}.`,
  };
}

function narrowed({ from: known, isExplicit }: Operation, { column, from, to }: Names): RuleMessage {
  const fix = "Confirm that every stored value fits, and say in the migration what happens to those that do not.";
  const harm = "A value that does not fit is cut short or makes the migration fail";
  if (known === undefined && !isExplicit) {
    const detail = `Its old type is not in view. ${harm}, and the table may be rewritten under a lock.`;
    return { title: `Does every value of ${column} fit ${to}?`, detail, fix, severity: "Low", confidence: 60 };
  }
  return {
    title: `${column} is narrowed to ${to}`,
    detail:
      known === undefined ? "The conversion cuts or rounds the stored values for good." : `It was ${from}. ${harm}.`,
    fix,
    check: `Query the longest or largest value of ${column} in production.`,
  };
}

export function remarkOn(hazard: Operation, names: Names, avoidsLocks: boolean): RuleMessage {
  const { table, column, to } = names;
  switch (hazard.kind) {
    case "drop-column":
      return hazard.isCopied ? moved(names) : dropped(column, "every value in it");
    case "drop-schema":
      return dropped(table, "all that it contains");
    case "add-required-column":
      return required(names);
    case "rename-table":
      return renamed(table, to);
    case "rename-column":
      return renamed(column, to);
    case "retype-column":
      return narrowed(hazard, names);
    case "delete-rows":
      return {
        title: `The migration deletes every row of ${table}`,
        detail: `It empties ${table} in each environment that it runs in, and a rollback cannot bring the rows back.`,
        fix: "Delete only the rows that have to go, or copy them elsewhere first.",
        check: `Count the rows of ${table} in production.`,
      };
    case "require-column":
      return {
        title: `${column} becomes required with no backfill`,
        detail: `The migration fails if any row of ${table} still has a null there, and it fills in none.`,
        fix: "Set a value for the null rows first, unless an earlier migration already has.",
        severity: "Low",
        confidence: 65,
      };
    case "locking-index":
      return {
        title: `Building this index can block writes to ${table}`,
        detail: `On PostgreSQL and SQL Server, a plain index build holds up writes to ${table} until it ends, which matters if the table is large.`,
        fix: "On a large table, build it online: `CONCURRENTLY` outside a transaction on PostgreSQL, `ONLINE = ON` on SQL Server, `LOCK=NONE` on MySQL.",
        // A table's size is not in the change, so this is only a note unless something there speaks of locks or size.
        severity: hazard.isExplicit || avoidsLocks ? "Medium" : "Info",
        confidence: 70,
      };
    default:
      return dropped(table, "every row in it");
  }
}
