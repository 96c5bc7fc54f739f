import type { CodeSymbol } from "../../../../code/graph/file.ts";
import { accepts, type Mismatch } from "../../../../code/graph/resolve/arity.ts";
import { isSure } from "../../../../code/graph/resolve/sureness.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { splitLines } from "../../../../shared/text.ts";
import type { CallSite } from "../../graph-calls.ts";
import type { GraphContext } from "../../rule.ts";
import { ChangedRepository } from "../names/repository.ts";

/** `send.delay(a)`, judged as the `send(a)` that a worker will run. */
export async function mismatchOfTask(
  { call: { callee }, reference }: CallSite,
  source: Source,
  { graph: { after }, change }: GraphContext,
): Promise<{ mismatch: Mismatch; target: CodeSymbol } | null> {
  const tasks = source.language.library.signatures?.tasks;
  if (!tasks || callee.kind !== "member" || callee.name !== tasks.method || reference.use < 0) return null;
  const { file, term, use, keywords } = reference;
  const [, task] = file.term(term);
  const meaning = await after.settle(() =>
    isSure(after.resolver, file, task) ? after.resolver.meaning(file, task, "value") : null,
  );
  const [target, other] = meaning?.is === "named" ? meaning.symbols : [];
  if (target?.kind !== "function" || other) return null;
  const { first, line } = target.definition;
  const decorators = splitLines(await ChangedRepository.of(change).read(target.file.path))
    .slice(first - 1, line - 1)
    .join("\n");
  // A base class of the project's may take arguments for itself.
  if (!tasks.decorator.test(decorators) || /\bbase\s*=/.test(decorators)) return null;
  const mismatch = accepts(target, use + Number(tasks.bound.test(decorators)), keywords);
  return mismatch && { mismatch, target };
}
