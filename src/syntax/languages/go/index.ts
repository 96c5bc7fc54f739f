import { asWritten } from "../../fragments/completion.ts";
import type { Language } from "../../language.ts";
import { flow } from "./flow.ts";
import { lowering } from "./lowering.ts";

export const go: Language = {
  name: "go",
  grammars: { go: "go" },
  lowering,
  completer: asWritten,
  scoping: { variables: "block", implicitThis: false, implicitReturn: false, selfNames: [] },
  flow,
};
