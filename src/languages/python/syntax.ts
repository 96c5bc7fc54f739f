import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { idioms } from "./idioms.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { names } from "./names.ts";
import { prepare } from "./prepare.ts";
import { refusals } from "./refusals.ts";

export const syntax: SyntaxDefinition = {
  prepare,
  lowering,
  completer,
  library,
  idioms,
  names,
  refusals,
  scoping: { variables: "function", implicitThis: false, implicitReturn: false, selfNames: ["self", "cls"] },
  declarations: {
    visibility: (_node, name) => (name.startsWith("_") && !name.endsWith("__") ? "internal" : "public"),
    marksOverrides: "never",
    decoratorsFillParameters: true,
    subclassNamesAreData: true,
  },
  style: {
    naming: {
      function: ["snake_case"],
      method: ["snake_case"],
      type: ["PascalCase"],
      // A variable may hold a class, and constants are not declared as such.
      variable: ["snake_case", "UPPER_SNAKE_CASE", "PascalCase"],
    },
    dictatedNames: /^((setUp|tearDown)\w*|(do|visit)_[A-Z]\w*)$/,
    docComment: "docstring",
    readsAllParameters: /\b(locals|vars|eval|exec)\(/,
    environmentRead: /\b(?:environ(?:\[|\.get\(\s*)|getenv\(\s*)["']/,
    breakpoints: /^(breakpoint|(i?pdb|pudb)\.set_trace|debugpy\.breakpoint)$/,
    repeatsLists: true,
  },
  layout: {
    optionalSemicolons: true,
    indentedBlocks: /^(block|module)$/,
    endedByLineBreak:
      /^(return|throw|yield|break|continue)_|assignment$|_operator$|^(attribute|call|conditional_expression|assert_statement)$/,
    bracketsJoinLines: true,
    slips: [
      [/(?<=^\s*(if|elif|while) [^=]*[^=!<>:])=(?!=)/, "=="],
      [/\belse ?if\b/, "elif"],
      [/&&/, "and"],
      [/\|\|/, "or"],
    ],
  },
};
