import type { StyleTable } from "../../code/syntax/style.ts";

export const style: StyleTable = {
  naming: {
    method: ["PascalCase"],
    type: ["PascalCase"],
    variable: ["camelCase"],
  },
  // The designers name event handlers `control_Event`.
  dictatedNames: /^\w+_[A-Z][a-z]\w*$/,
  docComment: /^\/(\/\/|\*\*)/,
  environmentRead: /\bEnvironment\.GetEnvironmentVariable\("/,
  breakpoints: /^(System\.Diagnostics\.)?Debugger\.(Break|Launch)$/,
};
