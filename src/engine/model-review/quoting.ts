/** In a prompt, each line of users' text starts with a number or is a JSON string, so none can pass for ours. */
import { shortened } from "../../shared/wording.ts";

export const MAX_LINE_LENGTH = 1000;

const LINE_BREAKS = /[\n\v\f\r\u0085\u2028\u2029]/g;

/** Mask first: half a secret can no longer be recognised. */
export function oneLine(masked: string, length = MAX_LINE_LENGTH): string {
  return shortened(masked, length).replace(LINE_BREAKS, " ");
}

export function quoted(masked: string, length = MAX_LINE_LENGTH): string {
  return JSON.stringify(shortened(masked, length)).replace(LINE_BREAKS, " ");
}

export function numbered(maskedLines: readonly string[]): string {
  return maskedLines.flatMap((line, at) => (line.trim() === "" ? [] : [`${at + 1} ${oneLine(line, 4000)}`])).join("\n");
}

export function section(heading: string, parts: readonly string[], between = "\n"): string {
  return parts.length > 0 ? `# ${heading}\n${parts.join(between)}` : "";
}
