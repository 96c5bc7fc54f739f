// How wrangler bundles these files; see the rules in wrangler.toml.
declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.ttf" {
  const bytes: ArrayBuffer;
  export default bytes;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

// scripts/build-languages.mjs writes these two from the registry of languages.
declare module "*/dist/languages/assets.js" {
  export const PROFILES: Readonly<Record<string, string>>;
  export const GRAMMARS: Readonly<Record<string, WebAssembly.Module>>;
}

declare module "*/dist/languages/highlighters.js" {
  export const HIGHLIGHTERS: Readonly<Record<string, import("refractor/core").Syntax>>;
}

// The little of this module that is used. Cloudflare's own types clash with those of Node and the DOM.
declare module "cloudflare:workers" {
  export const env: { REVIEWS: import("../adapters/workflows.ts").Workflow; LOCAL_RELAY_URL?: string };
  export class WorkflowEntrypoint {}
}
