/** What one file's substituted names are: its locals, what it declares, and what it only uses. */

import type { Class, Func, Member, Name, Node } from "../../../code/syntax/nodes.ts";
import { enclosing } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { Variable } from "../../../code/syntax/variables.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import { bareName } from "../../../shared/wording.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { OutlineComparison } from "./compare.ts";
import type { Identifier } from "./outline.ts";
import { WORD } from "./prefilter.ts";

export interface RenamedDeclaration {
  /** The old name and the new. */
  key: string;
  file: ChangedFile;
  isMethod: boolean;
  /** Its file, folder and class, in lower case: the names by which others reach it. */
  homes: string[];
}

export interface Use {
  key: string;
  /** Null for a bare name, empty for a member of a value, and otherwise the module or class before the dot. */
  qualifier: string | null;
}

/** It holds no syntax nodes, so that each file's trees can be let go. */
export interface Renaming {
  file: ChangedFile;
  declarations: RenamedDeclaration[];
  uses: Use[];
  /** Sets of old names. A file that still holds all of one set may have been left behind. */
  traces: string[][];
  /** Every word of the file, in lower case. */
  words: ReadonlySet<string>;
}

/** Here a name is also a key, a field or text, or stands for something outside the function. */
const NAME_IS_DATA =
  /shorthand|anonymous_object|keyword_parameter|property_promotion|global_|jsx_attribute|field_declaration|property_signature|enum_/;
/** Languages, libraries and test runners look these up by name. */
const FOUND_BY_NAME =
  /^(__\w+|[tT]est\w*|Benchmark\w*|\w+Tests?|main|Main|init|initialize|constructor|set[uU]p\w*|tear[dD]own\w*|to_\w+|[tT]o(String|JSON)|valueOf|then|equals|hashCode|String|Error|Unwrap|ServeHTTP|(Unm|M)arshal\w+|each|call|method|inspect|hash|GET|POST|PUT|PATCH|DELETE)$/;
const ACCESSOR = /^(get|set|is)[A-Z]/;
const BINDS_REQUESTS = /controller|view|route|endpoint|handler|page/i;

