/** One file with no script and no other resource. Text enters only through the `html` tag, which escapes it. */
import { html, raw } from "hono/html";
import type { CodeLine } from "./code-frames.ts";
import { type DocumentBlock, piecesOf, type ReportDocument } from "./document.ts";
import { STYLE } from "./html-style.ts";
import { visible } from "./markdown-text.ts";
import type { Section, Sentence } from "./view/blocks.ts";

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
  const remark = note && html`<span class="note">  ← ${visible(note)}</span>`;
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
<h3><span class="grade">${block.id} · ${block.grade}${block.badge && `, ${block.badge}`}</span> ${inline(block.title)}</h3>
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
