/** A stored routine catches every error and does nothing. */
import { linesOf, reads } from "../../../languages/sql/phrases.ts";
import type { Script } from "../../../languages/sql/script.ts";
import type { TextHit } from "../fresh-hits.ts";

const EMPTY_HANDLERS = ["WHEN OTHERS THEN NULL END", "WHEN OTHERS THEN END", "BEGIN CATCH END CATCH"].map((phrase) =>
  phrase.split(" "),
);

export function* emptySqlHandlers({ units, comments }: Script): Iterable<TextHit> {
  const commented = new Set(comments.map(({ line }) => line));
  for (const { routine, statements } of units) {
    // Outside a routine, this is how a script is made safe to run twice.
    if (!routine) continue;
    const tokens = statements.flatMap((statement) => statement.tokens);
    for (const at of tokens.keys()) {
      const handler = EMPTY_HANDLERS.find((keys) => reads(tokens, at, ...keys));
      if (!handler) continue;
      const { line, endLine } = linesOf(tokens.slice(at, at + handler.length));
      const nearby = Array.from({ length: endLine - line + 2 }, (_, offset) => line - 1 + offset);
      if (nearby.some((one) => commented.has(one))) continue;
      yield {
        line,
        endLine,
        symbol: routine.name,
        identity: routine.name.toLowerCase(),
        title: "Any error is caught and dropped",
        detail:
          "If a statement above fails, nothing is logged or raised, and the caller carries on as if it had worked.",
      };
    }
  }
}
