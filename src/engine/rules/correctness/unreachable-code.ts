import { apiOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";

/** Between two statements: a label that a jump can reach, or a mark that makes one of them conditional. */
const ENTRY = /^[^\S\r\n]*(\w+:|#\s*(\[|if|el|endif))|\?>/m;
const ENDS_TEMPLATE_BRANCH = /(@|[{<]%-? *|<\?\w+ +)(end|else)/;
const SAYS_SO = /unreachable|not reached|never|impossible/i;

/** A class may have an `abort` of its own, which its methods call by the bare name. */
function isOwnMethod(source: Source, { callee }: Call): boolean {
  return callee.kind === "name" && source.all("function").some(({ id }) => id?.name === callee.name);
}

function neverEnds(source: Source, node: Node | null | undefined): boolean {
  if (!node || !source.isReal(node)) return false;
  switch (node.kind) {
    case "jump":
      return true;
    case "call":
      return apiOf(source, node, source.language.library.exits) !== undefined && !isOwnMethod(source, node);
    case "block":
      return neverEnds(source, node.statements.at(-1)) && !isConditional(source, node.statements.at(-1) ?? node);
    case "if":
      return neverEnds(source, node.alternative) && neverEnds(source, node.consequence);
    case "try":
      // A context manager may swallow what its body throws.
      return (
        node.resources.length === 0 &&
        neverEnds(source, node.body) &&
        node.handlers.every(({ body }) => neverEnds(source, body.at(-1)))
      );
    default:
      return false;
  }
}

/** Under Rust's `#[cfg(…)]`. */
function isConditional({ text }: Source, { start }: Node): boolean {
  return /#\[cfg[^\n]*\]\s*$/.test(text.slice(Math.max(0, start - 200), start));
}

/** It is a declaration, or is there for a compiler or a reader and is not meant to run. */
function isInert(source: Source, node: Node, end: Node): boolean {
  switch (node.kind) {
    case "function":
    case "class":
    case "namespace":
    case "import":
      return source.language.library.hoists ?? false;
    case "assign":
      return (
        node.value === null ||
        (source.language.scoping.implicitReturn && node.modifiers.some((word) => word === "const" || word === "static"))
      );
    case "jump":
      return node.how === "break" || end.kind === "call" || (node.how === "throw" && SAYS_SO.test(source.textOf(node)));
    case "unary":
      return node.operator === "yield";
    case "other":
      return /^(pass_statement|ellipsis|empty_statement|labeled_statement|named_label_statement|ERROR|text\w*)$/.test(
        node.type,
      );
    default:
      return node.kind === "literal" || (neverEnds(source, node) && node.kind === "call");
  }
}

function columnOf({ text }: Source, { start }: Node): number {
  return start - text.lastIndexOf("\n", start - 1);
}

function deadAmong(statements: readonly Node[], { source, show, file }: CodeContext): CodeHit | null {
  const at = statements.findIndex(
    (node, index) => index < statements.length - 1 && neverEnds(source, node) && !isConditional(source, node),
  );
  const end = statements[at];
  const dead = end && statements.slice(at + 1).find((node) => !isInert(source, node, end));
  if (!end || !dead || !source.isReal(dead)) return null;
  const span = { start: end.start, end: dead.start };
  if (
    ENTRY.test(source.text.slice(end.end, dead.start)) ||
    source.errors.some((error) => error.start <= span.end && span.start <= error.end)
  )
    return null;
  // A template's own conditions are not in the script that it holds.
  for (let line = source.lineAt(end.start); file.dialect?.host && line <= source.lineAt(dead.start); line++)
    if (ENDS_TEMPLATE_BRANCH.test(file.lineAt(line) ?? "")) return null;
  // A hunk may begin below the `if` that a lone `return` belongs to.
  if (!source.whole && columnOf(source, end) > columnOf(source, dead)) return null;
  const cause = end.kind === "jump" || end.kind === "call" ? show(end) : "Every branch of the statement";
  return {
    at: dead,
    // A spare `return` leaves no work undone.
    severity: dead.kind === "jump" && dead.how === "return" ? "Low" : undefined,
    trail: [{ span: end, note: "always leaves" }],
    title: `${show(dead)} can never run`,
    detail: `${cause} on line ${source.lineAt(end.start)} leaves first, so the rest of the block is skipped every time.`,
  };
}

export const unreachableCode: CodeRule = {
  id: "unreachable-code",
  summary: "A statement follows a return, throw or exit that is always taken.",
  severity: "Medium",
  confidence: 88,
  effort: "XS",
  source: "CWE-561",
  cleanCode: "G9",
  roles: { script: "Low", example: "Low", test: "Low" },
  lintedAs: ["no-unreachable", "noUnreachable", "unreachable", "CS0162", "Lint/UnreachableCode"],
  check(context) {
    const { source } = context;
    const lists = [
      ...source.all("block").map(({ statements }) => statements),
      ...[...source.all("case"), ...source.all("handler")].map(({ body }) => body),
    ];
    return lists.flatMap((statements) => deadAmong(statements, context) ?? []);
  },
};
