import type { Func } from "../../../code/syntax/nodes.ts";
import { contains, descendants, simpleName } from "../../../code/syntax/shapes.ts";
import { code } from "../../../shared/wording.ts";
import { isOverride } from "../declarations.ts";
import type { CodeRule } from "../rule.ts";

function isEventHandler({ id, parameters }: Func): boolean {
  const takesEvent = parameters.some(
    ({ type, target }) => /(Args|Event)$/.test(type?.name ?? "") || simpleName(target) === "sender",
  );
  return takesEvent || /^On[A-Z]|_[A-Z]|^(Start|Awake)$|Callback$/.test(id?.name ?? "");
}

/** All that it awaits lies under a handler. */
function catchesItsOwn(func: Func): boolean {
  const waits = descendants(func, "unary", { ownOnly: true }).filter(({ operator }) => operator === "await");
  const guarded = descendants(func, "try").flatMap(({ body, handlers }) => (body && handlers.length > 0 ? [body] : []));
  return waits.length > 0 && waits.every((wait) => guarded.some((body) => contains(body, wait)));
}

export const asyncVoid: CodeRule = {
  id: "async-void",
  summary: "An `async void` method that is no event handler cannot be awaited, and its exceptions end the process.",
  severity: "Medium",
  confidence: 85,
  effort: "S",
  cleanCode: "G26",
  lintedAs: ["VSTHRD100", "S3168"],
  *check({ source }) {
    for (const func of source.all("function")) {
      const { id, returns } = func;
      if (
        !id ||
        returns?.name !== "void" ||
        !func.modifiers.includes("async") ||
        isEventHandler(func) ||
        catchesItsOwn(func) ||
        isOverride(func)
      )
        continue;
      yield {
        at: id,
        title: `${code(id.name)} is \`async void\`, so nobody can await it or catch its exceptions`,
        detail:
          "An exception that escapes it is raised on the thread pool or the synchronisation context, which ends the process.",
        edits: [{ span: returns, text: "Task" }],
      };
    }
  },
};
