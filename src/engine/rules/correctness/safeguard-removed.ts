import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol, receiverOf, simpleName, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { pathOf } from "../../../code/syntax/truth.ts";
import { isDiscarded, startingIn, statementOf, wrapped } from "../../../code/syntax/usage.ts";
import { distinctBy } from "../../../shared/collections.ts";
import { code, withoutSpacing } from "../../../shared/wording.ts";
import {
  addedIn,
  changedMatching,
  codeOf,
  counterpartOf,
  filesGaining,
  type InSource,
  removedEvidence,
  restStays,
} from "../both-sides.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { showerOf } from "../show.ts";

const MAX_NEW_LINES = 2;
const ONLY_READS = /^(get|find|is|has|list|count|exists|stream|map|filter|to|of)(?![a-z])/;

interface Safeguard {
  noun: string;
  /** Any text that speaks of one. More of it elsewhere in the change means that it has moved. */
  words: RegExp;
  /** The names of the calls, decorators and resources that are one. */
  names: RegExp;
  consequence: string;
  /** Whether what it protected is still there, beyond the function's staying much as it was. */
  stillNeeded?(node: Node, before: InSource, after: InSource): boolean;
}

/** The function still makes the thing that the call released, in the same way. */
function stillMakes(node: Node, { source, node: func }: InSource, after: InSource): boolean {
  if (node.kind !== "call") return false;
  const now = withoutSpacing(codeOf(after));
  const released = [receiverOf(node), ...node.args].flatMap((one) => (one && pathOf(one)) ?? []);
  return startingIn(source, "assign", func).some((made) => {
    const name = pathOf(made.target.kind === "collection" ? (made.target.items[0] ?? made) : made.target);
    const isMade = made.value && /^(call|function)$/.test(unwrapped(made.value).kind) && released.includes(name ?? "");
    return isMade && now.includes(withoutSpacing(codeOf({ source, node: made })));
  });
}

/** The call was there to refuse bad values, and one of them is still used after it. */
function stillUses(node: Node, { source }: InSource, after: InSource): boolean {
  if (node.kind !== "call") return true;
  const statement = statementOf(node);
  const refuses = isDiscarded(source, wrapped(node)) || statement.kind === "if";
  const checked = (node.args.length > 0 ? node.args : [receiverOf(node)]).flatMap((one) => (one && pathOf(one)) ?? []);
  const uses = [...startingIn(after.source, "name", after.node), ...startingIn(after.source, "member", after.node)];
  return refuses && uses.some((use) => use.parent?.kind !== "parameter" && checked.includes(pathOf(use) ?? ""));
}

/** One statement outside a loop is whole by itself. */
function mayWriteTwice({ source, node }: InSource): boolean {
  const writes = startingIn(source, "call", node).filter(
    (call) =>
      call.form !== "new" &&
      !ONLY_READS.test(simpleName(call) ?? "") &&
      !/^(console|log(ger)?)\b/.test(source.textOf(call)),
  );
  return new Set(writes.map(statementOf)).size > 1 || writes.some((call) => enclosing(call, "loop"));
}

const SAFEGUARDS: readonly Safeguard[] = [
  {
    noun: "lock",
    words: /(?<![bBcC])lock|Lock|mutex|synchroni[sz]e|semaphore|for_?update|exclusive|atomic|concurrent|sync\./i,
    names:
      /^_*(\w+_)?r?(lock|mutex)$|[a-z](Lock|Mutex)$|^(R?Lock|synchronized?|runExclusive|select_for_update|lockForUpdate|lock!)$/,
    consequence: "two callers can now run it at once and overwrite each other's work",
  },
  {
    noun: "transaction",
    words: /transaction|atomic|\bbegin|\bt(x|rx)\b/i,
    names: /^(\$?transaction|atomic|Transactional|[bB]eginTransaction(Async)?|startTransaction|withTransaction)$/,
    consequence: "a failure half way now leaves some of its writes in place",
    stillNeeded: (_node, _before, after) => mayWriteTwice(after),
  },
  {
    noun: "clean-up",
    words:
      /close|release|unlock|disconnect|unsubscribe|dispose|destroy|clear|remove|unlink|rmtree|cancel|stop|rollback|revoke|cleanup|\b(with|using) /i,
    names:
      /^(f?close|release|r?unlock|disconnect|unsubscribe|dispose|clear(Interval|Timeout)|removeEventListener|unlink(Sync)?|rmtree|stop|rollback|revokeObjectURL)$/i,
    consequence: "what it released is still made, and is now left behind each time",
    stillNeeded: stillMakes,
  },
  {
    noun: "validation",
    words: /valid|verif|saniti[sz]|schema|assert|check|full_clean/i,
    names: /^_?(validate|verify|is_?valid|assert_?valid|full_clean)/i,
    consequence: "values that it refused now go through",
    stillNeeded: stillUses,
  },
];

