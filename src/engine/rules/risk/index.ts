export { brokenCaller } from "./broken-caller.ts";
export { destructiveMigration } from "./destructive-migration.ts";
export { importCycle } from "./import-cycle.ts";
export { lockFileDrift } from "./lock-file-drift.ts";
export { missingMigration } from "./missing-migration.ts";
export { publicApiRemoved } from "./public-api-removed.ts";
export { staleBase } from "./stale-base.ts";
export { staleReference } from "./stale-reference.ts";
