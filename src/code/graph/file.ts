import { addTo } from "../../shared/collections.ts";
import type { FileRole } from "../../shared/paths.ts";
import type { Dialect } from "../language.ts";
import type { Traits } from "../traits.ts";
import { type Definition, type FileFacts, Flag, NONE, Op, REFERENCE_SIZE, TERM_SIZE, Use } from "./facts/facts.ts";

/** Something that a file defines. */
export class CodeSymbol {
  readonly file: GraphFile;
  readonly number: number;
  readonly definition: Definition;

  constructor(file: GraphFile, number: number, definition: Definition) {
    this.file = file;
    this.number = number;
    this.definition = definition;
  }

  get name(): string {
    return simpleNameOf(this.definition);
  }

  get kind(): Definition["kind"] {
    return this.definition.kind;
  }

  get parent(): CodeSymbol | null {
    return this.file.symbol(this.definition.parent);
  }

  get isCallable(): boolean {
    return this.definition.parameters !== undefined;
  }

  get isType(): boolean {
    return this.kind === "class" || this.kind === "interface" || this.kind === "alias";
  }

  get isTest(): boolean {
    return this.file.isTest || this.has(Flag.Test);
  }

  /** Its name after those of what holds it, without the package: `Orders.list`. */
  get path(): string {
    const { attachedTo, name } = this.definition;
    const owner =
      this.parent?.path ?? (attachedTo !== undefined && this.kind === "method" ? this.file.nameOfTerm(attachedTo) : "");
    return [owner, name].filter(Boolean).join(".");
  }

  has(flag: number): boolean {
    return (this.definition.flags & flag) !== 0;
  }
}

const NO_KEYWORDS: readonly string[] = [];

/** One place where a file uses a name. */
export interface Reference {
  file: GraphFile;
  offset: number;
  term: number;
  line: number;
  owner: CodeSymbol | null;
  use: number;
  keywords: readonly string[];
}

export function isCall({ use }: Reference): boolean {
  return use >= Use.CallWithSpread;
}

/** A file's facts, with the indexes that are built over them when first needed. */
export class GraphFile {
  readonly path: string;
  readonly language: string;
  readonly family: string;
  readonly traits: Traits;
  readonly facts: FileFacts;
  readonly role: FileRole;
  readonly isTest: boolean;
  #symbols: CodeSymbol[] | undefined;
  #byName: Map<string, number[]> | undefined;
  #applied: Set<number> | undefined;

  constructor(path: string, { language, family, traits }: Dialect, role: FileRole, facts: FileFacts) {
    this.path = path;
    this.language = language;
    this.family = family;
    this.traits = traits;
    this.facts = facts;
    this.role = role;
    this.isTest = this.role === "test";
  }

  /** It neither imports nor exports anything. */
  get isScript(): boolean {
    const { imports, definitions } = this.facts;
    return imports.length === 0 && !definitions.some(({ parent, flags }) => parent === NONE && flags & Flag.Public);
  }

  symbol(number: number): CodeSymbol | null {
    // Looking up a negative index is slow.
    const definition = number < 0 ? undefined : this.facts.definitions[number];
    if (!definition) return null;
    // An array that is filled out of order becomes a slow dictionary.
    this.#symbols ??= new Array(this.facts.definitions.length);
    this.#symbols[number] ??= new CodeSymbol(this, number, definition);
    return this.#symbols[number];
  }

  symbols(): CodeSymbol[] {
    return this.facts.definitions.map((_, number) => this.symbol(number)).filter((symbol) => symbol !== null);
  }

  /** Its definitions that have one of these flags. Unlike `symbols`, it makes no object for the others. */
  flagged(flags: number): CodeSymbol[] {
    const found: CodeSymbol[] = [];
    for (const [number, definition] of this.facts.definitions.entries()) {
      const symbol = definition.flags & flags ? this.symbol(number) : null;
      if (symbol) found.push(symbol);
    }
    return found;
  }

  /** Its definitions of that name, at any depth. */
  named(name: string): CodeSymbol[] {
    const numbers = this.#numbersOf(name);
    return numbers ? numbers.map((number) => this.symbol(number)).filter((symbol) => symbol !== null) : [];
  }

