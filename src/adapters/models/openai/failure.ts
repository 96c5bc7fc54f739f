import { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import * as z from "zod";
import { type Failures, ModelFailure, type Refusal } from "../failure.ts";

/** OpenRouter's own message says only that its provider failed, whose words are in `raw`. */
const routed = z.object({
  metadata: z.object({ raw: z.string().optional(), reasons: z.array(z.string()).optional() }),
});
const metadataOf = ({ error }: APIError): z.infer<typeof routed>["metadata"] =>
  routed.safeParse(error).data?.metadata ?? {};

export function wordsOf(error: APIError): string {
  return [error.message.replace(/^\d{3} /, ""), metadataOf(error).raw].filter(Boolean).join(": ");
}

function causeOf(error: APIError): Refusal["cause"] {
  const { code, type, status } = error;
  if (code === "insufficient_quota" || type === "insufficient_quota") return "no credit";
  if (code === "content_filter" || (status === 403 && metadataOf(error).reasons)) return "flagged";
  return code === "context_length_exceeded" || /maximum context length/.test(wordsOf(error)) ? "too long" : null;
}

export function failureOf(error: unknown, failures: Failures): ModelFailure {
  if (error instanceof ModelFailure) return error;
  if (error instanceof APIConnectionTimeoutError) return failures.timedOut();
  if (error instanceof APIConnectionError) return failures.unreachable();
  if (!(error instanceof APIError)) return failures.unsent();
  const { status, headers } = error;
  if (status === undefined) return failures.inMidReply(false, wordsOf(error));
  // OpenRouter's 402 with a wait means that calls in flight hold the credit.
  const isHeld = status === 402 && headers?.has("retry-after");
  return failures.refused({ status: isHeld ? 429 : status, headers, message: wordsOf(error), cause: causeOf(error) });
}
