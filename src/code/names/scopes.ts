/**
 * Every name that a file binds or reads, by the exact rules of its language. The common tree drops too much for that
 * (decorators' types, labels, `global`), so each language reads its grammar's own nodes through a `Binder`.
 */
import type { Concrete } from "../syntax/concrete.ts";
import type { Span } from "../syntax/nodes.ts";

/** A `closed` function sees no variable around it. Code in a `class` sees its names, but its functions do not. */
export type ScopeKind = "file" | "function" | "closed" | "class" | "block";

export interface BoundName extends Span {
  name: string;
  /** The offsets from which it has a value. Null if it always has one, or if that cannot be followed. */
  setAt: number[] | null;
  /** The places that ask whether it is set. */
  probes?: Span[];
  /** Only a type checker sees it. */
  isForTypes?: boolean;
}

export interface NameUse extends Span {
  name: string;
  scope: Scope;
  /** An `annotation` is not looked up when the program runs. A `type` is, in a space of its own. */
  role: "value" | "type" | "annotation";
  /** The function that it is handed to, where that may give it its first value. */
  passedTo?: string;
  /** Its position among the arguments, unless it is passed by name. */
  passedAt?: number;
  /** It is what a handler catches, where a missing type only fails to match. */
  isCaught?: boolean;
  /** It is assigned, where that makes a global of a name that nothing declares. */
  makesGlobal?: boolean;
}

export class Scope {
  readonly kind: ScopeKind;
  readonly span: Span;
  readonly parent: Scope | null;
  readonly names = new Map<string, BoundName>();
  /** Names may enter it that no code spells out, as by a wildcard import. */
  isOpen = false;

  constructor(kind: ScopeKind, span: Span, parent: Scope | null) {
    this.kind = kind;
    this.span = span;
    this.parent = parent;
  }

  /** The scopes whose names are seen from here, the innermost first. */
  get visible(): Scope[] {
    const all: Scope[] = [this];
    for (let inner: Scope = this; inner.parent && inner.kind !== "closed"; inner = inner.parent)
      if (inner.parent.kind !== "class") all.push(inner.parent);
    return all;
  }

  /** The function, class or file that a block belongs to. */
  get owner(): Scope {
    return this.kind === "block" && this.parent ? this.parent.owner : this;
  }

  mayHave(name: string): boolean {
    for (let scope: Scope | null = this; scope; scope = scope.kind === "closed" ? null : scope.parent)
      if (scope.isOpen || (scope.names.has(name) && (scope === this || scope.kind !== "class"))) return true;
    return false;
  }
}

export interface Scopes {
  readonly file: Scope;
  readonly all: readonly Scope[];
  readonly uses: readonly NameUse[];
}

export type Visit = (node: Concrete, binder: Binder) => void;

/** The same entry for several node types, given with spaces between them. */
export function visiting(types: string, visit: Visit): Record<string, Visit> {
  return Object.fromEntries(types.split(" ").map((type) => [type, visit]));
}

/** Walks a grammar's tree. A node that has no entry among the `visits` stands for its children. */
export class Binder implements Scopes {
  readonly file: Scope;
  readonly all: Scope[];
  readonly uses: NameUse[] = [];
  readonly text: string;
  scope: Scope;
  readonly #visits: ReadonlyMap<string, Visit>;

  constructor(text: string, visits: ReadonlyMap<string, Visit> = new Map()) {
    this.text = text;
    this.#visits = visits;
    this.file = new Scope("file", { start: 0, end: text.length }, null);
    this.scope = this.file;
    this.all = [this.file];
  }

  textOf(span: Span | undefined): string {
    return span ? this.text.slice(span.start, span.end) : "";
  }

  visit(node: Concrete | undefined): void {
    if (!node) return;
    const visit = this.#visits.get(node.type);
    if (visit) visit(node, this);
    else for (const child of node.children) this.visit(child);
  }

  /** Visits the children, but for those in the given fields. */
  children(node: Concrete, ...except: string[]): void {
    for (const child of node.children) if (child.field === null || !except.includes(child.field)) this.visit(child);
  }

  within(node: Span, kind: ScopeKind, work: () => void): void {
    const outer = this.scope;
    this.scope = new Scope(kind, node, outer);
    this.all.push(this.scope);
    work();
    this.scope = outer;
  }

  /** A name that has its value wherever it is in scope. */
  declare(node: Span | undefined, scope: Scope = this.scope, name: string = this.textOf(node)): void {
    if (node) this.#bound(node, scope, name).setAt = null;
  }

  /** A variable that has a value from an offset on. */
  assign(node: Span, from: number): void {
    this.#bound(node, this.scope, this.textOf(node)).setAt?.push(from);
  }

  /** A variable that the code knows may be unset. */
  probe(node: Span): void {
    const bound = this.#bound(node, this.scope, this.textOf(node));
    bound.probes = [...(bound.probes ?? []), node];
  }

  use(node: Span, more?: Partial<NameUse>): void {
    const { start, end } = node;
    this.uses.push({ start, end, name: this.textOf(node), scope: this.scope, role: "value", ...more });
  }

  #bound({ start, end }: Span, scope: Scope, name: string): BoundName {
    const bound = scope.names.get(name) ?? { name, start, end, setAt: [] };
    scope.names.set(name, bound);
    return bound;
  }
}
