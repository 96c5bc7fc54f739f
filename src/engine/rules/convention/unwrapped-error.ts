import { isSpelt } from "../../../code/flow/spellings.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import { commentAt, soleValue } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";

const VERB = /%[-+# \d.]*[a-zA-Z%]/g;

export const unwrappedError: CodeRule = {
  id: "unwrapped-error",
  summary: "`fmt.Errorf` formats an error with `%v` or `%s`, so callers cannot inspect it.",
  severity: "Low",
  confidence: 85,
  effort: "XS",
  cleanCode: "G24",
  lintedAs: ["errorlint"],
  habit: true,
  *check({ source, show }) {
    for (const call of source.all("call")) {
      const [format, ...values] = call.args;
      if (simpleName(call) !== "Errorf" || format?.kind !== "literal" || !isSpelt(source, call, /^fmt\.Errorf$/))
        continue;
      const text = source.textOf(format);
      // With one error wrapped, flattening another is a choice.
      if (/%[w[*]/.test(text) || commentAt(source, call) !== "") continue;
      const verbs = [...text.matchAll(VERB)].filter(([verb]) => verb !== "%%");
      const position = values.findLastIndex((value) => value.kind === "name" && /^err$|[a-z]Err$/.test(value.name));
      const [verb, error] = [verbs[position], values[position]];
      if (!verb || !error || !/^%[vs]$/.test(verb[0])) continue;
      // What `recover` gives need not be an error.
      if (simpleName(soleValue(source, error)) === "recover" || format.value === verb[0]) continue;
      const start = format.start + verb.index;
      yield {
        at: call,
        title: `${show(error)} is formatted with \`${verb[0]}\`, not wrapped with \`%w\``,
        detail: "Only its text is kept, so `errors.Is` and `errors.As` no longer find it.",
        edits: [{ span: { start, end: start + verb[0].length }, text: "%w" }],
      };
    }
  },
};
