import { APIConnectionError, APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk";
import * as z from "zod";

/** A failure whose message is fit to show. */
export class ModelFailure extends Error {}

const STATUS_REASONS = new Map([
  [401, "Anthropic refused the API key"],
  [402, "Anthropic asks for payment on this account"],
  [403, "The API key is not allowed to make this request"],
  [413, "The change is too large for the model"],
  [429, "Anthropic's rate limit was reached"],
  [529, "Anthropic is overloaded"],
]);

function statusReason(status: number, apiMessage: string, model: string): string {
  if (status === 404) return `Anthropic does not know the model ${model}, or the base URL is wrong`;
  if (/prompt is too long/i.test(apiMessage)) return "The change is too large for the model";
  if (/credit balance/i.test(apiMessage)) return "The Anthropic account is out of credit";
  return STATUS_REASONS.get(status) ?? `Anthropic answered with status ${status}`;
}

/** A server's own words may quote the prompt or the key, so they only choose among ours. */
export function reasonFor(error: unknown, model: string): string {
  if (error instanceof ModelFailure) return error.message;
  if (error instanceof APIConnectionTimeoutError) return "Anthropic did not answer in time";
  if (error instanceof APIConnectionError) return "Anthropic could not be reached";
  if (error instanceof APIError) {
    if (error.status !== undefined) return statusReason(error.status, error.apiMessage ?? "", model);
    return error.type === "overloaded_error"
      ? "Anthropic became overloaded during the reply"
      : "Anthropic reported an error during the reply";
  }
  if (error instanceof z.ZodError || error instanceof SyntaxError) return "Anthropic's stream could not be understood";
  return "The call to Anthropic could not be made; check the API key and the base URL";
}

/** The key, the account or the model is at fault, so that no other call would fare better. */
export function isFinal(error: unknown): boolean {
  if (!(error instanceof APIError)) return false;
  return [401, 402, 403, 404].includes(error.status ?? 0) || /credit balance/i.test(error.apiMessage ?? "");
}
