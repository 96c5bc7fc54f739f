import { LRUCache } from "lru-cache";
import { byText } from "../../../shared/collections.ts";
import { splitLines } from "../../../shared/text.ts";
import type { Change } from "../../ingest/change.ts";
import { scanSecrets } from "../../ingest/secrets/find.ts";
import { createMasker, hiddenOf } from "../../ingest/secrets/mask.ts";

const KEPT_CHARACTERS = 1_000_000;
/** Added to each file's weight, so that small ones cannot pile up. */
const FILE_OVERHEAD = 10_000;

/** The new side as a model may see it. A file is masked whole, since a part of a key cannot be recognised. */
export class MaskedFiles {
  readonly #change: Change;
  readonly #recent = new LRUCache<string, readonly string[]>({ maxSize: KEPT_CHARACTERS });
  #paths: readonly string[] | undefined;

  constructor(change: Change) {
    this.#change = change;
  }

  /** Every file that is known to exist, readable or not, sorted. */
  get paths(): readonly string[] {
    const { snapshot, files } = this.#change;
    this.#paths ??= [
      ...new Set([...(snapshot?.list() ?? []), ...files.flatMap(({ path, whole }) => (whole ? [path] : []))]),
    ].sort(byText);
    return this.#paths;
  }

  /** All lines of a file of the new side with secrets masked; null if absent, binary, not kept, or a credentials file. */
  async lines(path: string): Promise<readonly string[] | null> {
    const known = this.#recent.get(path);
    if (known) return known;
    const text = await this.#unmasked(path);
    if (text === null) return null;
    const lines = splitLines(text);
    const maskOwn = createMasker(hiddenOf(scanSecrets(lines, path), lines));
    const masked = lines.length === 0 ? [] : this.#change.mask(maskOwn(lines.join("\n"))).split("\n");
    // The cache would refuse a file that is larger than it, and that is the costliest to mask again.
    this.#recent.set(path, masked, { size: Math.min(text.length + FILE_OVERHEAD, KEPT_CHARACTERS) });
    return masked;
  }

  /** The masked lines that hold the text, with their numbers. A file without it is spared the masking. */
  async linesHolding(path: string, text: string): Promise<Array<[line: number, text: string]>> {
    const lines = (await this.#unmasked(path))?.includes(text) ? await this.lines(path) : null;
    return (lines ?? []).flatMap((line, at): Array<[number, string]> => (line.includes(text) ? [[at + 1, line]] : []));
  }

  async #unmasked(path: string): Promise<string | null> {
    if (this.#change.holdsCredentials(path)) return null;
    const text = (await this.#change.snapshot?.read(path)) ?? null;
    const file = this.#change.file(path);
    if (text !== null || !file?.whole || file.diff.binary || file.diff.kind !== "file") return text;
    return file
      .excerpts("new")
      .map(({ lines }) => `${lines.join("\n")}\n`)
      .join("");
  }
}
