import { splitLines } from "../../../shared/text.ts";

const ITEM = /^\s*(?:[-*+>]|\d+[.)])\s+(?:\[.\] )?/;
const DIRECTIVE =
  /\b(must|shall|should|never|always|do not|don't|avoid|prefer|ensure|make sure|required?|not allowed|forbidden|banned|only)\b|^(?:[\w -]{1,30}: )?(use|no|keep|write|add|put|follow|name|run|include|document|validate|handle|return|wrap|log|test|import|throw|raise|place|check|update|all|every|each)\b/i;
const RULING_HEADING = /\b(rules?|conventions?|guidelines?|standards?|style|principles?|practices?|polic(y|ies))\b/i;

export interface Sentence {
  /** Where it starts. */
  line: number;
  text: string;
  /** Those that it stands under, the outermost first. */
  headings: readonly string[];
  isListed: boolean;
}

/** The sentences of a Markdown file outside its code. One that is wrapped over several lines is whole. */
export function sentencesIn(markdown: string): Sentence[] {
  const sentences: Sentence[] = [];
  let headings: string[] = [];
  let isInFence = false;
  let open: Sentence | undefined;
  for (const [index, raw] of splitLines(markdown).entries()) {
    const isFence = /^\s*(```|~~~)/.test(raw);
    if (isFence) isInFence = !isInFence;
    const [, marks, heading] = (!isInFence && /^(#{1,6}) (.*)/.exec(raw)) || [];
    if (marks && heading !== undefined) headings = [...headings.slice(0, marks.length - 1), heading];
    if (isFence || isInFence || marks || raw.trim() === "") {
      open = undefined;
      continue;
    }
    const isListed = ITEM.test(raw);
    const texts = raw
      .replace(ITEM, "")
      .replace(/\*\*|__(?=\w{1,80}__ )/g, "")
      .replaceAll("’", "'")
      .trim()
      .split(/(?<=[.!])\s+(?=[A-Z`])/);
    if (open && !isListed && /^\s*[a-z(]|^\s+`/.test(raw)) open.text += ` ${texts.shift()}`;
    for (const text of texts) sentences.push({ line: index + 1, text, headings, isListed });
    open = /[.!:]$/.test(raw.trimEnd()) ? undefined : sentences.at(-1);
  }
  return sentences;
}

/** It tells the reader what to do, where other sentences describe the project. */
export function isDirective({ text, headings, isListed }: Sentence): boolean {
  const prose = text.replace(/`[^`]*`/g, "``");
  return DIRECTIVE.test(prose) || (isListed && /\w \w/.test(prose) && RULING_HEADING.test(headings.at(-1) ?? ""));
}
