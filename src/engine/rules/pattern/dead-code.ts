import { Flag } from "../../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../../code/graph/file.ts";
import { bareName, code, identifiersIn } from "../../../shared/wording.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";

/** Names that a language or a tool calls by convention. */
const HOOK =
  /^(main|Main|init|_|__\w+|readObject|writeObject|readResolve|writeReplace|finalize|initialize\w*|method_missing|respond_to_missing\?|included|extended|inherited|Awake|Start|Update|On[A-Z]\w+|_repr_\w+|_(missing|generate_next_value)_)$/;

/** Nothing outside the repository could use it. */
function isInternal(symbol: CodeSymbol, { graph }: GraphContext): boolean {
  if (symbol.kind !== "function" && symbol.kind !== "method") return false;
  const mayBeCalledUnseen =
    Flag.Public |
    Flag.Decorated |
    Flag.Overrides |
    Flag.Test |
    Flag.Bodiless |
    Flag.Accessor |
    Flag.Default |
    Flag.Value;
  if (symbol.has(mayBeCalledUnseen) || HOOK.test(symbol.name) || symbol.file.facts.damaged || symbol.parent?.isCallable)
    return false;
  const { traits } = symbol.file;
  // A script with no imports or exports shares its names with the page, and a base class may call any of a subclass's.
  const isScript = traits.scriptsShareNames && symbol.file.isScript;
  if ((isScript && !symbol.parent) || (symbol.parent?.definition.bases && !symbol.has(Flag.Private))) return false;
  return graph.isWholeRepository || (symbol.has(Flag.Private) && !traits.partialClasses);
}

/** Its name stands nowhere but in its own declaration: not in a string, a template or a config file either. */
async function unmentioned(symbols: CodeSymbol[], { change }: GraphContext): Promise<CodeSymbol[]> {
  const { snapshot } = change;
  if (!snapshot || symbols.length === 0) return [];
  const found = await snapshot.search(
    symbols.map(({ name }) => bareName(name)),
    () => true,
  );
  const dead: CodeSymbol[] = [];
  for (const symbol of symbols) {
    const { first, last } = symbol.definition;
    const word = bareName(symbol.name);
    const isConfined = symbol.has(Flag.Private) && !symbol.parent;
    if (!isConfined && [...found].some(([path, words]) => path !== symbol.file.path && words.includes(word))) continue;
    const lines = ((await snapshot.read(symbol.file.path)) ?? "").split("\n");
    const isUse = (text: string, at: number): boolean =>
      (at + 1 < first || at + 1 > last) && !/^\s*(\/\/|\*|# )/.test(text) && identifiersIn(text).includes(word);
    // `getattr(self, "_on_" + kind)` and the like.
    const buildsNames = lines.some((text) =>
      /\b(getattr|send|public_send|call_user_func\w*|getDeclaredMethod|GetMethod)\(|\$this->[${]|this\[/.test(text),
    );
    if (!lines.some(isUse) && !buildsNames) dead.push(symbol);
  }
  return dead;
}

/** The functions that removed lines called, as they are now, each with the line where that call stood. */
async function orphansOf(old: GraphFile | null, { graph, file }: GraphContext): Promise<Map<CodeSymbol, number>> {
  const removed = old
    ? [...old.references()].filter(({ line, term }) => file.isRemoved(line) && old.nameOfTerm(term) !== "")
    : [];
  return graph.before.settle(() => {
    const orphans = new Map<CodeSymbol, number>();
    for (const reference of removed) {
      for (const { target } of graph.before.edges.from(reference)) {
        const current =
          target.isCallable && !target.has(Flag.Public)
            ? graph.after.side
                .file(target.file.path)
                ?.named(target.name)
                .find(({ path }) => path === target.path)
            : undefined;
        if (current && !orphans.has(current)) orphans.set(current, reference.line);
      }
    }
    return orphans;
  });
}

export const deadCode: GraphRule = {
  id: "dead-code",
  summary: "A function that nothing outside could use is added without a use, or loses its last one.",
  severity: "Low",
  confidence: 90,
  effort: "XS",
  source: "graph:callers",
  cleanCode: "F4",
  lean: "delete",
  reports: ["untested"],
  lintedAs: ["no-unused-vars", "noUnusedVariables", "noUnusedLocals", "unused", "IDE0051"],
  async checkGraph(context) {
    const { graph, file } = context;
    const now = graph.after.side.loaded(file.path);
    const added = graph
      .changesIn(file.path)
      .flatMap(({ kind, symbol, renamed }) => (kind === "added" && !renamed ? [symbol] : []));
    const orphans = await orphansOf(now ? graph.earlier(now) : graph.before.side.loaded(file.path), context);
    const dead = await unmentioned(
      [...added, ...orphans.keys()].filter((symbol) => isInternal(symbol, context)),
      context,
    );
    return dead.map((symbol): LineHit => {
      const name = code(symbol.path);
      const { line } = symbol.definition;
      const call = orphans.get(symbol);
      if (call === undefined)
        return {
          line,
          symbol: symbol.path,
          title: `${name} is added but never used`,
          detail: `Nothing names ${name}, and nothing outside can. Was a call forgotten?`,
        };
      return {
        line: file.placeOfRemoval(call),
        symbol: symbol.path,
        title: `${name} loses its last use`,
        detail: `With this call gone, nothing names ${name} (${code(`${symbol.file.path}:${line}`)}), and nothing outside can.`,
        evidence: [{ file: file.path, line: call, quote: file.lineAt(call, "old") ?? "", note: "removed" }],
      };
    });
  },
};
