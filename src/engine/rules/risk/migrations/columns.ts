/** What the options and chained calls of a schema call say that it does. */

import type { MigrationVerb, Vocabulary } from "../../../../code/syntax/migrations.ts";
import type { Call, Node } from "../../../../code/syntax/nodes.ts";
import { isBoolean, optionOf, positionalArguments, simpleName, stringValue } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { type Operation, TRAITS } from "./operation.ts";

export type MigrationStep = Omit<Operation, "isDown" | "line" | "endLine">;
type StepTarget = Omit<MigrationStep, "kind">;

class ColumnOptions {
  /** A chained call with no argument has itself as its value. */
  readonly #values = new Map<string, Node>();
  /** The call with all that is chained to it. */
  readonly whole: Node;
  /** The call that gives the column's type: a field or column object, or the call itself. */
  readonly definition: Call;

  constructor(call: Call) {
    const nested = optionOf(call, "field") ?? call.args.findLast(({ kind }) => kind === "call");
    this.definition = nested?.kind === "call" ? nested : call;
    for (const argument of [...call.args, ...this.definition.args]) {
      for (const node of argument.kind === "collection" ? argument.items : [argument]) {
        const key = node.kind === "pair" ? node.key : node.kind === "call" ? simpleName(node) : null;
        if (key) this.#values.set(key, node.kind === "pair" ? node.value : node);
      }
    }
    let last = call;
    while (last.parent?.kind === "member" && last.parent.parent?.kind === "call") {
      last = last.parent.parent;
      this.#values.set(simpleName(last) ?? "", last.args[0] ?? last);
    }
    this.whole = last;
  }

  get(names: readonly string[]): Node | undefined {
    return names.map((name) => this.#values.get(name)).find((node) => node !== undefined && !isNull(node));
  }

  get isRequired(): boolean {
    return isBoolean(this.get(TRAITS.nullable), false) || this.get(TRAITS.required) !== undefined;
  }
}

function isNull(node: Node): boolean {
  return node.kind === "literal" && node.type === "null";
}

function added(
  subject: StepTarget,
  call: Call,
  traits: ColumnOptions,
  source: Source,
  vocabulary: Vocabulary,
): MigrationStep[] {
  const type = simpleName(traits.definition) ?? "";
  if (traits.get(TRAITS.restated)) {
    const size = positionalArguments(call)
      .slice(1)
      .map((node) => source.textOf(node));
    return [{ ...subject, kind: "retype-column", to: size.length > 0 ? `${type}(${size.join(",")})` : type }];
  }
  // SQLAlchemy's `default` lives in Python, so rows that already exist never get it.
  const fillers = type === "Column" ? TRAITS.filled.filter((name) => name !== "default") : TRAITS.filled;
  const isBlankText = isBoolean(traits.get(["blank"]), true) && /^(Char|Text|Slug|Email|URL|File|Image)/.test(type);
  if (traits.get(fillers) || isBlankText) return [{ ...subject, kind: "backfill" }];
  const isImplied = vocabulary.requiresByDefault?.test(type) && !traits.get(TRAITS.nullable);
  const isRequired = (traits.isRequired || isImplied) && source.isComplete(traits.whole);
  return [{ ...subject, kind: isRequired ? "add-required-column" : "add-column" }];
}

function altered(subject: StepTarget, traits: ColumnOptions, source: Source): MigrationStep[] {
  const written = (node: Node | undefined): string | undefined => node && (stringValue(node) ?? source.textOf(node));
  const sized = (key: string): string | undefined => traits.get([key]) && `string(${written(traits.get([key]))})`;
  const newName = written(traits.get(TRAITS.newName));
  const to = written(traits.get(TRAITS.newType)) ?? sized("maxLength");
  const from = written(traits.get(TRAITS.oldType)) ?? sized("oldMaxLength");
  // Entity Framework restates `nullable` whether or not it changes.
  const wasNullable = !traits.get(["oldClrType"]) || isBoolean(traits.get(["oldNullable"]), true);
  const steps: Array<MigrationStep | false> = [
    newName !== undefined && { ...subject, kind: "rename-column", to: newName },
    to !== undefined && { ...subject, kind: "retype-column", to, from },
    traits.isRequired && wasNullable && !traits.get(["defaultValue"]) && { ...subject, kind: "require-column" },
  ];
  return steps.filter((step) => step !== false);
}

export function columnSteps(
  kind: Exclude<MigrationVerb["kind"], "open-table">,
  subject: StepTarget,
  call: Call,
  source: Source,
  vocabulary: Vocabulary,
): MigrationStep[] {
  const traits = new ColumnOptions(call);
  switch (kind) {
    case "add-column":
      return added(subject, call, traits, source, vocabulary);
    case "alter-column":
      return altered(subject, traits, source);
    case "retype-column": {
      const limit = traits.get(["limit"]);
      const unit = subject.to === "integer" ? "bytes" : subject.to;
      return [{ ...subject, kind, to: limit ? `${unit}(${source.textOf(limit)})` : subject.to }];
    }
    case "require-column": {
      // Rails: `change_column_null table, column, allows_null, value_for_nulls`.
      const [, , allowsNull, filler] = positionalArguments(call);
      return isBoolean(allowsNull, true) || filler ? [] : [{ ...subject, kind }];
    }
    case "locking-index":
      return traits.get(TRAITS.concurrent) || !source.isComplete(traits.whole) ? [] : [{ ...subject, kind }];
    case "rename-table":
      return subject.to === undefined || subject.to === subject.table ? [] : [{ ...subject, kind }];
    case "create-table":
      return [{ ...subject, kind: isBoolean(traits.get(["temporary"]), true) ? "create-temporary" : kind }];
    default:
      return kind === "other" ? [] : [{ ...subject, kind }];
  }
}
