/** Some steps give a column's whole new definition. What they change shows only against the migrations before. */

import type { ColumnDefinition } from "../../../../code/syntax/migrations.ts";
import type { ChangeContext } from "../../rule.ts";
import type { Operation } from "./operation.ts";

export async function withRestatedResolved(
  operations: Operation[],
  { file, change, parsed }: ChangeContext,
): Promise<Operation[]> {
  if (!operations.some(({ kind }) => kind === "restate-column")) return operations;
  const [source] = parsed.sources("new");
  const definitionIn = source?.language.library.migrations?.definitionIn;
  if (!source || !definitionIn) return operations;
  const folder = file.path.replace(/[^/]*$/, "");
  const paths = change.snapshot?.list().filter((path) => path.startsWith(folder) && path < file.path) ?? [];
  const latestFirst = await Promise.all(paths.toReversed().map((path) => change.snapshot?.read(path)));
  return operations.flatMap((operation): Operation[] => {
    const { kind, table, column = "" } = operation;
    if (kind !== "restate-column") return [operation];
    const now = definitionIn(source.text, table, column);
    let then: ColumnDefinition | null = null;
    for (const text of latestFirst) if (text?.includes(column)) then ??= definitionIn(text, table, column);
    if (!now || !then) return [];
    const retyped: Operation = { ...operation, kind: "retype-column", from: then.type, to: now.type };
    const isRequired = then.isNullable && !now.isNullable && !now.hasDefault;
    return isRequired ? [retyped, { ...operation, kind: "require-column" }] : [retyped];
  });
}
