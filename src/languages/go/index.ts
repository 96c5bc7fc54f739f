import type { Language } from "../../code/language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { style } from "./style.ts";

export const go: Language = {
  name: "go",
  title: "Go",
  grammars: { go: "go" },
  lowering,
  completer,
  scoping: { variables: "block", implicitThis: false, implicitReturn: false, selfNames: [] },
  flow,
  library,
  style,
};