  /** The definitions of that name directly inside another, or at the top. An `impl` block defines no name. */
  childrenNamed(parent: CodeSymbol | null, name: string): CodeSymbol[] {
    const children: CodeSymbol[] = [];
    for (const number of this.#numbersOf(name) ?? []) {
      const definition = this.facts.definitions[number];
      if (definition?.parent !== (parent?.number ?? NONE)) continue;
      const symbol = definition.kind === "impl" || definition.kind === "constructor" ? null : this.symbol(number);
      if (symbol) children.push(symbol);
    }
    return children;
  }

  #numbersOf(name: string): readonly number[] | undefined {
    if (!this.#byName) {
      const byName = new Map<string, number[]>();
      this.facts.definitions.forEach((definition, number) => {
        addTo(byName, simpleNameOf(definition), number);
      });
      this.#byName = byName;
    }
    return this.#byName.get(name);
  }

  term(term: number): [op: number, a: number, b: number] {
    const { terms } = this.facts;
    const at = term * TERM_SIZE;
    return [terms[at] ?? Op.Unknown, terms[at + 1] ?? NONE, terms[at + 2] ?? NONE];
  }

  /** Whether the type that a term names is given type arguments. */
  isApplied(term: number): boolean {
    if (!this.#applied) {
      this.#applied = new Set();
      for (let one = 0; one * TERM_SIZE < this.facts.terms.length; one++) {
        const [op, type] = this.term(one);
        if (op === Op.Apply && this.term(type)[0] === Op.Instance) this.#applied.add(this.term(type)[1]);
      }
    }
    return this.#applied.has(term);
  }

  /** The last name that a term spells, if it ends in one. */
  nameOfTerm(term: number): string {
    const [op, a, b] = this.term(term);
    if (op === Op.Result || op === Op.Instance || op === Op.Unwrap || op === Op.Apply) return this.nameOfTerm(a);
    if (op === Op.Either && this.term(b)[0] === Op.Unknown) return this.nameOfTerm(a);
    return op === Op.Element || op === Op.Either || op === Op.Parameter ? "" : (this.facts.names[b] ?? "");
  }

  /** A term in words, so that those of two versions of a file can be compared. */
  spell(term: number): string {
    const [op, a, b] = this.term(term);
    if (op === Op.Either || op === Op.Apply || op === Op.Held || op === Op.Parameter) return this.spell(a);
    const hasInner =
      op === Op.Member || op === Op.Result || op === Op.Instance || op === Op.Element || op === Op.Unwrap;
    const name = op === Op.Result || op === Op.Element ? "" : (this.facts.names[b] ?? "");
    return `${hasInner ? this.spell(a) : ""}/${op === Op.Import || op === Op.Local ? Op.Name : op}${name}`;
  }

  reference(offset: number): Reference {
    const { references, names } = this.facts;
    const keywords = references[offset + 4] ?? NONE;
    return {
      file: this,
      offset,
      term: references[offset] ?? NONE,
      line: references[offset + 1] ?? 1,
      owner: this.symbol(references[offset + 2] ?? NONE),
      use: references[offset + 3] ?? Use.Value,
      keywords: keywords === NONE ? NO_KEYWORDS : (names[keywords]?.split(" ") ?? []),
    };
  }

  references(): Reference[] {
    const all: Reference[] = [];
    for (let offset = 0; offset < this.facts.references.length; offset += REFERENCE_SIZE)
      all.push(this.reference(offset));
    return all;
  }

  /** The lines on which it defines or uses this name. */
  linesNaming(name: string): Set<number> {
    return new Set([
      ...this.referencesTo(name).map(({ line }) => line),
      ...this.named(name).map(({ definition }) => definition.line),
    ]);
  }

  /** The references that end in this name. */
  referencesTo(name: string): Reference[] {
    const { references, terms, names } = this.facts;
    const number = names.indexOf(name);
    const found: Reference[] = [];
    for (let offset = 0; number !== NONE && offset < references.length; offset += REFERENCE_SIZE) {
      if (terms[(references[offset] ?? 0) * TERM_SIZE + 2] === number) found.push(this.reference(offset));
    }
    return found;
  }
}

/** Ruby's `class A::B` is named `B`. */
export function simpleNameOf({ name, kind }: Definition): string {
  return kind === "class" ? name.slice(name.lastIndexOf(".") + 1) : name;
}
