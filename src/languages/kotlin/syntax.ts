import { hasModifier } from "../../code/syntax/declarations.ts";
import { oneOf } from "../../code/syntax/library.ts";
import { idioms } from "../java/idioms.ts";
import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { prepare } from "./prepare.ts";

export const syntax: SyntaxDefinition = {
  prepare,
  lowering,
  completer,
  library,
  idioms: { ...idioms, predicates: oneOf("filter filterNot any all none first(OrNull)? find removeIf") },
  scoping: { variables: "block", implicitThis: true, implicitReturn: true, selfNames: [] },
  declarations: {
    visibility: (node) =>
      hasModifier(node, "private") ? "private" : hasModifier(node, "internal") ? "internal" : "public",
    callsPreferFunctions: true,
    narrowsTypes: true,
    typesCallbacks: true,
    marksOverrides: "always",
  },
  style: {
    // Compose names its functions like types.
    naming: { function: ["camelCase", "PascalCase"], method: ["camelCase", "PascalCase"], type: ["PascalCase"] },
    dictatedNames: /^(find|count|exists|delete)\w*By/,
    docComment: /^\/\*\*/,
    environmentRead: /\bSystem\.getenv\((?:\)\[)?"/,
    dumps: /^Thread\.dumpStack$/,
    equality: { equals: "equals", hash: "hashCode", mention: /\bfun\s+hashCode\b/ },
  },
  layout: { optionalSemicolons: true },
};
