import type { Func, Node, Parameter } from "../../../code/syntax/nodes.ts";
import { declaredName, simpleName, statementsOf } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentsOnLines, hasText } from "../../../code/syntax/usage.ts";
import { groupBy } from "../../../shared/collections.ts";
import { code } from "../../../shared/wording.ts";
import { mayOverride, ownerOf, showsLineAbove } from "../declarations.ts";
import type { CodeRule } from "../rule.ts";

/** What frameworks pass to a handler whether it wants them or not. */
const HANDED_OVER =
  /^(_.*|self|cls|mcs|(unused|ignored?).*|req|request|res|resp|response|reply|next|ctx|context|e|ev|evt|event|env|err|error|exc\w*|sender|args|argv|app|apps|schema_editor|signum|frame|info|parent|root|props|job|cancellationToken|ct)$/;
const HANDED_TYPE =
  /(Context|Request|ResponseWriter|Response|EventArgs|Event|CancellationToken|^testing\.\w+|^Python)$/;
const HOOK =
  /^(__\w+__|__[a-z]\w*|(on|handle)([A-Z_]\w*)?|On[A-Z]\w*|\w*([hH]andler|[cC]allback|[hH]ook|[lL]istener)|[mM]ain|respond_to_missing\?|method_missing|inherited|included|extended|prepended)$/;
const OVERRIDABLE = /^(virtual|abstract|default|protected)$/;
const UNFINISHED = /^(todo|unimplemented|unreachable|panic)!?$/;
/** A word that is not the name of a member. */
const WORD = /(?<![\p{L}\p{N}_]|[^.]\.|->)[\p{L}_][\p{L}\p{N}_]*/gu;

/** It only gives a default answer, or refuses, so it is there for its signature. */
function isPlaceholder(func: Func): boolean {
  const [only, another] = statementsOf(func.body).filter((statement) => statement.kind !== "literal");
  if (!only || another) return !only;
  if (only.kind === "jump" && only.how === "throw") return true;
  const result = only.kind === "jump" ? only.value : only;
  if (result?.kind === "call") return UNFINISHED.test(simpleName(result) ?? "");
  if (result?.kind === "collection") return result.items.every(({ kind }) => kind === "literal" || kind === "name");
  return !result || result.kind === "literal" || result.kind === "name" || result.kind === "other";
}

/** The names that are passed on as values or as strings: whoever calls such a function chooses its parameters. */
function passedNames(source: Source): Set<string> {
  const isPassed = (node: Node): boolean => {
    const { parent } = node;
    if (parent?.kind === "call") return parent.callee !== node;
    if (parent?.kind === "assign")
      return parent.value === node && !/^(default|exports)$/.test(simpleName(parent.target) ?? "");
    return (
      parent?.kind === "pair" || parent?.kind === "collection" || parent?.kind === "jump" || parent?.kind === "other"
    );
  };
  return new Set([
    ...[...source.all("name"), ...source.all("member")].filter(isPassed).map(({ name }) => name),
    ...source.all("literal").map(({ value }) => value),
  ]);
}

function choosesItsSignature(func: Func, name: string, source: Source): boolean {
  const { parent } = func;
  const owner = ownerOf(func);
  if (parent?.kind === "pair" || parent?.kind === "collection" || parent?.kind === "call" || parent?.kind === "jump")
    return false;
  if (parent?.kind === "assign" && (parent.type || parent.target.kind !== "name")) return false;
  if (owner?.flavor === "interface" || owner?.flavor === "trait" || owner?.modifiers.includes("abstract")) return false;
  if (func.decorators.some((mark) => !/^(static|class)method$/.test(simpleName(mark) ?? ""))) return false;
  if (
    func.modifiers.some((modifier) => OVERRIDABLE.test(modifier)) ||
    HOOK.test(name.replace(/^__init__|__construct$/, ""))
  )
    return false;
  return !(source.language.declarations.implicitInterfaces && func.receiver) && !mayOverride(source, func);
}

/** The text is read, not the tree, since macros, format strings and `compact` use names too. */
function wordsAfter(func: Func, from: number, source: Source): Set<string> {
  const { line, endLine } = source.linesOf(func);
  const [first] = statementsOf(func.body);
  const prose = [...commentsOnLines(source, line, endLine), ...(first?.kind === "literal" ? [first] : [])];
  let text = "";
  let copied = from;
  for (const span of prose.sort((a, b) => a.start - b.start)) {
    if (span.start < copied || span.end > func.end) continue;
    text += `${source.text.slice(copied, span.start)} `;
    copied = span.end;
  }
  return new Set((text + source.text.slice(copied, func.end)).replace(/\\\w/g, " ").match(WORD));
}

export function unusedIn(func: Func, source: Source): Parameter[] {
  const last = func.parameters.at(-1);
  if (!last) return [];
  const used = wordsAfter(func, last.end, source);
  for (const { fallback } of func.parameters)
    for (const word of (fallback && source.textOf(fallback).match(WORD)) ?? []) used.add(word);
  return func.parameters.filter(({ target, type, gathers, modifiers, decorators }) => {
    if (target.kind !== "name" || gathers || decorators.length > 0) return false;
    if (modifiers.some((modifier) => /^(field|block|this)$/.test(modifier))) return false;
    const name = target.name.replace(/^(\$|@|r#)/, "");
    return /^\w+$/.test(name) && !used.has(name) && !HANDED_OVER.test(name) && !HANDED_TYPE.test(type?.name ?? "");
  });
}

export const unusedParameter: CodeRule = {
  id: "unused-parameter",
  summary: "A function that chooses its own signature never reads one of its parameters.",
  severity: "Low",
  confidence: 80,
  effort: "XS",
  topics: [{ words: /\bunused (parameters?|arguments?)\b/i, rank: 11 }],
  source: "universal:unused-parameter",
  cleanCode: "G12",
  lean: "delete",
  lintedAs: [
    "no-unused-vars",
    "noUnusedParameters",
    "ARG001",
    "unused-argument",
    "unparam",
    "IDE0060",
    "Lint/UnusedMethodArgument",
  ],
  *check({ source }) {
    const { readsAllParameters } = source.language.style;
    const namesakes = groupBy(source.all("function"), declaredName);
    let passed: Set<string> | undefined;
    for (const [name, [func, namesake]] of namesakes) {
      // Functions of one name share a signature, as overloads or as variants of one interface.
      if (name === null || !func?.body || namesake || !choosesItsSignature(func, name, source)) continue;
      if (!source.isComplete(func) || !showsLineAbove(source, func.start) || isPlaceholder(func)) continue;
      for (const { target } of unusedIn(func, source)) {
        passed ??= passedNames(source);
        if (passed.has(name) || (readsAllParameters && hasText(source, func, readsAllParameters))) break;
        const parameter = code(source.textOf(target));
        yield {
          at: target,
          title: `${code(name)} never uses its parameter ${parameter}`,
          detail: `Callers must supply ${parameter}, and will expect it to make a difference.`,
        };
      }
    }
  },
};
