import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Assets } from "../shared/assets.ts";

/** Defined by scripts/build-package.mjs, which copies into it the few files of other packages that are needed. */
declare const VENDOR_FOLDER: string | undefined;

const texts = new Map<string, string>();

function resolve(specifier: string): string | URL {
  return typeof VENDOR_FOLDER === "string"
    ? new URL(VENDOR_FOLDER + specifier, import.meta.url)
    : createRequire(import.meta.url).resolve(specifier);
}

function textOf(path: string): string {
  const text = texts.get(path) ?? readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  texts.set(path, text);
  return text;
}

async function compile(specifier: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(new Uint8Array(await readFile(resolve(specifier))));
}

/** For runtimes with a file system. */
export const diskAssets: Assets = {
  profile: (name) => textOf(`profiles/${name}.md`),
  template: (name) => textOf(`templates/${name}.md`),
  page: (name) => textOf(`dist/web/${name}.txt`),
  parserRuntime: () => compile("web-tree-sitter/web-tree-sitter.wasm"),
  grammar: compile,
  font: async (name) => new Uint8Array(await readFile(resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`))),
};
