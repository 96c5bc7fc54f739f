/** Finds look-ups that were limited to the caller's own rows, and no longer are. */

import { namesAlong } from "../../../../code/syntax/library-calls.ts";
import type { Call, Node, Pair } from "../../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol, simpleName, stringValue } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { startingIn } from "../../../../code/syntax/usage.ts";
import { identifiersIn } from "../../../../shared/wording.ts";
import type { ChangedFile } from "../../../ingest/changed-file.ts";
import {
  addedIn,
  changedMatching,
  codeOf,
  counterpartOf,
  holderOf,
  type InSource,
  removedEvidence,
  restStays,
} from "../../both-sides.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { showerOf } from "../../show.ts";
import { NARROWS } from "./words.ts";

const OWNERS = "owner|user|tenant|account|org|organi[sz]ation|team|workspace|author|created_?by";
const NAMES_OWNER = new RegExp(`${OWNERS}|uid|profile|session`, "i");
const OWNER_COLUMN = new RegExp(`(^|\\.|__)(${OWNERS})(_{0,2}id)?$`, "i");
const OWNER_CLAUSE = new RegExp(`\\b(where|and)\\s+(\\w+\\.)?["\`]?(${OWNERS})_?id["\`]?\\s*=\\s*[?$:%@]`, "i");
const SIGNED_IN = /current_?user|\b(req|request|session|locals|ctx|auth)\b\W{1,4}(user|uid|id\b)/i;
const HOLDS_MUCH = /^\$?(this|self|req|request|ctx|params|session)$/;
const LOOKS_UP =
  /^(get|get_(object|list)_or_404|get_or_none|filter(_by)?|where|eq|find\w*|first\w*|(update|delete)(One|Many)?|destroy|count)$/i;

interface Filter {
  node: Node;
  /** The look-up that it limits; null for a clause of SQL. */
  query: Call | null;
}

function queryAround(node: Node): Call | null {
  const call = enclosing(node, "call");
  const isWritten = /^(data|defaults|select|include)$/.test(enclosing(node, "pair")?.key ?? "");
  const isOwn = call && enclosing(call, "function") === enclosing(node, "function");
  return isOwn && !isWritten && LOOKS_UP.test(simpleName(call) ?? "") ? call : null;
}

function* filtersIn(source: Source): Iterable<Filter> {
  const limits = (column: string | null, value: Node | undefined): boolean =>
    OWNER_COLUMN.test(column ?? "") && value?.kind !== "literal" && !!value && NAMES_OWNER.test(source.textOf(value));
  const tests = [
    ...source.all("pair").filter(({ key, value }) => limits(key, value)),
    ...source.all("binary").filter(({ operator, left, right }) => operator === "==" && limits(simpleName(left), right)),
  ];
  for (const node of tests) {
    const query = queryAround(node);
    if (query) yield { node, query };
  }
  for (const call of source.all("call")) {
    if (!LOOKS_UP.test(simpleName(call) ?? "")) continue;
    const [column] = call.args;
    const [root, ...rest] = namesAlong(call);
    if (column && call.args.length > 1 && limits(stringValue(column) ?? simpleName(column), call.args.at(-1)))
      yield { node: column, query: call };
    else if (/^current_?user$/i.test(root ?? "") && rest.length > 1) yield { node: call.callee, query: call };
  }
  for (const node of source.all("literal")) if (OWNER_CLAUSE.test(node.value)) yield { node, query: null };
}

/** The look-up is still made, on a line that the change wrote or next to one that it removed. */
function staysWithout({ query }: Filter, after: InSource, line: number, file: ChangedFile): boolean {
  const isHere = (node: Node): boolean => {
    const lines = after.source.linesOf(node);
    return lines.line - 1 <= line && line <= lines.endLine + 1;
  };
  const isOpen = (sql: string): boolean => /\bwhere\b/i.test(sql) && !OWNER_CLAUSE.test(sql);
  if (!query) return startingIn(after.source, "literal", after.node).some((one) => isHere(one) && isOpen(one.value));
  const [root = ""] = namesAlong(query);
  const isSame = (call: Call): boolean =>
    (SIGNED_IN.test(root) && file.isAdded(after.source.lineAt(call.end - 1))) || namesAlong(call)[0] === root;
  return startingIn(after.source, "call", after.node)
    .filter(isSame)
    .some((call) => isHere(call) && LOOKS_UP.test(simpleName(call) ?? ""));
}

