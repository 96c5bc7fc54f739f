import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";

export const asBlocks = (content = []) => (typeof content === "string" ? [{ type: "text", text: content }] : content);

/** A cache breakpoint may move between calls without changing the prompt. */
export const unmarked = ({ cache_control, ...block }) => block;

export const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex");

const digestOf = (messages) => digest(messages.map(({ role, content }) => [role, asBlocks(content).map(unmarked)]));
const ofType = (message, type) => asBlocks(message?.content).filter((block) => block.type === type);
const markOf = (block) => block.signature ?? block.id;

/** The assistant turns that one stand-in has sent. Each may come back only unchanged, after what it answered. */
export class IssuedTurns {
  #byMark = new Map();

  /** Gives the blocks their signatures and ids. */
  issue(messages, drafts) {
    const blocks = drafts.map((block) => ({
      ...block,
      ...(block.type === "thinking" && { signature: btoa(randomUUID()) }),
      ...(block.type === "tool_use" && { id: `toolu_${randomUUID().replaceAll("-", "")}` }),
    }));
    const turn = { after: digestOf(messages), blocks: blocks.filter(({ text }) => text?.trim() !== "") };
    for (const mark of blocks.map(markOf).filter(Boolean)) this.#byMark.set(mark, turn);
    return blocks;
  }

  *faults(messages) {
    for (const [at, message] of messages.entries()) {
      if (message.role !== "assistant") continue;
      if (ofType(message, "thinking").some(({ signature }) => !this.#byMark.has(signature)))
        yield "a thinking block has an invalid signature";
      const blocks = asBlocks(message.content).map(unmarked);
      const turn = blocks.map((block) => this.#byMark.get(markOf(block))).find(Boolean);
      if (turn && !isDeepStrictEqual(blocks, turn.blocks)) yield "an assistant turn was edited";
      if (turn && turn.after !== digestOf(messages.slice(0, at))) yield "an earlier turn was edited or dropped";
    }
  }
}

export function* toolResultFaults(messages) {
  for (const [at, message] of messages.entries()) {
    const asked = ofType(messages[at - 1], "tool_use").map(({ id }) => id);
    const results = ofType(message, "tool_result");
    const answered = results.map(({ tool_use_id }) => tool_use_id);
    if (answered.some((id) => !asked.includes(id))) yield "a tool_result has an unknown id";
    if (new Set(answered).size < answered.length) yield "a tool_use has more than one tool_result";
    const first = message.role === "user" ? asBlocks(message.content).slice(0, asked.length) : [];
    if (asked.some((id) => !first.some(({ tool_use_id }) => tool_use_id === id)))
      yield "each tool_use needs its tool_result first in the next user message";
    if (results.some(({ is_error, content }) => is_error && !content?.length))
      yield "an error result must not be empty";
  }
}
