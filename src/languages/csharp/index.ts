import type { Language } from "../../code/language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { prepare } from "./prepare.ts";
import { style } from "./style.ts";

export const csharp: Language = {
  name: "csharp",
  title: "C#",
  grammars: { cs: "c-sharp", csx: "c-sharp" },
  prepare,
  lowering,
  completer,
  scoping: { variables: "block", implicitThis: true, implicitReturn: false, selfNames: [] },
  flow,
  library,
  style,
};
