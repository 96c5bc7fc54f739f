import { closingOf } from "./closings.ts";
import { openingsOf } from "./openings.ts";
import { readingsOf } from "./readings.ts";
import { scan } from "./scanner.ts";
import type { Completer, Completion, Fragment, FragmentTable } from "./table.ts";

/** A guess with this much more evidence against it than the best would only parse by misreading the code. */
const MAX_EXTRA_COST = 2.6;

function* guesses(table: FragmentTable, { text, startsFile, section }: Fragment): Generator<Completion> {
  const { lexicon, preamble = "" } = table;
  const complete = (prefix: string, scanned: string): Completion => ({
    prefix,
    suffix: `${closingOf(table, scan(scanned + text, lexicon))}\n`,
  });
  if (startsFile) {
    yield complete("", lexicon.fileStart ?? "");
    return;
  }
  const ranked = readingsOf(text, lexicon).map((reading) => {
    const openings = openingsOf(table, reading, section);
    return openings.filter(({ cost }) => cost <= (openings[0]?.cost ?? 0) + MAX_EXTRA_COST);
  });
  // Each reading's best guess comes before any reading's second.
  for (const opening of [...ranked.flatMap((it) => it.slice(0, 1)), ...ranked.flatMap((it) => it.slice(1))]) {
    yield complete(preamble + opening.text, opening.text);
  }
}

/** The completer of a language whose blocks have closers: braces, or Ruby's `end`. */
export function bracketedCompleter<S extends string>(table: FragmentTable<S>): Completer {
  return (fragment) => guesses(table, fragment);
}
