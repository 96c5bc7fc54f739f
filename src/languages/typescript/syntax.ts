import { hasModifier } from "../../code/syntax/declarations.ts";
import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { idioms } from "./idioms.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { names } from "./names.ts";
import { refusals } from "./refusals.ts";

/** A line that opens a generic call signature: `<` alone, `<T extends …`, `<T, …` or `<T>(`. */
const OPENS_SIGNATURE = /^\s+<(\s*$|(const )?\w+( extends |,| = |>\())/;
const ENDS_TYPE = /(?<!=)>$|[\]}'"]$|[:|.]\s*\w+$/;
const IS_COMMENT = /^\s*(\/[/*]|\*|$)/;

/**
 * In an interface without semicolons, the grammar takes the `<` of a call signature for type arguments of the result
 * before it, and loses the rest of the file. This puts a `;` in the signature's indentation.
 */
function prepare(text: string): string {
  if (!/\n[ \t]+<(\r?\n|(const )?\w+( extends |,| = |>\())/.test(text)) return text;
  let previous = "";
  const lines = text.split("\n").map((line) => {
    const needsSeparator = OPENS_SIGNATURE.test(line) && ENDS_TYPE.test(previous);
    if (!IS_COMMENT.test(line)) previous = (line.split(" //", 1)[0] ?? "").trimEnd().slice(-80);
    return needsSeparator ? `;${line.slice(1)}` : line;
  });
  return lines.join("\n");
}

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
