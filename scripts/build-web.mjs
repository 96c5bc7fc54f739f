// Bundles the web page into dist/web, and lists the languages' files in dist/languages.
// Usage: node scripts/build-web.mjs
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { languageModules } from "./build-languages.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));

function readSample() {
  const folder = join(root, "samples/checkout");
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const files = paths.sort().map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]);
  return { diff: readFileSync(`${folder}.diff`, "utf8"), files: Object.fromEntries(files) };
}

/** Several servers may start at once, and none may read half a file. */
function writeWhole(path, text) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

export async function writeLanguageModules() {
  const folder = join(root, "dist/languages");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(await languageModules())) writeWhole(join(folder, name), text);
}

export async function buildWeb() {
  await writeLanguageModules();
  const outdir = join(root, "dist/web");
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: {
      app: "src/apps/web/main.tsx",
      style: "src/apps/web/styles/index.css",
      index: "src/apps/web/index.html",
      icon: "src/apps/web/icon.svg",
    },
    loader: { ".html": "copy", ".svg": "copy" },
    define: { BUNDLED_SAMPLE: JSON.stringify(readSample()) },
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox125", "safari17.5"],
    jsx: "automatic",
    jsxImportSource: "preact",
    outdir,
    write: false,
  });
  mkdirSync(outdir, { recursive: true });
  // As .txt, wrangler bundles each as text, and does not take the script for part of the Worker.
  for (const { path, text } of outputFiles) writeWhole(join(outdir, `${basename(path)}.txt`), text);
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) await buildWeb();
