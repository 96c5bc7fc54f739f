import type { Language } from "../../code/language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { style } from "./style.ts";

export const java: Language = {
  name: "java",
  title: "Java",
  grammars: { java: "java" },
  lowering,
  completer,
  scoping: { variables: "block", implicitThis: true, implicitReturn: false, selfNames: [] },
  flow,
  library,
  style,
};
