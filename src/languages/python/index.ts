import type { Language } from "../../code/language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { style } from "./style.ts";

export const python: Language = {
  name: "python",
  title: "Python",
  grammars: { py: "python", pyi: "python" },
  lowering,
  completer,
  scoping: { variables: "function", implicitThis: false, implicitReturn: false, selfNames: ["self", "cls"] },
  flow,
  library,
  style,
};
