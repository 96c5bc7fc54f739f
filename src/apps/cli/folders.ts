import { resolve } from "node:path";
import envPaths from "env-paths";

/** Where the command keeps things. It has no other import, since it is needed before the rest is compiled. */
export function homeFolders(): { cache: string; data: string } {
  const home = process.env.DEEP_REVIEW_HOME;
  return home ? { cache: resolve(home, "cache"), data: resolve(home) } : envPaths("deep-review", { suffix: "" });
}
