import type { Resource } from "../../../code/syntax/library.ts";
import { callsOf, rootOf } from "../../../code/syntax/library-calls.ts";
import type { Assign, Call, Jump, Node } from "../../../code/syntax/nodes.ts";
import { contains, descendants, enclosing, receiverOf, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { siblingsOf, soleValue, startingIn, statementOf } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule, SpanEdit } from "../rule.ts";
import { fateOf } from "./ownership.ts";

/** What these open is meant to last as long as the program. */
const STARTS_UP = /^(main|Main|init)$/;

interface Opened {
  call: Call;
  resource: Resource;
  holder: Assign | null;
  /** The variable that holds it. */
  name: string | null;
}

function leakAt(call: Call, resource: Resource, context: CodeContext): CodeHit | null {
  const { source } = context;
  const home = enclosing(call, "function");
  if (home ? !source.isComplete(home) : !source.whole || enclosing(call, "class")) return null;
  if (resource.what !== "file" && (!home || STARTS_UP.test(home.id?.name ?? ""))) return null;
  if (resource.diesWithMaker && isMadeByLocalResource(source, call)) return null;

  const { holder, isHandedOn, releases, work } = fateOf(source, call, resource);
  context.budget.charge(work);
  if (isHandedOn) return null;
  const held = holder?.target.kind === "collection" ? holder.target.items[resource.position ?? 0] : holder?.target;
  const opened = { call, resource, holder, name: held?.kind === "name" && held.name !== "_" ? held.name : null };
  const closesItself =
    resource.what === "file" && call.parent !== holder && source.language.library.resources.countsReferences;
  if (releases.length === 0)
    return { ...neverReleased(opened, context), severity: home && !closesItself ? undefined : "Low" };
  const later = releases.filter(({ start }) => start > call.start).sort((a, b) => a.start - b.start);
  const isSure = later.length < releases.length || later.some((release) => isInFinalizer(release));
  return isSure || !home ? null : (leftEarly(opened, later, context) ?? unguarded(opened, later, context));
}

/** What made it was itself opened in this function, and is judged in its place. */
function isMadeByLocalResource(source: Source, call: Call): boolean {
  const receiver = receiverOf(call);
  const home = enclosing(call, "function");
  const maker = receiver && soleValue(source, receiver);
  return maker?.kind === "call" && home !== null && contains(home, maker);
}

function isInFinalizer(node: Node): boolean {
  const attempt = enclosing(node, "try");
  return (
    attempt !== null && ((attempt.finalizer !== null && contains(attempt.finalizer, node)) || isInFinalizer(attempt))
  );
}

function neverReleased(opened: Opened, { source, show }: CodeContext): CodeHit {
  const { call, resource, name } = opened;
  const missing = name
    ? `Nothing calls ${code(resource.release.replace("%", name))} or takes it over`
    : "It is not kept, so nothing can release it";
  return {
    at: call,
    title: `The ${resource.what} from ${show(call.callee)} is never released`,
    detail: `${missing}. Each run leaves one more ${resource.what} held, which under load uses up what the process or the pool has.`,
    edits: deferredRelease(source, opened),
  };
}

/** Go's `defer x.Close()`, after the check of the error. */
function deferredRelease(source: Source, { call, resource, holder, name }: Opened): SpanEdit[] | undefined {
  const { defer } = source.language.library.resources;
  const siblings = holder && siblingsOf(holder);
  if (!defer || !name || !siblings || enclosing(call, "loop")) return undefined;
  const next = siblings[siblings.indexOf(holder) + 1];
  if (next?.kind !== "if" || next.alternative || !checksOpening(source, next.condition, holder)) return undefined;
  const indent = source.text.slice(source.text.lastIndexOf("\n", holder.start) + 1, holder.start);
  const text = `${source.text[next.end - 1]}\n${indent}${defer} ${resource.release.replace("%", name)}`;
  return [{ span: { start: next.end - 1, end: next.end }, text }];
}

/** A way out of the function between the opening and the release. */
function leftEarly(
  { call, resource, holder }: Opened,
  releases: Node[],
  { source, show }: CodeContext,
): CodeHit | null {
  const block = statementOf(call).parent;
  const last = releases.at(-1);
  if (!holder || !block || !last) return null;
  const exit = startingIn(source, "jump", { start: holder.end, end: Math.min(block.end, last.start) }).find(
    (jump) =>
      (jump.how === "return" || jump.how === "throw") &&
      enclosing(jump, "function") === enclosing(call, "function") &&
      jump.end <= last.start &&
      !releases.some((release) => precedes(release, jump)) &&
      !isForFailedOpening(source, jump, holder),
  );
  if (!exit) return null;
  return {
    at: call,
    trail: [{ span: exit, note: "leaves before the release" }],
    title: `The ${resource.what} from ${show(call.callee)} is not released on every path`,
    detail: `${show(exit)} on line ${source.lineAt(exit.start)} leaves before ${show(last)}, so the ${resource.what} stays held each time that path is taken.`,
  };
}

