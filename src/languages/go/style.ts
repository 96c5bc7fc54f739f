import type { StyleTable } from "../../code/syntax/style.ts";

export const style: StyleTable = {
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
};
