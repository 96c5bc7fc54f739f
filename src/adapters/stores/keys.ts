type Space = "cache" | "blob" | "record" | "list" | "list-ids" | "meter";

/** The team is quoted, so its end is never in doubt and no team and key spell the same as another pair. */
export function storageKey(space: Space, team: string, key: string): string {
  return `deep-review:${space}:${JSON.stringify(team)}:${key}`;
}
