import { splitLines } from "../../shared/text.ts";
import { bareName, identifiersIn } from "../../shared/wording.ts";
import { type CodeGraph, spokenName } from "./code-graph.ts";
import type { CodeSymbol } from "./file.ts";
import type { Mentions } from "./mentions.ts";
import type { Reach } from "./reach.ts";

/** Rust's `///` is left out, since the examples in it run as tests. */
const COMMENT = /^\s*(\/\/(?![/!])|\/?\*|# )/;

/** Files through which a framework may call code by its name. */
const TEMPLATE_OR_WIRING =
  /\.(html?|jinja2?|j2|erb|haml|slim|twig|cshtml|razor|vue|svelte|astro|hbs|ejs|pug|jspx?|ftl|vm|(go)?tmpl|gohtml|tpl|xa?ml|ya?ml|toml|feature)$/;

async function wordsOutsideCode(words: readonly string[], { side }: CodeGraph): Promise<Set<string>> {
  if (words.length === 0) return new Set();
  const found = await side.corpus.repository.search([...new Set(words)], (path) => TEMPLATE_OR_WIRING.test(path));
  return new Set([...found.values()].flat());
}

/** Every line that holds the symbol's name is one where the graph has a definition or a use of that name. */
async function isAccountedFor(symbol: CodeSymbol, paths: readonly string[], { side }: CodeGraph): Promise<boolean> {
  const name = spokenName(symbol);
  const word = bareName(name);
  for (const path of paths) {
    const file = side.loaded(path);
    if (!file || file.isTest || file.facts.damaged) return false;
    const known = file.linesNaming(name);
    const lines = splitLines((await side.corpus.repository.read(path)) ?? "");
    const isStray = (text: string, at: number): boolean =>
      text.includes(word) &&
      !known.has(at + 1) &&
      !COMMENT.test(text) &&
      !/__all__/.test(text) &&
      identifiersIn(text).includes(word);
    if (lines.some(isStray)) return false;
  }
  return true;
}

/** No test reaches these by any call, and nothing names them or their callers in a way that the graph does not follow. */
export async function provenUntested(
  reaches: ReadonlyMap<CodeSymbol, Reach>,
  graph: CodeGraph,
  mentions: Mentions,
): Promise<Set<CodeSymbol>> {
  const suspects = [...reaches].filter(([, { closed, tests }]) => closed && tests.length === 0);
  const names = suspects.flatMap(([root, { callers }]) => [root, ...callers].map(spokenName));
  const found = await mentions.of(names);
  const namedOutsideCode = await wordsOutsideCode(names.map(bareName), graph);
  const accounted = new Map<CodeSymbol, boolean>();
  const hasTests = new Map<string, boolean>();
  const untested = new Set<CodeSymbol>();
  for (const [root, { callers }] of suspects) {
    const { family } = root.file;
    // With no tests at all they may have been left out of the upload, as `export-ignore` does.
    if (!hasTests.has(family))
      hasTests.set(
        family,
        graph.side.ofFamily(family).some((path) => graph.side.corpus.kinds.roleOf(path) === "test"),
      );
    let isProven = hasTests.get(family) === true;
    for (const symbol of isProven ? [root, ...callers] : []) {
      if (!accounted.has(symbol))
        accounted.set(symbol, await isAccountedFor(symbol, found.get(spokenName(symbol)) ?? [], graph));
      isProven &&= accounted.get(symbol) === true && !namedOutsideCode.has(bareName(spokenName(symbol)));
    }
    if (isProven) untested.add(root);
  }
  return untested;
}
