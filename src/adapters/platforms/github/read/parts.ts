import type { ContextPart } from "../../../../engine/ingest/pull-request.ts";
import { Problem } from "../../../../shared/problem.ts";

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
