/** One file with no script and no other resource. Text enters only through the `html` tag, which escapes it. */
import { html, raw } from "hono/html";
import type { CodeLine } from "./code-frames.ts";
import type { DocumentBlock, ReportDocument } from "./document.ts";
import { visible } from "./markdown-text.ts";
import type { Section, Sentence } from "./view/blocks.ts";
import { piecesOf } from "./view/blocks.ts";

const STYLE = `
:root { color-scheme: light dark; --page: #fff; --panel: #f5f7f9; --text: #1c2128; --quiet: #545d68; --rule: #d5dbe1;
  --bad: #b3202c; --warn: #855600; --good: #176f33; --link: #0a58b8; --added: #e6f7ea; --removed: #fdecec; --flagged: #fff1bf; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #11151a; --panel: #1a2027; --text: #e3e8ee; --quiet: #a3adb9; --rule: #343d48;
    --bad: #ff8a8a; --warn: #e8b94f; --good: #66d185; --link: #7db8ff; --added: #14291c; --removed: #331b1e; --flagged: #3d3414; }
}
* { box-sizing: border-box; }
body { max-width: 60rem; margin: 0 auto; padding: 2rem 1rem; background: var(--page); color: var(--text);
  font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere; -webkit-text-size-adjust: 100%; }
.bad { --tone: var(--bad); } .warn { --tone: var(--warn); } .good { --tone: var(--good); } .quiet { --tone: var(--quiet); }
header { padding: 1rem 1.25rem; border-left: 6px solid var(--tone); border-radius: 6px; background: var(--panel); }
h1 { margin: 0; font-size: 1.7rem; line-height: 1.25; color: var(--tone); }
h2 { margin: 2rem 0 .6rem; padding-bottom: .25rem; border-bottom: 1px solid var(--rule); font-size: 1.2rem; }
h3 { margin: 1.3rem 0 .3rem; font-size: 1.02rem; }
p, ul, ol { margin: .55rem 0; } ul, ol { padding-left: 1.3rem; } li { margin: .2rem 0; }
a { color: var(--link); }
.aside, footer { color: var(--quiet); font-size: .875rem; } footer { margin-top: 2rem; }
code, .frame { font-family: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
code { padding: .08em .25em; border-radius: 4px; background: #8892a022; font-size: .87em; unicode-bidi: isolate; }
article { margin: 1rem 0; padding: .8rem 1rem .4rem; border: 1px solid var(--rule); border-left: 4px solid var(--tone); border-radius: 6px; }
article h3 { margin: 0; }
.grade { margin-right: .3rem; padding: .12rem .55rem; border: 1px solid; border-radius: 1rem; color: var(--tone, var(--warn)); font-size: .78rem; white-space: nowrap; }
.frame { margin: .6rem 0; padding: .3rem 0; border: 1px solid var(--rule); border-radius: 6px; background: var(--panel); font-size: .8rem; tab-size: 4; }
.frame > div { display: grid; grid-template-columns: 6ch 2.5ch minmax(0, 1fr); padding-right: .5rem; white-space: pre-wrap; }
.frame .added { background: var(--added); } .frame .removed { background: var(--removed); }
.frame .flagged { background: var(--flagged); box-shadow: inset 3px 0 var(--warn); }
.number, .mark { color: var(--quiet); text-align: right; user-select: none; } .mark { text-align: center; }
.note { color: var(--link); font-family: system-ui, sans-serif; font-style: italic; user-select: none; }
table { width: 100%; margin: .7rem 0; border-collapse: collapse; font-size: .875rem; }
th, td { padding: .35rem .8rem .35rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { color: var(--quiet); } th, .short { white-space: nowrap; }
details { margin: .6rem 0; padding: .55rem 1rem; border: 1px solid var(--rule); border-radius: 6px; }
section + details { margin-top: 2rem; } summary { cursor: pointer; font-weight: 600; }
@media screen and (max-width: 40rem) {
  body { padding: .75rem; font-size: .95rem; } h1 { font-size: 1.35rem; } article { padding-inline: .6rem; }
  .frame { font-size: .72rem; tab-size: 2; } .frame > div { grid-template-columns: 5ch 2ch minmax(0, 1fr); }
  thead { display: none; } tr { display: block; padding: .45rem 0; border-bottom: 1px solid var(--rule); }
  td { display: block; padding: 0 0 0 6rem; border: 0; } td:empty { display: none; }
  td::before { content: attr(data-label); float: left; margin-left: -6rem; color: var(--quiet); }
}
@media print {
  body { max-width: none; padding: 0; font-size: 10pt; print-color-adjust: exact; }
  h2, h3, summary { break-after: avoid; } tr, .frame > div { break-inside: avoid; }
  details::details-content { content-visibility: visible; }
}
`;

