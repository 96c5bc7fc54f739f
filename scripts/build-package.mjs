// Builds what the package ships into dist/. Code lies two folders below the root, as in src/, so that it finds
// profiles/ and templates/ by the same relative paths.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build } from "esbuild";
import { buildWeb, writeLanguageModules } from "./build-web.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => readFileSync(resolve(ROOT, path), "utf8");

const DEFINED = { VENDOR_FOLDER: '"../vendor/"' };

/** Returns the paths of what went into it. */
async function bundle(outdir, options) {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    // Names stay, so that a stack can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    legalComments: "eof",
    metafile: true,
    define: DEFINED,
    // Bundled CommonJS asks for Node's own modules with `require`.
    banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
    ...options,
  });
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

/** Copies the grammars and fonts that the Worker imports, which are a small part of their packages. Gzip saves 24 MB. */
async function copyVendorFiles(folder) {
  await writeLanguageModules();
  rmSync(folder, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["src/entry/bundled-assets.ts"],
    bundle: true,
    write: false,
    metafile: true,
    loader: { ".wasm": "empty", ".ttf": "empty" },
    external: ["*.md", "*.txt"],
    preserveSymlinks: true,
  });
  const paths = Object.keys(metafile.inputs).filter((path) => path.startsWith("node_modules/"));
  await Promise.all(
    paths.map(async (path) => {
      const copy = join(folder, `${path.replace("node_modules/", "")}.gz`);
      mkdirSync(dirname(copy), { recursive: true });
      writeFileSync(copy, await promisify(gzip)(readFileSync(join(ROOT, path)), { level: 3 }));
    }),
  );
  return paths;
}

/** Large libraries that few runs need. Each has a file of its own, so that a review does not even read them. */
const LOADED_APART = ["@anthropic-ai/sdk", "@cantoo/fontkit", "@cantoo/pdf-lib", "bullmq", "ioredis", "openai"];
const fileOf = (library) => library.replace(/^@/, "").replace("/", "-");

const keptApart = {
  name: "kept-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[@\w]/ }, ({ path, kind }) =>
      LOADED_APART.includes(path) && kind !== "entry-point" ? { path: `./${fileOf(path)}.cjs`, external: true } : null,
    ),
};

/** zod's messages in 50 languages, which its users' `import { z }` would bring along. */
const withoutLocales = {
  name: "without-locales",
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: "export {};" })),
};

/** The command takes all its code along, as one script: of modules, Node 20 cannot keep the compiled code. */
export async function buildCommand(dist) {
  const folder = join(dist, "command");
  const inputs = await bundle(folder, {
    entryPoints: { main: "src/entry/cli.ts", ...Object.fromEntries(LOADED_APART.map((one) => [fileOf(one), one])) },
    format: "cjs",
    splitting: false,
    outExtension: { ".js": ".cjs" },
    supported: { "dynamic-import": false },
    define: { ...DEFINED, "import.meta.url": "scriptUrl" },
    banner: { js: '"use strict";const scriptUrl=require("node:url").pathToFileURL(__filename).href;' },
    plugins: [keptApart, withoutLocales],
    // Its module has a variable named `require`, which would hide the one that takes the place of `import()`.
    alias: { "web-tree-sitter": createRequire(import.meta.url).resolve("web-tree-sitter") },
  });
  const digest = createHash("sha256")
    .update(readFileSync(join(folder, "main.cjs")))
    .digest("hex");
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["src/entry/launch.ts"],
    outfile: join(folder, "cli.js"),
    bundle: true,
    format: "esm",
    platform: "node",
    define: { SCRIPT_DIGEST: JSON.stringify(digest.slice(0, 16)) },
  });
  return [...inputs, ...(await copyVendorFiles(join(dist, "vendor")))];
}

/** The library imports its `dependencies` from where they are installed. */
async function buildLibrary(dist) {
  const external = Object.keys(JSON.parse(read("package.json")).dependencies);
  const client = { entryPoints: { index: "src/apps/client/client.ts" }, platform: "browser", banner: {}, external };
  const inputs = await Promise.all([
    bundle(join(dist, "library"), { entryPoints: ["src/entry/index.ts"], external }),
    bundle(join(dist, "client"), client),
  ]);
  return inputs.flat();
}

/** Keeps only the declarations that the exports reach. */
function writeTypes(folder) {
  const all = mkdtempSync(join(tmpdir(), "deep-review-types-"));
  try {
    const tsc = join(ROOT, "node_modules/typescript", JSON.parse(read("node_modules/typescript/package.json")).bin.tsc);
    execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json", "--outDir", all], {
      cwd: ROOT,
      stdio: ["ignore", 2, 2],
    });
    rmSync(folder, { recursive: true, force: true });
    const reached = new Set([join("entry", "index.d.ts"), join("apps", "client", "client.d.ts")]);
    for (const path of reached) {
      for (const [, imported] of read(join(all, path)).matchAll(/(?:from |import\(?\s*)"(\.[^"]*)\.ts"/g))
        reached.add(join(dirname(path), `${imported}.d.ts`));
      cpSync(join(all, path), join(folder, path));
    }
  } finally {
    rmSync(all, { recursive: true, force: true });
  }
}

async function inputsOfPage() {
  const settings = { bundle: true, write: false, metafile: true, jsx: "automatic", jsxImportSource: "preact" };
  const { metafile } = await build({
    ...settings,
    absWorkingDir: ROOT,
    format: "esm",
    entryPoints: ["src/apps/web/main.tsx"],
  });
  return Object.keys(metafile.inputs);
}

function noticesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(read(join(folder, "package.json")));
    const files = readdirSync(resolve(ROOT, folder)).filter((file) =>
      /^(licen[sc]e|notice|copying|copyright)/i.test(file),
    );
    return [`${name} ${version} (${license})`, ...files.map((file) => read(join(folder, file)).trim())].join("\n\n");
  });
  return `${["This package holds code and files from the packages below.", ...notices].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}

async function buildPackage(dist) {
  await buildWeb();
  const inputs = await Promise.all([buildCommand(dist), buildLibrary(dist)]);
  writeTypes(join(dist, "types"));
  writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), noticesOf([...inputs.flat(), ...(await inputsOfPage())]));
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url))
  await buildPackage(join(ROOT, "dist"));
