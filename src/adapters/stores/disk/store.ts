import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { MEGABYTE } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";
import type { Store } from "../../../shared/store.ts";
import { code } from "../../../shared/wording.ts";
import { diskCache } from "./cache.ts";
import { codeOf, makePrivateFolder } from "./files.ts";
import { type Attempt, diskRecords } from "./records.ts";

/** The layout's version. Another layout gets another folder, so that two releases can share a machine. */
const LAYOUT = "v1";

export interface DiskSettings {
  cacheFolder: string;
  recordsFolder: string;
  maxCacheBytes?: number;
}

/** A store in two folders, which any number of processes may share. */
export function createDiskStore({ cacheFolder, recordsFolder, maxCacheBytes = 256 * MEGABYTE }: DiskSettings): Store {
  const root = join(recordsFolder, LAYOUT);
  const causeOf = (error: unknown): string =>
    `The folder ${code(recordsFolder)} ${codeOf(error) ? `could not be used (${codeOf(error)})` : "holds a damaged record"}`;
  return {
    durable: true,
    open(team) {
      let failure: string | null = null;
      const attempt: Attempt = async (work) => {
        try {
          if (!failure) return work();
        } catch (error) {
          if (error instanceof Problem) throw error;
          failure = causeOf(error);
        }
        throw new Problem("store_unavailable", `${failure}.`, 503);
      };
      return {
        cache: diskCache(join(cacheFolder, LAYOUT), team, maxCacheBytes),
        blobs: diskCache(join(cacheFolder, LAYOUT, "blobs"), team, maxCacheBytes),
        records: diskRecords(root, team, attempt),
        failure: () => failure,
      };
    },
    async health() {
      try {
        makePrivateFolder(root);
        accessSync(root, constants.W_OK);
        return { kind: "disk", status: "ok", durable: true, detail: null };
      } catch (error) {
        return { kind: "disk", status: "down", durable: true, detail: causeOf(error) };
      }
    },
  };
}
