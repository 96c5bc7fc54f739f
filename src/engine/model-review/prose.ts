import type { ChangedFile } from "../ingest/changed-file.ts";

const MARKUP = /\.(md|markdown|rst|adoc|rdoc)$/i;
/** Other `.txt` files are as often lists that a program reads. */
const PLAIN_TEXT = /(^|\/)(docs?\/.*\.txt|(LICEN[CS]E|NOTICE|CHANGELOG|CHANGES|AUTHORS|README)(\.txt)?)$/i;
const FENCE = /^[\s>]*(`{3,}|~{3,}|-{4,}$)/;

export function isProse({ role, path }: ChangedFile): boolean {
  return role === "documentation" && (MARKUP.test(path) || PLAIN_TEXT.test(path));
}

/** For each line of an excerpt, whether it may be code: fenced, indented, or front matter. */
export function codeLines(lines: readonly string[], startsFile: boolean, path: string): boolean[] {
  const isMarkdown = /\.(md|markdown)$/i.test(path);
  const fenceOf = (line: string): string | null => {
    const fence = FENCE.exec(line)?.[1] ?? null;
    return fence?.startsWith("-") && !path.endsWith(".adoc") ? null : fence;
  };
  // In the middle of a file, a fence may as well close a block as open one.
  if (!startsFile && lines.some(fenceOf)) return lines.map(() => true);
  const indented = isMarkdown && startsFile ? /^( {4}| {0,3}\t)/ : /^(\s|>>>|\.\. )/;
  let closer: string | null = null;
  return lines.map((line, at) => {
    if (closer !== null) {
      const mark = line.trim();
      if (closer === "</pre>" ? mark.includes(closer) : mark.startsWith(closer) && /^(.)\1*$/.test(mark)) closer = null;
      return true;
    }
    if (/<pre\b/.test(line)) closer = "</pre>";
    else closer = startsFile && at === 0 && /^(---|\+\+\+)$/.test(line) ? line : fenceOf(line);
    return closer !== null || indented.test(line);
  });
}
