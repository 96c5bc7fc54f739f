import type { Specialist } from "../rule.ts";
import { brokenCaller } from "./broken-caller.ts";
import { destructiveMigration } from "./destructive-migration.ts";
import { importCycle } from "./import-cycle.ts";
import { publicApiRemoved } from "./public-api-removed.ts";
import { staleBase } from "./stale-base.ts";

export const risk: Specialist = {
  name: "risk",
  rules: [brokenCaller, destructiveMigration, importCycle, publicApiRemoved, staleBase],
};
