import { APIConnectionError, APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk";
import * as z from "zod";
import { type Failures, ModelFailure, type Refusal } from "../failure.ts";

function causeOf({ errorCode, apiMessage }: APIError): Refusal["cause"] {
  const message = String(apiMessage);
  // An organisation's cap is a 429 with a code, and a workspace's is a 400 with none.
  if (errorCode?.endsWith("spend_limit_reached") || /specified (\w+ )?API usage limits/i.test(message))
    return "spend cap";
  if (/credit balance/i.test(message)) return "no credit";
  return /prompt is too long/i.test(message) ? "too long" : null;
}

export function failureOf(error: unknown, failures: Failures): ModelFailure {
  if (error instanceof ModelFailure) return error;
  if (error instanceof APIConnectionTimeoutError) return failures.timedOut();
  if (error instanceof APIConnectionError) return failures.unreachable();
  if (error instanceof APIError) {
    const { status, headers, apiMessage } = error;
    if (status === undefined) return failures.inMidReply(error.type === "overloaded_error");
    return failures.refused({ status, headers, message: String(apiMessage ?? ""), cause: causeOf(error) });
  }
  return error instanceof z.ZodError || error instanceof SyntaxError ? failures.garbled() : failures.unsent();
}
