import { hasModifier, isInterface } from "../../code/syntax/declarations.ts";
import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { idioms } from "./idioms.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { prepare } from "./prepare.ts";

export const syntax: SyntaxDefinition = {
  prepare,
  lowering,
  completer,
  library,
  idioms,
  scoping: { variables: "block", implicitThis: true, implicitReturn: false, selfNames: [] },
  declarations: {
    visibility(node, _name, owner) {
      if (hasModifier(node, "public", "protected") || isInterface(owner)) return "public";
      return hasModifier(node, "internal") || !owner ? "internal" : "private";
    },
    typesCallbacks: true,
    typesDifferByArity: true,
    onlyPublicOverrides: true,
  },
  style: {
    naming: {
      method: ["PascalCase"],
      type: ["PascalCase"],
      variable: ["camelCase"],
    },
    // The designers name event handlers `control_Event`.
    dictatedNames: /^\w+_[A-Z][a-z]\w*$/,
    docComment: /^\/(\/\/|\*\*)/,
    environmentRead: /\bEnvironment\.GetEnvironmentVariable\("/,
    breakpoints: /^(System\.Diagnostics\.)?Debugger\.(Break|Launch)$/,
    equality: { equals: "Equals", hash: "GetHashCode", mention: /\bint\s+GetHashCode\b/ },
  },
};