/** Null if a substitution is something other than the rename of a local, a parameter, a function or a type. */
export function renamingOf(file: ChangedFile, source: Source, { substitutions }: OutlineComparison): Renaming | null {
  // By their ends, because PHP's `$` and a member's object come before the identifier.
  const names = new Map(source.all("name").map((node) => [node.end, node]));
  const members = new Map(source.all("member").map((node) => [node.end, node]));
  const declared = new Map([...source.all("function"), ...source.all("class")].map((node) => [node.id?.end, node]));
  const keys = keysAndFields(source);
  const reflects = /\b(nameof|locals|vars|eval|get_defined_vars|extract|compact|binding|stringify!)\s*[(.]/.test(
    source.text,
  );
  const words = new Set(source.text.toLowerCase().match(WORD));
  const renaming: Renaming = { file, declarations: [], uses: [], traces: [], words };
  const locals = new Set<Variable>();

  for (const [from, { to, places }] of substitutions) {
    if (reflects || keys.has(from) || places.some(isData)) return null;
    const key = `${from} ${to}`;
    for (const { node, parent } of places) {
      const declaration = declared.get(node.end);
      const variable = localBehind(names.get(node.end), source);
      if (declaration && !isRestated(declaration)) {
        if (isFoundByName(declaration, [from, to], source)) return null;
        renaming.declarations.push({ key, file, ...placeOf(declaration, file) });
        renaming.traces.push([bareName(from)]);
      } else if (variable) {
        const traces = locals.has(variable) ? [] : tracesOfLocal(variable, from, file);
        if (!traces) return null;
        locals.add(variable);
        renaming.traces.push(...traces);
      } else if (parent.type === "variable_name") return null;
      else renaming.uses.push({ key, qualifier: qualifierOf(members.get(node.end), source) });
    }
  }
  return renaming;
}

function isData({ node, parent }: Identifier): boolean {
  return NAME_IS_DATA.test(parent.type) && node.field !== "type";
}

function keysAndFields(source: Source): Set<string | null> {
  const fields = source.all("assign").flatMap(({ target, parent }) => {
    const isField = target.kind === "member" || (target.kind === "name" && parent?.kind === "class");
    return isField ? [target.name] : [];
  });
  return new Set([...source.all("pair").map(({ key }) => key), ...fields]);
}

/** A constructor and a Rust `impl` repeat the name of a type that is declared elsewhere. */
function isRestated(node: Func | Class): boolean {
  return node.kind === "class"
    ? node.flavor === "impl"
    : node.modifiers.includes("constructor") && !/^(__|initialize$|constructor$)/.test(node.id?.name ?? "");
}

function isFoundByName(node: Func | Class, spellings: string[], { language }: Source): boolean {
  if (node.decorators.length > 0 || spellings.some((name) => FOUND_BY_NAME.test(name))) return true;
  if (node.kind === "class") return node.bases.length > 0 && language.declarations.subclassNamesAreData === true;
  if (node.parent?.kind === "pair" || node.parent?.kind === "collection") return true;
  if (node.modifiers.some((modifier) => /^(override|get|set|extern)$/.test(modifier))) return true;
  if (node.parent?.kind !== "class" || node.modifiers.includes("private")) return false;
  const isAccessor = language.declarations.accessorNamesAreData && spellings.some((name) => ACCESSOR.test(name));
  return isAccessor || node.parent.bases.length > 0;
}

function placeOf(node: Func | Class, { path }: ChangedFile): Pick<RenamedDeclaration, "isMethod" | "homes"> {
  const owner = node.parent?.kind === "class" ? node.parent : null;
  const homes = [baseName(path).split(".")[0], baseName(folderOf(path)), owner?.id?.name];
  return {
    isMethod: node.kind === "function" && (owner !== null || node.receiver !== null),
    homes: homes.flatMap((home) => home?.toLowerCase().match(WORD)?.at(-1) ?? []),
  };
}

function localBehind(name: Name | undefined, source: Source): Variable | null {
  const variable = name && source.variables.of(name);
  if (!variable || variable.scope.kind === "class" || !functionAt(variable.scope)) return null;
  // Where variables are declared, a bare assignment writes to something that already has that name.
  const node = variable.bindings[0]?.node;
  const isDeclared = node?.kind !== "assign" || node.declares || source.language.scoping.variables === "function";
  return node && isDeclared && !/^(import|function|class|case)$/.test(node.kind) ? variable : null;
}

function functionAt(scope: Node): Func | null {
  return scope.kind === "function" ? scope : enclosing(scope, "function");
}

/** Null for a parameter that a framework or a test runner may fill by its name. */
function tracesOfLocal({ bindings, scope }: Variable, name: string, file: ChangedFile): string[][] | null {
  const parameter = bindings[0]?.node;
  if (parameter?.kind !== "parameter" || scope.kind !== "function") return [];
  if (parameter.modifiers.includes("field") || parameter.decorators.length > 0) return null;
  const takesNames = file.traits.namedArguments;
  if (scope.decorators.length > 0 && (takesNames || file.traits.annotationsBindNames)) return null;
  if (!takesNames || !scope.id) return [];
  if (file.role === "test" || FOUND_BY_NAME.test(scope.id.name) || BINDS_REQUESTS.test(file.path)) return null;
  const owner = scope.parent?.kind === "class" ? scope.parent : null;
  // An override is called with the names that its base gives.
  if (owner && owner.bases.length > 0 && !scope.modifiers.includes("private")) return null;
  return [[scope.id.name, name]];
}

function qualifierOf(member: Member | undefined, { variables }: Source): string | null {
  if (!member) return null;
  const { object } = member;
  if (object.kind !== "name" || variables.isSelf(object)) return "";
  const binding = variables.of(object)?.bindings[0]?.node.kind;
  return binding === undefined || binding === "import" || binding === "class" ? object.name.toLowerCase() : "";
}
