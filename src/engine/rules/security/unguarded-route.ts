import { localCallers } from "../../../code/flow/local-calls.ts";
import { entryOf } from "../../../code/graph/facts/entries.ts";
import type { Call, Func, Node } from "../../../code/syntax/nodes.ts";
import { contains, declaredName, enclosingSymbol, receiverOf, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import { groupBy } from "../../../shared/collections.ts";
import { code, identifiersIn, wordsOf } from "../../../shared/wording.ts";
import { namesakesIn } from "../both-sides.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { type Guard, guardsIn, routePathOf } from "./access/guards.ts";
import { isGuardName, REFUSES } from "./access/words.ts";

const MIN_SIBLINGS = 3;
const MIN_SHARE = 0.85;
const WRITES = /(?<![a-z])(post|put|patch|delete)(?![a-z])|Post|Put|Patch|Delete|POST|PUT|PATCH|DELETE/;
const TOUCHES_DATA = /\.objects\.|_or_404\(|\.(save|delete)\(/;
/** Routes that are open by their nature, and the words by which authors say that one is. */
const OPEN =
  /\b(log ?(in|out)|sign ?(in|up|out)|register|oauth|sso|callback|webhooks?|hooks?|health\w*|ready|live|ping|status|version|metrics|public|anonymous|exempt|permit all|allow any|unauthenticated|no auth|forgot|reset|recover|verify|confirm|invite|unsubscribe|token|signature|share[d]?|docs|robots|favicon|logo|manifest|well known)\b/;

interface Route {
  node: Func | Call;
  label: string;
  /** Routes are siblings if they hang on the same router or class. */
  family: string;
  guards: Guard[];
}

function labelOf(source: Source, func: Func): string | null {
  const name = declaredName(func) ?? "";
  const entry = entryOf(func, name) ?? "";
  if (entry.startsWith("route ")) return entry.slice("route ".length);
  // A view is routed from another file. One that this file calls is a helper.
  const isView =
    simpleName(func.parameters[0]?.target ?? func) === "request" &&
    func.parent === source.root &&
    !name.startsWith("_");
  const hasStake = (): boolean =>
    func.decorators.some((mark) => isGuardName(simpleName(mark) ?? "")) || TOUCHES_DATA.test(source.textOf(func));
  return entry === "route" || (isView && hasStake() && localCallers(source, func).length === 0) ? name : null;
}

function routesIn(source: Source): Route[] {
  const route = (node: Func | Call, label: string | null, router: Node | null): Route[] => {
    if (label === null) return [];
    const family = `${node.kind} ${enclosingSymbol(node.parent ?? node)} ${router ? source.textOf(router) : ""}`;
    return [{ node, label, family, guards: guardsIn(source).filter(({ holder }) => contains(node, holder)) }];
  };
  const endpoints = source.all("call").filter((call) => !/^(use|group)$/i.test(simpleName(call) ?? ""));
  return [
    ...source.all("function").flatMap((func) => route(func, labelOf(source, func), null)),
    ...endpoints.flatMap((call) => route(call, routePathOf(call), receiverOf(call))),
  ];
}

/** It says that it is open, or may check in a way that is not known. */
function isAccountedFor(source: Source, { node, label }: Route): boolean {
  const marks = node.kind === "function" ? node.decorators : [];
  const head = [
    label,
    enclosingSymbol(node),
    commentAt(source, marks[0] ?? node),
    ...marks.map((mark) => source.textOf(mark)),
  ];
  const text = source.textOf(node);
  const isCovered = guardsIn(source).some(({ holder, action }) => !action && holder !== node && contains(holder, node));
  return (
    isCovered ||
    OPEN.test(wordsOf(head.join(" ")).join(" ")) ||
    REFUSES.test(text) ||
    identifiersIn(text).some(isGuardName)
  );
}

function hitFor(source: Source, route: Route, siblings: Route[], { file }: ChangeContext): LineHit | null {
  const guarded = siblings.filter(({ guards }) => guards.some(({ form }) => form === "mark"));
  const closed = siblings.filter((one) => guarded.includes(one) || !isAccountedFor(source, one));
  // Reading is often open where writing is not, so one open sibling excuses it.
  const share = WRITES.test(
    source.textOf(route.node.kind === "function" ? (route.node.decorators[0] ?? route.node) : route.node).slice(0, 200),
  )
    ? MIN_SHARE
    : 1;
  if (guarded.length < MIN_SIBLINGS || guarded.length < share * closed.length) return null;
  const marks = guarded.flatMap(({ guards }) => guards.filter(({ form }) => form === "mark"));
  const [usual = []] = [...groupBy(marks, ({ name }) => name).values()].sort((a, b) => b.length - a.length);
  const line = source.lineAt(route.node.start);
  const quote = (at: number, note?: string) => ({ file: file.path, line: at, quote: file.lineAt(at) ?? "", note });
  return {
    line,
    symbol: enclosingSymbol(route.node),
    title: `The new route ${code(route.label)} has no guard`,
    detail: `${guarded.length} of the ${siblings.length} routes beside it have one, most often ${code(usual[0]?.name ?? "")}. This one answers whoever asks.`,
    evidence: [
      ...usual.slice(0, MIN_SIBLINGS).map(({ node }) => quote(source.lineAt(node.start), "a sibling's guard")),
      quote(line),
    ],
  };
}

export const unguardedRoute: ChangeRule = {
  id: "unguarded-route",
  summary: "A new route has no guard, where nearly all the routes beside it have one.",
  severity: "Medium",
  confidence: 80,
  effort: "XS",
  source: "CWE-306",
  *checkChange(context) {
    const { file, parsed } = context;
    const [source] = parsed.sources("new");
    if (!source?.whole) return;
    const isAdded = ({ start }: Node): boolean => file.isAdded(source.lineAt(start));
    const addsRoute =
      source.all("function").some((func) => isAdded(func) && labelOf(source, func) !== null) ||
      source.all("call").some((call) => isAdded(call) && routePathOf(call) !== null);
    if (!addsRoute) return;
    for (const family of groupBy(routesIn(source), ({ family }) => family).values()) {
      for (const route of family) {
        if (route.guards.length > 0 || !isAdded(route.node) || isAccountedFor(source, route)) continue;
        if (parsed.sources("old").some((old) => namesakesIn(old, route.node).length > 0)) continue;
        const siblings = family.filter((one) => one !== route);
        const hit = hitFor(source, route, siblings, context);
        if (hit) yield hit;
      }
    }
  },
};
