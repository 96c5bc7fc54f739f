export const RETENTION_DAYS = 30;
export const RETENTION_SECONDS = RETENTION_DAYS * 24 * 60 * 60;
/** Counted from a list's newest entry, and so longer than any review that rests on it is kept. */
export const DECISIONS_SECONDS = 400 * 24 * 60 * 60;

/** The review is the value under this key, and its events are the list. */
export function reviewKeyOf(id: string): string {
  return `review:${id}`;
}
