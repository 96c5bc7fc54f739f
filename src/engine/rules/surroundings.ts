/** What a path says about how its code is run. */
import { registry } from "../../languages/index.ts";

/** It is run once or by hand, so nobody waits on its speed. */
export function isOneOff(path: string): boolean {
  return /(^|\/)(\w*migrations?|migrate|alembic|seed(s|ers)?)[/.]/i.test(path);
}

/** It lies among the project's scripts. A mock server there is checked for faults as real code is, but not for polish. */
export function isTooling(path: string): boolean {
  return registry.roleOf(path) === "script";
}
