import type { Specialist } from "../rule.ts";
import { codeInjection } from "./code-injection.ts";
import { commandInjection } from "./command-injection.ts";
import { hardcodedSecret } from "./hardcoded-secret.ts";
import { insecureConfig } from "./insecure-config.ts";
import { newDependency } from "./new-dependency.ts";
import { overbroadGrant } from "./overbroad-grant.ts";
import { pathTraversal } from "./path-traversal.ts";
import { secretInLog } from "./secret-in-log.ts";
import { sqlInjection } from "./sql-injection.ts";
import { ssrf } from "./ssrf.ts";
import { tlsVerificationOff } from "./tls-verification-off.ts";
import { unmaskedPii } from "./unmasked-pii.ts";
import { unsafeDeserialization } from "./unsafe-deserialization.ts";
import { weakCrypto } from "./weak-crypto.ts";
import { workflowInjection } from "./workflow-injection.ts";
import { xss } from "./xss.ts";

export const security: Specialist = {
  name: "security",
  rules: [
    codeInjection,
    commandInjection,
    hardcodedSecret,
    insecureConfig,
    newDependency,
    overbroadGrant,
    pathTraversal,
    secretInLog,
    sqlInjection,
    ssrf,
    tlsVerificationOff,
    unmaskedPii,
    unsafeDeserialization,
    weakCrypto,
    workflowInjection,
    xss,
  ],
};
