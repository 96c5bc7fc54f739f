import type { ComponentChild, JSX } from "preact";
import { refractor } from "refractor/core";
import { HIGHLIGHTERS } from "../../../../dist/languages/highlighters.js";

for (const highlighter of Object.values(HIGHLIGHTERS)) refractor.register(highlighter);

const MAX_COLOURED_LENGTH = 300;
/** A line is coloured alone, so the middle of a block comment has to be known by its look. */
const IN_COMMENT = /^\s*(\/\*\*|\*(\s|\/|$))/;
/** These reorder the text around them, and so can make code read as other code. */
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;

type HighlightToken = ReturnType<typeof refractor.highlight>["children"][number];

function draw(token: HighlightToken): ComponentChild {
  if (token.type !== "element") return "value" in token ? token.value : null;
  const [, kind] = [token.properties.className].flat();
  return <span class={`code-${kind}`}>{token.children.map(draw)}</span>;
}

/** One line of code. */
export function Code({ text, language }: { text: string; language: string | null }): JSX.Element {
  const shown = text.replace(DIRECTION_MARKS, (mark) => `‹U+${mark.charCodeAt(0).toString(16).toUpperCase()}›`);
  const highlighter = HIGHLIGHTERS[language ?? ""]?.displayName;
  if (!highlighter || shown.length > MAX_COLOURED_LENGTH) return <code>{shown}</code>;
  if (IN_COMMENT.test(shown)) return <code class="code-comment">{shown}</code>;
  return <code>{refractor.highlight(shown, highlighter).children.map(draw)}</code>;
}
