import { asWritten } from "../../fragments/completion.ts";
import type { Language } from "../../language.ts";
import { flow } from "./flow.ts";
import { lowering } from "./lowering.ts";

export const java: Language = {
  name: "java",
  grammars: { java: "java" },
  lowering,
  completer: asWritten,
  scoping: { variables: "block", implicitThis: true, implicitReturn: false, selfNames: [] },
  flow,
};
