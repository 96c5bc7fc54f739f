import pLimit from "p-limit";
import type { z } from "zod";
import type { ContextPart } from "../../../../engine/ingest/pull-request.ts";
import { bytesWithin } from "../../../../shared/bytes.ts";
import { Problem } from "../../../../shared/problem.ts";
import type { GitHub } from "../client.ts";

/** Of a Worker's six connections, one is left for Linear and one for Redis. GitHub's secondary limits punish many more. */
const MAX_IN_FLIGHT = 4;

/** The requests of one reading, a few at a time. */
export class Requests {
  readonly hasToken: boolean;
  readonly #github: GitHub;
  readonly #limit = pLimit(MAX_IN_FLIGHT);
  readonly #closing = new AbortController();
  readonly #timer: ReturnType<typeof setTimeout> | undefined;
  #isLate = false;

  /** After `limitMs`, every request that is still open or yet to come fails with a `Problem`. */
  constructor(github: GitHub, limitMs?: number) {
    this.hasToken = github.hasToken;
    this.#github = github.until(this.#closing.signal);
    if (limitMs === undefined) return;
    this.#timer = setTimeout(() => {
      this.#isLate = true;
      this.close();
    }, limitMs);
  }

  get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.#inTurn(() => this.#github.get(path, schema));
  }

  page<T>(path: string, page: number, schema: z.ZodType<T>): Promise<T> {
    return this.#inTurn(() => this.#github.page(path, page, schema));
  }

  graphql<T>(query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    return this.#inTurn(() => this.#github.graphql(query, variables, schema));
  }

  /** Keeps its turn until the body is read. */
  stream<T>(path: string, read: (body: ReadableStream<Uint8Array>) => Promise<T>, accept?: string): Promise<T> {
    return this.#inTurn(async () => {
      const body = (await this.#github.download(path, accept)).body ?? new Blob([]).stream();
      return read(body.pipeThrough(new TransformStream<Uint8Array, Uint8Array>(), { signal: this.#closing.signal }));
    });
  }

  /** Null if there are more than `limit`. */
  bytes(path: string, accept: string, limit: number): Promise<Uint8Array | null> {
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
      throw this.#isLate ? tooSlow() : error;
    });
  }
}

export function tooSlow(): Problem {
  return new Problem("github_unavailable", "GitHub did not answer in the time that `deadline_ms` leaves for it.", 502);
}

function cutOff(error: unknown): never {
  if (error instanceof Error && error.name === "AbortError") throw error;
  throw new Problem("github_unavailable", "GitHub's answer was cut off.", 502);
}

/** A file's path or a branch's name, for a URL. */
export function encoded(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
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

export function found<T>(value: T | null): ContextPart<T> {
  const isEmpty = value === null || value === "" || (Array.isArray(value) && value.length === 0);
  return isEmpty ? { status: "empty" } : { status: "ok", value };
}

export function unavailable(reason: string): ContextPart<never> {
  return { status: "unavailable", reason };
}

/** A refusal's own message speaks of the whole pull request, which is wrong for one part of it. */
const REASONS: Record<string, string> = {
  github_forbidden: "The GitHub token lacks the permission to read this.",
  github_not_found: "GitHub does not have this, or does not show it to the token.",
  github_token_required: "GitHub does not show this without a token.",
};

export function reasonOf({ code, message }: Problem): string {
  return REASONS[code] ?? message;
}

export async function partOf<T>(work: Promise<T | null>): Promise<ContextPart<T>> {
  const result = await orProblem(work);
  return result instanceof Problem ? unavailable(reasonOf(result)) : found(result);
}
