/** Makes sentences of another tool's text: filled in, masked, on one line and short. */
import { code, shortened } from "../../shared/wording.ts";
import type { Change } from "../ingest/change.ts";
import { MASK } from "../ingest/secrets/mask.ts";
import type { ToolResult } from "./sarif.ts";

const MAX_READ = 8000;
const MAX_TITLE = 160;
const MAX_DETAIL = 1000;
const MAX_ADVICE = 300;

/** Drops the word that the limit falls in, since half a secret would not be masked. */
function startOf(text: string): string {
  return text.length > MAX_READ ? text.slice(0, text.lastIndexOf(" ", MAX_READ) + 1) : text;
}

export function lineOf(text: string, length: number, mask: Change["mask"]): string {
  const spaced = mask(startOf(text)).replace(/[\s\p{Cc}]+/gu, " ");
  return shortened(mask(spaced).trim(), length);
}

function messageOf({ message, arguments: values }: ToolResult): string {
  let room = MAX_READ;
  const fill = (found: string, index?: string): string => {
    const value = index === undefined ? found.charAt(0) : (values?.[Number(index)] ?? found);
    room -= value.length;
    return room < 0 ? "…" : value;
  };
  const filled = values ? startOf(message).replace(/\{\{|\}\}|\{(\d+)\}/g, fill) : startOf(message);
  // A link to one of the result's other locations, which are not kept.
  return filled.replace(/\[((?:\\.|[^\\[\]]){1,200})\]\(\d+\)/g, (_, words: string) => words.replace(/\\(.)/g, "$1"));
}

/** `secrets` are values that the tool takes for credentials, which our own search may have passed over. */
export function wordingOf(
  result: ToolResult,
  secrets: readonly string[],
  change: Change,
): { title: string; detail: string; fix: string } {
  const mask = (text: string): string => secrets.reduce((rest, one) => rest.replaceAll(one, MASK), change.mask(text));
  const detail = lineOf(messageOf(result), MAX_DETAIL, mask) || "The tool gave no message.";
  const [sentence = detail] = detail.split(/(?<=.{20}[.!?])(?<!e\.g\.|i\.e\.) (?=[A-Z])/, 1);
  const title = shortened(sentence.replace(/\.$/, ""), MAX_TITLE);
  const help = /^https?:\/\//.test(result.helpUri) && `See ${code(lineOf(result.helpUri, MAX_ADVICE, mask))}.`;
  const advice = lineOf(result.advice, MAX_ADVICE, mask).replace(/[^.]$/, "$&.");
  return { title, detail, fix: [advice, help].filter(Boolean).join(" ") || "See the tool's account of this rule." };
}
