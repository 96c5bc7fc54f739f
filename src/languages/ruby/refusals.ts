import type { Refusals } from "../../code/syntax/refusals.ts";

export const refusals: Refusals = {
  // The grammar takes an `end` that closes nothing for a variable.
  program(file, tree) {
    const at = file.ofType("identifier").find((one) => tree.textOf(one) === "end");
    return at && { at, reason: "An `end` is one too many, so this one closes nothing." };
  },
};
