import type { Language } from "../language.ts";

/** It stops at the text tier: its rules need only blocks and their settings, also from a hunk and from JSON in a string. */
export const terraform: Language = {
  name: "terraform",
  title: "Terraform",
  text: {
    extensions: ["tf", "tofu"],
    highlighter: "hcl",
    faults: async () => (await import("./faults.ts")).finder,
  },
};
