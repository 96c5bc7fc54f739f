import pLimit from "p-limit";
import type { z } from "zod";
import { HOSTS, type HostName } from "../../../contract/vocabulary.ts";
import { bytesWithin } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";
import type { HostApi } from "./api.ts";
import { outage, tooSlow } from "./refusal.ts";

/** Of a Worker's six connections, one is left for Linear and one for Redis. GitHub's secondary limits punish many more. */
const MAX_IN_FLIGHT = 4;
/** The rest is kept for checking the head again, and for the review. */
const SHARE_OF_TIME_LEFT = 0.6;

/** The requests of one reading, a few at a time. */
export class Requests {
  readonly host: HostName;
  /** The host's name, for messages. */
  readonly title: string;
  readonly hasToken: boolean;
  readonly #api: HostApi;
  readonly #limit = pLimit(MAX_IN_FLIGHT);
  readonly #closing = new AbortController();
  readonly #timer: ReturnType<typeof setTimeout> | undefined;
  #isLate = false;

  /** Well before the deadline, every request that is still open or yet to come fails with a `Problem`. */
  constructor(api: HostApi, deadlineAt?: number) {
    this.host = api.host;
    this.title = HOSTS[api.host].title;
    this.hasToken = api.hasToken;
    this.#api = api.until(this.#closing.signal);
    if (deadlineAt === undefined) return;
    this.#timer = setTimeout(
      () => {
        this.#isLate = true;
        this.close();
      },
      (deadlineAt - Date.now()) * SHARE_OF_TIME_LEFT,
    );
  }

  get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.#inTurn(() => this.#api.get(path, schema));
  }

  page<T>(path: string, page: number, schema: z.ZodType<T>): Promise<T> {
    return this.#inTurn(() => this.#api.page(path, page, schema));
  }

  linkedPage<T>(path: string, schema: z.ZodType<T>): Promise<{ items: T[]; next: string | null }> {
    return this.#inTurn(() => this.#api.linkedPage(path, schema));
  }

  graphql<T>(query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    return this.#inTurn(() => this.#api.graphql(query, variables, schema));
  }

  /** Keeps its turn until the body is read. */
  stream<T>(path: string, read: (body: ReadableStream<Uint8Array>) => Promise<T>, accept?: string): Promise<T> {
    return this.#inTurn(async () => {
      const body = (await this.#api.download(path, accept)).body ?? new Blob([]).stream();
      return read(body.pipeThrough(new TransformStream<Uint8Array, Uint8Array>(), { signal: this.#closing.signal }));
    });
  }

  /** Null if there are more than `limit`. */
  bytes(path: string, accept: string, limit: number): Promise<Uint8Array | null> {
    const cutOff = (error: unknown): never => {
      if (error instanceof Error && error.name === "AbortError") throw error;
      throw outage(this.host, "gave an answer that was cut off.");
    };
    return this.stream(path, (body) => bytesWithin(body, limit).catch(cutOff), accept);
  }

  /** Ends the downloads and drops the queue, so that a failed reading spends nothing more. */
  close(): void {
    clearTimeout(this.#timer);
    this.#closing.abort();
  }

  #inTurn<T>(send: () => Promise<T>): Promise<T> {
    return this.#limit(() => {
      this.#closing.signal.throwIfAborted();
      return send();
    }).catch((error: unknown) => {
      throw this.#isLate ? tooSlow(this.host) : error;
    });
  }
}

/** For what a review can do without: a `Problem` is returned. An abort or a bug is still thrown. */
export function orProblem<T>(work: Promise<T>): Promise<T | Problem> {
  return work.catch((error: unknown) => {
    if (error instanceof Problem) return error;
    throw error;
  });
}

export async function orNull<T>(work: Promise<T>): Promise<T | null> {
  const result = await orProblem(work);
  return result instanceof Problem ? null : result;
}
