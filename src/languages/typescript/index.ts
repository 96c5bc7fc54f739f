import type { Language } from "../../code/language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { prepare } from "./prepare.ts";
import { style } from "./style.ts";

export const typescript: Language = {
  name: "typescript",
  title: "TypeScript",
  grammars: { ts: "typescript", mts: "typescript", cts: "typescript", tsx: "tsx" },
  prepare,
  lowering,
  completer,
  scoping: { variables: "block", implicitThis: false, implicitReturn: false, selfNames: [] },
  flow,
  library,
  style,
};

export const javascript: Language = {
  ...typescript,
  name: "javascript",
  title: "JavaScript",
  prepare: undefined,
  grammars: { js: "javascript", mjs: "javascript", cjs: "javascript", jsx: "javascript" },
};
