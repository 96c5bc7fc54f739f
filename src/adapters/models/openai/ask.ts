import { APIError, OpenAI } from "openai";
import type { ChatCompletionCreateParamsStreaming as Params } from "openai/resources/chat/completions";
import type { ModelOutcome, ModelRequest } from "../../../engine/model-review/model.ts";
import { promptTokens } from "../../../engine/model-review/usage.ts";
import { sum } from "../../../shared/collections.ts";
import { type Call, type Ending, type Endpoint, outcomeOf } from "../call.ts";
import { failuresOf, ModelFailure } from "../failure.ts";
import { readReply } from "../read-reply.ts";
import { type Dialect, firstGuessFor, lessonOf } from "./dialect.ts";
import { failureOf, wordsOf } from "./failure.ts";
import { StreamedReply } from "./reply.ts";
import { toParams } from "./request.ts";

/** Code has under 4 characters for a token and prose under 5, once runs of one character are counted as one. */
const MOST_CHARACTERS_FOR_A_TOKEN = 6;
/** No context is smaller, so a lower count is not that of a prompt cut to fit one. */
const SMALLEST_CONTEXT = 2000;

/** Sets every option that the SDK would otherwise take from the environment. */
class ExplicitClient extends OpenAI {
  constructor(apiKey: string, baseURL: string) {
    super({
      // The SDK insists on a key, even for a server that wants none.
      apiKey: apiKey || "unsent",
      baseURL,
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: "off",
      maxRetries: 0,
      // A followed redirect would send the change to a host that nobody configured.
      fetchOptions: { redirect: "manual" },
    });
    // No option turns OPENAI_CUSTOM_HEADERS off, and those headers could replace the key.
    this._options.defaultHeaders = apiKey ? undefined : { Authorization: null };
  }

  /** Some servers do not wrap their error in `error`, and the SDK would lose its words. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, { error: body, ...body }, message, headers);
  }
}

/** Ollama cuts a prompt to its context without a word, and the change would pass for read. */
function checkAllWasRead({ messages }: Params, counted: number): void {
  const characters = sum(messages, ({ content }) => String(content ?? "").replace(/(.)\1+/gs, "$1").length);
  if (counted >= SMALLEST_CONTEXT && counted * MOST_CHARACTERS_FOR_A_TOKEN < characters)
    throw new ModelFailure(
      `The model's server read only ${counted} tokens of the prompt; raise its context length (OLLAMA_CONTEXT_LENGTH in Ollama)`,
    );
}

/** An answer that no schema held, and that does not fit, becomes a turn; the next call then enforces the schema. */
function fittedOrPaused(ending: Ending, { reply }: ModelRequest<unknown>): Ending {
  if ("said" in ending) return ending;
  try {
    if (!readReply(ending.text, reply).discarded) return ending;
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
  }
  return { said: [{ type: "message", content: ending.text }], calls: [] };
}

const dialects = new WeakMap<Endpoint, Dialect>();

export function askOpenAi<Reply>(endpoint: Endpoint, request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>> {
  const { apiKey, baseUrl, model } = endpoint;
  const failures = failuresOf("The model's provider", model);
  const streamed = new StreamedReply(request, failures);

  async function send(dialect: Dialect): Promise<() => Promise<Ending>> {
    const params = toParams(model, request, dialect);
    try {
      const { completions } = new ExplicitClient(apiKey, baseUrl).chat;
      const stream = await completions.create(params, { signal: request.signal });
      dialects.set(endpoint, dialect);
      return async () => {
        const ending = await streamed.read(stream);
        if (!dialect.isOpenAi) checkAllWasRead(params, promptTokens(streamed.tokens));
        return params.response_format ? ending : fittedOrPaused(ending, request);
      };
    } catch (error) {
      const isInvalid = error instanceof APIError && (error.status === 400 || error.status === 422);
      const lesson = isInvalid && lessonOf(wordsOf(error), dialect);
      if (!lesson) throw error;
      return send({ ...dialect, ...lesson });
    }
  }

  const call: Call = {
    progress: streamed,
    send: () => send(dialects.get(endpoint) ?? firstGuessFor(model)),
    failureOf: (error) => failureOf(error, failures),
  };
  return outcomeOf(call, endpoint, request);
}
