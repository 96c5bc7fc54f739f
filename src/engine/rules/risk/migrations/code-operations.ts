/** Reads a migration that is written in a programming language, by its framework's vocabulary. */

import type { Argument, MigrationVerb, Vocabulary } from "../../../../code/syntax/migrations.ts";
import type { Call, Node } from "../../../../code/syntax/nodes.ts";
import {
  declaredName,
  enclosing,
  optionOf,
  positionalArguments,
  receiverOf,
  simpleName,
  stringValue,
} from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { textOfSql } from "../../../../languages/sql/embedded.ts";
import { readScript } from "../../../../languages/sql/script.ts";
import { columnSteps, type MigrationStep } from "./columns.ts";
import { EMPTIES, namesRollback, type Operation, RUNS_SQL } from "./operation.ts";
import { sqlOperations } from "./sql-operations.ts";

/** Django's arguments that run on a rollback, or that never reach the database. */
const NOT_RUN = new Set(["reverse_sql", "reverse_code", "state_operations"]);
const MAX_HELPER_DEPTH = 2;

function argument(call: Call, where: Argument = []): Node | null {
  for (const place of where) {
    const node = typeof place === "number" ? positionalArguments(call)[place] : optionOf(call, place);
    if (node) return node;
  }
  return null;
}

function meaningIn(table: Vocabulary["calls"], call: Call): MigrationVerb | undefined {
  const name = simpleName(call) ?? "";
  const receiver = receiverOf(call);
  const key = [`${receiver && simpleName(receiver)}.${name}`, name].find((one) => Object.hasOwn(table, one));
  return key === undefined ? undefined : table[key];
}

/** It runs only on the way down, itself or as a helper. */
function isRollback(source: Source, start: Node, depth = 0): boolean {
  for (let node: Node = start; node.parent; node = node.parent) {
    const { parent } = node;
    if (node.kind === "function" && namesRollback(declaredName(node) ?? "")) return true;
    if (node.kind === "pair" && NOT_RUN.has(node.key ?? "")) return true;
    if (parent.kind !== "call") continue;
    if (node.kind === "function" && /^(down|revert)$/.test(simpleName(parent) ?? "")) return true;
  }
  const helper = depth < MAX_HELPER_DEPTH ? enclosing(start, "function") : null;
  const name = helper && declaredName(helper);
  const callers = name ? source.all("call").filter((call) => call !== start && simpleName(call) === name) : [];
  return callers.length > 0 && callers.every((call) => isRollback(source, call, depth + 1));
}

class OperationReader {
  readonly #source: Source;
  readonly #path: string;
  readonly #vocabulary: Vocabulary;

  constructor(source: Source, path: string) {
    this.#source = source;
    this.#path = path;
    this.#vocabulary = source.language.library.migrations ?? { calls: {}, inTable: {} };
  }

  operationsOf(call: Call): Operation[] {
    const fromSql = RUNS_SQL.test(simpleName(call) ?? "") ? this.#rawSql(call) : [];
    if (fromSql.length > 0) return fromSql;
    const steps = this.#emptying(call) ?? this.#stepsOf(call);
    if (!steps) return [];
    const source = this.#source;
    const place = {
      line: source.lineAt(call.callee.end - 1),
      endLine: source.linesOf(call).endLine,
      isDown: isRollback(source, call),
    };
    const text = call.args.filter(({ kind }) => kind !== "function").map((node) => source.textOf(node));
    const own = `${simpleName(call)} ${text.join("").replace(/\b[ub](?=['"])|\W/g, "")}`;
    const isSchema = !steps.some(({ kind, column }) => kind === "backfill" && !column);
    return [...steps, ...(isSchema ? [{ kind: "other" as const, table: "", text: own }] : [])].map((step) => ({
      ...step,
      ...place,
    }));
  }

