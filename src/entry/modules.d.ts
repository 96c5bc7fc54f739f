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

// The little of this module that is used. Cloudflare's own types clash with those of Node and the DOM.
declare module "cloudflare:workers" {
  export const env: { REVIEWS: { create(instance: { id: string; params: unknown }): Promise<unknown> } };
  export class WorkflowEntrypoint {}
  export interface WorkflowStep {
    do<T>(name: string, config: object, work: () => Promise<T>): Promise<T>;
  }
}
