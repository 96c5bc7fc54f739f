import { joinPath } from "../../code/graph/modules/project.ts";
import { type NameTable, wordPattern } from "../../code/names/table.ts";
import { folderOf } from "../../shared/paths.ts";
import { declaresClass, namespacesIn } from "./imports.ts";
import { scopesOf } from "./scopes.ts";

const BUILT_IN =
  /^(\$(this|GLOBALS|_(GET|POST|SERVER|FILES|COOKIE|SESSION|REQUEST|ENV)|http_response_header|php_errormsg)|self|static|parent|object|mixed|never|iterable|callable|void|null|true|false|array|string|int|float|bool)$/i;

export const names: NameTable = {
  scopesOf,
  // Outside a function, variables come from whatever includes or renders the file.
  isBuiltIn: ({ name, role, scope }) =>
    BUILT_IN.test(name) || (role === "value" && scope.visible.at(-1)?.kind === "file"),
  suspicionOf({ path, text, use, scopes, wasBound, nearest }, repository) {
    if (use.role === "value") {
      // A function that is out of view may fill its argument, but nobody has one filled and then never reads it.
      const isReadAgain = scopes.uses.some((one) => one !== use && one.name === use.name && one.scope === use.scope);
      return use.passedTo && isReadAgain && !repository.isWhole && !wasBound && !nearest ? "none" : "strong";
    }
    // Without a namespace, any library may hold the class.
    const [namespace, ...others] = namespacesIn(text);
    if (!namespace || others.length > 0 || !repository.isWhole) return "none";
    const isBound = [...scopes.file.names.keys()].some((one) => one.toLowerCase() === use.name.toLowerCase());
    return isBound || repository.has(joinPath(folderOf(path), `${use.name}.php`)) ? "none" : "strong";
  },
  supplies({ text }, { use, text: own }) {
    if (use.role === "type") return declaresClass(text, namespacesIn(own)[0] ?? "", use.name);
    return (
      use.passedTo !== undefined &&
      new RegExp(`function\\s+&?${wordPattern(use.passedTo)}\\s*\\([^{;]*&\\s*(\\.{3})?\\$`, "i").test(text)
    );
  },
  importOf: (name) => new RegExp(`^use (?:[\\w\\\\]+(?:\\\\| as ))?${name};`, "m"),
  outcomeOf: ({ role }) =>
    role === "type"
      ? { text: "it means a class of this file's own namespace, where there is none", isFatal: true }
      : { text: "it gives `null` and a warning, which most frameworks turn into an exception", isFatal: true },
  unset: { text: "it gives `null` and a warning, which most frameworks turn into an exception", isFatal: false },
  excuse: /@(phpstan-ignore|psalm-suppress|noinspection PhpUndefined)/,
};
