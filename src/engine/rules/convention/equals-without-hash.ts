import type { Func } from "../../../code/syntax/nodes.ts";
import { hasText } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeRule } from "../rule.ts";

const takesAnyObject = ({ parameters: [only, another] }: Func): boolean =>
  only !== undefined && !another && /^object$/i.test(only.type?.name ?? "object");

export const equalsWithoutHash: CodeRule = {
  id: "equals-without-hash",
  summary: "A class defines equality and keeps the default hash.",
  severity: "Medium",
  confidence: 90,
  effort: "XS",
  cleanCode: "G2",
  lintedAs: ["EqualsHashCode", "OverrideBothEqualsAndHashcode", "CS0659"],
  *check({ source }) {
    const pair = source.language.style.equality;
    for (const func of source.all("function")) {
      const owner = func.parent;
      if (!pair || func.id?.name !== pair.equals || !func.body || !takesAnyObject(func) || owner?.kind !== "class")
        continue;
      // The hash may come from a base class, or from another part of this one.
      const mayInherit = owner.bases.some(({ name }) => !/^(I[A-Z]\w+|Serializable|Comparable|Cloneable)$/.test(name));
      if (mayInherit || owner.modifiers.some((one) => /^(partial|record)$/.test(one))) continue;
      if (!source.isComplete(owner) || hasText(source, owner, pair.mention)) continue;
      yield {
        at: func.id,
        title: `${code(owner.id?.name ?? "class")} defines ${code(pair.equals)} but not ${code(pair.hash)}`,
        detail: "Equal objects get different hashes, so a set keeps both and a map does not find one by the other.",
      };
    }
  },
};
