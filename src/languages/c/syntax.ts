import { hasModifier } from "../../code/syntax/declarations.ts";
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
  idioms: { zeroIsFalse: true },
  scoping: { variables: "block", implicitThis: true, implicitReturn: false, selfNames: [] },
  declarations: {
    // Only the build says what is offered to users. A header's `static` function is compiled into each file that includes it.
    visibility: (node, _name, owner) =>
      !owner && hasModifier(node, "static") && !hasModifier(node, "inline") ? "private" : "internal",
  },
  style: {
    docComment: /^\/(\*[*!]|\/[/!])/,
    environmentRead: /\bgetenv\("/,
    breakpoints: /^(__debugbreak|__builtin_debugtrap)$/,
  },
  // In a directive, spaces and line breaks count.
  layout: { printedSpacing: /^[ \t]*#(?:\\\r?\n|.)*/gm },
};
