/** Small random repositories whose modules call one another, and a change to their definitions. */
import { createPatch } from "diff";
import fc from "fast-check";

const MODULES = 6;
/** Few, so that different functions often share a name. */
const NAMES = ["parse", "load", "save", "run"];
const listOf = (count) => ["a", "b", "c"].slice(0, count).join(", ");

const LANGUAGES = {
  ts: {
    define: (name, arity, body) => `export function ${name}(${listOf(arity)}) {\n  return [${body}];\n}\n`,
    import: ({ from, name, style }, alias) =>
      style === "module"
        ? `import * as ${alias} from "./m${from}";`
        : `import { ${name} as ${alias} } from "./m${from}";`,
    passOn: (from) => `export * from "./m${from}";`,
  },
  py: {
    define: (name, arity, body) => `def ${name}(${listOf(arity)}):\n    return [${body}]\n`,
    import: ({ from, name, style }, alias) =>
      style === "module" ? `import m${from} as ${alias}` : `from m${from} import ${name} as ${alias}`,
    passOn: (from) => `from m${from} import *`,
  },
};

const name = fc.constantFrom(...NAMES);
const index = fc.nat(MODULES - 1);
const call = fc.record({ from: index, name, arity: fc.nat(2), style: fc.constantFrom("module", "named", "bare") });
const definition = fc.record({
  name,
  arity: fc.nat(2),
  calls: fc.array(call, { maxLength: 3 }),
  fate: fc.constantFrom(...Array(9).fill("kept"), "edited", "renamed", "removed", "widened"),
});
const module = fc.record({
  definitions: fc.uniqueArray(definition, { selector: (one) => one.name, minLength: 1, maxLength: 4 }),
  passesOn: fc.option(index, { freq: 2 }),
});

function sourceOf(language, { definitions, passesOn }, isAfter) {
  const calls = definitions.flatMap((one) => one.calls);
  const aliasOf = (one) => `use${calls.indexOf(one)}`;
  const calleeOf = (one) => ({ module: `${aliasOf(one)}.${one.name}`, named: aliasOf(one), bare: one.name })[one.style];
  const defined = definitions.map((one) => {
    const fate = isAfter ? one.fate : "kept";
    const body = [...one.calls.map((made) => `${calleeOf(made)}(${listOf(made.arity)})`), fate === "edited" ? 2 : 1];
    const renamed = fate === "renamed" ? `${one.name}_all` : one.name;
    return fate === "removed" ? "" : language.define(renamed, one.arity + Number(fate === "widened"), body.join(", "));
  });
  const imports = calls.filter(({ style }) => style !== "bare").map((one) => language.import(one, aliasOf(one)));
  return [...imports, passesOn === null ? "" : language.passOn(passesOn), "", ...defined].join("\n");
}

const diffOf = (before, after) =>
  Object.keys(after)
    .filter((path) => before[path] !== after[path])
    .map((path) => createPatch(path, before[path], after[path]))
    .join("");

/** The change, and the change that undoes it, each as the body of a request. */
export const changes = fc
  .tuple(fc.constantFrom(...Object.keys(LANGUAGES)), fc.array(module, { minLength: MODULES, maxLength: MODULES }))
  .map(([extension, modules]) => {
    const [before, after] = [false, true].map((isAfter) =>
      Object.fromEntries(
        modules.map((one, at) => [`m${at}.${extension}`, sourceOf(LANGUAGES[extension], one, isAfter)]),
      ),
    );
    return {
      done: { diff: diffOf(before, after), files: after },
      undone: { diff: diffOf(after, before), files: before },
    };
  })
  .filter(({ done }) => done.diff !== "");
