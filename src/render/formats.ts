import type { Review } from "../contract/report.ts";
import { FORMAT_FILES, FORMAT_NAMES, type FormatFile, type FormatName } from "../contract/vocabulary.ts";
import type { Assets } from "../shared/assets.ts";
import { renderCodeQuality } from "./codequality.ts";
import { documentOf } from "./document.ts";
import { renderGitHub } from "./github.ts";
import { renderHtml } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderRdjson } from "./rdjson.ts";
import { renderSarif } from "./sarif.ts";
import { slackMessage } from "./slack.ts";

export type Rendered = string | Uint8Array<ArrayBuffer>;

interface Renderer {
  mediaType: string;
  /** Chosen by `Accept`, as well as by name. */
  isNegotiated?: true;
  /** Its readers ignore leading white space, so an answer in it can start before the review ends. */
  mayStartBlank?: true;
  render(review: Review, assets: Assets): Rendered | Promise<Rendered>;
}

export type Format = FormatFile & Renderer;

const RENDERERS: Record<FormatName, Renderer> = {
  markdown: {
    mediaType: "text/markdown",
    isNegotiated: true,
    mayStartBlank: true,
    render: ({ report }, assets) => renderMarkdown(report, assets),
  },
  json: {
    mediaType: "application/json",
    isNegotiated: true,
    mayStartBlank: true,
    render: ({ report }) => `${JSON.stringify(report)}\n`,
  },
  sarif: { mediaType: "application/sarif+json", isNegotiated: true, mayStartBlank: true, render: renderSarif },
  rdjson: { mediaType: "application/json", mayStartBlank: true, render: renderRdjson },
  codequality: { mediaType: "application/json", mayStartBlank: true, render: renderCodeQuality },
  github: { mediaType: "text/plain", render: renderGitHub },
  // By name only: `Accept: text/html` is answered with Markdown.
  html: { mediaType: "text/html", mayStartBlank: true, render: (review) => renderHtml(documentOf(review)) },
  pdf: {
    mediaType: "application/pdf",
    isNegotiated: true,
    render: async (review, assets) => (await import("./pdf.ts")).renderPdf(documentOf(review), assets),
  },
  slack: { mediaType: "application/json", render: ({ report }) => `${JSON.stringify(slackMessage(report))}\n` },
};

export const FORMATS = Object.fromEntries(
  FORMAT_NAMES.map((name) => [name, { ...FORMAT_FILES[name], ...RENDERERS[name] }]),
) as Record<FormatName, Format>;
