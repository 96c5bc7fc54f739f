import globals from "globals";
import { foldersUp, joinPath } from "../../code/graph/modules/project.ts";
import { type NameTable, type Repository, type Suspect, wordPattern, wordSet } from "../../code/names/table.ts";
import { folderOf } from "../../shared/paths.ts";
import { wordsOf } from "../../shared/wording.ts";
import { NODE_MODULES } from "./imports.ts";
import { scopesOf } from "./scopes.ts";

const RUNTIMES = [
  ...["builtin", "browser", "node", "commonjs", "amd", "webpack", "react-native", "denoBuiltin", "bunBuiltin"],
  ...["worker", "serviceworker", "sharedWorker", "audioWorklet", "paintWorklet", "webextensions", "greasemonkey"],
  ...["jquery", "svelte", "vue", "astro"],
] as ReadonlyArray<keyof typeof globals>;
const TEST_RUNNERS = ["jest", "vitest", "mocha", "jasmine", "qunit", "chai", "embertest", "protractor"] as const;
/** Programs that give their plug-ins globals of their own. */
const HOSTS = /\bfrom ["'](obsidian|#imports|wxt\b.*|@figma\/.*)["']/;
const NEAR_TESTS = /test|spec|mock|jest|setup|cypress|e2e|stories|bench/i;
/** The window has these, but code that names them has nearly always lost a variable. */
const SELDOM_MEANT = wordSet("name status length");
/** The window has these too, and code that runs on a server has no window. */
const ONLY_IN_PAGES = wordSet("event origin location parent top history screen external close open stop find print");
/** Names that functions give to their own variables. */
const LIKE_A_LOCAL = /^(\$[a-z]\w+|page|view|item|el|elem|element|node|row|result|response|err|error|req|res|that)$/;
const NEAR_PAGE = /\b(window|document|navigator|globalThis|browser|page|jQuery)\b|\$[.(]|<\/|\/>/;
const OTHER_GLOBALS = wordSet("arguments cy Cypress __DEV__ WebSocketPair HTMLRewriter ActiveXObject");
/** Types of TypeScript's own libraries whose names projects also give to types of their own. */
const LIBRARY_TYPES =
  wordSet(`Record Partial Required Readonly Pick Omit Exclude Extract NonNullable Parameters ReturnType
  InstanceType Awaited Iterable IterableIterator AsyncIterable AsyncIterator Generator AsyncGenerator ArrayLike PromiseLike
  ReadonlyArray ReadonlyMap ReadonlySet PropertyKey Body BodyInit HeadersInit RequestInit RequestInfo ResponseInit
  ResponseType RequestMode RequestCredentials EventListener Transferable Algorithm KeyType KeyUsage JsonWebKey Keyframe
  BufferSource BlobPart Disposable ErrorOptions PermissionState ScrollBehavior NotificationOptions Transformer const`);

const MODULE = /^(import\s*[\w{*"']|export\s)|\brequire\(["']|\bmodule\.exports\b|^exports\.\w+ =/m;
const CODE = /\.[cm]?[jt]sx?$/;
const SETTINGS =
  /(^|\/)(\.?eslint[^/]*|\.[jo]\w+rc[^/]*|biome\.jsonc?|[^/]*(webpack|\.conf(ig)?\.|\.mix\.|globals|\.?umirc)[^/]*)$/i;
const AUTO_IMPORTS = /"(nuxt3?|@nuxt\/kit|nitro(pack)?|wxt|unimport|unplugin-auto-import|@?meteor[^"]*|sails|zx)"\s*:/;

async function importsAutomatically(path: string, repository: Repository): Promise<boolean> {
  for (const folder of foldersUp(folderOf(path)))
    if (AUTO_IMPORTS.test(await repository.read(joinPath(folder, "package.json")))) return true;
  return false;
}

function runsOnServer(text: string): boolean {
  const modules = Array.from(
    text.matchAll(/(?:\brequire\(|\bfrom )["'](?:node:)?(\w+)["'/]/g),
    ([, module = ""]) => module,
  );
  const code = text.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "");
  return modules.some((one) => /^(fs|os|net|https?|child_process|express)$/.test(one)) && !NEAR_PAGE.test(code);
}

/** No other file has the word, so no other script of the page declares it. */
async function isOnlyHere({ path, use }: Suspect, repository: Repository): Promise<boolean> {
  for await (const _other of repository.mentioning(use.name, (other) => other !== path)) return false;
  return true;
}

export const names: NameTable = {
  scopesOf,
  isBuiltIn({ name, role }, path) {
    if (SELDOM_MEANT.has(name) || ONLY_IN_PAGES.has(name)) return false;
    // In a component, `$count` reads a store, and other such names come from the framework.
    if (name.startsWith("$") && /\.(vue|svelte|x?html?)$/.test(path)) return true;
    const isIn = (group: keyof typeof globals): boolean => Object.hasOwn(globals[group], name);
    if (RUNTIMES.some(isIn) || OTHER_GLOBALS.has(name) || (role === "annotation" && LIBRARY_TYPES.has(name)))
      return true;
    return NEAR_TESTS.test(path) && TEST_RUNNERS.some(isIn);
  },
  async suspicionOf(suspect, repository) {
    const { path, text, use, wasBound, elsewhere, nearest } = suspect;
    const { name } = use;
    const isModule = MODULE.test(text);
    if (/\.min\.js$/.test(path) || (!isModule && !repository.isWhole)) return "none";
    // A declaration file may lean on any ambient type, and its mistakes are seldom checked.
    if (path.endsWith(".d.ts") && !wasBound) return "none";
    if (ONLY_IN_PAGES.has(name) && !runsOnServer(text)) return "none";
    if (await importsAutomatically(path, repository)) return "none";
    if (!wasBound && HOSTS.test(text)) return "if-imported";
    if (use.role === "annotation") return wasBound ? "strong" : isModule ? "if-imported" : "none";
    // A library's global is called or has members, and its name is one word or starts with a capital.
    const mayBeLibrary =
      !/^[a-z]/.test(name) || (!/[a-z][A-Z]/.test(name) && /^\s*(\??\.|[(`[])/.test(text.slice(use.end, use.end + 40)));
    if (!isModule) {
      if (wasBound || (!mayBeLibrary && (elsewhere || nearest)) || (elsewhere && LIKE_A_LOCAL.test(name)))
        return "strong";
      const isPlainValue = !mayBeLibrary && !/^\s*(\??\.|[(`[])/.test(text.slice(use.end, use.end + 40));
      // A library hardly names its global in three words.
      const isLocalInForm = !mayBeLibrary && wordsOf(name).length > 2;
      return (isPlainValue || isLocalInForm) && (await isOnlyHere(suspect, repository)) ? "strong" : "none";
    }
    if (wasBound || elsewhere || nearest || NODE_MODULES.has(name)) return "strong";
    return mayBeLibrary || !repository.isWhole ? "if-imported" : "strong";
  },
  supplies({ path, text }, suspect) {
    const name = wordPattern(suspect.use.name);
    const has = (pattern: string): boolean => new RegExp(pattern, "m").test(text);
    const isForPage = /\b(window|document)\./.test(suspect.text) || !/\brequire\(["']/.test(suspect.text);
    // A server's module that binds the name in other functions does not get it from a page's script or a worker.
    const isApart = !isForPage && suspect.elsewhere !== null;
    const globalObject = `\\b(?:global|globalThis${isApart ? "" : "|window|self|root"})(?: as \\w+\\))?`;
    if (has(`${globalObject}(?:\\.|\\[["']|, *["'])${name}|Object\\.assign\\(${globalObject}, *\\{[^}]*${name}`))
      return true;
    if (path === suspect.path) return false;
    if (SETTINGS.test(path)) return has(`${name}["']?\\s*:|["']${name}["']`) && /global|define|provide/i.test(text);
    const declaration = `\\b(?:var|let|const|function|class|interface|type|enum|namespace)\\s+${name}`;
    if (CODE.test(path) && MODULE.test(text))
      return has(`^\\s*declare global\\s*\\{[^]*?${declaration}|/\\*\\s*globals?\\s[^*]*${name}|as namespace ${name}`);
    if (isApart) return false;
    // Scripts share their top-level names with the page, and so do elements with an id.
    if (CODE.test(path))
      return (
        has(`^ {0,1}(?:declare |async )?${declaration}|^\\s*${name}\\s*=[^=]|^(?:var|let|const) .*, *${name}`) ||
        /\.min\.js$/.test(path)
      );
    const isPage = /<(script|body|div)\b/.test(text) && !/\.(mdx?|vue|svelte)$/.test(path);
    return isForPage && isPage && has(`${declaration}|\\bid=["']${name}["']|<script[^>]*\\bsrc=[^>]*${name}`);
  },
  importOf: (name) =>
    new RegExp(
      `^import\\s[^;"']*?${name}(?!\\s+as\\b)[^;"']*?\\bfrom\\s*["'].*|^(?:const|let|var)\\s[^;=]*?${name}(?!\\s*:)[^;=]*=\\s*require\\(.*`,
      "m",
    ),
  outcomeOf: ({ role }) =>
    role === "annotation"
      ? { text: "the type check fails", isFatal: false }
      : { text: "it throws a `ReferenceError`", isFatal: true },
  excuse: /\bno-undef\b|@ts-(ignore|expect-error)|eslint-disable(-next)?-line\s*(\*\/)?$|noUndeclaredVariables/m,
};
