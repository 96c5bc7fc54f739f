import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { ChangeRule, LineHit } from "../rule.ts";

const OPENS = /^<{7}( |$)/;
const CLOSES = /^>{7}( |$)/;
const FENCE = /^\s*(```|~~~)/;

function* markers(file: ChangedFile): Iterable<LineHit> {
  for (const { firstLine, lines } of file.excerpts("new")) {
    let isInFence = false;
    let open: LineHit | null = null;
    for (const [at, text] of lines.entries()) {
      const line = firstLine + at;
      // Docs about git show markers in code blocks.
      if (file.role === "documentation" && FENCE.test(text)) isInFence = !isInFence;
      if (isInFence || !file.isAdded(line)) continue;
      // `=======` alone is also how a heading is underlined, so only the outer markers count.
      if (open && CLOSES.test(text)) {
        open.endLine = line;
        open = null;
      } else if (OPENS.test(text) || (CLOSES.test(text) && (text.length > 8 || file.role !== "documentation"))) {
        const hit = {
          line,
          title: "A merge conflict is left unresolved",
          detail:
            "This line is one of git's conflict markers, so the file holds an unfinished merge and will not work as either side meant it to.",
          certainty: "proven",
        } as const;
        open = OPENS.test(text) ? { ...hit } : null;
        yield open ?? hit;
      }
    }
  }
}

export const conflictMarker: ChangeRule = {
  id: "conflict-marker",
  summary: "A merge conflict marker is committed.",
  severity: "Critical",
  confidence: 99,
  effort: "XS",
  source: "universal:merge-conflict",
  fix: "Keep the lines that should stay, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines.",
  roles: { test: "Critical", example: "Critical", script: "Critical", documentation: "High" },
  readsSkippedFiles: true,
  checkChange({ file }) {
    // Fixtures and patches hold markers on purpose.
    const isFixture = file.role === "test" && /(^|\/)(testdata|(__)?fixtures?(__)?|__snapshots__)\//.test(file.path);
    return isFixture || file.isIgnored || /\.(diff|patch|rej)$/.test(file.path) ? [] : [...markers(file)];
  },
};
