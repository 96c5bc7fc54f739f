import type { Context } from "hono";
import { accepts } from "hono/accepts";
import { FORMAT_NAMES, FORMATS, type Format, type FormatName } from "../render/formats.ts";
import type { Review } from "../review/stored-review.ts";
import type { AppEnv } from "./env.ts";
import { notSupported } from "./options.ts";

export const EVENT_STREAM = "text/event-stream";
const RESERVED_TYPES = ["application/sarif+json", "application/pdf"];

export function acceptedType(c: Context): string {
  const supports = [...FORMAT_NAMES.map((name) => FORMATS[name].mediaType), EVENT_STREAM, ...RESERVED_TYPES];
  const type = accepts(c, { header: "Accept", supports, default: FORMATS.markdown.mediaType });
  if (RESERVED_TYPES.includes(type)) throw notSupported(`Accept: ${type}`);
  return type;
}

export function formatFor(c: Context, asked: FormatName | undefined): Format {
  const type = acceptedType(c);
  return asked
    ? FORMATS[asked]
    : (Object.values(FORMATS).find(({ mediaType }) => mediaType === type) ?? FORMATS.markdown);
}

export function contentType({ mediaType }: Format): string {
  return `${mediaType}; charset=utf-8`;
}

export function addressOf(id: string): string {
  return `/v1/reviews/${id}`;
}

export function respond(c: Context<AppEnv>, { report }: Review, format: Format, status: 200 | 422): Response {
  if (report.stored !== "no") c.header("location", addressOf(report.id));
  return c.body(format.render(report, c.var.backend.assets), status, { "content-type": contentType(format) });
}

/** The data of the event `report`. */
export function lastEventOf(c: Context<AppEnv>, { report }: Review, format: FormatName | undefined): object {
  return {
    report,
    rendered: format === "json" ? undefined : formatFor(c, format).render(report, c.var.backend.assets),
  };
}

export function respondRunning(c: Context<AppEnv>, id: string): Response {
  const { durable } = c.var.backend.store;
  return c.json({ id, status: "running", events: `${addressOf(id)}/events`, durable }, 202, {
    location: addressOf(id),
    "retry-after": "2",
  });
}
