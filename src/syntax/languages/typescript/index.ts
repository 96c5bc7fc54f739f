import type { Language } from "../../language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { lowering } from "./lowering.ts";

export const typescript: Language = {
  name: "typescript",
  grammars: { ts: "typescript", mts: "typescript", cts: "typescript", tsx: "tsx" },
  lowering,
  completer,
  scoping: { variables: "block", implicitThis: false, implicitReturn: false, selfNames: [] },
  flow,
};

export const javascript: Language = {
  ...typescript,
  name: "javascript",
  grammars: { js: "javascript", mjs: "javascript", cjs: "javascript", jsx: "javascript" },
};
