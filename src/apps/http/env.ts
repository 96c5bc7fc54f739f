import type { Principal } from "../../service/access.ts";
import type { Backend } from "../../service/backend.ts";
import type { Runner } from "../../service/jobs/start.ts";

export interface AppEnv {
  Variables: { backend: Backend; runner: Runner; principal: Principal };
}
