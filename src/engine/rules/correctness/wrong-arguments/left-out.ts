/** Where a call may leave out any argument, finds one that the function cannot do without. */
import { Flag } from "../../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../../code/graph/file.ts";
import { wordPattern } from "../../../../code/names/table.ts";
import { splitLines } from "../../../../shared/text.ts";
import type { GraphContext } from "../../rule.ts";
import { ChangedRepository } from "../names/repository.ts";

/** After any of these, a use may not be reached. */
const MAY_DIVERT = /\b(if|for|while|switch|try|return\b.*\n|throw|function|arguments)\b|=>|&&|\|\||\?/;

/** The first thing that the function does with the parameter, on every path, is to take a member of it or call it. */
export async function isUsedAtOnce(parameter: string, target: CodeSymbol, { change }: GraphContext): Promise<boolean> {
  const { line, last } = target.definition;
  if (!/^[\w$]+$/.test(parameter) || target.has(Flag.Decorated)) return false;
  const lines = splitLines(await ChangedRepository.of(change).read(target.file.path)).slice(line - 1, last);
  const text = lines.join("\n").replace(/\/\*.*?\*\/|\/\/[^\n]*|"[^"\n]*"|'[^'\n]*'/gs, "");
  const opening = /\)\s*(=>\s*)?\{/.exec(text);
  const body = opening ? text.slice(opening.index + opening[0].length) : "";
  const first = new RegExp(`(?<!\\.)${wordPattern(parameter)}(\\.\\w|[[(])?`).exec(body);
  return first?.[1] !== undefined && !MAY_DIVERT.test(body.slice(0, first.index));
}