/** The release stands earlier on the way to the jump, perhaps under a test of its own. */
function precedes(release: Node, jump: Jump): boolean {
  if (release.start >= jump.end) return false;
  const closure = enclosing(release, "function");
  if (closure !== enclosing(jump, "function")) return true;
  const block = statementOf(release).parent;
  if (!block || contains(block, jump)) return true;
  return !(siblingsOf(statementOf(release)) ?? []).some(({ kind }) => kind === "jump");
}

function isForFailedOpening(source: Source, jump: Jump, holder: Assign): boolean {
  for (let above = jump.parent; above && above.start > holder.start; above = above.parent) {
    if (above.kind === "if" && checksOpening(source, above.condition, holder)) return true;
  }
  const statement = statementOf(holder);
  return contains(statement, jump) && !(statement.kind === "if" && statement.condition.kind === "assign");
}

/** It tests the resource itself, or the error that came with it and has not been overwritten since. */
function checksOpening(source: Source, condition: Node, holder: Assign): boolean {
  return descendants(condition, "name").some((name) => {
    const isUsed = name.parent?.kind === "member" && name.parent.name !== "Error";
    const latest = source.variables
      .of(name)
      ?.bindings.filter(({ node }) => node.start < name.start)
      .sort((a, b) => b.node.start - a.node.start)[0];
    return !isUsed && latest?.node === holder;
  });
}

/** The release is reached only if nothing before it throws. */
function unguarded(
  { call, resource, holder, name }: Opened,
  releases: Node[],
  { source, show }: CodeContext,
): CodeHit | null {
  const severity = source.language.library.resources.unguarded;
  const [release, another] = releases;
  const home = enclosing(call, "function");
  if (!severity || !holder || !home || !release || another || enclosing(release, "function") !== home) return null;
  if (resource.what === "thread pool" || (resource.release.endsWith("%.end()") && resource.what === "file"))
    return null;
  const risky = startingIn(source, "call", { start: holder.end, end: release.start }).find(
    (other) =>
      enclosing(other, "function") === home &&
      other.end <= release.start &&
      !isCaughtBefore(other, release) &&
      (simpleName(rootOf(other)) === name ||
        other.args.some((argument) => simpleName(argument) === name) ||
        other.parent?.kind === "unary"),
  );
  if (!risky) return null;
  return {
    at: call,
    severity,
    trail: [{ span: release, note: "is skipped by an exception" }],
    title: `The ${resource.what} from ${show(call.callee)} is not released after an error`,
    detail: `If ${show(risky.callee)} throws, ${show(release)} is never reached and the ${resource.what} stays held.`,
  };
}

function isCaughtBefore(call: Call, release: Node): boolean {
  const attempt = enclosing(call, "try");
  return attempt !== null && attempt.handlers.length > 0 && attempt.end <= release.start;
}

/** A listener, an observer or a timer that a hook starts, and that nothing in the file stops. */
function neverStopped(call: Call, { source, show }: CodeContext): CodeHit | null {
  const { hooks } = source.language.idioms;
  const stop = hooks?.subscriptions.get(simpleName(call) ?? "");
  const callback = stop && source.whole ? enclosing(call, "function") : null;
  const hook = callback?.parent?.kind === "call" ? (simpleName(callback.parent) ?? "") : "";
  if (!hooks || !stop || !callback || !(hooks.effects.test(hook) || hooks.caches.test(hook))) return null;
  const cleansUp = descendants(callback, "jump", { ownOnly: true }).some(({ value }) => value !== null);
  // A listener on an element goes with that element.
  const isOnElement =
    stop.startsWith("remove") && !/^(window|document)$/.test(simpleName(receiverOf(call) ?? call) ?? "");
  if (
    cleansUp ||
    isOnElement ||
    source.text.includes(stop) ||
    /\b(once|signal|unobserve)\b/.test(source.textOf(callback))
  )
    return null;
  return {
    at: call,
    title: `What ${show(call.callee)} starts is never stopped`,
    detail: `The hook gives back no clean-up and nothing calls ${code(stop)}, so each run adds one more, and they go on after the component is gone.`,
    fix: `Return a function that calls ${code(stop)}.`,
  };
}

export const resourceLeak: CodeRule = {
  id: "resource-leak",
  summary: "A file, connection or response is opened, and is neither released on every path nor handed on.",
  severity: "Medium",
  confidence: 80,
  effort: "XS",
  source: "CWE-772",
  roles: { script: "Low" },
  lintedAs: [
    "SIM115",
    "consider-using-with",
    "bodyclose",
    "sqlclosecheck",
    "CA2000",
    "CloseResource",
    "Style/AutoResourceCleanup",
  ],
  *check(context) {
    for (const [call, resource] of callsOf(context.source, context.source.language.library.resources.opened)) {
      const hit = leakAt(call, resource, context);
      if (hit) yield hit;
    }
    yield* context.source.all("call").flatMap((call) => neverStopped(call, context) ?? []);
  },
};
