import { hasModifier, isInterface } from "../../code/syntax/declarations.ts";
import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { names } from "./names.ts";
import { prepare } from "./prepare.ts";

export const syntax: SyntaxDefinition = {
  prepare,
  lowering,
  completer,
  library,
  names,
  scoping: { variables: "block", implicitThis: false, implicitReturn: true, selfNames: [] },
  declarations: {
    visibility: (node, _name, owner) => (hasModifier(node, "pub") || isInterface(owner) ? "public" : "internal"),
    declaresModules: true,
    typesCallbacks: true,
    inertAttributes: true,
    staticsAreConstants: true,
  },
  style: {
    naming: {
      function: ["snake_case"],
      method: ["snake_case"],
      type: ["PascalCase"],
      variable: ["snake_case"],
      constant: ["UPPER_SNAKE_CASE"],
    },
    docComment: /^\/(\/\/|\*\*)/,
    demandsDocs: /#!\[(deny|warn|forbid)\([^)]{0,200}\bmissing_docs\b/,
    environmentRead: /\benv::var(?:_os)?\("/,
    dumps: /^(std\.)?dbg!$/,
    dumpsReturnValue: true,
  },
};