type Html = ReturnType<typeof html>;

/** A saved file has no headers, so it carries its own policy. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const LINE_CLASSES = { "+": "added", "-": "removed", " ": "" } as const;
/** A cell this short is a word or a number, and is not broken to make room for a path. */
const SHORT_CELL = 17;

function inline(sentence?: string): Html[] {
  return piecesOf(sentence).map(({ text, isCode }) =>
    isCode ? html`<code>${visible(text)}</code>` : html`${visible(text)}`,
  );
}

function sentenceOf({ label, target, badge, text }: Sentence<string>): Html {
  const name = label && target ? html`<a href="#finding-${target}">${label}</a>` : label;
  return html`${name && html`<strong>${name}</strong> `}${badge && html`<span class="grade">${badge}</span> `}${inline(text)}`;
}

function lineOf({ number, mark, text, isFlagged, note }: CodeLine): Html {
  const gutter = html`<span class="number">${number}</span><span class="mark">${mark}</span>`;
  const remark = note && html`<span class="note">  \u2190 ${visible(note)}</span>`;
  return html`<div class="${isFlagged ? "flagged" : LINE_CLASSES[mark]}">${gutter}<span>${visible(text)}${remark}</span></div>`;
}

function tableOf(head: readonly string[], rows: readonly string[][]): Html {
  const cellOf = (text: string, at: number): Html =>
    html`<td data-label="${head[at]}" class="${rows.every((row) => (row[at] ?? "").length <= SHORT_CELL) ? "short" : ""}">${inline(text)}</td>`;
  return html`<table><thead><tr>${head.map((name) => html`<th>${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(cellOf)}</tr>\n`)}</tbody></table>\n`;
}

function blockOf(block: DocumentBlock): Html {
  switch (block.kind) {
    case "paragraph":
      return block.isQuiet ? html`<p class="aside">${sentenceOf(block)}</p>\n` : html`<p>${sentenceOf(block)}</p>\n`;
    case "subheading":
      return html`<h3>${inline(block.text)}</h3>\n`;
    case "list": {
      const items = block.items.map((item) => html`<li>${sentenceOf(item)}</li>\n`);
      return block.isNumbered ? html`<ol>${items}</ol>\n` : html`<ul>${items}</ul>\n`;
    }
    case "table":
      return tableOf(block.head, block.rows);
    case "frame":
      return html`<div class="frame">${block.lines.map(lineOf)}</div>\n`;
    case "finding":
      return html`<article id="finding-${block.id}" class="${block.tone}">
<h3><span class="grade">${block.id} · ${block.grade}</span> ${inline(block.title)}</h3>
${block.blocks.map(blockOf)}</article>\n`;
  }
}

function sectionOf({ title, isFolded, blocks }: Section<DocumentBlock>): Html {
  return isFolded
    ? html`<details><summary>${title}</summary>\n${blocks.map(blockOf)}</details>\n`
    : html`<section><h2>${title}</h2>\n${blocks.map(blockOf)}</section>\n`;
}

export async function renderHtml({ title, tone, id, timestamp, opening, sections }: ReportDocument): Promise<string> {
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<header class="${tone}"><h1>${title}</h1>\n${opening.map(blockOf)}</header>
<main>\n${sections.map(sectionOf)}</main>
<footer>deep-review · ${id} · ${timestamp}</footer>
</body>
</html>\n`;
  return page.toString();
}
