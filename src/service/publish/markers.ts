/** Hidden comments by which this service knows its own posts again. They are stored on the host, so they have a version. */
import * as z from "zod";

const MARKER = /^<!-- deep-review (\{.*\}) -->/;

const markerSchema = z.union([
  /** On a review: every finding that stood, posted then or earlier. */
  z.object({ v: z.literal(1), review: z.string(), findings: z.array(z.string()) }),
  z.object({ v: z.literal(1), finding: z.string(), rule: z.string() }),
  /** On an answer: the comment that it answers. */
  z.object({ v: z.literal(1), reply: z.string() }),
]);

export type Marker = z.infer<typeof markerSchema>;

export function marked(marker: Marker, body: string): string {
  return `<!-- deep-review ${JSON.stringify(marker)} -->\n${body}`;
}

/** Anyone can write one, so check the author before relying on it. */
export function markerIn(body: string): Marker | null {
  try {
    return markerSchema.parse(JSON.parse(MARKER.exec(body)?.[1] ?? ""));
  } catch {
    return null;
  }
}
