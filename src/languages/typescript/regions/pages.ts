/** The scripts and expressions of HTML pages and of Vue and Svelte components. */
import { blank, closerOf, type RegionReader, RegionWriter } from "../../../code/syntax/regions.ts";
import {
  attributesIn,
  componentsIn,
  handled,
  type Piece,
  readPage,
  shown,
  shownAsHtml,
  writeComponent,
  writePieces,
} from "./markup.ts";

/** What a server fills in or runs before the browser sees the page. */
const SERVER_VALUE =
  /\{\{[\s\S]{0,500}?\}\}\}?|\{!![\s\S]{0,500}?!!\}|<[%?]=[\s\S]{0,500}?[%?]>|(?<![\w@])@(?=[A-Z(]|json\()/g;
const SERVER_STATEMENT =
  /\{%[\s\S]{0,500}?%\}|\{#[\s\S]{0,2000}?#\}|<%[\s\S]{0,2000}?%>|<\?php[\s\S]{0,2000}?\?>|^\s*@(?:if|else|end|for|unless).*/gm;

/** A constant stands for a server's value, since the tracer knows nothing of it. Offsets stay. */
function withoutServerTags(text: string): string {
  return text
    .replace(SERVER_VALUE, (tag) => (tag === "@" ? " " : `$_${blank(tag.slice(2))}`))
    .replace(SERVER_STATEMENT, blank);
}

export const readHtml: RegionReader = (text, isWhole) => {
  const writer = new RegionWriter(text);
  if (isWhole && !/<script|\son[a-z]+=/i.test(text)) return writer.finish();
  const { scripts, markup } = readPage(withoutServerTags(text), isWhole, false);
  const handlers = [...attributesIn(markup)].flatMap(({ name, value, at }) =>
    /^on[a-z]+$/i.test(name) ? [{ at, code: `void (function () { ${value} });` }] : [],
  );
  writePieces(writer, [...scripts, ...handlers]);
  return writer.finish();
};

function vueDirective(name: string, value: string): string | null {
  if (name === "v-html") return shownAsHtml(value);
  if (name === "v-for") return shown(value.replace(/^[\s\S]*?\s(in|of)\s/, (pattern) => blank(pattern)));
  if (/^(@|v-on:)/.test(name)) return handled(value);
  return /^(:|v-(?!slot))/.test(name) ? shown(value) : null;
}

export const readVue: RegionReader = (text, isWhole) => {
  const writer = new RegionWriter(text);
  const page = readPage(text, isWhole, true);
  // Blocks such as `<i18n>` and `<docs>` hold data.
  const markup = page.markup.replace(/^<(i18n|docs|route|graphql)\b[\s\S]*?(^<\/\1>|$(?![\s\S]))/gm, blank);
  const pieces = [...page.scripts, ...componentsIn(markup)];
  for (const { name, value, at } of attributesIn(markup)) {
    const code = vueDirective(name, value);
    if (code) pieces.push({ at, code });
  }
  for (const { 1: expression = "", index } of markup.matchAll(/\{\{([\s\S]{1,2000}?)\}\}/g))
    if (expression.trim()) pieces.push({ at: index, code: shown(expression) });
  writeComponent(writer, pieces, isWhole);
  const [, other] = /^<(?:template|script)\s[^>]*\blang=["'](pug|jade|haml|slm|coffee)/m.exec(text) ?? [];
  return writer.finish(other && `a part of it is written in ${other}`);
};

/** What stands between a pair of braces in a Svelte component's markup. */
function svelteTag(inner: string, before: string): string | null {
  const [, keyword = "", rest = ""] = /^\s*((?:[#:/@]\w+(?: if\b)?|\.\.\.)?)([\s\S]*)$/.exec(inner) ?? [];
  if (
    !rest.trim() ||
    /^(\/|:then|:catch|#snippet)/.test(keyword) ||
    /^\s*\/[/*]/.test(rest) ||
    /\slet:\w+=$/.test(before)
  )
    return null;
  if (keyword === "@html") return shownAsHtml(rest);
  if (keyword === "@const") return `{ const ${rest}; }`;
  if (keyword === "#each") return shown(rest.replace(/\sas\s(?!const\b)[\s\S]*$/, ""));
  if (keyword === "#await") return shown(rest.replace(/\s(then|catch)(\s[\s\S]*)?$/, ""));
  return /\son:?[a-z]+(\|\w+)*="?$/.test(before) && /^[\w$.]+$/.test(rest) ? handled(rest) : shown(rest);
}

/** `$: total = …` declares its name. */
function reactiveNamesIn({ at, code }: Piece): Piece[] {
  const targets = Array.from(
    code.matchAll(/^\s*\$:\s*([\w$]+|\(?[{[][^=]{1,300})\s*=(?![=>])/gm),
    ([, target]) => target,
  );
  const isDeclared = (name: string): boolean => new RegExp(`\\b(let|var|const) ${name}\\b`).test(code);
  const names = (targets.join(" ").match(/(?<![\w$])[A-Za-z_]\w*/g) ?? []).filter((name) => !isDeclared(name));
  return names.length > 0 ? [{ at: at - 1, code: `var ${[...new Set(names)].join(", ")};` }] : [];
}

export const readSvelte: RegionReader = (text, isWhole) => {
  const writer = new RegionWriter(text);
  const { scripts, markup } = readPage(text, isWhole, true);
  const pieces = [...scripts, ...scripts.flatMap(reactiveNamesIn), ...componentsIn(markup)];
  for (let open = markup.indexOf("{"); open !== -1; ) {
    const close = closerOf(markup, open);
    const code =
      close < markup.length && svelteTag(markup.slice(open + 1, close), markup.slice(Math.max(0, open - 60), open));
    if (code) pieces.push({ at: open, code });
    open = markup.indexOf("{", close);
  }
  for (const { 1: name = "", index } of markup.matchAll(/(?<=\s)(?:use|transition|in|out|animate):([\w$]+)/g))
    pieces.push({ at: index, code: handled(name) });
  // `$count` reads the store `count`.
  for (const { 1: store = "", index } of markup.matchAll(/(?<![\w$])\$([a-zA-Z]\w*)/g))
    pieces.push({ at: markup.lastIndexOf("{", index), code: shown(store) });
  writeComponent(
    writer,
    pieces.filter(({ at }) => at >= 0),
    isWhole,
  );
  return writer.finish();
};
