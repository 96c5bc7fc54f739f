import { enclosing } from "../../../code/syntax/shapes.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";
import { carriesOn } from "./catch-all.ts";
import { nodeAt } from "./concrete-nodes.ts";

export const bareExcept: CodeRule = {
  id: "bare-except",
  summary: "`except:` catches interrupts and exits along with errors, and carries on.",
  severity: "Medium",
  confidence: 90,
  effort: "XS",
  topics: [{ words: /\bbare \W?excepts?\b|`except:`/i, rank: 2 }],
  roles: { script: "Low" },
  cleanCode: "G26",
  lintedAs: ["E722", "bare-except"],
  *check({ source }) {
    for (const handler of source.all("handler")) {
      if (handler.types.length > 0 || !carriesOn(handler, source) || /noqa|pylint/.test(commentAt(source, handler)))
        continue;
      const keyword = { start: handler.start, end: handler.start + "except".length };
      yield {
        at: nodeAt(source, keyword),
        // Only a loop goes on for long enough that somebody will want to stop it.
        severity: enclosing(handler, "loop") ? undefined : "Low",
        title: "`except:` also catches `KeyboardInterrupt` and `SystemExit`",
        detail:
          "Ctrl-C, `sys.exit()` and the cancellation of a task are handled as errors here, so the program carries on.",
        edits: [{ span: keyword, text: "except Exception" }],
      };
    }
  },
};
