import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Assets } from "../core/assets.ts";

const { resolve } = createRequire(import.meta.url);
const texts = new Map<string, string>();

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
  parserRuntime: () => compile("web-tree-sitter/web-tree-sitter.wasm"),
  grammar: (name) => compile(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`),
  font: async (name) => new Uint8Array(await readFile(resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`))),
};
