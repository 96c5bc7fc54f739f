import { importedNames } from "../../code/names/imported-names.ts";
import { type NameTable, wordPattern } from "../../code/names/table.ts";

/** The prelude, and whatever may be a crate or a macro. */
const NEEDS_NO_IMPORT =
  /^([^A-Z].*|Self|Option|Some|None|Result|Ok|Err|Vec|String|Box|(Try)?(From|Into)|(From|Into|DoubleEnded|ExactSize)?Iterator|(Into)?Future|(Async)?Fn(Mut|Once)?|(Partial)?(Eq|Ord)|As(Ref|Mut)|To(Owned|String)|Default|Clone|Copy|Send|Sync|Sized|Unpin|Drop|Extend|Debug|Hash)$/;

export const names: NameTable = importedNames({
  isBuiltIn: ({ name }) => NEEDS_NO_IMPORT.test(name),
  // A macro may define the name, or bring it in.
  supplies: ({ path, text }, suspect) =>
    path === suspect.path &&
    new RegExp(
      `#\\[macro_use\\]|^\\s*include!|^[\\w:]+! ?[({]|\\buse [^;]*${wordPattern(suspect.use.name)}|\\b(?:struct|enum|type|trait|const|static|ref) ${wordPattern(suspect.use.name)}`,
      "m",
    ).test(text),
});
