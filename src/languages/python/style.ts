import type { StyleTable } from "../../code/syntax/style.ts";

export const style: StyleTable = {
  naming: {
    function: ["snake_case"],
    method: ["snake_case"],
    type: ["PascalCase"],
    // A variable may hold a class, and constants are not declared as such.
    variable: ["snake_case", "UPPER_SNAKE_CASE", "PascalCase"],
  },
  dictatedNames: /^((setUp|tearDown)\w*|(do|visit)_[A-Z]\w*)$/,
  docComment: "docstring",
  readsAllParameters: /\b(locals|vars|eval|exec)\(/,
  environmentRead: /\b(?:environ(?:\[|\.get\(\s*)|getenv\(\s*)["']/,
  breakpoints: /^(breakpoint|(i?pdb|pudb)\.set_trace|debugpy\.breakpoint)$/,
};
