import { joinPath } from "../../code/graph/modules/project.ts";
import type { NameUse } from "../../code/names/scopes.ts";
import type { NameTable } from "../../code/names/table.ts";
import { folderOf } from "../../shared/paths.ts";
import { declaresClass, namespacesIn } from "./imports.ts";
import { scopesOf } from "./scopes.ts";
import {
  declaresGlobal,
  fillsArgument,
  isLostFunction,
  isLostGlobal,
  isOnlyInNamespace,
  liesInLibrary,
} from "./suspects.ts";

const BUILT_IN =
  /^(\$(this|GLOBALS|_(GET|POST|SERVER|FILES|COOKIE|SESSION|REQUEST|ENV)|http_response_header|php_errormsg)|self|static|parent|object|mixed|never|iterable|callable|void|null|true|false|array|string|int|float|bool)$/i;

/** A function or a constant. */
const isBareWord = ({ name, role }: NameUse): boolean => role === "value" && !name.startsWith("$");

export const names: NameTable = {
  scopesOf,
  isBuiltIn: ({ name }) => BUILT_IN.test(name),
  async suspicionOf(suspect, repository) {
    const { path, text, use, scopes, wasBound, nearest } = suspect;
    if (isBareWord(use)) {
      const isCalled = /^\s*\(/.test(text.slice(use.end, use.end + 20));
      return repository.isWhole && (!isCalled || (await isLostFunction(suspect, repository))) ? "strong" : "none";
    }
    if (use.role === "value") {
      if (use.scope.visible.at(-1)?.kind === "file")
        return (await isLostGlobal(suspect, repository)) ? "strong" : "none";
      // A function that is out of view may fill its argument, but nobody has one filled and then never reads it.
      const isReadAgain = scopes.uses.some((one) => one !== use && one.name === use.name && one.scope === use.scope);
      return use.passedTo && isReadAgain && !repository.isWhole && !wasBound && !nearest ? "none" : "strong";
    }
    const [namespace, ...others] = namespacesIn(text);
    if (others.length > 0 || !repository.isWhole) return "none";
    // Without a namespace, any library may hold the class.
    if (!namespace) return (await isOnlyInNamespace(use.name, repository)) ? "if-imported" : "none";
    const isBound = [...scopes.file.names.keys()].some((one) => one.toLowerCase() === use.name.toLowerCase());
    // A package may fill a part of the project's own namespace.
    const isPackage = (await repository.read("composer.json")).toLowerCase().includes(`/${use.name.toLowerCase()}`);
    if (text[use.end] === "\\" && isPackage) return "none";
    if (liesInLibrary(text, namespace, repository)) return "none";
    const beside = joinPath(folderOf(path), text[use.end] === "\\" ? `${use.name}/` : `${use.name}.php`);
    return isBound || repository.has(beside) ? "none" : "strong";
  },
  supplies({ text }, { use, text: own }) {
    if (isBareWord(use)) return declaresGlobal(text, use.name);
    if (use.role === "type") {
      const [namespace = ""] = namespacesIn(own);
      const inner = `${namespace}\\${use.name}\\`.toLowerCase();
      const isInner = (other: string): boolean => `${other}\\`.toLowerCase().startsWith(inner);
      return declaresClass(text, namespace, use.name) || (own[use.end] === "\\" && namespacesIn(text).some(isInner));
    }
    return fillsArgument(text, use);
  },
  importOf: (name) => new RegExp(`^use (?:[\\w\\\\]+(?:\\\\| as ))?${name};`, "m"),
  outcomeOf(use) {
    if (isBareWord(use)) return { text: "it throws an `Error`", isFatal: true };
    if (use.isCaught) return { text: "the handler never catches anything", isFatal: false };
    return use.role === "type"
      ? { text: "it is looked for in this file's own namespace, which has no such class", isFatal: true }
      : { text: "it gives `null` and a warning, which most frameworks turn into an exception", isFatal: true };
  },
  unset: { text: "it gives `null` and a warning, which most frameworks turn into an exception", isFatal: false },
  excuse: /@(phpstan-ignore|psalm-suppress|noinspection PhpUndefined)/,
};
