/** Why a call failed, in terms that hold for any provider. */

export type FailureKind =
  /** The account or the settings are at fault, so every other call would fail alike. */
  | "final"
  /** The provider asks all callers to slow down. */
  | "busy"
  /** Another try of this call may work. */
  | "passing"
  | "lasting";

/** Its message is our own, and fit to show. */
export class ModelFailure extends Error {
  readonly kind: FailureKind;
  /** The provider's own words, not yet masked. */
  readonly detail: string | undefined;
  /** The wait that the provider asked for. */
  readonly waitMs: number;

  constructor(reason: string, kind: FailureKind = "lasting", more: { detail?: string; waitMs?: number } = {}) {
    super(reason);
    this.kind = kind;
    this.detail = more.detail;
    this.waitMs = more.waitMs ?? 0;
  }
}

export const DECLINED = "The model declined to answer";
export const OUT_OF_TOKENS = "The model ran out of output tokens before it finished";
export const STOPPED_EARLY = "The model stopped before it finished";

/** An HTTP error. Only the provider's own codes tell an empty or capped account from a rate limit. */
export interface Refusal {
  status: number;
  headers: Headers | undefined;
  message: string;
  cause: "spend cap" | "no credit" | "too long" | "flagged" | null;
}

/** `retry-after` holds seconds or a date. */
function requestedWaitMs(headers: Headers | undefined): number {
  const value = headers?.get("retry-after") ?? "";
  const waitMs = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number(headers?.get("retry-after-ms")) || waitMs || 0;
}

/** The failures of one provider and model. `provider` starts a sentence. */
export function failuresOf(provider: string, model: string) {
  const inSentence = provider.replace(/^The /, "the ");

  function refused({ status, headers, message, cause }: Refusal): ModelFailure {
    const final = (reason: string): ModelFailure => new ModelFailure(reason, "final");
    const retried = (reason: string, kind: FailureKind): ModelFailure =>
      new ModelFailure(reason, headers?.get("x-should-retry") === "false" ? "lasting" : kind, {
        waitMs: requestedWaitMs(headers),
      });
    if (cause === "spend cap") return final(`The account's spend cap at ${inSentence} was reached`);
    if (cause === "no credit") return final(`The account at ${inSentence} is out of credit, or over its spend cap`);
    if (cause === "too long" || status === 413) return new ModelFailure("The change is too large for the model");
    if (cause === "flagged") return new ModelFailure(`${provider}'s content filter refused the request`);
    if (status === 401) return final(`${provider} refused the API key`);
    if (status === 402) return final(`${provider} asks for payment on this account`);
    if (status === 403) return final("The API key is not allowed to make this request");
    if (status === 404) return final(`${provider} does not know the model ${model}, or the base URL is wrong`);
    if (status === 429) return retried(`${provider}'s rate limit was reached`, "busy");
    if (status === 503 || status === 529) return retried(`${provider} is overloaded`, "busy");
    const reason = `${provider} answered with status ${status}`;
    if (status >= 500 || status === 408) return retried(reason, "passing");
    return new ModelFailure(reason, "lasting", { detail: (status >= 400 && message) || undefined });
  }

  return {
    refused,
    timedOut: () => new ModelFailure(`${provider} did not answer in time`, "passing"),
    unreachable: () => new ModelFailure(`${provider} could not be reached`, "passing"),
    inMidReply: (isOverloaded: boolean, detail?: string) =>
      new ModelFailure(
        `${provider} ${isOverloaded ? "became overloaded" : "reported an error"} during the reply`,
        "lasting",
        { detail },
      ),
    garbled: () => new ModelFailure(`${provider}'s stream could not be understood`),
    cutOff: () => new ModelFailure(`The connection to ${inSentence} ended before the reply was complete`),
    unsent: () => new ModelFailure(`The call to ${inSentence} could not be made; check the API key and the base URL`),
  };
}

export type Failures = ReturnType<typeof failuresOf>;
