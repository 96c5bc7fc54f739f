import type { Func, Parameter } from "../../../code/syntax/nodes.ts";
import { declaredName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isOverride } from "../declarations.ts";
import type { ChangeRule } from "../rule.ts";
import { grownPastLimit } from "./growth.ts";

const PASSED_EVERYWHERE = /^(context\.Context|CancellationToken)$/;
const INJECTED = /^(Depends|Query|Path|Header|Body|Form|Security|(typer\.)?(Option|Argument))\(/;

/** Callers must put it in the right place: it is not named at the call, gathered, or filled in by a framework. */
function isPositional(parameter: Parameter, source: Source): boolean {
  const { modifiers, fallback } = parameter;
  if (parameter.gathers || parameter.decorators.length > 0 || source.variables.isSelf(parameter.target)) return false;
  if (modifiers.some((modifier) => /^(keyword-only|block|this)$/.test(modifier))) return false;
  return !PASSED_EVERYWHERE.test(parameter.type?.name ?? "") && !(fallback && INJECTED.test(source.textOf(fallback)));
}

function ownParameters(func: Func, source: Source): number {
  // A constructor lists a type's fields or collaborators, which is the very remedy.
  const name = declaredName(func);
  if (name === null || func.modifiers.includes("constructor") || /^(new|New[A-Z]\w*|New)$/.test(name)) return 0;
  if (isOverride(func) || !func.body || !source.isReal(func.body)) return 0;
  if (source.language.declarations.decoratorsFillParameters && func.decorators.some(({ kind }) => kind === "call"))
    return 0;
  return func.parameters.filter((parameter) => isPositional(parameter, source)).length;
}

export const parameterSprawl: ChangeRule = {
  id: "parameter-sprawl",
  summary: "A function's positional parameters are taken past the limit.",
  severity: "Low",
  confidence: 80,
  effort: "S",
  leads: "if-convention",
  measuresFunctions: true,
  topics: [
    {
      words: /\b(parameters|params|arguments|args)\b/i,
      amount: /\b(\d{1,2}) (?:\w+ )?(?:param|arg)|(?:param|arg)\w*\D{0,25}?\b(\d{1,2})\b(?![ -]lines)/i,
      rank: 3,
    },
  ],
  source: "universal:parameter-sprawl",
  cleanCode: "F1",
  lintedAs: ["max-params", "PLR0913", "PLR0917", "too-many-arguments", "too_many_arguments", "Metrics/ParameterLists"],
  checkChange: (context) =>
    grownPastLimit(
      {
        of: ownParameters,
        readsSignature: true,
        describe: ({ name, amount, growth }) => ({
          title: `${name} takes ${amount} positional parameters${growth}`,
          detail: `${name} takes ${amount} positional parameters${growth}; the limit is ${context.limit}. Two of the same type can be swapped at a call without any error.`,
        }),
      },
      context,
    ),
};
