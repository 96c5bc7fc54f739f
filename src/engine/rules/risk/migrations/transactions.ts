/** PostgreSQL refuses to build or drop an index concurrently inside a transaction. */

import { LANGUAGES } from "../../../../languages/index.ts";
import type { ChangedFile } from "../../../ingest/changed-file.ts";
import type { Side } from "../../../ingest/diff/types.ts";
import type { TextHit } from "../../fresh-hits.ts";

const RUNNERS = LANGUAGES.flatMap(({ text }) => text.companions?.runners ?? []);
const CONCURRENT = /\bINDEX CONCURRENTLY\b|IndexConcurrently\(|:concurrently\b|concurrently(=True|: true)/i;
const COMMENT = /^\s*(--|#|\/\/|\/?\*)/;
/** A `BEGIN` with no semicolon opens a routine's body. */
const OPENS = /^\s*(BEGIN( TRANSACTION| WORK)?|START TRANSACTION[^;]*) ?;/i;
const CLOSES = /^\s*(COMMIT|ROLLBACK|END)( TRANSACTION| WORK)? ?;/i;

export function concurrentInTransaction(file: ChangedFile, side: Side): TextHit[] {
  const lines = (file.whole && file.excerpts(side)[0]?.lines) || [];
  const text = lines.join("\n");
  const runner = RUNNERS.find(({ sign, optOut }) => sign.test(text) && !optOut.test(text));
  let isOpen = runner !== undefined;
  return lines.flatMap((one, at) => {
    if (file.traits.isDatabaseScript) isOpen = OPENS.test(one) || (isOpen && !CLOSES.test(one));
    if (!isOpen || COMMENT.test(one) || !CONCURRENT.test(one)) return [];
    return {
      line: at + 1,
      endLine: at + 1,
      identity: `concurrent ${one.trim()}`,
      title: "A concurrent index step runs inside a transaction",
      detail: `${runner ? "The migration tool wraps this file in a transaction" : "A transaction is open here"}, and PostgreSQL refuses \`CONCURRENTLY\` inside one, so the migration fails.`,
      fix: runner?.advice ?? "Move the statement after the `COMMIT`, or into a migration that has no transaction.",
      check: "Run the migration on PostgreSQL: it stops with `cannot run inside a transaction block`.",
    };
  });
}
