import type { MigrationVerb, Vocabulary } from "../code/syntax/migrations.ts";

export function each(names: string, meaning: MigrationVerb): Record<string, MigrationVerb> {
  return Object.fromEntries(names.split(" ").map((name) => [name, meaning]));
}

const BUILDER_TYPES =
  "string char text integer bigInteger tinyInteger smallInteger tinyint smallint unsignedInteger unsignedBigInteger " +
  "float double decimal boolean date dateTime datetime time timestamp json jsonb uuid enum enu binary foreignId";
/** The table builder that Knex and Laravel share. */
export const TABLE_BUILDER: Vocabulary["inTable"] = {
  ...each(BUILDER_TYPES, { kind: "add-column", column: [0] }),
  ...each("dropColumn dropColumns dropConstrainedForeignId", { kind: "drop-column", column: [0], many: true }),
  renameColumn: { kind: "rename-column", column: [0], to: [1] },
  dropNullable: { kind: "require-column", column: [0] },
};
