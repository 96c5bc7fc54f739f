import type { Node } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { CodeRule } from "../rule.ts";

/** The globals of Ruby itself, of mkmf and of WordPress, which leave no choice. */
const PROVIDED = /^\$(std(in|out|err)|[A-Z_\d]+|\W.*|wp\w*|post|pagenow|current_user|argv|argc)$/;

function globalsIn(source: Source): Node[] {
  const { globalDeclaration } = source.language.style;
  if (globalDeclaration) {
    return source.all("other").flatMap(({ type, children }) => (type === globalDeclaration ? children : []));
  }
  return source
    .all("assign")
    .flatMap(({ target }) => (target.kind === "name" && target.name.startsWith("$") ? [target] : []));
}

export const globalVariable: CodeRule = {
  id: "global-variable",
  summary: "State is shared through a global variable.",
  severity: "Low",
  confidence: 85,
  effort: "S",
  metr: "style",
  cleanCode: "G31",
  lintedAs: ["Style/GlobalVars", "GlobalKeyword"],
  habit: true,
  *check({ source, show }) {
    for (const node of globalsIn(source)) {
      if (PROVIDED.test(simpleName(node) ?? "")) continue;
      yield {
        at: node,
        title: `${show(node)} is shared as a global variable`,
        detail:
          "Any code can change it, no signature shows the dependency, and its value leaks from one test into the next.",
      };
    }
  },
};
