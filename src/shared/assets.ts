export type FontName = "DejaVuSansCondensed" | "DejaVuSansCondensed-Bold" | "DejaVuSansMono";
export type PageFile = "index.html" | "app.js" | "style.css" | "icon.svg";

export interface ParseJob {
  path: string;
  /** Its blob id, and the key of its facts in the cache. */
  id: string;
  key: string;
  text: string;
}

/** Parsers on other cores. */
export interface Threads {
  /** There is work for this many. They take a moment to become ready. */
  start(count: number): void;
  /** The file's entry for the cache. Null, at once or later, leaves the file to the caller. */
  offer(job: ParseJob): Promise<string | null> | null;
}

/** The files that ship with the product. Each entry supplies them its own way, and nothing else imports them. */
export interface Assets {
  /** The text of `profiles/<name>.md`. */
  profile(name: string): string;
  /** The text of `templates/<name>.md`. */
  template(name: string): string;
  /** A file of the web page, as scripts/build-web.mjs wrote it. */
  page(name: PageFile): string;
  /** The tree-sitter runtime. Compiled modules, since Workers cannot compile Wasm from bytes. */
  parserRuntime(): Promise<WebAssembly.Module>;
  /** A Wasm file in an installed package, as a language names it. */
  grammar(file: string): Promise<WebAssembly.Module>;
  /** A TrueType file, for PDFs. */
  font(name: FontName): Promise<Uint8Array>;
  /** Only where the runtime has threads. */
  threads?: Threads;
}