  #rawSql(call: Call): Operation[] {
    const given = argument(call, [0, "sql", "sqltext"]);
    return (given?.kind === "collection" ? given.items : [given]).flatMap((node) => {
      const sql = node && textOfSql(node, this.#source);
      if (!sql) return [];
      const { line, endLine } = this.#source.linesOf(sql.node);
      const isHeredoc = this.#source.textOf(sql.node).startsWith("<<");
      const firstLine = isHeredoc && !sql.text.startsWith("\n") ? line + 1 : line;
      const script = readScript(sql.text, { path: this.#path, firstLine, startsFile: true });
      const isDown = isRollback(this.#source, call);
      // Pieces joined across lines lose their line breaks, so such a statement is marked whole.
      const keepsLines = sql.text.includes("\n") || line === endLine;
      return sqlOperations(script, this.#source.isComplete(sql.node)).map((operation) => ({
        ...operation,
        ...(isHeredoc || (keepsLines && operation.endLine <= endLine) ? {} : { line, endLine }),
        isDown,
      }));
    });
  }

  /** `Order.delete_all`, `Order.objects.all().delete()`, `knex("orders").del()`: no condition anywhere in the chain. */
  #emptying(call: Call): MigrationStep[] | null {
    if (!EMPTIES.test(simpleName(call) ?? "") || call.args.length > 0 || call.parent?.kind === "member") return null;
    let node = receiverOf(call);
    while (node && /^(all|objects|unscoped|query)$/.test(simpleName(node) ?? ""))
      node = node.kind === "call" ? receiverOf(node) : node.kind === "member" ? node.object : null;
    const isModel = node?.kind === "name" && /^[A-Z]/.test(node.name);
    const isTable = node?.kind === "call" && /^(table|knex|trx|db)$/.test(simpleName(node) ?? "");
    const table = node?.kind === "call" && isTable ? stringValue(node.args[0]) : isModel && node && simpleName(node);
    return table ? [{ kind: "delete-rows", table }] : null;
  }

  /** The call that handed out this call's receiver, as a block's parameter or in a `with`. */
  #opener(call: Call): Call | null {
    const receiver = receiverOf(call);
    const binding = receiver?.kind === "name" ? this.#source.variables.of(receiver)?.bindings : undefined;
    if (binding?.[0]?.node.kind === "parameter") {
      const owner = binding[0].node.parent?.parent;
      return owner?.kind === "call" ? owner : null;
    }
    const resource = binding ? enclosing(call, "try")?.resources[0] : undefined;
    const isOwn = resource?.kind === "assign" && receiver && simpleName(resource.target) === simpleName(receiver);
    return isOwn && resource.value?.kind === "call" ? resource.value : null;
  }

  #stepsOf(call: Call): MigrationStep[] | null {
    const { calls, inTable } = this.#vocabulary;
    const opener = this.#opener(call);
    const scope = opener && meaningIn(calls, opener);
    if (scope?.kind === "create-table") return [];
    const isInTable = opener && scope?.kind === "open-table";
    const meaning = meaningIn(isInTable ? inTable : calls, call);
    if (!meaning || meaning.kind === "open-table") return isInTable ? [] : null;
    const named = isInTable ? argument(opener, scope.table) : argument(call, meaning.table);
    if (!named && meaning.table) return null;
    // With an argument too few it is a table's own method of that name, on a table that is not in view.
    if (meaning.to && !argument(call, meaning.to)) return null;
    const base = { table: this.#nameOf(named), to: this.#nameOf(argument(call, meaning.to)) || undefined };
    const first = argument(call, meaning.column);
    if (meaning.column && !first) return null;
    const given = meaning.many ? positionalArguments(call).slice(Number(meaning.column?.[0])) : [first];
    const { kind } = meaning;
    return given
      .flatMap((node) => (node?.kind === "collection" && kind === "drop-column" ? node.items : [node]))
      .flatMap((node) => {
        const step = { ...base, column: this.#nameOf(node) || undefined };
        return columnSteps(kind, step, call, this.#source, this.#vocabulary);
      });
  }

  #nameOf(node: Node | null): string {
    if (!node) return "";
    const inner = node.kind === "call" ? (optionOf(node, "name") ?? node.args[0]) : null;
    return stringValue(node) ?? stringValue(inner) ?? this.#source.textOf(node);
  }
}

export function codeOperations(source: Source, path: string): Operation[] {
  const reader = new OperationReader(source, path);
  return source
    .all("call")
    .filter(({ callee }) => source.isReal({ start: callee.end - 1, end: callee.end }))
    .toSorted((a, b) => a.callee.end - b.callee.end)
    .flatMap((call) => reader.operationsOf(call));
}
