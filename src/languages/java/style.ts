import type { StyleTable } from "../../code/syntax/style.ts";

export const style: StyleTable = {
  naming: {
    method: ["camelCase"],
    type: ["PascalCase"],
    variable: ["camelCase"],
    // A `static final` that can change inside, such as a logger, is no constant.
    constant: ["UPPER_SNAKE_CASE", "camelCase"],
  },
  // Spring Data walks into a property at an underscore.
  dictatedNames: /^(find|count|exists|delete)\w*By/,
  docComment: /^\/(\*\*|\/\/)/,
  environmentRead: /\bSystem\.getenv\((?:\)\.get(?:OrDefault)?\()?"/,
  dumps: /^Thread\.dumpStack$/,
};
