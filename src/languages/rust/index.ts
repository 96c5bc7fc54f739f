import type { Language } from "../../code/language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { prepare } from "./prepare.ts";
import { style } from "./style.ts";

export const rust: Language = {
  name: "rust",
  title: "Rust",
  grammars: { rs: "rust" },
  prepare,
  lowering,
  completer,
  scoping: { variables: "block", implicitThis: false, implicitReturn: true, selfNames: [] },
  flow,
  library,
  style,
};
