import type { Node, Type } from "../../../code/syntax/nodes.ts";
import { declaredName } from "../../../code/syntax/shapes.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeRule } from "../rule.ts";

const CONTAINERS = /^(\[\]|Array|Promise|Record|Map)$/;

/** What has the type. `any` in a constraint, a rest parameter or a generic's slot is often the only thing that fits. */
function holderOf(type: Type): Node | null {
  let node: Node = type;
  while (node.parent?.kind === "type" && CONTAINERS.test(node.parent.name)) node = node.parent;
  const { parent } = node;
  if (parent?.kind === "function") return parent.returns === node ? parent : null;
  if (parent?.kind === "parameter") return parent.gathers ? null : parent;
  return parent?.kind === "assign" || parent?.kind === "cast" ? parent : null;
}

export const explicitAny: CodeRule = {
  id: "explicit-any",
  summary: "A value is declared or cast as `any`, with no comment on why.",
  severity: "Low",
  confidence: 85,
  effort: "S",
  topics: [
    {
      words:
        /`(as |: ?)?any`|\bany\W? types?\b|\bexplicit any\b|\btype any\b|^(no|never use|do not use|don't use|avoid) any\W*$|^(using )?any is\b/i,
      rank: 1,
    },
  ],
  metr: "style",
  cleanCode: "G4",
  lintedAs: ["no-explicit-any", "noExplicitAny"],
  habit: true,
  *check({ source, show, file }) {
    if (/\.d\.[cm]?ts$/.test(file.path)) return;
    for (const type of source.all("type")) {
      const holder = type.name === "any" ? holderOf(type) : null;
      if (!holder || commentAt(source, type) !== "") continue;
      let title = `${show(holder)} switches off type checking`;
      if (holder.kind === "function") title = `${code(declaredName(holder) ?? "function")} returns \`any\``;
      else if ("target" in holder) title = `${show(holder.target)} is typed with \`any\``;
      yield {
        at: type,
        title,
        detail: "The compiler checks nothing that is done with this value, or with what is derived from it.",
      };
    }
  },
};
