import { type Language, vscodeGrammar } from "../language.ts";
import { json } from "../manifests.ts";
import { companions } from "./companions.ts";
import { signs } from "./signs.ts";

export const typescript: Language = {
  name: "typescript",
  title: "TypeScript",
  traits: { checksMembers: true, erasesTypeImports: true, untypedImport: /^(?!import\b)[^(]*\brequire\(/ },
  text: {
    extensions: ["ts", "mts", "cts", "tsx"],
    interpreter: /\b(deno|bun|ts-node|tsx)\b/,
    highlighter: "typescript",
    credentialCalls: [
      [/(?:jwt|JWT|jsonwebtoken|Jwt)\.(?:sign|verify)|jwtVerify/, "signing", 1],
      [/cookieParser/, "signing", 0],
      [
        /createHmac|create(?:De)?[cC]ipher(?:iv)?|(?:AES|TripleDES)\.(?:en|de)crypt|Hmac(?:SHA\d+|MD5)|importKey/,
        "key",
        1,
      ],
      [/createSecretKey/, "key", 0],
      [/new Sequelize/, "password", 2],
      [/\.auth|twilio/, "password", 1],
      [/btoa/, "login", 0],
    ],
    inProse: /\bTypeScript\b|\bTSX?\b/,
    signs,
    companions,
    paths: {
      test: /\.(test|spec|cy|e2e|e2e-spec|test-d)\.[cm]?[jt]sx?$|_test\.[jt]sx?$/,
      plainTest: /\.test\.\w+$/,
      shipped:
        /(^|\/)(app\/(.*\/)?(route|page|layout)|routes\/(.*\/)?\+[\w.]+|(pages|server)\/api\/(?!.*(\.(test|spec)\.|__tests__)).*)\.[jt]sx?$/,
      generated: /_pb\.(d\.ts|[jt]s)$/,
      installed: /(^|\/)(((?<!^packages\/)node_modules|bower_components)\/[^/]+|\.yarn)\//,
      script: /(^|\/)gulpfile\.\w+$|^[^/]*\.config\.[cm]?[jt]s$/,
      pageScript:
        /\.([jt]sx|vue|svelte|x?html?)$|(^|\/)(static|public|assets|wwwroot|frontend|app\/javascript|(client|ui)\/src)\/.*\.[jt]s$/,
      bundle: /\.[cm]?js$/,
      lockFile: /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb)$/,
      settings: /^(package|deno|biome)\.jsonc?$/,
      moduleConfig: /(^|\/)((package|[tj]sconfig[^/]*)\.json|(vite|svelte)\.config\.[cm]?[jt]s)$/,
      packageRoot: /^package\.json$/,
    },
    linterConfigs: [
      ...["js", "mjs", "cjs", "ts"].map((extension) => `eslint.config.${extension}`),
      ...["", ".js", ".cjs", ".json", ".yml", ".yaml"].map((extension) => `.eslintrc${extension}`),
      "biome.json",
      "biome.jsonc",
      "tsconfig.json",
    ],
    packages: {
      name: "npm",
      manifests: [[/(^|\/)package\.json$/, json]],
      exactNames: true,
      locks: [
        {
          name: "package-lock.json",
          of: "package.json",
          entry: (name) => `["/]${name}": \\{\\s+(?:"name": .*\\s+)?"version": "([^"]+)"`,
          request: (name) => `^ {4}"": \\{\\r?\\n(?: {6}[^\\n]*\\n)*? {8}"${name}": "`,
          pinsBareVersions: true,
          command: "npm install",
        },
        {
          name: "pnpm-lock.yaml",
          of: "package.json",
          entry: (name) => `^ +'?${name}'?:(?:\\s+specifier:)? ['"]?([^'"\\r\\n]+)`,
          request: (name) => `^ {2}\\.:\\r?\\n(?: {4}[^\\n]*\\n)*? {6}'?${name}'?:`,
          repeatsRange: true,
          command: "pnpm install",
        },
        {
          name: "yarn.lock",
          of: "package.json",
          entry: (name) => `(?:^|, )"?${name}@(?:npm:)?([^",\\r\\n]+?)(?="|,|:$)`,
          request: (name) => `@workspace:\\.":\\r?\\n(?: {2}[^\\n]*\\n)*? {4}"?${name}"?: `,
          repeatsRange: true,
          command: "yarn install",
        },
        {
          name: "bun.lock",
          of: "package.json",
          entry: (name) => `"${name}": "([^"]+)"`,
          request: (name) => `^ {4}"": \\{\\r?\\n(?: {6}[^\\n]*\\n)*? {8}"${name}": "`,
          repeatsRange: true,
          command: "bun install",
        },
      ],
      famous:
        "lodash express react-dom axios moment webpack typescript eslint prettier commander dotenv cross-env mongoose jquery nodemon jsonwebtoken body-parser socket.io electron puppeteer underscore sequelize node-fetch nodemailer tailwindcss",
    },
  },
  syntax: {
    grammar: vscodeGrammar("typescript"),
    grammarByExtension: { tsx: vscodeGrammar("tsx") },
    load: async () => (await import("./syntax.ts")).syntax,
  },
  graph: async () => (await import("./modules.ts")).TypeScriptModules,
  imports: async () => (await import("./imports.ts")).TypeScriptImports,
  flow: async () => (await import("./flow.ts")).flow,
};

const pages = (): Promise<typeof import("./regions/pages.ts")> => import("./regions/pages.ts");

/** Its path does not say whether a component has types, so it is parsed as if it had and judged as if it had not. */
const COMPONENT = {
  grammar: vscodeGrammar("typescript"),
  traits: { erasesTypeImports: true, scriptsShareNames: false, helperPaths: /(?!)/ },
};
const PAGE = { traits: { isDocument: true, helperPaths: /\.js$/ }, load: async () => (await pages()).readHtml };

/** It shares TypeScript's tables, and the paths and packages above count for both. */
export const javascript: Language = {
  name: "javascript",
  title: "JavaScript",
  family: "typescript",
  traits: { scriptsShareNames: true },
  text: {
    extensions: ["js", "mjs", "cjs", "jsx", "es6"],
    interpreter: /\b(node(js)?|zx)\b/,
    highlighter: "javascript",
    signs,
    inProse: /\bJavaScript\b|\bJSX?\b/,
  },
  syntax: { grammar: vscodeGrammar("javascript"), load: async () => (await import("./syntax.ts")).untypedSyntax },
  hosts: [
    { name: "vue", extensions: ["vue"], ...COMPONENT, load: async () => (await pages()).readVue },
    { name: "svelte", extensions: ["svelte"], ...COMPONENT, load: async () => (await pages()).readSvelte },
    { name: "html", extensions: ["html", "htm", "xhtml", "cshtml", "razor"], ...PAGE },
    {
      name: "html",
      extensions: ["erb", "twig", "jinja", "jinja2", "j2", "php"],
      paths: /\.(html?\.(?!php)\w+|blade\.php|twig|jinja2?)$/,
      ...PAGE,
    },
  ],
  graph: async () => (await import("./modules.ts")).JavaScriptModules,
  imports: async () => (await import("./imports.ts")).TypeScriptImports,
  flow: typescript.flow,
};
