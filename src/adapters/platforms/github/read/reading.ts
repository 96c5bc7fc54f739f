import type { Pull } from "./pull.ts";
import type { Requests } from "./requests.ts";
import type { Tree } from "./tree.ts";

/** One attempt to read a pull request, at the head that `pull` names. */
export interface PullReading {
  requests: Requests;
  pull: Pull;
  /** Asked for once, and only if it is needed. */
  headTree(): Promise<Tree>;
  onProgress(message: string): void;
}
