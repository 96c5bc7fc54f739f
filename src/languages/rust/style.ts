import type { StyleTable } from "../../code/syntax/style.ts";

export const style: StyleTable = {
  naming: {
    function: ["snake_case"],
    method: ["snake_case"],
    type: ["PascalCase"],
    variable: ["snake_case"],
    constant: ["UPPER_SNAKE_CASE"],
  },
  docComment: /^\/(\/\/|\*\*)/,
  demandsDocs: /#!\[(deny|warn|forbid)\([^)]{0,200}\bmissing_docs\b/,
  environmentRead: /\benv::var(?:_os)?\("/,
  dumps: /^(std\.)?dbg!$/,
};
