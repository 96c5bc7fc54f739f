import type { Language } from "../../language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { lowering } from "./lowering.ts";

export const go: Language = {
  name: "go",
  grammars: { go: "go" },
  lowering,
  completer,
  scoping: { variables: "block", implicitThis: false, implicitReturn: false, selfNames: [] },
  flow,
};
