import type { Span } from "../../code/syntax/nodes.ts";
import type { Source } from "../../code/syntax/source.ts";
import { code, shortened } from "../../shared/wording.ts";
import type { Change } from "../ingest/change.ts";

/** Puts a piece of code into a sentence: masked first, then shortened, and in backticks. */
export function showerOf(source: Source, { mask }: Change): (span: Span) => string {
  return (span) => code(shortened(mask(source.textOf(span)).replace(/\s+/g, " ")));
}
