/** `#if` … `#endif`, which may cut through any construct. Grammars read it only between whole statements. */

import type { Span } from "../code/syntax/nodes.ts";
import { blank } from "./masking.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(if|el|endif)\w*(?:\\\r?\n|.)*/gm;
const NEVER = /#\s*if\s+(0|false)\s*$/;
/** A hunk may leave any number open. */
const MAX_OPEN = 50;

export interface Conditional {
  directives: Span[];
  /** The code between them. */
  branches: Span[];
  /** The first branch is switched off for good. */
  startsDead: boolean;
}

/** Inner ones first. One that starts above a hunk or ends below it reaches to that edge. `code` is masked text. */
export function conditionalsIn(code: string): Conditional[] {
  const found: Conditional[] = [];
  const open: Array<Conditional & { from: number }> = [];
  for (const { 0: line, 1: word, index: start } of code.matchAll(DIRECTIVE)) {
    const end = start + line.length;
    const current = (word === "if" ? undefined : open.pop()) ?? {
      directives: [],
      branches: [],
      startsDead: NEVER.test(line),
      from: 0,
    };
    // What stands before a hunk's stray `#endif` is no alternative to anything in view.
    if (word === "el" || current.directives.length > 0) current.branches.push({ start: current.from, end: start });
    current.directives.push({ start, end });
    current.from = end;
    if (word === "endif" || open.length >= MAX_OPEN) found.push(current);
    else open.push(current);
  }
  for (const one of open.reverse())
    found.push({ ...one, branches: [...one.branches, { start: one.from, end: code.length }] });
  return found;
}

/** Whole statements, declarations or entries of a list, which can stand before others of their kind. */
export function standsAlone(branch: string): boolean {
  const code = branch.replace(/^[ \t]*#(?:\\\r?\n|.)*/gm, "").trim();
  const isPaired = (opener: string, closer: string): boolean => code.split(opener).length === code.split(closer).length;
  return code === "" || (/[;,}]$/.test(code) && !/^else\b/.test(code) && isPaired("{", "}") && isPaired("(", ")"));
}

/**
 * Blanks the directives of the conditionals that are `chosen`. All their branches are kept if they can follow each
 * other, and otherwise the first that may be compiled.
 */
export function flattened(text: string, code: string, chosen: (one: Conditional) => boolean = () => true): string {
  const dropped = conditionalsIn(code)
    .filter(chosen)
    .flatMap(({ directives, branches, startsDead }) => {
      const live = startsDead ? branches.slice(1) : branches;
      const canFollow = live.length < 2 || live.every(({ start, end }) => standsAlone(code.slice(start, end)));
      const kept = canFollow ? live : live.slice(0, 1);
      return [...directives, ...branches.filter((branch) => !kept.includes(branch))];
    });
  let result = "";
  for (const { start, end } of dropped.sort((a, b) => a.start - b.start))
    if (end > result.length)
      result += text.slice(result.length, start) + blank(text.slice(Math.max(start, result.length), end));
  return result + text.slice(result.length);
}
