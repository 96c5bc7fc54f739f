/** Whether code is meant to run for everyone, or only in tests, in development or when someone asks for it. */

import { exits } from "../../../code/flow/exits.ts";
import { localCallers } from "../../../code/flow/local-calls.ts";
import { memoised } from "../../../code/flow/memo.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { declaredName, enclosing, statementsOf } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isTestCode } from "../../../code/syntax/test-code.ts";
import { dialectOf } from "../../../languages/index.ts";
import { baseName } from "../../../shared/paths.ts";
import { wordsOf } from "../../../shared/wording.ts";

const NOT_PRODUCTION = /^(dev|development|debug|local|test|testing|tests)$/;
const CHOICE =
  /^(insecure|unsafe|skip|verify|verification|validate|validation|ignore|disable|disabled|allow|trust|accept|signed|strict|prod|production|env|environment|sandbox|staging|localhost)$/;
/** Conditions that say how to connect or whether a step worked, and leave no one a choice. */
const PLUMBING = /https|use_ssl|scheme|\berr\b|\bok\b|__main__|require\.main/i;
const MAX_CONDITION = 300;

const SETTINGS =
  /^(settings?|conf|configs?|configuration|envs?|environments?|application|appsettings|compose|webpack|vite)$/;

/** `settings/dev.py`, `environments/development.rb`. Code such as `local_payments.py` is no settings file. */
export function isForDevelopment(path: string): boolean {
  const words = wordsOf(baseName(path).replace(/\.\w+$/, ""));
  const isSettings = !dialectOf(path) || wordsOf(path).some((word) => SETTINGS.test(word));
  return words.some((word) => NOT_PRODUCTION.test(word)) && (isSettings || words.includes("dev"));
}

function namesChoice(text: string): boolean {
  return wordsOf(text.slice(0, MAX_CONDITION)).some((word) => CHOICE.test(word) || NOT_PRODUCTION.test(word));
}

/** Where the first statement of a block stands that leaves it on such a choice. */
const firstWayOut = memoised((source: Source) =>
  memoised((block: Node) => {
    const leaves = (node: Node): boolean =>
      node.kind === "if" && exits(node.consequence) && namesChoice(source.textOf(node.condition));
    return statementsOf(block).find(leaves)?.end ?? Number.POSITIVE_INFINITY;
  }),
);

/** It runs only on a condition, or in a part of the program that is marked as not for production. */
export function isOptional(source: Source, node: Node, followsCallers = true): boolean {
  for (let child = node; child.parent; child = child.parent) {
    if (makesOptional(source, child.parent, child)) return true;
  }
  if (isTestCode(source, node) || isInDebugSection(source, node)) return true;
  const func = enclosing(node, "function");
  const callers = func && followsCallers ? localCallers(source, func) : [];
  return callers.length > 0 && callers.every((call) => isOptional(source, call, false));
}

function makesOptional(source: Source, parent: Node, child: Node): boolean {
  switch (parent.kind) {
    case "if": {
      const condition = source.textOf(parent.condition);
      return (
        child !== parent.condition && child !== parent.setup && (namesChoice(condition) || !PLUMBING.test(condition))
      );
    }
    case "binary":
      return parent.operator === "&&" && child === parent.right;
    case "case":
      return true;
    case "block":
      return firstWayOut(source)(parent) <= child.start;
    case "function":
    case "class": {
      const marks = parent.decorators
        .map((one) => source.textOf(one))
        .filter((text) => /Profile|Conditional|cfg/.test(text));
      const words = wordsOf(declaredName(parent) ?? "");
      return (
        marks.length > 0 ||
        words.some((word) => NOT_PRODUCTION.test(word) && (parent.kind === "class" || word.startsWith("dev")))
      );
    }
    case "call":
      // Sinatra's `configure :development do`.
      return (
        child.kind === "function" &&
        /^configure\W+(development|test)/.test(source.text.slice(parent.start, child.start))
      );
    default:
      return false;
  }
}

/** C#'s `#if DEBUG`. */
function isInDebugSection({ text }: Source, { start }: Node): boolean {
  const opened = text.lastIndexOf("#if DEBUG", start);
  return opened !== -1 && !/#(endif|else)/.test(text.slice(opened, start));
}
