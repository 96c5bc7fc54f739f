/** Reads by count from chunks of any size. What it returns is borrowed: it holds only until the next call. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #rest: Uint8Array = new Uint8Array(0);
  #joined = new Uint8Array(0);

  constructor(chunks: AsyncIterator<Uint8Array>) {
    this.#chunks = chunks;
  }

  /** Fewer than `count` only at the end. */
  async take(count: number): Promise<Uint8Array> {
    if (count <= this.#rest.length) return this.#advance(count);
    if (this.#joined.length < count) this.#joined = new Uint8Array(count);
    let filled = 0;
    while (filled < count && (await this.#hasMore())) {
      const part = this.#advance(count - filled);
      this.#joined.set(part, filled);
      filled += part.length;
    }
    return this.#joined.subarray(0, filled);
  }

  /** False if the end came first. */
  async skip(count: number): Promise<boolean> {
    let left = count - this.#advance(count).length;
    while (left > 0 && (await this.#hasMore())) left -= this.#advance(left).length;
    return left === 0;
  }

  #advance(count: number): Uint8Array {
    const part = this.#rest.subarray(0, count);
    this.#rest = this.#rest.subarray(part.length);
    return part;
  }

  async #hasMore(): Promise<boolean> {
    while (this.#rest.length === 0) {
      const { done, value } = await this.#chunks.next();
      if (done) return false;
      this.#rest = value;
    }
    return true;
  }
}
