import { hasModifier } from "../../code/syntax/declarations.ts";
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
  scoping: { variables: "block", implicitThis: false, implicitReturn: false, selfNames: [] },
  declarations: {
    visibility: (node, _name, owner) =>
      hasModifier(node, "private") || (!owner && !hasModifier(node, "export")) ? "private" : "public",
    assignsMembers: true,
    typesCallbacks: true,
    marksOverrides: "never",
  },
  style: {
    naming: {
      // Components are PascalCase, and route handlers are named `GET` or `POST`.
      function: ["camelCase", "PascalCase", "UPPER_SNAKE_CASE"],
      method: ["camelCase", "PascalCase", "UPPER_SNAKE_CASE"],
      type: ["PascalCase", "UPPER_SNAKE_CASE"],
      variable: ["camelCase", "PascalCase", "UPPER_SNAKE_CASE"],
      constant: ["camelCase", "PascalCase", "UPPER_SNAKE_CASE"],
    },
    dictatedNames: /^(unstable|experimental|UNSAFE)_/,
    docComment: /^\/\*\*/,
    readsAllParameters: /\b(arguments|eval)\b/,
    environmentRead: /\b(?:(?:process|Bun|import\.meta)\.env(?:\.|\[["'`])|Deno\.env\.get\(["'`])/,
  },
  layout: { optionalSemicolons: true, endedByLineBreak: /^(return|throw|yield|break|continue)_/ },
};

export const untypedSyntax: SyntaxDefinition = {
  ...syntax,
  prepare: undefined,
  declarations: { ...syntax.declarations, seldomTyped: true },
};
