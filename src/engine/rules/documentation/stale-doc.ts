import type { SymbolChange } from "../../../code/graph/changes.ts";
import { Flag } from "../../../code/graph/facts/facts.ts";
import type { Evidence } from "../../../contract/report.ts";
import { dialectOf } from "../../../languages/index.ts";
import { splitLines } from "../../../shared/text.ts";
import { code, identifiersIn, listed, wordsOf } from "../../../shared/wording.ts";
import { declarationOf } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";

/** Pages that tell of the past, or of plans, are right to name what is gone. */
const HISTORY =
  /change(log|s)|history|release|news|upgrad|migrat|deprecat|(^|\/)todo[_.-]|(^|\/)(adrs?|rfcs?|blog|decisions|plans|old|archived?|v?\d[\d.x]*)\//i;
const TELLS_OF_CHANGE = /\b(deprecated|removed|renamed|replaced|formerly|no longer|instead of|used to)\b/i;
const MAX_PLACES = 10;

/** The lines that name it as code: in backticks, in a block, or as a call. */
function mentionsIn(text: string, name: string): number[] {
  let isInBlock = false;
  return splitLines(text).flatMap((line, at) => {
    if (/^\s*(```|~~~)/.test(line)) isInBlock = !isInBlock;
    const parts = line.includes(name) && !TELLS_OF_CHANGE.test(line) ? line.split("`") : [];
    const asCode = parts.filter(
      (part, index) => isInBlock || index % 2 === 1 || part.includes(`${name}(`) || /^\s*\.\. auto/.test(part),
    );
    // After a slash it is a part of an address.
    return asCode.some((part) => identifiersIn(part.replaceAll(`/${name}`, "")).includes(name)) ? [at + 1] : [];
  });
}

const quotes = (line: string, name: string): boolean => line.includes(`"${name}"`) || line.includes(`'${name}'`);

async function pagesThatStillName(
  gone: readonly SymbolChange[],
  { graph, change, file }: GraphContext,
): Promise<LineHit[]> {
  const { snapshot } = change;
  // The file may now pass the name on from a library.
  const imports = graph.after.side.loaded(file.path)?.facts.imports ?? [];
  const isGoneForGood = ({ symbol: { name, file: was } }: SymbolChange): boolean =>
    graph.after.side.definitions(name, was.family).length === 0 &&
    // A setting is still read under its name when only the variable that held it has gone.
    !file.excerpts("new").some(({ lines }) => lines.some((line) => quotes(line, name))) &&
    // A polyfill asks first whether the platform has the name, and the platform still does.
    !file.excerpts("old").some(({ lines }) => lines.some((line) => /^\s*if\b/.test(line) && quotes(line, name))) &&
    !imports.some((one) => (one.alias ?? one.name) === name);
  const lost = gone.filter(
    (one) =>
      graph.traced.has(one) && one.symbol.has(Flag.Public) && isGoneForGood(one) && !one.symbol.parent?.isCallable,
  );
  if (!snapshot || lost.length === 0) return [];
  const pages = await snapshot.search(
    lost.map(({ symbol }) => symbol.name),
    (path) => change.roles.roleOf(path) === "documentation" && !HISTORY.test(path),
  );
  // Code that goes on using the name gets it from a library, or has a finding of its own.
  const used = await snapshot.search(
    [...new Set([...pages.values()].flat())],
    (path) =>
      change.roles.roleOf(path) === "source" && dialectOf(path)?.family === file.dialect?.family && !change.file(path),
  );
  const stillUsed = new Set([...used.values()].flat());
  const hits: LineHit[] = [];
  for (const one of lost.filter(({ symbol }) => !stillUsed.has(symbol.name))) {
    const { symbol, renamed } = one;
    const places: Evidence[] = [];
    for (const [path, names] of pages) {
      const text = names.includes(symbol.name) ? ((await snapshot.read(path)) ?? "") : "";
      const quoted = mentionsIn(text, symbol.name).map((line) => ({
        file: path,
        line,
        quote: splitLines(text)[line - 1] ?? "",
        note: "still names it",
      }));
      // A one-word name such as `close` is only known to be this symbol when it is written as a call of its own.
      places.push(
        ...quoted
          .filter(
            ({ quote }) =>
              wordsOf(symbol.name).length > 1 ||
              (!symbol.parent && new RegExp(`(^|[^.\\w])${symbol.name.replace(/\W/g, "")}\\(`).test(quote)),
          )
          .slice(0, MAX_PLACES),
      );
    }
    if (places.length === 0) continue;
    const { line, evidence } = declarationOf(one, file);
    hits.push({
      line,
      symbol: symbol.path,
      title: `The docs still name ${code(symbol.name)}, which is ${renamed ? `now ${code(renamed.name)}` : "removed"}`,
      detail: `A reader who follows ${listed(places.map((place) => code(`${place.file}:${place.line}`)))} will use something that no longer exists.`,
      evidence: [evidence, ...places.slice(0, MAX_PLACES)],
    });
  }
  return hits;
}

/** The function's own comment still describes a parameter that the change took away. */
function ownComment(change: SymbolChange, { file }: GraphContext): LineHit[] {
  const bare = (names: readonly string[] = []): string[] => names.map((name) => name.replace(/^:|\?$/g, ""));
  const { before, symbol } = change;
  const kept = bare(symbol.definition.parameters);
  const dropped = kept.some((name) => /^(\*|_$)/.test(name))
    ? []
    : bare(before?.definition.parameters).filter((name) => /^\w+$/.test(name) && !kept.includes(name));
  const { first, last, line: head } = symbol.definition;
  let from = first;
  while (/^\s*(\/[/*]|\*|#|@|\[)/.test(file.lineAt(from - 1) ?? "")) from--;
  const to = file.traits.docsInBody ? Math.min(last, head + 60) : head;
  for (let at = from; at <= to && dropped.length > 0; at++) {
    const quote = file.lineAt(at) ?? "";
    const name = dropped.find((one) =>
      new RegExp(
        `[@:]param\\s+(\\{.*\\}\\s+|[^\\s$]+\\s+(?=\\$)|\\[\\S+\\]\\s+)?[$[]?${one}\\b|<param name="${one}"|^\\s+${one}( \\(.*\\))?: [A-Z]\\w* `,
      ).test(quote),
    );
    if (!name) continue;
    const { line, evidence } = declarationOf(change, file);
    const title = `The comment on ${code(symbol.path)} still describes ${code(name)}`;
    const detail = `${code(symbol.name)} no longer has that parameter.`;
    return [
      {
        line: file.isInHunk(at) ? at : line,
        symbol: symbol.path,
        title,
        detail,
        severity: "Low",
        evidence: [{ file: file.path, line: at, quote }, evidence],
      },
    ];
  }
  return [];
}

export const staleDoc: GraphRule = {
  id: "stale-doc",
  summary: "A page or a doc comment still names a symbol or a parameter that the change removes or renames.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  source: "graph:docs",
  cleanCode: "C2",
  async checkGraph(context) {
    const changes = context.graph.changesIn(context.file.path);
    const comments = changes
      .filter(({ kind }) => kind === "signature")
      .flatMap((change) => ownComment(change, context));
    return [
      ...(await pagesThatStillName(
        changes.filter(({ kind }) => kind === "removed"),
        context,
      )),
      ...comments,
    ];
  },
};
