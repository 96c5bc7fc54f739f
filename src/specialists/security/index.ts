import type { Specialist } from "../rule.ts";
import { commandInjection } from "./command-injection.ts";
import { hardcodedSecret } from "./hardcoded-secret.ts";
import { sqlInjection } from "./sql-injection.ts";

export const security: Specialist = { name: "security", rules: [commandInjection, hardcodedSecret, sqlInjection] };
