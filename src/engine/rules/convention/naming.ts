import type { Assign, Name } from "../../../code/syntax/nodes.ts";
import { enclosingSymbol } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { type Casing, hasCasing, inCasing, type NameRole } from "../../../code/syntax/style.ts";
import { groupBy } from "../../../shared/collections.ts";
import { code } from "../../../shared/wording.ts";
import { isOverride, mayOverride, ownerOf } from "../declarations.ts";
import type { ChangeRule } from "../rule.ts";

export interface Declared {
  id: Name;
  role: NameRole;
}

/** Null for a field, which is often named after a column or a wire format. */
function roleOfAssignment({ modifiers, parent, declares, operator }: Assign, source: Source): NameRole | null {
  const has = (modifier: string): boolean => modifiers.includes(modifier);
  if (has("declare") || has("pattern") || has("variant") || operator !== "=") return null;
  if (has("const") || (has("static") && (has("final") || source.language.declarations.staticsAreConstants)))
    return "constant";
  const isLocal = parent?.kind !== "class" && (declares || source.language.scoping.variables === "function");
  return isLocal && !has("final") ? "variable" : null;
}

/** The names that the code's author chose. */
export function* declaredNames(source: Source): Iterable<Declared> {
  const isDictated =
    source.language.declarations.marksOverrides === "never" ? mayOverride.bind(null, source) : isOverride;
  for (const func of source.all("function")) {
    const isOwn =
      func.body &&
      !/^(collection|call)$/.test(func.parent?.kind ?? "") &&
      !func.modifiers.some((one) => /^(constructor|get|set)$/.test(one));
    if (func.id && isOwn && !isDictated(func)) yield { id: func.id, role: ownerOf(func) ? "method" : "function" };
  }
  for (const { id, flavor, modifiers } of source.all("class")) {
    if (id && flavor !== "impl" && !modifiers.includes("declare")) yield { id, role: "type" };
  }
  for (const node of source.all("assign")) {
    const role = roleOfAssignment(node, source);
    if (role && node.target.kind === "name") yield { id: node.target, role };
  }
}

function fits({ id, role }: Declared, source: Source): boolean {
  const { naming, dictatedNames } = source.language.style;
  return (
    (naming[role]?.some((casing) => hasCasing(id.name, casing)) ?? true) || (dictatedNames?.test(id.name) ?? false)
  );
}

/** A variable that is named after a key or a field keeps that spelling. */
function keysOf(source: Source): Set<string | null> {
  return new Set([
    ...source.all("member").map(({ name }) => name),
    ...source.all("pair").map(({ key }) => key),
    ...source.all("literal").map(({ value }) => value),
  ]);
}

/** The kinds of name for which the file already has a style of its own. */
function rolesWithOwnStyle(olds: readonly Source[]): Set<NameRole> {
  const names = olds.flatMap((old) =>
    [...declaredNames(old)].filter(({ id }) => old.isReal(id)).map((one) => ({ ...one, fits: fits(one, old) })),
  );
  const roles = new Set<NameRole>();
  for (const [role, all] of groupBy(names, (one) => one.role)) {
    if (all.filter((one) => !one.fits).length * 4 >= all.length) roles.add(role);
  }
  return roles;
}

/** In Go the first letter decides who sees a name, so it must stay as it is. */
function casingFor({ id, role }: Declared, source: Source): Casing {
  if (source.language.declarations.capitalMeansPublic && /^[A-Z]/.test(id.name)) return "PascalCase";
  return source.language.style.naming[role]?.[0] ?? "camelCase";
}

export const naming: ChangeRule = {
  id: "naming",
  summary: "A new function, type or variable has a casing that neither its language nor its file uses.",
  severity: "Low",
  confidence: 85,
  effort: "XS",
  leads: "if-convention",
  metr: "style",
  cleanCode: "G24",
  lintedAs: [
    "camelcase",
    "naming-convention",
    "useNamingConvention",
    "N801",
    "N802",
    "N806",
    "invalid-name",
    "ST1003",
    "Naming/MethodName",
  ],
  *checkChange({ file, parsed, change }) {
    let before: { names: Set<string>; ownStyle: Set<NameRole> } | undefined;
    for (const source of parsed.sources("new")) {
      let keys: Set<string | null> | undefined;
      for (const declared of declaredNames(source)) {
        const { id, role } = declared;
        const line = source.lineAt(id.start);
        if (!file.isAdded(line) || !source.isReal(id) || fits(declared, source)) continue;
        const olds = parsed.sources("old");
        before ??= {
          names: new Set(olds.flatMap((old) => old.text.match(/\$?\w+/g) ?? [])),
          ownStyle: rolesWithOwnStyle(olds),
        };
        keys ??= keysOf(source);
        if (before.names.has(id.name) || before.ownStyle.has(role)) continue;
        if ((role === "variable" || role === "constant") && keys.has(id.name)) continue;
        before.names.add(id.name);
        const thing = role === "method" ? "function" : role;
        const stated = change.conventions
          .of(file)
          .find(({ demand }) => demand.kind === "casing" && demand.thing === thing);
        // A name that fits neither style breaks the project's convention, and is reported as that.
        if (
          stated?.demand.kind === "casing" &&
          (stated.demand.casing === "kebab-case" || !hasCasing(id.name, stated.demand.casing))
        )
          continue;
        const casing = casingFor(declared, source);
        yield {
          line,
          symbol: enclosingSymbol(id),
          overriddenBy: stated?.source,
          title: `The ${role} ${code(id.name)} is not in ${casing}`,
          detail: "Readers of this language tell what kind of thing a name is by its casing.",
          fix: `Rename it to ${code(inCasing(id.name, casing))}.`,
        };
      }
    }
  },
};
