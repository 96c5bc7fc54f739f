/** What pages and components have in common: `<script>` elements, and tags with attributes. */
import { blank, type RegionWriter } from "../../../code/syntax/regions.ts";

/** Code that is to be written out, at its offset in the file. */
export interface Piece {
  at: number;
  code: string;
  isScript?: boolean;
}

export interface Page {
  scripts: Piece[];
  /** The text with its scripts, styles and comments blanked out. */
  markup: string;
}

/** A comment, a component's `<script src="…" />`, or an element with its attributes, body and closing tag. */
const ELEMENT =
  /<!--[\s\S]*?(?:-->|$)|<(?:script|style)\s[^<>]{0,500}\/>|<(script|style)(?=[\s>])((?:"[^"]{0,500}"|[^>"]){0,500})>([\s\S]*?)(<\/\1\s*>|$)/gi;
const DATA_SCRIPT = /\btype=["']?(?!(module|(text|application)\/(java|ecma|type)script)\b)\w/i;
const TAG_LINE = /^\s*(<\/?[A-Za-z]|\/?>\s*$|[:@#]?[\w.:-]+=["{]|\{[{#/:@])/m;
const STYLE_LINE =
  /^\s*([a-z]+(-[a-z]+)+:[^=(]*;|[.#&][\w-].*[^>)] \{|[a-z]+: (#\w+|[\d.]+(px|r?em|%)|none|flex);)\s*$/m;
const CODE_LINE = /^\s*((const|let|var|function|return|if|for|import|await)\b.*[;{(=]|[\w$.]+\(.*\);|[\w$.]+ = .*;)/m;

/** The tag that a hunk starts inside. `isMostlyScript` decides for one that shows no sign of either. */
function openTagOf(hunk: string, isMostlyScript: boolean): string {
  const [first = "", name = ""] = /<\/?(script|style)(?=[\s>])/i.exec(hunk) ?? [];
  if (first) return first.startsWith("</") ? `<${name}>` : "";
  const isCode = CODE_LINE.test(hunk);
  if (TAG_LINE.test(hunk) && !(isCode && !/^\s*<\/?[A-Za-z].*>\s*$/m.test(hunk))) return "";
  if (STYLE_LINE.test(hunk) && !isCode) return "<style>";
  return isCode || isMostlyScript ? "<script>" : "";
}

export function readPage(text: string, isWhole: boolean, isMostlyScript: boolean): Page {
  const opening = isWhole ? "" : openTagOf(text, isMostlyScript);
  const scripts: Piece[] = [];
  const markup = (opening + text).replace(
    ELEMENT,
    (all: string, name: string | undefined, attributes: string, body: string, closer: string, offset: number) => {
      if (name?.toLowerCase() === "script" && !DATA_SCRIPT.test(attributes) && body.trim()) {
        const start = offset + all.length - closer.length - body.length - opening.length;
        // The lines of the tags themselves are not code.
        const skipped = /^[ \t]*\n/.exec(body)?.[0].length ?? 0;
        scripts.push({ at: start + skipped, code: body.slice(skipped).replace(/\n[ \t]*$/, ""), isScript: true });
      }
      return blank(all);
    },
  );
  return { scripts, markup: markup.slice(opening.length) };
}

const ATTRIBUTE = /(?<=\s)([\w:@#.[\]-]{1,100})=(?:"([^"]{0,5000})"|'([^']{0,5000})')/g;
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

export function* attributesIn(markup: string): Iterable<{ name: string; value: string; at: number }> {
  for (const { 1: name = "", 2: double, 3: single, index } of markup.matchAll(ATTRIBUTE)) {
    const value = (double ?? single ?? "").replace(/&(amp|lt|gt|quot|#39);/g, (_, key: string) => ENTITIES[key] ?? "");
    if (value.trim()) yield { name, value, at: index + name.length + 2 };
  }
}

/** An expression whose value the page shows or passes on. A comment at its end must not take the bracket along. */
export const shown = (expression: string): string => `void (${expression.replace(/\s\/\/[^\n"'`]*$/, "")});`;

export const shownAsHtml = (expression: string): string => `$element.innerHTML = (${expression});`;

/** A handler that is only named is called with whatever its event gives. */
export function handled(handler: string): string {
  return /^\s*[\w$.]+\s*$/.test(handler) ? `${handler}(...$event);` : `void (async () => { ${handler} });`;
}

/** Each tag that may be a component uses its import. */
export function componentsIn(markup: string): Piece[] {
  return Array.from(markup.matchAll(/<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)(?=[\s/>])/g), ({ 1: tag = "", index }) => ({
    at: index,
    code: shown(tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()).replace(/\.$/, "")),
  }));
}

/** A component is its file's default export, whether or not its script says so. */
export function writeComponent(writer: RegionWriter, pieces: readonly Piece[], isWhole: boolean): void {
  writePieces(writer, pieces);
  if (isWhole && !pieces.some(({ isScript, code }) => isScript && /^\s*export default\b/m.test(code)))
    writer.markup(0, "export default $component;");
}

export function writePieces(writer: RegionWriter, pieces: readonly Piece[]): void {
  for (const { at, code, isScript } of pieces.toSorted((a, b) => a.at - b.at)) {
    if (isScript) writer.script(at, code);
    else writer.markup(at, code);
  }
}
