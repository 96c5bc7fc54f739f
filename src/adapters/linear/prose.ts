/** Markdown that people write in tickets, descriptions and comments. */

const CODE_OR_COMMENT = /```[\s\S]*?```|`[^`\n]*`|<!--[\s\S]*?(?:-->|$)/g;

/** Drops what a template hides from readers. A comment shown as code stays. */
export function withoutComments(markdown: string): string {
  return markdown
    .replaceAll("\r\n", "\n")
    .replace(CODE_OR_COMMENT, (match) => (match.endsWith("-->") ? "" : match))
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** Cuts between words: the text is masked later, and half a secret could no longer be recognised. */
export function capped(text: string, length: number): string {
  if (text.length <= length) return text;
  let end = length - 1;
  while (end > 0 && !/[\s\u3000-\u9fff]/.test(text.charAt(end))) end--;
  return `${text.slice(0, end)}…`;
}
