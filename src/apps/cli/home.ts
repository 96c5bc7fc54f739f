/** What the command keeps between runs. None of it is inside the repository. */
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import * as z from "zod";
import { createDiskStore } from "../../adapters/stores/disk/store.ts";
import { RETENTION_SECONDS } from "../../service/history/retention.ts";
import type { Records, Store } from "../../shared/store.ts";
import { refusal } from "./failure.ts";

/** A server keeps its reviews apart, since other people can list them. */
export function openHome(records: "records" | "served" = "records"): Store {
  const home = process.env.DEEP_REVIEW_HOME;
  const { cache, data } = home
    ? { cache: resolve(home, "cache"), data: resolve(home) }
    : envPaths("deep-review", { suffix: "" });
  return createDiskStore({ cacheFolder: cache, recordsFolder: join(data, records) });
}

const lastSchema = z.object({ version: z.literal(1), id: z.string() });

/** The newest review that was made from one working tree or folder, by one service. */
export class LastReview {
  readonly #records: Records;
  readonly #key: string;

  constructor(store: Store, folder: string, server: string | null) {
    this.#records = store.open("command").records;
    this.#key = `last:${JSON.stringify([folder, server])}`;
  }

  /** Null for a review that was not stored, so that an older one does not answer for it. */
  async set(id: string | null): Promise<void> {
    await this.#records.delete(this.#key);
    if (id) await this.#records.create(this.#key, JSON.stringify({ version: 1, id }), RETENTION_SECONDS);
  }

  async get(): Promise<string> {
    const text = await this.#records.read(this.#key);
    if (text !== null) return lastSchema.parse(JSON.parse(text)).id;
    throw refusal(
      "No review has been kept for this repository. Run one first, with the same `--server`, or give its id.",
    );
  }
}
