import { asWritten } from "../../fragments/completion.ts";
import type { Language } from "../../language.ts";
import { flow } from "./flow.ts";
import { lowering } from "./lowering.ts";
import { prepare } from "./prepare.ts";

export const csharp: Language = {
  name: "csharp",
  grammars: { cs: "c-sharp", csx: "c-sharp" },
  prepare,
  lowering,
  completer: asWritten,
  scoping: { variables: "block", implicitThis: true, implicitReturn: false, selfNames: [] },
  flow,
};
