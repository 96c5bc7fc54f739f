/** What the command keeps between runs. None of it is inside the repository. */
import { join } from "node:path";
import * as z from "zod";
import { createDiskStore } from "../../adapters/stores/disk/store.ts";
import { RETENTION_SECONDS } from "../../service/history/retention.ts";
import type { Records, Store } from "../../shared/store.ts";
import { code } from "../../shared/wording.ts";
import { refusal } from "./failure.ts";
import { homeFolders } from "./folders.ts";

/** A server keeps its reviews apart, since other people can list them. */
export function openHome(records: "records" | "served" = "records"): Store {
  const { cache, data } = homeFolders();
  return createDiskStore({ cacheFolder: cache, recordsFolder: join(data, records) });
}

/** `root` is where the review's paths start, if that is not the folder that it was made from. */
const lastSchema = z.object({ version: z.literal(1), id: z.string(), root: z.string().optional() });
const newestSchema = z.object({ version: z.literal(1), server: z.string().nullable() });

/** The newest review that was made from one working tree or folder, by one service. */
export class LastReview {
  readonly #records: Records;
  readonly #key: string;
  readonly #newestKey: string;
  readonly #server: string | null;

  constructor(store: Store, folder: string, server: string | null) {
    this.#records = store.open("command").records;
    this.#key = `last:${JSON.stringify([folder, server])}`;
    this.#newestKey = `newest:${JSON.stringify(folder)}`;
    this.#server = server;
  }

  /** Null for a review that was not stored, so that an older one does not answer for it. */
  async set(id: string | null, root?: string): Promise<void> {
    await Promise.all([
      this.#put(this.#key, id ? { id, root } : null),
      this.#put(this.#newestKey, { server: this.#server }),
    ]);
  }

  async get(): Promise<string> {
    return (await this.#read()).id;
  }

  /** Refuses if another service has reviewed this folder since. A key is sent only to a server that the user names. */
  async newest(): Promise<{ id: string; root?: string }> {
    const text = await this.#records.read(this.#newestKey);
    const { server } = text === null ? { server: this.#server } : newestSchema.parse(JSON.parse(text));
    if (server === this.#server) return this.#read();
    const way = server ? `with ${code(`--server ${server}`)}` : "without `--server`";
    throw refusal(`The last review here was made ${way}. Run this the same way, or give a review's id.`);
  }

  async #put(key: string, fields: object | null): Promise<void> {
    await this.#records.delete(key);
    if (fields) await this.#records.create(key, JSON.stringify({ version: 1, ...fields }), RETENTION_SECONDS);
  }

  async #read(): Promise<z.infer<typeof lastSchema>> {
    const text = await this.#records.read(this.#key);
    if (text !== null) return lastSchema.parse(JSON.parse(text));
    throw refusal(
      "No review has been kept for this repository. Run one first, with the same `--server`, or give its id.",
    );
  }
}
