/** Where a call may leave out any argument, finds one that the function cannot do without. */
import { Flag } from "../../../../code/graph/facts/facts.ts";
import { type CodeSymbol, isCall, type Reference } from "../../../../code/graph/file.ts";
import { wordPattern } from "../../../../code/names/table.ts";
import { splitLines } from "../../../../shared/text.ts";
import type { GraphContext } from "../../rule.ts";
import { ChangedRepository } from "../names/repository.ts";

/** After any of these, a use may not be reached. */
const MAY_DIVERT = /\b(if|for|while|switch|try|return\b.*\n|throw|function|arguments)\b|=>|&&|\|\||\?/;

/** The function's code after its parameters, without comments and texts. */
async function bodyOf({ file, definition: { line, last } }: CodeSymbol, { change }: GraphContext): Promise<string> {
  const lines = splitLines(await ChangedRepository.of(change).read(file.path)).slice(line - 1, last);
  const text = lines.join("\n").replace(/\/\*.*?\*\/|\/\/[^\n]*|"[^"\n]*"|'[^'\n]*'/gs, "");
  const opening = /\)\s*(=>\s*)?\{/.exec(text);
  return opening ? text.slice(opening.index + opening[0].length) : "";
}

/** Its first parameter is a pattern, which fails on nothing. */
async function takesApart({ file, definition: { line } }: CodeSymbol, { change }: GraphContext): Promise<boolean> {
  const head = splitLines(await ChangedRepository.of(change).read(file.path))[line - 1] ?? "";
  return /^[^(]*\(\s*[{[]/.test(head);
}

/** Every use of the parameter takes a member of it or calls it, so nothing asks whether it was given. */
function isTakenForGranted(word: string, body: string): boolean {
  const uses = [...body.matchAll(new RegExp(`(?<!\\.)${word}(\\.\\w|[[(])?`, "g"))];
  return uses.length > 0 && uses.every(([, next]) => next !== undefined) && !/\barguments\b/.test(body);
}

/** The function needs the parameter on every path, or never asks for it while all its other callers give it. */
export async function isNeeded(
  parameter: string,
  call: Reference,
  target: CodeSymbol,
  context: GraphContext,
): Promise<boolean> {
  if (!/^[\w$]+$/.test(parameter) || target.has(Flag.Decorated)) return false;
  if (parameter === "_") return call.use === 0 && (await takesApart(target, context));
  const [body, word] = [await bodyOf(target, context), wordPattern(parameter)];
  const first = new RegExp(`(?<!\\.)${word}(\\.\\w|[[(])?`).exec(body);
  if (first?.[1] !== undefined && !MAY_DIVERT.test(body.slice(0, first.index))) return true;
  if (!isTakenForGranted(word, body)) return false;
  const { after } = context.graph;
  await after.findUses([target]);
  const others = (after.usesOf(target) ?? [])
    .map(({ reference }) => reference)
    .filter(
      (one) => isCall(one) && one.file.role === "source" && !(one.file === call.file && one.offset === call.offset),
    );
  return others.length > 0 && others.every(({ use }) => use < 0 || use > call.use);
}
