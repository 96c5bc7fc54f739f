import { type NameTable, wordPattern } from "../../code/names/table.ts";
import { isUnanswered } from "./bare-words.ts";
import { isLostConstant } from "./constants.ts";
import { memberTable } from "./members.ts";
import { leftUnloaded } from "./requires.ts";
import { scopesOf } from "./scopes.ts";

/** A gem or a database column may answer a bare word, so it is missing only where the repository leaves no room for that. */
export const names: NameTable = {
  scopesOf,
  isBuiltIn: ({ name }) => /^(_\d?|it|__\w+__|ENV|ARG[VF]|STD(IN|OUT|ERR)|DATA)$|^(RUBY|TOPLEVEL)_|[?!]$/.test(name),
  async suspicionOf(suspect, repository) {
    const { path, text, use, wasBound } = suspect;
    // A class that is reopened there has its library's constants and methods too.
    const namespace = /^(?:module|class) (\w+)/m.exec(text)?.[1] ?? "";
    if (!wasBound && (memberTable.patchFiles?.test(path) || memberTable.isAbroad?.(path, namespace))) return "none";
    if (!repository.isWhole || /\b(method|const)_missing\b/.test(text)) return "none";
    return (await (use.role === "value" ? isUnanswered : isLostConstant)(suspect, repository)) ? "strong" : "none";
  },
  supplies(file, { path, use }) {
    // The use itself has a `:` before it, as a symbol does.
    const text = file.path === path ? file.text.replaceAll(`::${use.name}`, "") : file.text;
    const name = wordPattern(use.name);
    return (
      use.role === "type" &&
      new RegExp(
        `${name}\\s*(\\|\\|)?=[^=]|[:"']${name}|(class|module) (\\w*::)*${name}|${name}(, *\\w+)+ *=[^=]`,
      ).test(text)
    );
  },
  leftUnloaded,
  outcomeOf: () => ({ text: "it raises `NameError`", isFatal: true }),
};
