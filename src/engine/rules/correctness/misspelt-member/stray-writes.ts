/** Finds a write to a field that nothing reads, where the same class has a field of nearly that name. */

import { wordPattern } from "../../../../code/names/table.ts";
import type { Member } from "../../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { startingIn } from "../../../../code/syntax/usage.ts";
import { code } from "../../../../shared/wording.ts";
import { replacementFor } from "../../replacement.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";
import { ChangedRepository } from "../names/repository.ts";

const MAX_WRITES = 40;
const MIN_LENGTH = 6;

/** Names that go together by design: a plural, a numbered twin or an abbreviation's case. */
const areKin = (a: string, b: string): boolean => a.replace(/s$|\d/g, "") === b.replace(/s$|\d/g, "");

/** The field that was meant. Another letter in its place often makes another word, so the lengths must differ. */
function rivalOf(target: Member, source: Source): string | null {
  const owner = enclosing(target, "class");
  if (!owner || target.name.length < MIN_LENGTH) return null;
  const used = startingIn(source, "member", owner).filter(({ object }) => source.variables.isSelf(object));
  if (used.some((one) => one.name === target.name && one !== target)) return null;
  const declared = owner.members.flatMap((one) =>
    one.kind === "assign" && one.target.kind === "name" ? [one.target] : [],
  );
  const methods = owner.members.flatMap((one) => (one.kind === "function" ? (one.id?.name ?? []) : []));
  const rival = nearestName(
    target.name,
    [...used, ...declared]
      .map(({ name }) => name.replace("$", ""))
      .filter((name) => /[a-z]/.test(name) && name.startsWith("@") === target.name.startsWith("@")),
  );
  if (
    !rival ||
    methods.includes(rival) ||
    areKin(rival, target.name) ||
    Math.abs(rival.length - target.name.length) > 1
  )
    return null;
  const func = enclosing(target, "function");
  const isBeside = used.some((one) => one.name === rival && enclosing(one, "function") === func);
  const isRespelt = rival.length !== target.name.length || rival.toLowerCase() === target.name.toLowerCase();
  // A leading `_` often marks the private store behind a public name.
  return isRespelt && !isBeside && !/^@?_/.test(target.name) ? rival : null;
}

/** A page, a setting or other code may read it. */
async function isReadElsewhere(name: string, own: Source, repository: ChangedRepository): Promise<boolean> {
  const word = new RegExp(wordPattern(name), "g");
  let count = 0;
  for await (const { text } of repository.mentioning(name)) count += text.match(word)?.length ?? 0;
  return count > 1 || own.text.includes(`$${name}`);
}

export async function strayWrites(source: Source, context: ChangeContext): Promise<LineHit[]> {
  const { file, change } = context;
  if (!source.whole || !change.snapshot?.hasAllSource) return [];
  const targets = source
    .all("assign")
    // `||=` reads it too.
    .filter(({ operator }) => operator === "=")
    .flatMap(({ target }) => (target.kind === "member" && file.isAdded(source.lineAt(target.start)) ? [target] : []))
    .filter(({ object }) => source.variables.isSelf(object));
  const hits: LineHit[] = [];
  for (const target of targets.slice(0, MAX_WRITES)) {
    const rival = rivalOf(target, source);
    if (!rival || (await isReadElsewhere(target.name, source, ChangedRepository.of(change)))) continue;
    const span = { start: target.end - target.name.length, end: target.end };
    hits.push({
      line: source.lineAt(span.start),
      symbol: enclosingSymbol(target),
      title: `${code(target.name)} looks like a slip for ${code(rival)}`,
      detail: `Nothing else in the repository names ${code(target.name)}, so this value is never read, and ${code(rival)} does not get it.`,
      fix: `Use ${code(rival)}.`,
      replacement: replacementFor([{ span, text: rival }], source, context),
    });
  }
  return hits;
}
