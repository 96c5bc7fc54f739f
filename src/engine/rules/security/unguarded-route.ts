import { localCallers } from "../../../code/flow/local-calls.ts";
import { entryOf } from "../../../code/graph/facts/entries.ts";
import type { Call, Func, Node } from "../../../code/syntax/nodes.ts";
import { contains, declaredName, enclosingSymbol, receiverOf, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import type { Evidence } from "../../../contract/report.ts";
import { dialectOf } from "../../../languages/index.ts";
import { groupBy } from "../../../shared/collections.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import { code, identifiersIn, wordsOf } from "../../../shared/wording.ts";
import { namesakesIn } from "../both-sides.ts";
import { ChangedRepository } from "../correctness/names/repository.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { type Guard, guardsIn, routePathOf } from "./access/guards.ts";
import { isGuardName, REFUSES } from "./access/words.ts";

const MIN_SIBLINGS = 3;
const MIN_FILES = 2;
const MAX_FILES = 24;
const MIN_SHARE = 0.85;
const WRITES = /(?<![a-z])(post|put|patch|delete)(?![a-z])|Post|Put|Patch|Delete|POST|PUT|PATCH|DELETE/;
const TOUCHES_DATA = /\.objects\.|_or_404\(|\.(save|delete)\(/;
/** Routes that are open by their nature, and the words by which authors say that one is. */
const OPEN =
  /\b(log ?(in|out)|sign ?(in|up|out)|register|oauth|sso|callback|webhooks?|hooks?|health\w*|ready|live|ping|status|version|metrics|public|anonymous|exempt|permit all|allow any|unauthenticated|no auth|forgot|reset|recover|verify|confirm|invite|unsubscribe|token|signature|share[d]?|docs|robots|favicon|logo|manifest|well known)\b/;

interface Route {
  path: string;
  source: Source;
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

function routesIn(source: Source, path: string): Route[] {
  const route = (node: Func | Call, label: string | null, router: Node | null): Route[] => {
    if (label === null) return [];
    const family = `${node.kind} ${enclosingSymbol(node.parent ?? node)} ${router ? source.textOf(router) : ""}`;
    return [
      { path, source, node, label, family, guards: guardsIn(source).filter(({ holder }) => contains(node, holder)) },
    ];
  };
  const endpoints = source.all("call").filter((call) => !/^(use|group)$/i.test(simpleName(call) ?? ""));
  return [
    ...source.all("function").flatMap((func) => route(func, labelOf(source, func), null)),
    ...endpoints.flatMap((call) => route(call, routePathOf(call), receiverOf(call))),
  ];
}

/** It says that it is open, or may check in a way that is not known. */
function isAccountedFor({ source, node, label }: Route): boolean {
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

const marksOf = ({ guards }: Route): Guard[] => guards.filter(({ form }) => form === "mark");

function writes({ source, node }: Route): boolean {
  return WRITES.test(source.textOf(node.kind === "function" ? (node.decorators[0] ?? node) : node).slice(0, 200));
}

/** Its file's routes may be guarded where they are mounted. */
async function isMountedBehindGuard({ file, change }: ChangeContext): Promise<boolean> {
  const stem = baseName(file.path).split(".", 1).join();
  const isGuarded = (line: string): boolean => identifiersIn(line).some(isGuardName);
  const mounts = /\.(use|register\w*|include_router|mount)\(|before_request/;
  for await (const { text } of ChangedRepository.of(change).mentioning(stem)) {
    const statements = text.split(/\n(?=\S)/);
    if (statements.some((one) => mounts.test(one) && isGuarded(one))) return true;
  }
  return false;
}

/** The routes of the other files in its folder, where a file holds too few to show a habit. */
async function routesNearby(context: ChangeContext): Promise<Route[]> {
  const { file, change, parsed } = context;
  const repository = ChangedRepository.of(change);
  const isNearby = (path: string): boolean =>
    path !== file.path && folderOf(path) === folderOf(file.path) && dialectOf(path) === file.dialect;
  const paths = repository.isWhole ? repository.paths.filter(isNearby) : [];
  if (paths.length < MIN_FILES || paths.length > MAX_FILES || (await isMountedBehindGuard(context))) return [];
  const routes: Route[] = [];
  for (const path of paths) {
    const source = parsed.parseOther(await repository.read(path));
    if (source) routes.push(...routesIn(source, path));
  }
  const guarded = routes.filter((one) => marksOf(one).length > 0);
  return guarded.length > MIN_SIBLINGS && new Set(guarded.map(({ path }) => path)).size >= MIN_FILES ? routes : [];
}

function hitFor(route: Route, siblings: Route[], place: string): LineHit | null {
  // That every route which writes has a guard says nothing of one that reads.
  if (!writes(route) && siblings.every(writes)) return null;
  const guarded = siblings.filter((one) => marksOf(one).length > 0);
  const closed = siblings.filter((one) => guarded.includes(one) || !isAccountedFor(one));
  // Reading is often open where writing is not, so one open sibling excuses it.
  const share = writes(route) ? MIN_SHARE : 1;
  if (guarded.length < MIN_SIBLINGS || guarded.length < share * closed.length) return null;
  const marks = guarded.flatMap((one) => marksOf(one).map((mark) => ({ ...mark, route: one })));
  const [usual = []] = [...groupBy(marks, ({ name }) => name).values()].sort((a, b) => b.length - a.length);
  const quote = ({ source, path }: Route, { start }: Node, note?: string): Evidence => {
    const line = source.lineAt(start);
    return { file: path, line, quote: source.text.split(/\r?\n/, line).at(-1) ?? "", note };
  };
  return {
    line: route.source.lineAt(route.node.start),
    symbol: enclosingSymbol(route.node),
    title: `The new route ${code(route.label)} has no guard`,
    detail: `${guarded.length} of the ${siblings.length} routes ${place} have one, most often ${code(usual[0]?.name ?? "")}. This one answers whoever asks.`,
    evidence: [
      ...usual.slice(0, MIN_SIBLINGS).map((mark) => quote(mark.route, mark.node, "a sibling's guard")),
      quote(route, route.node),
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
  async checkChange(context) {
    const { file, parsed } = context;
    const [source] = parsed.sources("new");
    if (!source?.whole) return [];
    const isAdded = ({ start }: Node): boolean => file.isAdded(source.lineAt(start));
    const addsRoute =
      source.all("function").some((func) => isAdded(func) && labelOf(source, func) !== null) ||
      source.all("call").some((call) => isAdded(call) && routePathOf(call) !== null);
    if (!addsRoute) return [];
    const hits: Array<LineHit | null> = [];
    let nearby: Route[] | undefined;
    for (const family of groupBy(routesIn(source, file.path), ({ family }) => family).values()) {
      // Routes that were open before show that the file is meant to be, or is guarded from outside.
      const mayGoByFolder =
        family.every((one) => isAdded(one.node) || one.guards.length > 0) &&
        family.filter((one) => marksOf(one).length > 0).length < MIN_SIBLINGS;
      for (const route of family) {
        if (route.guards.length > 0 || !isAdded(route.node) || isAccountedFor(route)) continue;
        if (parsed.sources("old").some((old) => namesakesIn(old, route.node).length > 0)) continue;
        const siblings = family.filter((one) => one !== route);
        if (!mayGoByFolder) hits.push(hitFor(route, siblings, "beside it"));
        else if (writes(route) && !OPEN.test(wordsOf(file.path).join(" "))) {
          nearby ??= await routesNearby(context);
          hits.push(
            hitFor(
              route,
              nearby.filter(({ node }) => node.kind === route.node.kind),
              "in its folder",
            ),
          );
        }
      }
    }
    return hits.filter((hit) => hit !== null);
  },
};