interface Place {
  node: Node;
  name: string;
  func: Node | null;
}

/** The calls, decorators, resources and blocks that start on a line. */
function placesOn(source: Source, line: number): Place[] {
  const span = { start: source.startOf(line) ?? 0, end: source.startOf(line + 1) ?? source.text.length };
  const isHere = (node: Node): boolean => source.lineAt(node.start) === line;
  const place = (node: Node, func: Node | null = enclosing(node, "function")): Place => ({
    node,
    name:
      node.kind === "other" ? (/^(lock|synchronized)_statement$/.exec(node.type)?.[1] ?? "") : (simpleName(node) ?? ""),
    func,
  });
  const named = ({ callee }: Call): boolean => source.lineAt(callee.end - 1) === line;
  return [
    ...source.all("function").flatMap((func) => func.decorators.filter(isHere).map((mark) => place(mark, func))),
    ...startingIn(source, "try", span).flatMap(({ resources }) => resources.map((resource) => place(resource))),
    ...[...source.all("call").filter(named), ...startingIn(source, "other", span)].map((node) => place(node)),
  ];
}

/** A clean-up that a function hands back belongs to the function that hands it back. */
function ownerOf({ func }: Place): Node | null {
  return func?.parent?.kind === "jump" ? enclosing(func, "function") : func;
}

function lossOf(
  kind: Safeguard,
  source: Source,
  place: Place,
  oldLine: number,
  context: ChangeContext,
): LineHit | null {
  const { file, change } = context;
  const func = ownerOf(place);
  const before = func && { source, node: func };
  const after = before && counterpartOf(before, oldLine, context);
  if (!before || !after || withoutSpacing(codeOf(after)).includes(withoutSpacing(source.textOf(place.node))))
    return null;
  const callee = place.node.kind === "call" ? place.node.callee : place.node;
  if (codeOf(after).includes(source.textOf(callee)) || addedIn(after, file).some((text) => kind.words.test(text)))
    return null;
  if (!restStays(before, func.start, after, kind.words) || kind.stillNeeded?.(place.node, before, after) === false)
    return null;
  // A function that is written anew may be safe in a new way.
  const oldCode = withoutSpacing(codeOf(before));
  if (addedIn(after, file).filter((text) => !oldCode.includes(withoutSpacing(text))).length > MAX_NEW_LINES)
    return null;
  const line = file.placeOfRemoval(oldLine);
  const symbol = enclosingSymbol(after.node);
  const shown = place.node.kind === "other" ? code(place.name) : showerOf(source, change)(callee);
  return {
    line,
    symbol,
    title: `The ${kind.noun} ${shown} is removed${symbol ? ` from ${code(symbol)}` : ""}`,
    detail: `The code around it stays and the change adds no other ${kind.noun}, so ${kind.consequence}.`,
    evidence: [removedEvidence(file, oldLine), { file: file.path, line, quote: file.lineAt(line) ?? "" }],
  };
}

function lossesOf(kind: Safeguard, context: ChangeContext): LineHit[] {
  const { file, parsed, change } = context;
  const removed = changedMatching(file, "old", kind.words);
  if (removed.length === 0 || changedMatching(file, "new", kind.words).length >= removed.length) return [];
  if (filesGaining(change, kind.words).length > 0) return [];
  const hits = removed.flatMap(([line]) => {
    const source = parsed.sources("old").find((one) => one.startOf(line) !== null);
    const place = source && placesOn(source, line).find(({ name }) => kind.names.test(name));
    const added = place && changedMatching(file, "new", kind.words).some(([, text]) => text.includes(place.name));
    return (source && place && !added && lossOf(kind, source, place, line, context)) || [];
  });
  return distinctBy(hits, ({ title }) => title);
}

export const safeguardRemoved: ChangeRule = {
  id: "safeguard-removed",
  summary: "A lock, a transaction, a clean-up or a validation is removed while the code that it protected stays.",
  severity: "Medium",
  confidence: 75,
  effort: "XS",
  source: "CWE-693",
  checkChange: (context) =>
    context.file.diff.status === "deleted" ? [] : SAFEGUARDS.flatMap((kind) => lossesOf(kind, context)),
};
