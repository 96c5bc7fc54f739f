/** Judges the names that PHP lets come from anywhere: functions, and variables outside a function. */
import type { NameUse } from "../../code/names/scopes.ts";
import { type Repository, type Suspect, wordPattern } from "../../code/names/table.ts";

/** The language's own classes that projects also have in a namespace. */
const GLOBAL_CLASS =
  /^((Runtime|Logic|InvalidArgument|Domain|Range|Length|OutOf\w+|UnexpectedValue|Bad\w+Call|Error|Json|PDO)?Exception|(Type|Value|Parse)?Error|Throwable|DateTime\w*|DateInterval|Closure|Generator|Attribute|Directory|Locale|Iterator|Countable|Stringable|PDO|Redis|Memcached?|Override|Deprecated|Transliterator|Normalizer|Collator)$/;
const MIN_KIN = 2;
const MAX_KIN = 4;

/** A method that states no visibility passes for a function too. */
export function declaresGlobal(text: string, name: string): boolean {
  const word = wordPattern(name);
  const declaration = `(?<!(?:public|protected|private|static)\\s+)(?:function\\s+&?|const\\s+)${word}`;
  return new RegExp(`${declaration}|(?:define|function_exists|is_callable)\\(\\s*["'][\\w\\\\]*${word}`, "i").test(
    text,
  );
}

/** The text declares the function that the variable is handed to, and takes that argument by reference. */
export function fillsArgument(text: string, { passedTo, passedAt }: NameUse): boolean {
  if (passedTo === undefined) return false;
  const heads = text.matchAll(new RegExp(`function\\s+&?${wordPattern(passedTo)}\\s*\\(([^{;]*)`, "gi"));
  return [...heads].some(([, list = ""]) => {
    const marks = list.match(/(&\s*)?(\.{3})?\$\w/g) ?? [];
    // A comment or a default may hold what looks like a parameter, or hide one.
    const isCounted = passedAt !== undefined && !/\/[/*]|#|["'][^"',]*\$/.test(list);
    const mayTake = (mark: string, at: number): boolean => at === passedAt || mark.includes("...");
    return isCounted ? marks.some((mark, at) => mark.startsWith("&") && mayTake(mark, at)) : /&\s*[.$]/.test(list);
  });
}

async function isDeclared(name: string, repository: Repository): Promise<boolean> {
  for await (const { text } of repository.mentioning(
    name,
    (path) => path.endsWith(".php") && !/test|stub|mock/i.test(path),
  ))
    if (new RegExp(`^function\\s+&?${name}\\b`, "m").test(text)) return true;
  return false;
}

/** A variable or a method has the name, or the other functions with its prefix are all the repository's own. */
export async function isLostFunction({ text, use, scopes }: Suspect, repository: Repository): Promise<boolean> {
  const { name, scope } = use;
  if (scope.names.has(`$${name}`) && text.slice(scope.span.start, scope.span.end).includes(`$${name}(`)) return true;
  const method = new RegExp(`(?:public|protected|private|static)\\s+function\\s+${name}\\(`).exec(text)?.index;
  // A method may wrap the library's function of its name.
  if (method !== undefined && !name.includes("_")) return method < scope.span.start || method > scope.span.end;
  const prefix = /^[a-z]+_/.exec(name)?.[0];
  const kin = new Set(
    scopes.uses.flatMap((one) => (prefix && one.name.startsWith(prefix) && one.name !== name ? [one.name] : [])),
  );
  if (kin.size < MIN_KIN) return false;
  for (const one of [...kin].slice(0, MAX_KIN)) if (!(await isDeclared(one, repository))) return false;
  return true;
}

/** Whatever includes or renders the file may set it, so no other file may have the word. */
export async function isLostGlobal(
  { path, use, wasBound, nearest }: Suspect,
  repository: Repository,
): Promise<boolean> {
  const isTypo = nearest !== null && `${nearest}s` !== use.name && `${use.name}s` !== nearest;
  if (!repository.isWhole || !(isTypo || wasBound) || /^\$arg[cv]$/.test(use.name)) return false;
  const word = use.name.slice(1);
  for await (const { text } of repository.mentioning(word, (other) => other !== path))
    if (new RegExp(`\\b${word}\\b`).test(text)) return false;
  return true;
}

/** The class is the repository's own and has a namespace, and no table of aliases gives it a short name. */
export async function isOnlyInNamespace(name: string, repository: Repository): Promise<boolean> {
  const isOwn = (path: string): boolean => path.endsWith(`/${name}.php`) && !/vendor|Facade|override/.test(path);
  if (GLOBAL_CLASS.test(name) || !repository.paths.some(isOwn)) return false;
  let isNamespaced = false;
  for await (const { path, text } of repository.mentioning(name)) {
    if (new RegExp(`["']${name}["']\\s*=>\\s*["']?\\\\?\\w+\\\\|^\\s*${name}: `, "m").test(text)) return false;
    isNamespaced ||= isOwn(path) && /^namespace \w/m.test(text);
  }
  return isNamespaced;
}

/** The file takes the place of a library's, in whose namespace it also imports classes that the repository lacks. */
export function liesInLibrary(text: string, namespace: string, { paths }: Repository): boolean {
  const root = namespace.split("\\", 1).join();
  const kin = Array.from(text.matchAll(/^use (\w+)\\(?:\w+\\)*(\w+)[; ]/gm)).filter(([, first]) => first === root);
  return kin.length > 0 && kin.every(([, , name]) => !paths.some((path) => path.endsWith(`/${name}.php`)));
}
