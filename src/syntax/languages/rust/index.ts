import { asWritten } from "../../fragments/completion.ts";
import type { Language } from "../../language.ts";
import { flow } from "./flow.ts";
import { lowering } from "./lowering.ts";
import { prepare } from "./prepare.ts";

export const rust: Language = {
  name: "rust",
  grammars: { rs: "rust" },
  prepare,
  lowering,
  completer: asWritten,
  scoping: { variables: "block", implicitThis: false, implicitReturn: true, selfNames: [] },
  flow,
};
