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
  scoping: { variables: "function", implicitThis: false, implicitReturn: false, selfNames: [] },
  declarations: {
    visibility: (node) => (hasModifier(node, "private") ? "private" : "public"),
    seldomTyped: true,
    makesByClass:
      /\b(app|resolve|make)$|(container|app|di|locator|injector|services?|server|\$c|\$this)(\(\))?(->|::)get$/i,
    documentedFields:
      /@(?:var|property(?:-read)?)[ \t]+\??(?<type>\\?[A-Z][\w\\]*)(?:\|null)?(?![\w\\|<[&])(?:[ \t]+\$(?<name>\w+))?/g,
    marksOverrides: "never",
    subclassNamesAreData: true,
    accessorNamesAreData: true,
  },
  style: {
    // PSR-1 leaves functions and variables to each project.
    naming: {
      method: ["camelCase"],
      type: ["PascalCase"],
      constant: ["UPPER_SNAKE_CASE", "PascalCase"],
    },
    dictatedNames: /^(stream|dir|url)_/,
    docComment: /^\/\*\*/,
    readsAllParameters: /\b(func_get_args?|get_defined_vars|eval|include|require)\b/,
    environmentRead: /(?:\b(?:get)?env\(|\$_ENV\[)["']/,
    breakpoints: /^xdebug_break$/,
    dumps: /^(var_dump|dd|dump|debug_zval_dump)$/,
    dumpsReachUsers: true,
    nullEqualsEmpty: true,
    globalDeclaration: "global_declaration",
  },
  layout: {
    printedSpacing: /^\s+|\?>\s*/g,
    looseWordOperators: true,
    quoteSensitive: /[\\$]/,
    slips: [
      [/(?<=\b(public|protected|private|static) )(?=\w+\s*\()/, "function "],
      [/(?<=["'] ?)(?=\$\w)|(?<=\$\w+ ?)(?=["'])/, "."],
    ],
  },
};
