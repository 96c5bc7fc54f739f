import type { Budget } from "../../../shared/budget.ts";
import { withoutSpacing } from "../../../shared/wording.ts";
import type { ChangedFile, Excerpt } from "../../ingest/changed-file.ts";
import type { Side } from "../../ingest/diff/types.ts";
import { codeLines, isProse } from "../prose.ts";
import { CHARACTERS_PER_UNIT, hunkText } from "./prefilter.ts";

/** Compared as written, because parsing would round large numbers and lose repeated keys. */
const JSON_TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}[\],:]|[^\s"{}[\],:]+/g;
/** A list item, quotation, heading, table row or underline, which means something only at the start of a line. */
const STARTS_BLOCK = /^\s*([-*+]\s|\d+[.)]\s|[>#|]|[-=~^]{3}|\[[^\]]*\]:)/;
const ENDS_BLOCK = /^\s*([#|]|[-=~^]{3})/;

/** Prose with the same words and blocks, or JSON with the same value. */
export function isRelaidText(file: ChangedFile, budget: Budget): boolean {
  const isJson = file.path.endsWith(".json");
  if (!isJson && !isProse(file)) return false;
  const [before, after] = [hunkText(file, "old"), hunkText(file, "new")];
  budget.charge((before.length + after.length) / CHARACTERS_PER_UNIT);
  if (withoutSpacing(before) !== withoutSpacing(after)) return false;
  const read = (side: Side): Array<string | null> =>
    file.excerpts(side).map((excerpt) => {
      budget.charge(excerpt.lines.reduce((sum, line) => sum + line.length, 0) / CHARACTERS_PER_UNIT);
      return isJson ? jsonTokens(excerpt, file.whole) : proseBlocks(excerpt, file.path);
    });
  const [old, current] = [read("old"), read("new")];
  return old.length === current.length && old.every((text, at) => text !== null && text === current[at]);
}

function jsonTokens({ lines }: Excerpt, isWhole: boolean): string | null {
  const text = lines.join("\n");
  const tokens = text.match(JSON_TOKEN) ?? [];
  const isValid = isWhole ? isJsonValue(text) : tokens.every((token) => "{}[],:".includes(token) || isJsonValue(token));
  return isValid ? tokens.join("\n") : null;
}

function isJsonValue(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

/** One line for each block, and code as it stands. */
function proseBlocks({ lines, firstLine }: Excerpt, path: string): string {
  const isCode = codeLines(lines, firstLine === 1, path);
  const blocks: string[][] = [];
  let isOpen = false;
  for (const [at, line] of lines.entries()) {
    const words = line.trim().split(/\s+/).join(" ");
    if (isCode[at]) blocks.push([line]);
    else if (isOpen && words !== "" && !STARTS_BLOCK.test(line)) blocks.at(-1)?.push(words);
    else if (words !== "") blocks.push([line.slice(0, line.length - line.trimStart().length) + words]);
    isOpen = !isCode[at] && words !== "" && !ENDS_BLOCK.test(line);
  }
  return blocks.map((block) => block.join(" ")).join("\n");
}
