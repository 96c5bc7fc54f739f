import { importedNames } from "../../code/names/imported-names.ts";
import { type NameTable, wordPattern } from "../../code/names/table.ts";
import { folderOf } from "../../shared/paths.ts";

export const names: NameTable = importedNames({
  isBuiltIn: () => false,
  supplies({ path, text }, suspect) {
    const name = wordPattern(suspect.use.name);
    // A package need not be named as its path ends, so an import whose name is never used may be the one.
    if (path === suspect.path)
      return [...suspect.scopes.file.names.values()].some(
        (bound) =>
          text[bound.start - 1] !== " " &&
          /^[\w./-]*"/.test(text.slice(bound.end, bound.end + 40)) &&
          !text.includes(`${bound.name}.`, bound.end + 1),
      );
    const declares = new RegExp(`^(?:var|const|func|type) ${name}|^(?:var|const) \\([^]*?^\\t${name}[^.]`, "m");
    return folderOf(path) === folderOf(suspect.path) && declares.test(text);
  },
});
