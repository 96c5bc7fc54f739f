import { importedNames } from "../../code/names/imported-names.ts";
import { type NameTable, wordPattern } from "../../code/names/table.ts";

/** The classes of `java.lang` that other packages have namesakes of, and names that a base class may hold. */
const NEEDS_NO_IMPORT =
  /^([^A-Z].*|[A-Z\d_]+|Object|String|Record|Module|Package|Process|Error|Exception|Class|Enum|Number|System|Thread|Character|Boolean|Integer|Long|Double|Void|Math|Override|Deprecated|Iterable|Entry|Builder|\w*(Illegal|Runtime|Unsupported|Security)\w*)$/;

const packageOf = (text: string): string | undefined => /^package ([\w.]+)/m.exec(text)?.[1];

export const names: NameTable = importedNames({
  isBuiltIn: ({ name }) => NEEDS_NO_IMPORT.test(name),
  supplies({ text }, suspect) {
    const declaration = new RegExp(
      `^([ \\t]*)[\\w @]*\\b(?:class|interface|enum|record|object) ${wordPattern(suspect.use.name)}`,
      "m",
    );
    const indentation = declaration.exec(text)?.[1];
    // A nested type may be inherited.
    return indentation !== undefined && (indentation !== "" || packageOf(text) === packageOf(suspect.text));
  },
});
