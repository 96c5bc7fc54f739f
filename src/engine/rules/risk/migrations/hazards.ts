/** Which steps of a migration put data or availability at risk, given the steps around them. */
import { idOf } from "../../../../languages/sql/phrases.ts";
import { isScratch } from "../../../../languages/sql/tables.ts";
import type { Operation } from "./operation.ts";

// Comparing the room that two column types have.

interface Capacity {
  family: "text" | "integer" | "decimal" | "time";
  size: number;
  scale: number;
}

const INTEGER_BYTES: Readonly<Record<string, number>> = { tiny: 1, small: 2, medium: 3, "": 4, big: 8 };
const FLOAT_DIGITS = 15;
const SHORT_TEXT = 50;
/** What a text type with no stated size holds at the least. */
const LONG_TEXT = 65_535;

function capacityOf(type: string): Capacity | null {
  const [name = "", rest = ""] = type
    .toLowerCase()
    .replace(/^\w+\./, "")
    .split("(");
  const [size, scale = 0] = (rest.replaceAll("_", "").match(/\d+/g) ?? []).map(Number);
  const integer = /^(?:unsigned)?(tiny|small|medium|big|)_?int(?:eger|([248]))?$/.exec(name);
  if (integer) return { family: "integer", size: Number(integer[2] ?? INTEGER_BYTES[integer[1] ?? ""]), scale: 0 };
  if (name === "bytes") return { family: "integer", size: size ?? 4, scale: 0 };
  if (/^(float|double|real)/.test(name)) return { family: "decimal", size: FLOAT_DIGITS, scale: FLOAT_DIGITS };
  if (/char|text|string|unicode/.test(name))
    return { family: "text", size: Math.min(size ?? LONG_TEXT, LONG_TEXT), scale: 0 };
  if (/^(numeric|decimal|number)$/.test(name) && size !== undefined)
    return { family: "decimal", size: size - scale, scale };
  return /^(date$|datetime|timestamp)/.test(name) ? { family: "time", size: name === "date" ? 1 : 2, scale: 0 } : null;
}

function isNarrower(to: string, from: string): boolean {
  const [next, last] = [capacityOf(to), capacityOf(from)];
  if (!next || !last) return false;
  if (next.family !== last.family) return last.family === "text" || (next.family === "integer" && last.scale > 0);
  return next.size < last.size || next.scale < last.scale;
}

/** So small that a column is hardly ever widened to it. */
function isSmall(type: string): boolean {
  const capacity = capacityOf(type);
  return capacity?.family === "text"
    ? capacity.size <= SHORT_TEXT
    : capacity?.family === "integer" && capacity.size <= 2;
}

export interface MigrationSetting {
  /** The tables that earlier migrations of this change create, which hold no data yet. */
  isNew(id: string): boolean;
  /** The file lays a schema down from nothing, so it clears the way for its own tables. */
  isBaseline: boolean;
  /** Some text in it inserts rows, perhaps in a statement that is put together as it runs. */
  insertsRows: boolean;
  /** What its name and comments say that it does to types. */
  intent: "widen" | "narrow" | null;
}

/** ClickHouse drops its views with `DROP TABLE`. */
const VIEW = /_(mv|view)$/;

const tableOf = ({ table }: Operation): string => idOf(table);
const columnOf = (operation: Operation): string => `${tableOf(operation)} ${operation.column?.toLowerCase()}`;
const targetOf = ({ to = "" }: Operation): string => idOf(to);

/** What the whole migration does, earlier or later than the step in hand. */
class MigrationPlan {
  readonly #facts = new Set<string>();
  readonly typesRestored = new Map<string, string | undefined>();

  constructor(operations: readonly Operation[]) {
    for (const operation of operations) {
      const { kind, isDown } = operation;
      if (isDown && kind === "retype-column") this.typesRestored.set(columnOf(operation), operation.to);
      if (isDown) continue;
      this.#facts.add(`${kind} ${tableOf(operation)}`);
      if (kind === "add-column" || kind === "backfill") this.#facts.add(`fills ${columnOf(operation)}`);
      if (kind === "rename-table" || kind === "copy-rows") this.#facts.add(`${kind} to ${targetOf(operation)}`);
      if (kind === "drop-column") this.#facts.add(`drops ${columnOf(operation)}`);
      if (kind === "rename-column") this.#facts.add(`replaces ${tableOf(operation)} ${operation.to?.toLowerCase()}`);
      if (kind === "copy-rows" && isScratch(tableOf(operation))) this.#facts.add(`restores ${targetOf(operation)}`);
      if (/\bvalidate constraint\b/.test(operation.text ?? "")) this.#facts.add("validate ");
    }
  }

  does(kind: Operation["kind"] | `${"rename-table" | "copy-rows"} to` | "validate", id = ""): boolean {
    return this.#facts.has(`${kind} ${id}`);
  }

  /** The column is made again, and code writes its values back. */
  refills(operation: Operation): boolean {
    return this.#facts.has(`fills ${columnOf(operation)}`) && this.does("backfill");
  }

