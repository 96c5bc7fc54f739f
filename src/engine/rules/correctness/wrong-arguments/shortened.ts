/** Finds a call, on an object of unknown type, that loses an argument which every method of its name needs. */
import { Flag } from "../../../../code/graph/facts/facts.ts";
import { type CodeSymbol, isCall } from "../../../../code/graph/file.ts";
import { accepts } from "../../../../code/graph/resolve/arity.ts";
import { code, wordsOf } from "../../../../shared/wording.ts";
import type { CallSite } from "../../graph-calls.ts";
import type { GraphContext } from "../../rule.ts";
import { describeMismatch, signatureOf } from "../../signatures.ts";
import type { Misfit } from "./order.ts";

export async function shortenedCall(
  { call: { callee }, reference }: CallSite,
  { graph }: GraphContext,
): Promise<{ misfit: Misfit; target: CodeSymbol } | null> {
  const { after } = graph;
  const { file, use, keywords } = reference;
  const { isDynamic, checksArguments } = after.resolver.systemOf(file);
  // A library is likely to have a method of the same one word.
  if (callee.kind !== "member" || wordsOf(callee.name).length < 2 || !isDynamic || checksArguments === "none")
    return null;
  const calls = graph.earlier(file)?.referencesTo(callee.name).filter(isCall) ?? [];
  if (use < 0 || !graph.isWholeRepository || calls.length === 0 || calls.some((one) => one.use <= use)) return null;
  if ((await after.settle(() => after.edges.meaningOf(reference))).is !== "unknown") return null;
  await after.side.corpus.load((await after.mentions.of([callee.name])).get(callee.name) ?? []);
  const methods = after.side.definitions(callee.name, file.family).filter((one) => !one.isTest);
  const needsMore = (one: CodeSymbol): boolean =>
    one.kind === "method" && !one.has(Flag.Decorated) && accepts(one, use, keywords)?.kind === "too-few";
  const target = methods.find((one) => calls.every((call) => accepts(one, call.use, call.keywords) === null));
  const mismatch = target && methods.every(needsMore) && accepts(target, use, keywords);
  if (!target || !mismatch) return null;
  const detail = `The call fitted it before, and now ${describeMismatch(mismatch)}. No ${code(callee.name)} in the repository takes so few.`;
  return {
    target,
    misfit: { title: `The call no longer fits ${signatureOf(target)}`, detail, severity: "Medium", confidence: 80 },
  };
}
