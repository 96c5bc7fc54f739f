export type FontName = "DejaVuSansCondensed" | "DejaVuSansCondensed-Bold" | "DejaVuSansMono";

/** The files that ship with the product. Each entry supplies them its own way, and nothing else imports them. */
export interface Assets {
  /** The text of `profiles/<name>.md`. */
  profile(name: string): string;
  /** The text of `templates/<name>.md`. */
  template(name: string): string;
  /** The tree-sitter runtime. Compiled modules, since Workers cannot compile Wasm from bytes. */
  parserRuntime(): Promise<WebAssembly.Module>;
  grammar(name: string): Promise<WebAssembly.Module>;
  /** A TrueType file, for PDFs. */
  font(name: FontName): Promise<Uint8Array>;
}
