import { apiOf, callsOf, rootOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { descendants, enclosing, simpleName, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { siblingsOf } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";

/** Between two statements: a label that other paths enter by, or a directive that chooses one of them. */
const OTHER_PATH = /^[ \t]*(\w+:(?!:)|#)/m;
/** Calls that surely return, and change none of the program's variables. */
const ONLY_REPORTS = /printf$|^(perror|f?puts|syslog|free|warnx?)$/;
const MAX_STATEMENTS = 40;

const isFree = (source: Source, node: Node | null): boolean =>
  node?.kind === "call" && apiOf(source, node, source.language.library.memory?.frees) !== undefined;

/** What runs next for certain. After a branch that cannot have left, that is what follows its `if`. */
function successors(statement: Node): Array<{ node: Node; isOutside: boolean }> {
  const siblings = siblingsOf(statement) ?? [statement];
  const later = siblings.slice(siblings.indexOf(statement) + 1).slice(0, MAX_STATEMENTS);
  const own = later.map((node) => ({ node, isOutside: false }));
  const above = statement.parent?.kind === "block" ? statement.parent.parent : statement.parent;
  const goesOn = later.every((node) => node.kind === "call" && ONLY_REPORTS.test(simpleName(node) ?? ""));
  if (above?.kind === "loop" && goesOn)
    return [...own, ...above.head.slice(-1).map((node) => ({ node, isOutside: false }))];
  if (above?.kind !== "if" || !goesOn) return own;
  return [...own, ...successors(above).map(({ node }) => ({ node, isOutside: true }))];
}

/** The pointer may hold something else after this statement. */
function mayChange(source: Source, statement: Node, pointer: Node): boolean {
  const written = source.textOf(pointer);
  const isPart = (node: Node): boolean =>
    new Set([written, ...descendants(pointer, "name").map(({ name }) => name)]).has(source.textOf(node)) ||
    written.startsWith(`${source.textOf(node)}->`);
  const scope = source.variables.of(pointer)?.scope;
  const isLocal = scope !== undefined && (scope.kind === "function" || enclosing(scope, "function") !== null);
  // A macro may assign to its argument, and one that heads a loop always does.
  const mayWrite = (call: Call): boolean =>
    /^[A-Z_\d]+$/.test(simpleName(call) ?? "") ||
    (!isLocal && !ONLY_REPORTS.test(simpleName(call) ?? "") && !isFree(source, call));
  return (
    descendants(statement, "assign").some(({ target }) => isPart(target)) ||
    descendants(statement, "unary").some(
      ({ operator, operand }) => /^(&|\+\+|--)$/.test(operator) && isPart(operand),
    ) ||
    descendants(statement, "call").some(mayWrite) ||
    descendants(statement, "loop").some((loop) => !/^(for|while|do)\b/.test(source.textOf(loop)))
  );
}

/** It is followed, passed on or returned. To compare it or take its size does no harm. */
function isUse(source: Source, node: Node): boolean {
  const { parent } = node;
  if (parent?.parent?.kind === "unary" && parent.parent.operator === "sizeof") return false;
  if (parent?.kind === "cast") return isUse(source, parent);
  if (parent?.kind === "call")
    return !source.textOf(parent).includes("%p") && !/erase|remove/i.test(simpleName(parent) ?? "");
  return /^(member|index|jump)$/.test(parent?.kind ?? "") || (parent?.kind === "unary" && parent.operator === "*");
}

function firstUse(source: Source, call: Call, pointer: Node): Node | undefined {
  const written = source.textOf(pointer);
  const variable = source.variables.of(rootOf(pointer));
  const useIn = (node: Node): Node | undefined =>
    descendants(node, pointer.kind).find(
      (one) => source.textOf(one) === written && source.variables.of(rootOf(one)) === variable && isUse(source, one),
    );
  for (const { node, isOutside } of successors(call)) {
    if (!source.isReal(node) || OTHER_PATH.test(source.text.slice(call.end, node.start))) return undefined;
    const isBranch = /^(if|loop|switch)$/.test(node.kind);
    // A later test may tell the two paths apart.
    if (isOutside && isBranch) return undefined;
    const evaluated =
      node.kind === "assign" && node.value && source.textOf(node.target) === written ? node.value : node;
    const use = mayChange(source, evaluated, pointer) ? undefined : useIn(evaluated);
    if (use || node.kind === "jump" || mayChange(source, node, pointer)) return use;
  }
  return undefined;
}

export const useAfterFree: CodeRule = {
  id: "use-after-free",
  summary: "A pointer is used, or freed again, after it was freed.",
  severity: "High",
  confidence: 90,
  effort: "XS",
  source: "CWE-416",
  roles: { example: "Medium", script: "Medium", test: "Medium" },
  lintedAs: ["clang-analyzer-unix.Malloc"],
  *check({ source, show }) {
    for (const [call] of callsOf(source, source.language.library.memory?.frees)) {
      const [given] = call.args;
      const pointer = given?.kind === "cast" ? unwrapped(given) : given;
      const isStatement =
        siblingsOf(call) !== null ||
        (call.parent?.kind === "if" && call.parent.condition !== call) ||
        call.parent?.kind === "loop";
      if (!isStatement || !source.isReal(call) || (pointer?.kind !== "name" && pointer?.kind !== "member")) continue;
      const use = firstUse(source, call, pointer);
      if (!use) continue;
      const isAgain = isFree(source, use.parent);
      yield {
        at: use.parent ?? use,
        trail: [{ span: call, note: "it is released" }],
        title: `${show(pointer)} is ${isAgain ? "released twice" : "used after it is released"}`,
        detail: `${show(call)} on line ${source.lineAt(call.start)} gives its memory back, and the pointer is not changed before this. By now that memory may belong to something else.`,
        check: "Build with `-fsanitize=address`, and run this path.",
      };
    }
  },
};
