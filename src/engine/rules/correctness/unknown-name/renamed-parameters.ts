/** Finds a parameter that is renamed while its function goes on using the old name, which an outer variable also has. */
import type { Scopes } from "../../../../code/names/scopes.ts";
import type { Func } from "../../../../code/syntax/nodes.ts";
import { contains, enclosingSymbol } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { code } from "../../../../shared/wording.ts";
import { namesakesIn } from "../../both-sides.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";

const namesOf = ({ parameters }: Func): string[] =>
  parameters.map(({ target }) => (target.kind === "name" ? target.name : ""));

export function renamedParameters(source: Source, { uses }: Scopes, { file, parsed }: ChangeContext): LineHit[] {
  if (file.diff.deletions === 0) return [];
  return source.all("function").flatMap((func): LineHit[] => {
    const edited = func.parameters.filter(({ start }) => file.isAdded(source.lineAt(start)));
    const inBody = edited.length > 0 ? uses.filter((use) => func.body && contains(func.body, use)) : [];
    const idle = edited.find(
      ({ target }) =>
        target.kind === "name" && /^[a-z]/i.test(target.name) && !inBody.some(({ name }) => name === target.name),
    );
    const [old] = idle && inBody.length > 0 ? parsed.sources("old") : [];
    const [before, another] = old ? namesakesIn(old, func) : [];
    if (!idle || before?.kind !== "function" || another || before.parameters.length !== func.parameters.length)
      return [];
    const at = func.parameters.indexOf(idle);
    const [former = "", now = ""] = [namesOf(before)[at], namesOf(func)[at]];
    const use = inBody.find(({ name, start }) => name === former && !file.isAdded(source.lineAt(start)));
    const outer = use?.scope.visible.find(({ names }) => names.has(former));
    if (!use || !outer || contains(func, outer.span) || namesOf(before).includes(now)) return [];
    const line = source.lineAt(use.start);
    return [
      {
        line: source.lineAt(idle.start),
        symbol: enclosingSymbol(idle),
        severity: "Medium",
        title: `The parameter ${code(former)} is renamed, but its use is not`,
        detail: `Line ${line} still reads ${code(former)}, which now means a variable outside the function, and nothing reads ${code(now)}.`,
        fix: `Write ${code(now)} there.`,
        evidence: [{ file: file.path, line, quote: file.lineAt(line) ?? "", note: "used" }],
      },
    ];
  });
}
