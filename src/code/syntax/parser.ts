import { Language as Grammar, Parser } from "web-tree-sitter";
import type { Assets } from "../../shared/assets.ts";
import type { Budget } from "../../shared/budget.ts";
import { UNDECODED } from "../../shared/text.ts";
import type { Fragment } from "../fragments/table.ts";
import type { Dialect, ParsedLanguage } from "../language.ts";
import { type ConcreteTree, type CursorCalls, copyTree, MAX_DEPTH } from "./concrete.ts";
import type { Regions } from "./regions.ts";
import { Source } from "./source.ts";

/** Wasm memory never shrinks, and one dense megabyte takes it past an isolate's 128 MB. */
export const MAX_PARSED_CHARACTERS = 400_000;
/** The parser reports progress every hundred steps. This many reports bound its memory and its error recovery. */
const MAX_PROGRESS_REPORTS = 4000;
const MAX_COMPLETIONS = 6;

/** A text that is past the parser's limits. The message completes "not parsed: …". */
export class Unparsable extends Error {}

function refuseIfTooLong(text: string): void {
  if (text.length > MAX_PARSED_CHARACTERS) {
    throw new Unparsable(`it is longer than ${MAX_PARSED_CHARACTERS.toLocaleString("en")} characters`);
  }
}

// The tree-sitter runtime is one global, so its parsers are too.
let runtime: Promise<CursorCalls> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function startRuntime(assets: Assets): Promise<CursorCalls> {
  const module = await assets.parserRuntime();
  let calls: unknown;
  await Parser.init({
    locateFile: (name: string) => name,
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance, module: unknown) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      calls = instance.exports;
      done(instance, module);
      return {};
    },
  });
  return calls as CursorCalls;
}

async function createParser(assets: Assets, grammar: string): Promise<Parser> {
  const [module] = await Promise.all([assets.grammar(grammar), runtime]);
  return new Parser().setLanguage(Grammar.loadSync(module));
}

export async function loadParser(assets: Assets, { grammar, load }: Dialect): Promise<SourceParser> {
  runtime ??= startRuntime(assets);
  const parser = parsers.get(grammar) ?? createParser(assets, grammar);
  parsers.set(grammar, parser);
  return new SourceParser(await parser, await runtime, await load());
}

/** Parses synchronously, so that concurrent reviews can share one parser. Throws `Unparsable` or `BudgetSpent`. */
export class SourceParser {
  readonly #parser: Parser;
  readonly #calls: CursorCalls;
  readonly #language: ParsedLanguage;

  constructor(parser: Parser, calls: CursorCalls, language: ParsedLanguage) {
    this.#calls = calls;
    this.#parser = parser;
    this.#language = language;
  }

  file(whole: string, budget: Budget): Source {
    const regions = this.#regionsOf(whole, true, budget);
    const text = regions?.code ?? whole;
    const placement = { real: { start: 0, end: text.length }, firstLine: 1, whole: true, regions };
    return new Source(this.#language, text, this.#parse(text, budget), placement);
  }

  /** The number of syntax errors in a source's text, once that is edited. */
  errorsIn(text: string, budget: Budget): number {
    return this.#parse(text, budget).errors.length;
  }

  /** Tries the language's guesses at the surrounding code, and keeps the one that parses best. */
  fragment(hunk: Fragment, firstLine: number, budget: Budget): Source {
    const regions = this.#regionsOf(hunk.text, false, budget);
    const fragment = regions ? { text: regions.code, startsFile: false, section: "" } : hunk;
    refuseIfTooLong(fragment.text);
    let best: { text: string; start: number; tree: ConcreteTree; damage: number } | undefined;
    let tried = 0;
    for (const { prefix, suffix } of this.#language.completer(fragment)) {
      const text = prefix + fragment.text + suffix;
      const tree = this.#parse(text, budget);
      const damage = tree.errors.reduce((sum, error) => sum + 1 + error.end - error.start, 0);
      if (!best || damage < best.damage) best = { text, start: prefix.length, tree, damage };
      if (damage === 0 || ++tried === MAX_COMPLETIONS) break;
    }
    if (!best) throw new Unparsable("the hunk could not be completed");
    const real = { start: best.start, end: best.start + fragment.text.length };
    return new Source(this.#language, best.text, best.tree, { real, firstLine, whole: false, regions });
  }

  #regionsOf(text: string, isWhole: boolean, budget: Budget): Regions | undefined {
    const { regions } = this.#language;
    if (regions) budget.charge(text.length >> 3);
    return regions?.(text.replaceAll("\r\n", "\n"), isWhole);
  }

  #parse(text: string, budget: Budget): ConcreteTree {
    refuseIfTooLong(text);
    budget.charge(text.length);
    let reports = 0;
    const progressCallback = (): boolean => ++reports > MAX_PROGRESS_REPORTS;
    // A byte that could not be decoded is most often a letter, and some grammars refuse its stand-in in a name.
    const prepared = (this.#language.prepare?.(text) ?? text).replaceAll(UNDECODED, "é");
    const tree = this.#parser.parse(prepared, null, { progressCallback });
    if (!tree) {
      this.#parser.reset();
      throw new Unparsable("it is too dense for the parser's memory");
    }
    try {
      const copy = copyTree(tree, this.#calls);
      if (!copy) throw new Unparsable(`it nests more than ${MAX_DEPTH} levels deep`);
      return copy;
    } finally {
      tree.delete();
    }
  }
}
