import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { idioms } from "./idioms.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { names } from "./names.ts";
import { prepare } from "./prepare.ts";

export const syntax: SyntaxDefinition = {
  prepare,
  lowering,
  completer,
  library,
  idioms,
  names,
  scoping: { variables: "block", implicitThis: false, implicitReturn: false, selfNames: [] },
  declarations: {
    visibility: (_node, name) => (/^\p{Lu}/u.test(name) ? "public" : "internal"),
    spreadsResults: true,
    distinctAliases: true,
    marksOverrides: "always",
    implicitInterfaces: true,
    capitalMeansPublic: true,
  },
  style: {
    naming: {
      function: ["camelCase", "PascalCase"],
      method: ["camelCase", "PascalCase"],
      type: ["camelCase", "PascalCase"],
      variable: ["camelCase", "PascalCase"],
      constant: ["camelCase", "PascalCase"],
    },
    docComment: /^\/[/*]/,
    expectsDocs: true,
    environmentRead: /\bos\.(?:Getenv|LookupEnv)\("/,
    breakpoints: /^runtime\.Breakpoint$/,
    dumps: /^(spew|litter)\.Dump$/,
  },
  layout: { optionalSemicolons: true, endedByLineBreak: /^(return|throw|yield|break|continue)_/ },
};
