import type { Assets } from "../core/assets.ts";
import type { Report } from "../report/schema.ts";
import { renderMarkdown } from "./markdown.ts";

export interface Format {
  mediaType: string;
  render(report: Report, assets: Assets): string;
}

/** The first is the default. */
export const FORMATS = {
  markdown: { mediaType: "text/markdown", render: renderMarkdown },
  json: { mediaType: "application/json", render: (report) => `${JSON.stringify(report)}\n` },
} as const satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as [FormatName, ...FormatName[]];