  drops(operation: Operation): boolean {
    return this.#facts.has(`drops ${columnOf(operation)}`);
  }

  /** Another column, which was filled beside it, takes its name. */
  swaps(operation: Operation): boolean {
    return this.#facts.has(`replaces ${columnOf(operation)}`);
  }

  /** Its rows are copied to a new table that ends up under the same name. */
  rebuilds(id: string): boolean {
    if (this.does("create-table", id) && this.#facts.has(`restores ${id}`)) return true;
    return this.does("copy-rows", id) && (this.does("rename-table to", id) || this.does("create-table", id));
  }
}

/** What the steps so far have done. */
class MigrationProgress {
  /** Tables that hold nothing but what this migration put there. */
  readonly fresh = new Set<string>();
  readonly filled = new Set<string>();
  readonly addedColumns = new Set<string>();
  /** The statements that write rows. */
  readonly #writes: string[] = [];

  record(operation: Operation, plan: MigrationPlan): void {
    const { kind } = operation;
    const id = tableOf(operation);
    if (kind === "create-table" || kind === "create-temporary" || kind === "delete-rows") this.fresh.add(id);
    if (kind === "rename-table" && (this.fresh.has(id) || plan.does("copy-rows", targetOf(operation))))
      this.fresh.add(targetOf(operation));
    if (kind === "backfill") this.filled.add(operation.column ? columnOf(operation) : id);
    if (kind === "add-column") this.addedColumns.add(columnOf(operation));
    if (operation.text && /^(update|insert) /.test(operation.text)) this.#writes.push(operation.text);
  }

  /** An earlier statement reads the column for the values that it writes. */
  hasCopied(operation: Operation): boolean {
    const column = operation.column?.toLowerCase() ?? "";
    return this.#writes.some((text) => {
      const words = text.split(" ");
      const start = words.findIndex((word) => word === "=" || word === "select");
      const end = words.indexOf("where");
      const values = words.slice(start + 1, end === -1 ? undefined : end);
      return (
        words.includes(tableOf(operation)) &&
        values.some((word, at) => word === column && !(values[at - 1] === "," && values[at + 1] === "="))
      );
    });
  }

  isFilled(operation: Operation): boolean {
    return ["", tableOf(operation), columnOf(operation)].some((key) => this.filled.has(key));
  }
}

function narrowing(operation: Operation, plan: MigrationPlan, { intent }: MigrationSetting): Operation | null {
  const { to = "", isExplicit } = operation;
  const from = operation.from ?? plan.typesRestored.get(columnOf(operation));
  if (from !== undefined) return isNarrower(to, from) ? { ...operation, from } : null;
  return isExplicit || intent === "narrow" || (intent === null && isSmall(to)) ? operation : null;
}

function hazardOf(
  operation: Operation,
  plan: MigrationPlan,
  progress: MigrationProgress,
  setting: MigrationSetting,
): Operation | null {
  const id = tableOf(operation);
  switch (operation.kind) {
    case "drop-table": {
      const makesWay = plan.does("create-temporary", id) || (setting.isBaseline && plan.does("create-table", id));
      const isSwapped = setting.insertsRows && plan.does("rename-table to", id);
      return makesWay || isSwapped || plan.rebuilds(id) ? null : operation;
    }
    case "rename-table":
      return plan.does("create-table", id) || plan.does("rename-table to", id) ? null : operation;
    case "drop-column":
      // The drop of its table is reported.
      if (plan.does("drop-table", id) && !plan.rebuilds(id) && !plan.does("create-table", id)) return null;
      if (progress.addedColumns.has(columnOf(operation)) || plan.refills(operation)) return null;
      return { ...operation, isCopied: progress.hasCopied(operation) || plan.swaps(operation) };
    case "rename-column":
      // Where it takes the name of a dropped column, the drop is reported.
      if (plan.drops({ ...operation, column: operation.to })) return null;
      return progress.addedColumns.has(columnOf(operation)) ? null : operation;
    case "require-column":
      if (progress.isFilled(operation) || plan.does("validate")) return null;
      return progress.addedColumns.has(columnOf(operation)) ? { ...operation, kind: "add-required-column" } : operation;
    case "retype-column":
      return narrowing(operation, plan, setting);
    case "drop-schema":
    case "delete-rows":
    case "add-required-column":
    case "locking-index":
      return operation;
    default:
      return null;
  }
}

export function hazardsIn(operations: readonly Operation[], setting: MigrationSetting): Operation[] {
  const plan = new MigrationPlan(operations);
  const progress = new MigrationProgress();
  const hazards: Operation[] = [];
  for (const operation of operations.filter(({ isDown }) => !isDown)) {
    const id = tableOf(operation);
    const holdsData = !progress.fresh.has(id) && !isScratch(id) && !VIEW.test(id) && !setting.isNew(id);
    const hazard = holdsData ? hazardOf(operation, plan, progress, setting) : null;
    if (hazard) hazards.push(hazard);
    progress.record(operation, plan);
  }
  return hazards;
}
