// How wrangler bundles these files; see the rules in wrangler.toml.
declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
