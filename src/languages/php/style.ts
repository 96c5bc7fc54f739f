import type { StyleTable } from "../../code/syntax/style.ts";

export const style: StyleTable = {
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
};
