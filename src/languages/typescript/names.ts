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
const OPENS_SUITE = /^(describe|suite|test|it)(\.\w+)?\(["'`]/m;
/** The window has these, but code that names them has nearly always lost a variable. */
const SELDOM_MEANT = wordSet("name status length");
/** The window has these too, and code that runs on a server has no window. */
const ONLY_IN_PAGES = wordSet("event origin location parent top history screen external close open stop find print");
/** Names that functions give to their own variables. */
const LIKE_A_LOCAL =
  /^(\$[a-z]\w+|[a-z]|evt?|page|view|item|el|elem|element|node|row|result|response|err|error|req|res|that|_?this|me|data|opts|options|args|params|value|key|index|obj|msg|url|text|callback|cb)$/;
const NEAR_PAGE = /\b(window|document|navigator|globalThis|browser|page|jQuery)\b|\$[.(]|<\/|\/>/;
const OTHER_GLOBALS = wordSet("arguments hasOwnProperty cy Cypress __DEV__ WebSocketPair HTMLRewriter ActiveXObject");
/** Types of TypeScript's own libraries whose names projects also give to types of their own. */
const LIBRARY_TYPES =
  wordSet(`Record Partial Required Readonly Pick Omit Exclude Extract NonNullable Parameters ReturnType
  InstanceType Awaited Iterable IterableIterator AsyncIterable AsyncIterator Generator AsyncGenerator ArrayLike PromiseLike
  ReadonlyArray ReadonlyMap ReadonlySet PropertyKey Body BodyInit HeadersInit RequestInit RequestInfo ResponseInit
  ResponseType RequestMode RequestCredentials EventListener Transferable Algorithm KeyType KeyUsage JsonWebKey Keyframe
  BufferSource BlobPart Disposable ErrorOptions PermissionState ScrollBehavior NotificationOptions Transformer const`);

const MODULE = /^(import\s*[\w{*"']|export\s)|\brequire\(["']|\bmodule\.exports\b|^exports\.\w+ =/m;
/** Node gives these to a CommonJS file, and not to an ES module. */
const OF_COMMONJS = wordSet("require __dirname __filename");
const IMPORTS_FROM_NODE = /^import [^;"']*["'](node:|(fs|path|os|url|module|child_process|express)["'/])/m;
const BUNDLERS = /"(webpack|esbuild|vite|rollup|parcel|next|tsup|electron|bun-types|@types\/bun|@babel\/\w+)"\s*:/;
const MIN_BINDERS = 3;
const COMMENTS = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const CODE = /\.[cm]?[jt]sx?$/;
const SETTINGS =
  /(^|\/)(\.?eslint[^/]*|\.[jo]\w+rc[^/]*|biome\.jsonc?|[^/]*(webpack|\.conf(ig)?\.|\.mix\.|globals|\.?umirc)[^/]*)$/i;
const AUTO_IMPORTS = /"(nuxt3?|@nuxt\/kit|nitro(pack)?|wxt|unimport|unplugin-auto-import|zx)"\s*:/;
/** These make globals of their packages and models, whose names start with a capital. */
const SHARES_GLOBALS = /"(@?meteor[^"]*|sails)"\s*:/;

async function dependsOn(packages: RegExp, path: string, repository: Repository): Promise<boolean> {
  for (const folder of foldersUp(folderOf(path)))
    if (packages.test(await repository.read(joinPath(folder, "package.json")))) return true;
  return false;
}

/** Node itself loads the file as an ES module, with no bundler or test runner between them. */
async function runsAsModule({ path, text, use, wasBound }: Suspect, repository: Repository): Promise<boolean> {
  if (SETTINGS.test(path) || NEAR_TESTS.test(path) || text.includes(`typeof ${use.name}`)) return false;
  // A file that made the name for itself has shown that nothing else does.
  if (!wasBound && (!/\.m?js$/.test(path) || (await dependsOn(BUNDLERS, path, repository)))) return false;
  const manifest = [...foldersUp(folderOf(path))]
    .map((folder) => joinPath(folder, "package.json"))
    .find((one) => repository.has(one));
  return path.endsWith(".mjs") || (!!manifest && /"type"\s*:\s*"module"/.test(await repository.read(manifest)));
}

function runsOnServer(text: string): boolean {
  const modules = Array.from(
    text.matchAll(/(?:\brequire\(|\bfrom )["'](?:node:)?(\w+)["'/]/g),
    ([, module = ""]) => module,
  );
  const code = text.replace(COMMENTS, "");
  return modules.some((one) => /^(fs|os|net|https?|child_process|express)$/.test(one)) && !NEAR_PAGE.test(code);
}

/** No other file has the word, so no other script of the page declares it. */
async function isOnlyHere({ path, use }: Suspect, repository: Repository): Promise<boolean> {
  for await (const _other of repository.mentioning(use.name, (other) => other !== path)) return false;
  return true;
}

/** A module of the project exports it, and none assigns it bare, which is how a shared global is made. */
async function isOnlyExported(name: string, repository: Repository): Promise<boolean> {
  const word = wordPattern(name);
  const [exported, shared] = [
    `^export (const ${word}|class ${word}|\\{[^}]*${word})`,
    `^\\s*${word} =|export\\(.*${word}`,
  ];
  let isExported = false;
  for await (const { text } of repository.mentioning(name, (path) => CODE.test(path))) {
    if (new RegExp(shared, "m").test(text)) return false;
    isExported ||= new RegExp(exported, "m").test(text);
  }
  return isExported;
}

/** The text declares the name, or has it as a parameter. */
function binds(text: string, name: string): boolean {
  const word = wordPattern(name);
  const declared = `\\b(var|let|const|function|class|import)\\s[^=;()]{0,200}${word}|,\\s*${word}\\s*[=;]`;
  return new RegExp(`${declared}|${word}\\s*=>|[(,]\\s*${word}[^()]{0,400}\\)\\s*(=>|\\{)`).test(text);
}

/** It is named as variables are, and another function of the file has it as one. */
function isStrayLocal({ use, elsewhere }: Suspect): boolean {
  return elsewhere !== null && LIKE_A_LOCAL.test(use.name);
}

/** A loop or a slot of a component's markup has it as its variable. */
async function isBoundByMarkup({ path, use: { name } }: Suspect, repository: Repository): Promise<boolean> {
  if (!/\.(vue|svelte)$/.test(path)) return false;
  const binder = `(v-for=|(#|v-slot)[\\w:.-]*=|\\sas |\\slet:)["({[\\w\\s,:]{0,200}${wordPattern(name)}`;
  // The suspect's text is the component's code alone.
  const text = await repository.read(path);
  return new RegExp(binder).test(text.replace(/ (in|of) [^"]*/g, ""));
}

/** The file has a field of that name, which it does not fill from a global. */
function lacksItsThis({ text, use: { name } }: Suspect): boolean {
  const word = wordPattern(name);
  return /^[a-z]/.test(name) && new RegExp(`\\bthis\\.${word} = (?!.*${word})`).test(text);
}

/** The project has the name for its variables, and always binds it, where a library's global is taken for granted. */
async function isNoGlobal(suspect: Suspect, repository: Repository): Promise<boolean> {
  const { path, use, scopes, elsewhere, nearest } = suspect;
  const word = wordPattern(use.name);
  // A wrapper is handed a global under its own name, as in `(function (d3) {…})(d3)`.
  const handedIn = new RegExp(`^\\}\\)?\\(.*${word}|${word}\\s*=\\s*(require\\(|window\\.)|^import .*${word}`, "m");
  const unbound = scopes.uses.filter(({ name, scope }) => name === use.name && !scope.mayHave(name));
  const isWidelyUsed = new Set(unbound.map(({ scope }) => scope.owner)).size > 1 && wordsOf(use.name).length < 2;
  if (handedIn.test(suspect.text) || isWidelyUsed) return false;
  if (LIKE_A_LOCAL.test(use.name)) return true;
  const used = new RegExp(`(?<![.'"/-])${word}(\\.\\w|\\(|\\s*=[^=>])`);
  let binders = 0;
  for await (const { text } of repository.mentioning(use.name, (other) => other !== path && CODE.test(other))) {
    const code = text.replace(COMMENTS, "");
    if (!used.test(code)) continue;
    if (!binds(code, use.name) || handedIn.test(code)) return false;
    binders++;
  }
  const isDeclared =
    elsewhere !== null && /\b(var|let|const)\s+$/.test(suspect.text.slice(0, elsewhere.start).slice(-8));
  const isLocalInForm = (elsewhere !== null || nearest !== null) && wordsOf(use.name).length > 1;
  return isDeclared || isLocalInForm || binders >= (elsewhere ? 1 : MIN_BINDERS);
}

export const names: NameTable = {
  scopesOf,
  isBuiltIn({ name, role }, { path, text }) {
    if (OF_COMMONJS.has(name)) return !IMPORTS_FROM_NODE.test(text);
    if (SELDOM_MEANT.has(name) || ONLY_IN_PAGES.has(name)) return false;
    // In a component, `$count` reads a store, and other such names come from the framework.
    if (name.startsWith("$") && /\.(vue|svelte|x?html?)$/.test(path)) return true;
    const isIn = (group: keyof typeof globals): boolean => Object.hasOwn(globals[group], name);
    if (RUNTIMES.some(isIn) || OTHER_GLOBALS.has(name) || (role === "annotation" && LIBRARY_TYPES.has(name)))
      return true;
    return TEST_RUNNERS.some(isIn) && (NEAR_TESTS.test(path) || OPENS_SUITE.test(text));
  },
  async suspicionOf(suspect, repository) {
    const { path, text, use, wasBound, elsewhere, nearest } = suspect;
    const { name } = use;
    const isModule = MODULE.test(text);
    if (/\.min\.js$/.test(path) || (await isBoundByMarkup(suspect, repository))) return "none";
    if (OF_COMMONJS.has(name)) {
      return repository.isWhole && (await runsAsModule(suspect, repository)) ? "strong" : "none";
    }
    // At the top of a page's script, and in a function that is run there, `this` is the window.
    if (!isModule && /^[A-Z]/.test(name) && new RegExp(`\\bthis\\.${name} = `).test(text)) return "none";
    if (!isModule && !repository.isWhole) return isStrayLocal(suspect) ? "strong" : "none";
    // A declaration file may lean on any ambient type, and its mistakes are seldom checked.
    if (path.endsWith(".d.ts") && !wasBound) return "none";
    if (ONLY_IN_PAGES.has(name) && !runsOnServer(text)) return "none";
    // Laravel's Ziggy writes it into every page.
    if (name === "route" && (await repository.read("composer.json")).includes("/ziggy")) return "none";
    if (await dependsOn(AUTO_IMPORTS, path, repository)) return "none";
    if (await dependsOn(SHARES_GLOBALS, path, repository)) {
      const isStray = /^[a-z]/.test(name) && (elsewhere || nearest) && (await isNoGlobal(suspect, repository));
      return isStray || (wasBound && (await isOnlyExported(name, repository))) ? "strong" : "none";
    }
    if (!wasBound && HOSTS.test(text)) return "if-imported";
    if (use.role === "annotation") return wasBound ? "strong" : isModule ? "if-imported" : "none";
    // A library's global is called or has members, and its name is one word or starts with a capital.
    const mayBeLibrary =
      !/^[a-z]/.test(name) || (!/[a-z][A-Z]/.test(name) && /^\s*(\??\.|[(`[])/.test(text.slice(use.end, use.end + 40)));
    if (!isModule) {
      if (wasBound || (!mayBeLibrary && (elsewhere || nearest)) || isStrayLocal(suspect)) return "strong";
      if ((elsewhere || /^\$?[a-z]/.test(name)) && (await isNoGlobal(suspect, repository))) return "strong";
      const isPlainValue = !mayBeLibrary && !/^\s*(\??\.|[(`[])/.test(text.slice(use.end, use.end + 40));
      // A library hardly names its global in three words.
      const isLocalInForm = !mayBeLibrary && wordsOf(name).length > 2;
      return (isPlainValue || isLocalInForm) && (await isOnlyHere(suspect, repository)) ? "strong" : "none";
    }
    if (wasBound || elsewhere || nearest || NODE_MODULES.has(name) || lacksItsThis(suspect)) return "strong";
    // A page may be handed a global in this style, but a server's module is not.
    const isServerLocal = /^[a-z]+_[a-z]/.test(name) && /^(module\.)?exports\b/m.test(text) && !NEAR_PAGE.test(text);
    return (mayBeLibrary && !isServerLocal) || !repository.isWhole ? "if-imported" : "strong";
  },
  supplies({ path, text }, suspect) {
    const name = wordPattern(suspect.use.name);
    const has = (pattern: string): boolean => new RegExp(pattern, "m").test(text);
    if (OF_COMMONJS.has(suspect.use.name)) return has(`\\bglobal(?:This)?\\.${name} *=[^=]`);
    const isForPage = /\b(window|document)\./.test(suspect.text) || !/\brequire\(["']/.test(suspect.text);
    // A server's module that binds the name in other functions does not get it from a page's script or a worker.
    const isApart = !isForPage && suspect.elsewhere !== null;
    // Bundles, pages and the insides of other scripts are full of such names.
    if (isStrayLocal(suspect) && !isApart) {
      const isPlainScript =
        path !== suspect.path && CODE.test(path) && !/[.-]min\.js$/.test(path) && !MODULE.test(text);
      return has(`^\\s*(?:window|global(?:This)?)\\.${name} =`) || (isPlainScript && has(`^(?:var|let|const) ${name}`));
    }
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
    // A module that imported the name does not turn to a word inside a bundle, or to an element's id.
    const wasImported = suspect.wasBound && MODULE.test(suspect.text);
    if (/\.min\.js$/.test(path))
      return wasImported ? has(`[\\w)]\\.${name}=[^=]`) : !LIKE_A_LOCAL.test(suspect.use.name);
    if (wasImported && !CODE.test(path)) return isForPage && has(`<script[^>]*\\bsrc=[^>]*${name}`);
    if (CODE.test(path))
      return (
        has(`^ {0,1}(?:declare |async )?${declaration}|^(?:var|let|const) .*, *${name}`) ||
        (has(`^\\s*${name}\\s*=[^=]`) && !(suspect.elsewhere && binds(text, suspect.use.name)))
      );
    const isPage = /<(script|body|div)\b/.test(text) && !/\.(mdx?|vue|svelte)$/.test(path);
    return isForPage && isPage && has(`${declaration}|\\bid=["']${name}["']|<script[^>]*\\bsrc=[^>]*${name}`);
  },
  importOf: (name) =>
    new RegExp(
      `^import\\s[^;"']*?${name}(?!\\s+as\\b)[^;"']*?\\bfrom\\s*["'].*|^(?:const|let|var)\\s[^;=]*?${name}(?!\\s*:)[^;=]*=\\s*require\\(.*`,
      "m",
    ),
  outcomeOf: ({ role, makesGlobal }) =>
    makesGlobal
      ? { text: "it becomes a global that every call shares", isFatal: false }
      : role === "annotation"
        ? { text: "the type check fails", isFatal: false }
        : { text: "it throws a `ReferenceError`", isFatal: true },
  excusesFile: /^\s*\/\/\s*@ts-nocheck/m,
  excuse: /\bno-undef\b|@ts-(ignore|expect-error)|eslint-disable(-next)?-line\s*(\*\/)?$|noUndeclaredVariables/m,
};
