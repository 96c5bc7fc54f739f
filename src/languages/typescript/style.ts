import type { StyleTable } from "../../code/syntax/style.ts";

export const style: StyleTable = {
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
};
