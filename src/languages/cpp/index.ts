import { c } from "../c/index.ts";
import { type Language, vscodeGrammar } from "../language.ts";

/** C's tables cover both languages, since their files include and call each other. */
export const cpp: Language = {
  ...c,
  name: "cpp",
  title: "C++",
  family: c.name,
  text: {
    ...c.text,
    extensions: ["cc", "cpp", "cxx", "hh", "hpp", "hxx", "inl"],
    highlighter: "cpp",
    inProse: /\bC\+\+/,
  },
  syntax: { grammar: vscodeGrammar("cpp"), load: async () => (await import("../c/syntax.ts")).syntax },
};
