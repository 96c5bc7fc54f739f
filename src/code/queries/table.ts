/** How a language's database drivers take values apart from the SQL, and the ways in which they do. */
import type { Call, Node } from "../syntax/nodes.ts";
import { simpleName } from "../syntax/shapes.ts";
import type { SyntaxTree } from "../syntax/tree.ts";

export interface QueryTable {
  /** What starts a value inside a string, which `}` ends. */
  opener?: string;
  /** An expression for a value between LIKE's wildcards, either of which may be empty. */
  pattern(before: string, value: string, after: string): string;
  drivers: readonly Driver[];
  /** Other database modules. In a file that imports one, a usual name shows no driver. */
  others?: RegExp;
  /** False if the file needs this call that formats the SQL, as Go does to use its import. */
  mayDrop?(format: Call, tree: SyntaxTree): boolean;
}

export interface Driver {
  /** A spelling of the call that shows the driver by itself. */
  proof?: RegExp;
  /** Or, the file imports this driver alone, and every spelling of the call is a usual one. */
  imported?: { module: RegExp; usual: RegExp };
  /** The first has the number 1. */
  placeholder(number: number): string;
  /** Null if this call has no place for the values. */
  bind(site: QuerySite): Insertion[] | null;
  /** It takes a condition, and not a whole statement. */
  takesCondition?: true;
  /** It sends each value's type, so text is no stand-in for a number. */
  isTyped?: true;
}

export interface QuerySite {
  tree: SyntaxTree;
  call: Call;
  /** The argument that holds the SQL. */
  sql: Node;
  /** As code. */
  values: string[];
}

export interface Insertion {
  at: number;
  /** How many characters it takes the place of. */
  replaces?: number;
  text: string;
}

export const questionMark = (): string => "?";
export const dollarNumber = (number: number): string => `$${number}`;

/** Joins the wildcards and the value with an operator. */
export function joinedBy(operator: string, quote = '"'): QueryTable["pattern"] {
  return (before, value, after) =>
    [before && quote + before + quote, value, after && quote + after + quote].filter(Boolean).join(` ${operator} `);
}

/** The values follow the SQL, which must be the last argument but for a callback. */
export function afterSql(written: (values: string[]) => string = (values) => values.join(", ")): Driver["bind"] {
  return ({ call, sql, values }) => {
    const [next] = call.args.slice(call.args.indexOf(sql) + 1);
    return next && next.kind !== "function" ? null : [{ at: sql.end, text: `, ${written(values)}` }];
  };
}

export const asList = (values: string[]): string => `[${values.join(", ")}]`;

/** The call's result is put in a variable, and statements on that follow, or open the block that it is a resource of. */
export function inStatements(written: (variable: string, values: string[]) => string[]): Driver["bind"] {
  return ({ tree: { text }, call: { parent: assign, end }, values }) => {
    const variable = assign?.kind === "assign" && assign.target.kind === "name" ? simpleName(assign.target) : null;
    const holder = assign?.parent;
    if (!assign || !variable || !holder) return null;
    const isResource = holder.kind === "try" && holder.resources.at(-1) === assign;
    const [found, close = ""] = (isResource ? /^(\s*\)\s*\{) *\n/ : /^(;) *\n/).exec(text.slice(end, end + 200)) ?? [];
    if (!found || !(isResource || holder.kind === "block")) return null;
    const lineStart = isResource ? end + found.length : text.lastIndexOf("\n", assign.start) + 1;
    // After `if (ready)`, a second statement would fall outside the condition.
    if (!isResource && /\)\s*$|\belse\s*$/.test(text.slice(Math.max(0, assign.start - 200), assign.start))) return null;
    const indent = /^[ \t]*/.exec(text.slice(lineStart, lineStart + 200))?.[0] ?? "";
    const lines = written(variable, values).map((line) => `\n${indent}${line}`);
    return [{ at: end + close.length - 1, replaces: 1, text: close.slice(-1) + lines.join("") }];
  };
}
