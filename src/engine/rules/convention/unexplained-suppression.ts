import { commentsOnLines } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeRule } from "../rule.ts";
import { nodeAt } from "./concrete-nodes.ts";

const DIRECTIVE = /^[/*\s]*(@ts-(?:ignore|nocheck|expect-error))\b([\s\S]*)/;
const FOR_A_TOOL = /@ts-|eslint|biome-ignore|prettier-ignore/;

export const unexplainedSuppression: CodeRule = {
  id: "unexplained-suppression",
  summary: "A comment silences the type checker and gives no reason.",
  severity: "Low",
  confidence: 90,
  effort: "XS",
  metr: "style",
  cleanCode: "G4",
  lintedAs: ["ban-ts-comment", "noTsIgnore"],
  habit: true,
  *check({ source }) {
    for (const comment of source.comments) {
      const [, directive, rest = ""] = DIRECTIVE.exec(source.textOf(comment)) ?? [];
      if (!directive || /\p{L}{2}/u.test(rest)) continue;
      const above = source.lineAt(comment.start) - 1;
      if (commentsOnLines(source, above, above).some((one) => !FOR_A_TOOL.test(source.textOf(one)))) continue;
      yield {
        at: nodeAt(source, comment),
        title: `${code(directive)} silences the compiler without saying why`,
        detail: "Nobody can tell which error was expected, so a new one hides behind it.",
      };
    }
  },
};
