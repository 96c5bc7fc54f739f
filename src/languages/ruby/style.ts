import type { StyleTable } from "../../code/syntax/style.ts";

export const style: StyleTable = {
  naming: {
    function: ["snake_case"],
    method: ["snake_case"],
    type: ["PascalCase"],
    variable: ["snake_case"],
  },
  docComment: /^#/,
  readsAllParameters: /\b(binding|eval|super(?!\())\b/,
  environmentRead: /\bENV(?:\[|\.fetch[( ])["']/,
  breakpoints: /^(binding\.(pry|irb|b|break|remote_pry)|byebug|debugger)$/,
};
