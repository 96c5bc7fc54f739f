import { z } from "zod";

export const json = { note: 'A "private" remark, 語 🎉, long enough to arrive in several pieces' };
export const tools = [
  { name: "search", description: "Finds text.", input: z.object({ text: z.string().min(1) }) },
  { name: "outline", description: "Outlines.", input: z.object({}) },
];
export const toolCalls = [
  { name: "search", input: { text: json.note } },
  { name: "outline", input: {} },
];

export const requestWith = (fields = {}) => ({
  system: "s".repeat(400),
  context: "c".repeat(3600),
  brief: "b".repeat(40),
  reply: z.object({ note: z.string().max(200) }),
  tools: [],
  history: [],
  toolUse: "unexpected",
  effort: "medium",
  maxTokens: 1000,
  patienceMs: 3000,
  signal: new AbortController().signal,
  ...fields,
});

export const answering = ({ said, calls }, note = "") => ({
  said,
  results: calls.map(({ id }, at) => ({ id, text: `Result ${at}`, isError: at === 1 })),
  note,
});
