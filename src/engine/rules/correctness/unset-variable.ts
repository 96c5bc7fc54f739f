import { isGuarded } from "../../../code/names/assigned.ts";
import { type UnsetRead, unsetReads } from "../../../code/names/unset.ts";
import { contains, enclosing, enclosingSymbol } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { code } from "../../../shared/wording.ts";
import { nodeAt } from "../convention/concrete-nodes.ts";
import type { ChangeRule, CodeRule } from "../rule.ts";
import { isExcused, scopesOf } from "./names/scopes.ts";
import { lostValues } from "./unset-variable/lost-value.ts";
import { neverSet } from "./unset-variable/never-set.ts";

function howUnset({ cause, variable }: UnsetRead, source: Source): string {
  if (!cause)
    return `No assignment comes before this on the way here; the first is on line ${source.lineAt(variable.start)}.`;
  const line = source.lineAt(cause.start);
  return cause.kind === "handler"
    ? `If its assignment fails, the handler on line ${line} goes on without it.`
    : `Only one way through the condition on line ${line} gives it a value.`;
}

/** `x = f(x)`. Nobody has a variable filled only to replace it. */
function takesResult({ use }: UnsetRead, source: Source): boolean {
  const assignment = enclosing(nodeAt(source, use), "assign");
  return assignment !== null && source.textOf(assignment.target) === use.name;
}

/** `type(x)` above `type = …`, which makes the built-in name a variable in the whole function. */
function isCallee({ use }: UnsetRead, { text }: Source): boolean {
  return text[use.end] === "(";
}

/** The error goes to a handler for everything, which gives the outcome that the skipped branch stands for. */
function isCaught({ use }: UnsetRead, source: Source): boolean {
  const { body, handlers = [] } = enclosing(nodeAt(source, use), "try") ?? {};
  const fallsBack = handlers.some(
    ({ types, body: [first] }) => types.every(({ name }) => name === "Exception") && first?.kind === "assign",
  );
  return !!body && contains(body, use) && fallsBack;
}

/** The handler ends by showing the error through a helper, which in a page's script often stops there. */
function mayEndRequest({ cause }: UnsetRead, source: Source): boolean {
  const last = cause?.kind === "handler" ? cause.body.at(-1) : undefined;
  const call = last?.kind === "block" ? last.statements.at(-1) : last;
  return call?.kind === "call" && !/log|echo|print|report|rollback|debug|warn/i.test(source.textOf(call.callee));
}

export const unsetVariable: CodeRule & ChangeRule = {
  id: "unset-variable",
  summary:
    "A variable is read on a path that gives it no value, loses what covered every path, or is tested and never set.",
  severity: "High",
  confidence: 85,
  effort: "S",
  roles: { example: "Medium", script: "Medium" },
  *check(context) {
    const { source, file } = context;
    const outcome = source.language.names?.unset;
    const scopes = outcome ? scopesOf(source) : null;
    if (!outcome || !scopes) return;
    yield* neverSet(context, scopes);
    for (const read of unsetReads(source, scopes)) {
      const { use, cause, func, variable } = read;
      if (
        source.language.names?.isBuiltIn(use, { path: file.path, text: source.text }) &&
        !cause &&
        !isCallee(read, source)
      )
        continue;
      if (func.body && isGuarded(func.body, variable)) continue;
      // The function that it is handed to may be what gives it its first value.
      if (use.passedTo && !cause && !takesResult(read, source)) continue;
      if (!outcome.isFatal && mayEndRequest(read, source)) continue;
      if (cause && outcome.isFatal && isCaught(read, source)) continue;
      yield {
        at: nodeAt(source, use),
        identity: `${enclosingSymbol(func)} ${use.name}`,
        isExplained: isExcused(source, use.start),
        trail: cause
          ? [{ span: { start: cause.start, end: cause.start + 1 }, note: "it may be left unset" }]
          : undefined,
        title: cause ? `${code(use.name)} may have no value here` : `${code(use.name)} is read before it has a value`,
        detail: `${howUnset(read, source)} Then ${outcome.text}.`,
        severity: outcome.isFatal && !cause ? "High" : "Medium",
        check: `Follow the function from its start to line ${source.lineAt(use.start)}.`,
      };
    }
  },
  checkChange: lostValues,
};
