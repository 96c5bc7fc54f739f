import { hasModifier } from "../../code/syntax/declarations.ts";
import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { idioms } from "./idioms.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { names } from "./names.ts";
import { refusals } from "./refusals.ts";

export const syntax: SyntaxDefinition = {
  lowering,
  completer,
  library,
  idioms,
  names,
  refusals,
  scoping: { variables: "function", implicitThis: true, implicitReturn: true, selfNames: [] },
  declarations: {
    visibility: (node) => (hasModifier(node, "private", "protected") ? "internal" : "public"),
    callsSkipVariables: true,
    bareNamesAreCalls: true,
    mixesInFromBody: true,
    seldomTyped: true,
    marksOverrides: "never",
    subclassNamesAreData: true,
  },
  style: {
    naming: {
      function: ["snake_case"],
      method: ["snake_case"],
      type: ["PascalCase"],
      variable: ["snake_case"],
    },
    docComment: /^#/,
    readsAllParameters: /\b(binding|eval|super(?!\())\b/,
    environmentRead: /\bENV(?:\[|\.fetch[( ])["']/,
    breakpoints: /^(binding\.(pry|irb|b|break|remote_pry)|byebug|debugger)$/,
    equality: { equals: "eql?", hash: "hash", mention: /(def |alias |:)hash\b/ },
  },
  layout: { blockEnd: "end", optionalSemicolons: true, quoteSensitive: /\\|#[{$@]/ },
};
