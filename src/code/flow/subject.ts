import type { Node } from "../syntax/nodes.ts";
import { receiverOf, simpleName, stringValue, unwrapped } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { onlyValue } from "./constants.ts";
import { ingredientsOf } from "./ingredients.ts";
import type { Hazard } from "./table.ts";

const KEEPS_TEXT =
  /^(as_(str|ref|deref)|to_?(s|sym|[sS]tring|[lLuU]\w+)|To(Lower|Upper|String)\w*|String|Number|str|lower|upper|downcase|upcase|strto(lower|upper)|[tT]rim|strip|clone)$/;
const HOST = /^(get_?)?(host(name|_str)?|netloc|origin|authority|domain|idnhost|dnssafehost|leftpart|php_url_host)$/i;

/** The expression that a check may be about. */
export class CheckedValue {
  readonly source: Source;
  readonly hazard: Hazard;
  readonly #text: string;

  constructor(source: Source, hazard: Hazard, node: Node) {
    this.source = source;
    this.hazard = hazard;
    this.#text = node.kind === "name" ? node.name : source.textOf(node);
  }

  /** To hold this to a list is to hold the subject to one. For a URL, its host will do. */
  is(node: Node | null | undefined): boolean {
    return !!node && (this.#isCopy(node, 0) || this.hasHost(node));
  }

  /** The subject is among the things that this is made from. */
  feeds(node: Node | null | undefined): boolean {
    return !!node && ingredientsOf(this.source, node).some((part) => this.#isSame(part));
  }

  hasHost(node: Node | null | undefined): boolean {
    if (this.hazard !== "url" || !node) return false;
    return ingredientsOf(this.source, node).some((part) => this.#readsHost(part));
  }

  #readsHost(node: Node): boolean {
    if (node.kind === "member") return HOST.test(node.name) && this.feeds(node.object);
    if (node.kind === "index") return HOST.test(stringValue(node.index) ?? "") && this.feeds(node.object);
    if (node.kind === "call") {
      const names = [node, ...node.args.slice(1)].map((part) => simpleName(part) ?? "");
      return names.some((name) => HOST.test(name) || /host_?of|extract_?host/i.test(name)) && this.feeds(node);
    }
    // `const { hostname } = new URL(link)`.
    const [binding] = this.source.variables.of(node)?.bindings ?? [];
    return HOST.test(String(binding?.path.at(-1))) && binding?.value?.kind === "call" && this.feeds(binding.value);
  }

  #isCopy(wrapped: Node, depth: number): boolean {
    const node = unwrapped(wrapped);
    if (this.#isSame(node)) return true;
    const converts = node.kind === "call" && KEEPS_TEXT.test(simpleName(node) ?? "");
    const original = converts ? (node.args[0] ?? receiverOf(node)) : onlyValue(this.source, node);
    return original !== null && depth < 4 && this.#isCopy(original, depth + 1);
  }

  #isSame(node: Node): boolean {
    // A name in a Rust format string has no text of its own.
    if (node.kind === "name") return node.name === this.#text;
    return node.end - node.start === this.#text.length && this.source.text.startsWith(this.#text, node.start);
  }
}
