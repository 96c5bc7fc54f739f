import type { Language } from "../../code/language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { style } from "./style.ts";

export const php: Language = {
  name: "php",
  title: "PHP",
  grammars: { php: "php", phtml: "php" },
  lowering,
  completer,
  scoping: { variables: "function", implicitThis: false, implicitReturn: false, selfNames: [] },
  flow,
  library,
  style,
};
