import type { Cast } from "../../../code/syntax/nodes.ts";
import { enclosing, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";

/** The program itself filled these containers, with values of one type. */
const OWN_CONTAINER = /^(Load|LoadOrStore|Pop|Remove|Clone|Interface|Addr|LocalAddr|RemoteAddr|Must\w*)$/;

function isChecked({ parent }: Cast): boolean {
  return parent?.kind === "assign" && parent.target.kind === "collection";
}

function hasKnownType(cast: Cast, source: Source): boolean {
  const { value } = cast;
  if (OWN_CONTAINER.test(simpleName(value) ?? "") || /pool\W*\w*\.Get\(\)$/i.test(source.textOf(value))) return true;
  if (value.kind === "member" && value.name === "Value") return true;
  const within = enclosing(cast, "case")?.parent;
  if (within?.kind === "switch" && within.subject?.kind === "assign") return true;
  return /^(Must|must|Push$|Less$)/.test(enclosing(cast, "function")?.id?.name ?? "");
}

export const uncheckedTypeAssertion: CodeRule = {
  id: "unchecked-type-assertion",
  summary: "A type assertion without the `ok` form panics on another type.",
  severity: "Low",
  confidence: 80,
  effort: "XS",
  cleanCode: "G26",
  lintedAs: ["forcetypeassert", "unchecked-type-assertion"],
  habit: true,
  *check({ source, show }) {
    for (const cast of source.all("cast")) {
      const isAssertion = /^\)*\s*\.\s*\(/.test(source.text.slice(cast.value.end, cast.end));
      if (!isAssertion || isChecked(cast) || hasKnownType(cast, source) || commentAt(source, cast) !== "") continue;
      yield {
        at: cast,
        title: `${show(cast)} panics if the value is nil or of another type`,
        detail: "The one-value form of a type assertion has no way to report a mismatch.",
      };
    }
  },
};
