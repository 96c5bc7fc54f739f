import { type NameTable, wordPattern } from "../../code/names/table.ts";
import { isUnanswered } from "./bare-words.ts";
import { memberTable } from "./members.ts";
import { scopesOf } from "./scopes.ts";
import { featureOf, isLoadedElsewhere } from "./standard-library.ts";

const CAPITALS = /^(?!RUBY_|TOPLEVEL_)[A-Z\d]+(_[A-Z\d]+)+$/;

/** A gem or a database column may answer a bare word, so it is missing only where the repository leaves no room for that. */
export const names: NameTable = {
  scopesOf,
  isBuiltIn: ({ name, role }) =>
    role === "type" ? !CAPITALS.test(name) && !featureOf(name) : /^(_\d?|it|__\w+__)$|[?!]$/.test(name),
  async suspicionOf(suspect, repository) {
    const { path, text, use, wasBound, nearest } = suspect;
    const feature = use.role === "type" ? featureOf(use.name) : undefined;
    // A gem may load it too, so only the loss of the last `require` counts.
    if (feature)
      return wasBound && repository.isWhole && !(await isLoadedElsewhere(feature, repository)) ? "strong" : "none";
    // A class that is reopened there has its library's constants and methods too.
    if (!wasBound && memberTable.patchFiles?.test(path)) return "none";
    if (!repository.isWhole || /\b(method|const)_missing\b/.test(text)) return "none";
    if (use.role === "value") return (await isUnanswered(suspect, repository)) ? "strong" : "none";
    return wasBound || nearest || !/^\s*(include |class .* < )/m.test(text) ? "strong" : "none";
  },
  supplies({ text }, { use }) {
    const name = wordPattern(use.name);
    return (
      use.role === "type" && new RegExp(`${name}\\s*(\\|\\|)?=[^=]|[:"']${name}|(class|module) ${name}`).test(text)
    );
  },
  outcomeOf: ({ name }) =>
    featureOf(name)
      ? { text: "it raises `NameError` unless a gem happens to load it", isFatal: false }
      : { text: "it raises `NameError`", isFatal: true },
};
