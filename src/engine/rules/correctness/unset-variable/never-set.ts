/** Finds a variable that a function asks about and never sets, so that the answer is always no. */
import type { NameUse, Scopes } from "../../../../code/names/scopes.ts";
import { enclosingSymbol } from "../../../../code/syntax/shapes.ts";
import { code } from "../../../../shared/wording.ts";
import { nodeAt } from "../../convention/concrete-nodes.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";
import { isExcused } from "../names/scopes.ts";

/** What follows a variable that is counted up or added to, which makes it. */
const GROWS = /^(\[[^\n;]*\]|->\w+)*\s*([-+.*|]?=(?![=>])|\+\+|--)/;

export function* neverSet({ source, file }: CodeContext, scopes: Scopes): Iterable<CodeHit> {
  const mayMakeIt = ({ start, end, passedTo }: NameUse): boolean =>
    passedTo !== undefined || GROWS.test(source.text.slice(end, end + 200)) || source.text.endsWith("++", start);
  for (const scope of scopes.all.filter(({ kind, isOpen }) => kind === "closed" && !isOpen)) {
    for (const { name, setAt, probes = [] } of scope.names.values()) {
      const probe = probes.find(
        ({ start }) => !/\bunset\b[^;\n]*$/.test(source.text.slice(Math.max(0, start - 200), start)),
      );
      if (!probe || setAt?.length !== 0) continue;
      if (
        source.language.names?.isBuiltIn(
          { ...probe, name, scope, role: "value" },
          { path: file.path, text: source.text },
        )
      )
        continue;
      if (scopes.uses.some((use) => use.scope === scope && use.name === name && mayMakeIt(use))) continue;
      const field = `$this->${name.slice(1)}`;
      const meant = source.text.includes(field) ? field : nearestName(name, scope.names.keys());
      const at = nodeAt(source, probe);
      yield {
        at,
        identity: `${enclosingSymbol(at)} never ${name}`,
        isExplained: isExcused(source, probe.start),
        title: `${code(name)} is tested, but is never given a value`,
        detail: `Nothing in the function sets it, so the test always finds it missing.${meant ? ` The nearest name is ${code(meant)}.` : ""}`,
        fix: "Test the value that was meant, or remove the test.",
        severity: "Medium",
      };
    }
  }
}
