import type { Specialist } from "../rule.ts";
import { commandInjection } from "./command-injection.ts";
import { hardcodedSecret } from "./hardcoded-secret.ts";
import { newDependency } from "./new-dependency.ts";
import { overbroadGrant } from "./overbroad-grant.ts";
import { sqlInjection } from "./sql-injection.ts";
import { unmaskedPii } from "./unmasked-pii.ts";
import { workflowInjection } from "./workflow-injection.ts";

export const security: Specialist = {
  name: "security",
  rules: [
    commandInjection,
    hardcodedSecret,
    newDependency,
    overbroadGrant,
    sqlInjection,
    unmaskedPii,
    workflowInjection,
  ],
};
