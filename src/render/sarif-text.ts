import type { Message } from "sarif";
import { visible } from "./markdown-text.ts";

/** In a SARIF message, braces make a placeholder and brackets a link (§3.11.5 and §3.11.6). */
export function escaped(text: string): string {
  return visible(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");
}

export function messageOf(...paragraphs: string[]): Message & { text: string } {
  return { text: paragraphs.map(escaped).join("\n\n") };
}