/** The owner now goes to a helper, which does the filtering. */
function isHandedOn({ node }: Filter, before: InSource, after: InSource): boolean {
  const value = node.kind === "pair" ? node.value : node.kind === "binary" ? node.right : null;
  const owners = value ? identifiersIn(before.source.textOf(value)).filter((name) => NAMES_OWNER.test(name)) : [];
  const known = new Set(startingIn(before.source, "call", before.node).map(simpleName));
  return startingIn(after.source, "call", after.node).some((call) => {
    const name = simpleName(call) ?? "";
    const given = call.args.flatMap((argument) => identifiersIn(after.source.textOf(argument)));
    return !known.has(name) && !LOOKS_UP.test(name) && owners.some((owner) => given.includes(owner));
  });
}

/** The column is still filtered by, with a variable of another name. */
function keepsColumn({ node }: Filter, after: InSource, file: ChangedFile): boolean {
  const isKept = (pair: Pair): boolean =>
    node.kind === "pair" && pair.key === node.key && pair.value.kind === "name" && queryAround(pair) !== null;
  return startingIn(after.source, "pair", after.node).some(
    (one) => isKept(one) && file.isAdded(after.source.lineAt(one.start)),
  );
}

/** Another column takes the owner from the same object, as when `member.user_id` becomes `member.id`. */
function keepsOwner({ node, query }: Filter, before: InSource, after: InSource, file: ChangedFile): boolean {
  const ownerIn = (value: Node | undefined): string | undefined => {
    const [root, field] = value ? namesAlong(value) : [];
    return field && !HOLDS_MUCH.test(root ?? "") ? root : undefined;
  };
  const givenTo = (call: Call): Node[] => call.args.map((one) => (one.kind === "pair" ? one.value : one));
  const owner = ownerIn(node.kind === "pair" ? node.value : query?.args.at(-1));
  if (owner === undefined) return false;
  const taking = ({ source, node: holder }: InSource): Node[] =>
    startingIn(source, "call", holder)
      .filter((call) => LOOKS_UP.test(simpleName(call) ?? ""))
      .flatMap(givenTo)
      .filter((value) => ownerIn(value) === owner);
  const kept = taking(after);
  return kept.length >= taking(before).length && kept.some(({ start }) => file.isAdded(after.source.lineAt(start)));
}

const ownerWords = (text: string): number => text.split(NAMES_OWNER).length;

export function* lostOwnerFilters(context: ChangeContext): Iterable<LineHit> {
  const { file, parsed, change } = context;
  const removed = changedMatching(file, "old", NAMES_OWNER);
  if (removed.length === 0) return;
  for (const source of parsed.sources("old")) {
    for (const filter of filtersIn(source)) {
      const lines = source.linesOf(filter.node);
      const [oldLine, text = ""] =
        removed.find(
          ([at, one]) => lines.line <= at && at <= lines.endLine && (filter.query || OWNER_CLAUSE.test(one)),
        ) ?? [];
      const before = { source, node: holderOf(source, filter.node) };
      const after = oldLine && counterpartOf(before, oldLine, context);
      if (!oldLine || !after || ownerWords(codeOf(after)) >= ownerWords(codeOf(before))) continue;
      const line = file.placeOfRemoval(oldLine);
      const wasThere = (added: string): boolean => ownerWords(added) < ownerWords(text) || !NAMES_OWNER.test(added);
      if (!addedIn(after, file).every(wasThere) || !staysWithout(filter, after, line, file)) continue;
      if (addedIn(after, file).some((added) => NARROWS.test(added))) continue;
      if (isHandedOn(filter, before, after) || keepsColumn(filter, after, file)) continue;
      if (keepsOwner(filter, before, after, file)) continue;
      if (addedIn(after, file).length > 3 && !restStays(before, before.node.start, after)) continue;
      if ([...filtersIn(after.source)].some(({ node }) => file.isAdded(after.source.lineAt(node.start)))) continue;
      const shown = filter.query ? `by ${showerOf(source, change)(filter.node)}` : "to its owner";
      yield {
        line,
        symbol: enclosingSymbol(after.node),
        severity: SIGNED_IN.test(text) ? "High" : "Medium",
        title: `A look-up is no longer limited ${shown}`,
        detail:
          "The look-up stays and nothing in its function takes the filter's place, so it now reaches other owners' rows.",
        check: "Ask for a row of one user while signed in as another.",
        evidence: [removedEvidence(file, oldLine), { file: file.path, line, quote: file.lineAt(line) ?? "" }],
      };
    }
  }
}
