import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Assets } from "../shared/assets.ts";

/** Defined by scripts/build-package.mjs, which compresses into it the few files of other packages that are needed. */
declare const VENDOR_FOLDER: string | undefined;

const texts = new Map<string, string>();

async function bytesOf(specifier: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(
    typeof VENDOR_FOLDER === "string"
      ? await promisify(gunzip)(await readFile(new URL(`${VENDOR_FOLDER}${specifier}.gz`, import.meta.url)))
      : await readFile(createRequire(import.meta.url).resolve(specifier)),
  );
}

function textOf(path: string): string {
  const text = texts.get(path) ?? readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  texts.set(path, text);
  return text;
}

async function compile(specifier: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await bytesOf(specifier));
}

/** For runtimes with a file system. */
export const diskAssets: Assets = {
  profile: (name) => textOf(`profiles/${name}.md`),
  template: (name) => textOf(`templates/${name}.md`),
  page: (name) => textOf(`dist/web/${name}.txt`),
  parserRuntime: () => compile("web-tree-sitter/web-tree-sitter.wasm"),
  grammar: compile,
  font: (name) => bytesOf(`dejavu-fonts-ttf/ttf/${name}.ttf`),
};
