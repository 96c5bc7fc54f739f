import type { JSX } from "preact";

export function LineCounts({ additions, deletions }: { additions: number; deletions: number }): JSX.Element {
  return (
    <span class="line-counts">
      <span class="tone-good">+{additions.toLocaleString("en")}</span>{" "}
      <span class="tone-bad">−{deletions.toLocaleString("en")}</span>
    </span>
  );
}
