/** How one endpoint differs from the others. A refusal costs nothing, so most of it is learnt from the first. */

export interface Dialect {
  /**
   * It shows the model the reply's schema, lets it call tools beside that, and refuses a prompt that is too long.
   * vLLM and Ollama only constrain the output to the schema, which rules out a tool call.
   */
  isOpenAi: boolean;
  /** OpenAI's reasoning models refuse the first, and Ollama ignores the second. */
  limit: "max_tokens" | "max_completion_tokens";
  effort: "taken" | "none beside tools" | "refused";
}

export function firstGuessFor(model: string): Dialect {
  const isOpenAi = /^(gpt-\d|o\d)/.test(model);
  return { isOpenAi, limit: isOpenAi ? "max_completion_tokens" : "max_tokens", effort: "taken" };
}

/** What to change after a request in this dialect was refused with these words. No change is ever taken back. */
export function lessonOf(refusal: string, { limit, effort }: Dialect): Partial<Dialect> | null {
  // This is how an Azure deployment of any name shows what it is.
  if (limit === "max_tokens" && /max_tokens.* not supported.*max_completion_tokens/s.test(refusal))
    return { isOpenAi: true, limit: "max_completion_tokens" };
  if (effort === "taken" && /tools with reasoning_effort/.test(refusal)) return { effort: "none beside tools" };
  if (effort !== "refused" && /reasoning[_.]effort|not support thinking/.test(refusal)) return { effort: "refused" };
  return null;
}
