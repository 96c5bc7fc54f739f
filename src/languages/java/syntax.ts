import { hasModifier, isInterface } from "../../code/syntax/declarations.ts";
import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { idioms } from "./idioms.ts";
import { library } from "./library.ts";
import { accessorsOf } from "./lombok.ts";
import { lowering } from "./lowering.ts";
import { names } from "./names.ts";

export const syntax: SyntaxDefinition = {
  lowering,
  completer,
  library,
  idioms,
  names,
  scoping: { variables: "block", implicitThis: true, implicitReturn: false, selfNames: [] },
  declarations: {
    accessorsOf,
    visibility(node, _name, owner) {
      if (hasModifier(node, "private")) return "private";
      return hasModifier(node, "public", "protected") || isInterface(owner) ? "public" : "internal";
    },
    callsSkipVariables: true,
    typesCallbacks: true,
    marksOverrides: "always",
    staticsNeverOverride: true,
    accessorNamesAreData: true,
  },
  style: {
    naming: {
      method: ["camelCase"],
      type: ["PascalCase"],
      variable: ["camelCase"],
      // A `static final` that can change inside, such as a logger, is no constant.
      constant: ["UPPER_SNAKE_CASE", "camelCase"],
    },
    // Spring Data walks into a property at an underscore.
    dictatedNames: /^(find|count|exists|delete)\w*By/,
    docComment: /^\/(\*\*|\/\/)/,
    environmentRead: /\bSystem\.getenv\((?:\)\.get(?:OrDefault)?\()?"/,
    dumps: /^Thread\.dumpStack$/,
    equality: { equals: "equals", hash: "hashCode", mention: /\bint\s+hashCode\b|EqualsAndHashCode/ },
    equalsIsIdentity: true,
  },
};
