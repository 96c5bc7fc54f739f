import type { Concrete, ConcreteTree } from "./concrete.ts";
import { Lowering, type LoweringTable } from "./lowering.ts";
import type { Kind, Node, NodeOf, Span } from "./nodes.ts";
import type { Regions } from "./regions.ts";
import { contains, forEachChild } from "./shapes.ts";
import { type Scoping, Variables } from "./variables.ts";

/** Where the real code lies in the parsed text, which for a hunk also holds an invented prefix and suffix. */
export interface Placement {
  real: Span;
  firstLine: number;
  /** The text is the whole file, so what is not in it does not exist. */
  whole: boolean;
  /** Where the lines come from, if the text was taken out of another format. */
  regions?: Regions;
}

/** One parsed text: a whole file, or one hunk of it. */
export class SyntaxTree {
  readonly scoping: Scoping;
  readonly text: string;
  readonly whole: boolean;
  readonly root: Node;
  readonly concrete: Concrete;
  readonly comments: readonly Span[];
  readonly errors: readonly Span[];
  readonly #placement: Placement;
  readonly #byKind = new Map<Kind, Node[]>();
  readonly #lineStarts: number[];
  #variables: Variables | undefined;
  #size = 0;

  constructor(
    language: { lowering: LoweringTable; scoping: Scoping },
    text: string,
    tree: ConcreteTree,
    placement: Placement,
  ) {
    this.scoping = language.scoping;
    this.text = text;
    this.whole = placement.whole;
    this.concrete = tree.root;
    this.comments = tree.comments;
    this.errors = tree.errors;
    this.#placement = placement;
    this.#lineStarts = lineStartsOf(text, placement.real);
    this.root = new Lowering(language.lowering, text).one(tree.root);
    this.#index(this.root, null);
  }

  /** The one walk that all rules share: it links parents and files each node under its kind. */
  readonly #index = (node: Node, parent: Node | null): void => {
    node.parent = parent;
    this.#size++;
    const ofKind = this.#byKind.get(node.kind);
    if (ofKind) ofKind.push(node);
    else this.#byKind.set(node.kind, [node]);
    forEachChild(node, this.#index);
  };

  /** The number of nodes. */
  get size(): number {
    return this.#size;
  }

  get variables(): Variables {
    this.#variables ??= new Variables(this);
    return this.#variables;
  }

  /** Every node of a kind, outer before inner. */
  all<K extends Kind>(kind: K): readonly NodeOf<K>[] {
    return (this.#byKind.get(kind) ?? []) as NodeOf<K>[];
  }

  textOf(span: Span): string {
    const { real } = this.#placement;
    return this.text.slice(Math.max(span.start, real.start), Math.min(span.end, real.end));
  }

  /** The line in the file. An offset in the invented text gives the nearest real line. */
  lineAt(offset: number): number {
    let low = 0;
    let high = this.#lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    const { firstLine, regions } = this.#placement;
    return firstLine + (regions ? (regions.lines[low] ?? 0) : low);
  }

  /** The offset of a line of the file; null if it is not in this text. */
  startOf(line: number): number | null {
    const { firstLine, regions } = this.#placement;
    return this.#lineStarts[regions ? regions.lines.indexOf(line - firstLine) : line - firstLine] ?? null;
  }

  /** The line of the file is ordinary code of this text, and no markup around such code. */
  isPlainCode(line: number): boolean {
    const { firstLine, regions } = this.#placement;
    return regions?.plain.has(line - firstLine) ?? true;
  }

  /** Why some of the file's code is not in the text. */
  get unread(): string | undefined {
    return this.#placement.regions?.unread;
  }

  linesOf(span: Span): { line: number; endLine: number } {
    const line = this.lineAt(span.start);
    return { line, endLine: Math.max(line, this.lineAt(Math.max(span.start, span.end - 1))) };
  }

  /** It starts in the real code, and was not invented to make a hunk parse. */
  isReal(span: Span): boolean {
    const { real } = this.#placement;
    return real.start <= span.start && span.start < real.end;
  }

  /** All of it is in view and parsed cleanly. Only then may a rule say that something is missing from it. */
  isComplete(span: Span): boolean {
    const { real } = this.#placement;
    // A hunk's last line may be followed by more of the same block.
    const endsInView = this.whole || this.text.slice(span.end, real.end).trim() !== "" || this.#isClosed(span);
    return contains(real, span) && endsInView && !this.errors.some((error) => touches(error, span));
  }

  commentsWithin(span: Span): Span[] {
    return this.comments.filter((comment) => contains(span, comment));
  }

  /** A block with no closer of its own is carried on into the suffix, so it never ends with the hunk. */
  #isClosed(span: Span): boolean {
    return /(?:[)}\];]|\bend)$/.test(this.text.slice(Math.max(span.start, span.end - 4), span.end));
  }
}

function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

function lineStartsOf(text: string, { start, end }: Span): number[] {
  const starts = [start];
  for (let at = text.indexOf("\n", start); at !== -1 && at + 1 < end; at = text.indexOf("\n", at + 1)) {
    starts.push(at + 1);
  }
  return starts;
}
