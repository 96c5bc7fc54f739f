/** What `fix` has done to a file, so that its own edits do not count as changes since the review. */
import * as z from "zod";
import { type Replacement, replacementSchema } from "../../../contract/report.ts";
import { RETENTION_SECONDS } from "../../../service/history/retention.ts";
import { decodeCached } from "../../../shared/cached.ts";
import { sha256 } from "../../../shared/hash.ts";
import type { Records, Store } from "../../../shared/store.ts";

const appliedSchema = z.object({ version: z.literal(1), replacements: z.array(replacementSchema) });

export class Applied {
  readonly #records: Records;
  readonly #review: string;

  constructor(store: Store, review: string) {
    this.#records = store.open("command").records;
    this.#review = review;
  }

  /** None unless these bytes are what a `fix` of this review wrote. */
  async to(path: string, bytes: Buffer): Promise<Replacement[]> {
    const text = await this.#records.read(await this.#keyOf(path, bytes));
    return (text && decodeCached(text, appliedSchema)?.value.replacements) || [];
  }

  async note(path: string, bytes: Buffer, all: readonly Replacement[]): Promise<void> {
    const replacements = all.map(({ line, end_line, text }) => ({ line, end_line, text }));
    const key = await this.#keyOf(path, bytes);
    await this.#records.create(key, JSON.stringify({ version: 1, replacements }), RETENTION_SECONDS);
  }

  async #keyOf(path: string, bytes: Buffer): Promise<string> {
    return `applied:${JSON.stringify([this.#review, path, await sha256(bytes)])}`;
  }
}
