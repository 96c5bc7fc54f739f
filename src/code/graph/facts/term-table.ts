import { NONE, Op, TERM_SIZE } from "./facts.ts";

export const MAX_ALTERNATIVES = 3;

/** A file's names and terms. Each distinct one is stored once. */
export class TermTable {
  readonly names: string[] = [];
  readonly terms: number[] = [];
  readonly #nameNumbers = new Map<string, number>();
  readonly #termNumbers = new Map<number, number>();

  name(text: string): number {
    let number = this.#nameNumbers.get(text);
    if (number === undefined) {
      number = this.names.push(text) - 1;
      this.#nameNumbers.set(text, number);
    }
    return number;
  }

  make(op: Op, a: number = NONE, b: number = NONE): number {
    const key = ((a + 1) * 2 ** 22 + b + 1) * 32 + op;
    let number = this.#termNumbers.get(key);
    if (number === undefined) {
      number = this.terms.push(op, a, b) / TERM_SIZE - 1;
      this.#termNumbers.set(key, number);
    }
    return number;
  }

  opOf(term: number): number | undefined {
    return this.terms[term * TERM_SIZE];
  }

  operandOf(term: number): number {
    return this.terms[term * TERM_SIZE + 1] ?? NONE;
  }

  /** The name that a name, an import or a member ends in. */
  nameOf(term: number): string {
    const op = this.opOf(term);
    const isNamed = op === Op.Name || op === Op.Local || op === Op.Import || op === Op.Member;
    return isNamed ? (this.names[this.terms[term * TERM_SIZE + 2] ?? NONE] ?? "") : "";
  }

  unknown(name?: string): number {
    return this.make(Op.Unknown, NONE, name === undefined ? NONE : this.name(name));
  }

  isUnknown(term: number): boolean {
    return this.opOf(term) === Op.Unknown;
  }

  builtin(name: string): number {
    return this.make(Op.Builtin, NONE, this.name(name));
  }

  member(object: number, name: string): number {
    return this.make(Op.Member, object, this.name(name));
  }

  element(container: number, position: number = NONE): number {
    return this.isUnknown(container) ? container : this.make(Op.Element, container, position);
  }

  applied(type: number, args: readonly number[]): number {
    return args.reduce((applied, argument) => this.make(Op.Apply, applied, argument), type);
  }

  /** If some alternatives are unknown or left out, an unknown one stands last, so that the rest prove nothing. */
  either(terms: readonly number[]): number {
    const all = [...new Set(terms)].filter((term) => term !== this.builtin("null"));
    const known = [...new Set(all.map((term) => this.likeliest(term)))].filter((term) => !this.isUnknown(term));
    const [first = this.unknown(), ...others] = known.slice(0, MAX_ALTERNATIVES);
    const union = others.reduce((either, term) => this.make(Op.Either, either, term), first);
    const isAll = known.length <= MAX_ALTERNATIVES && all.every((term) => known.includes(term));
    return isAll || known.length === 0 ? union : this.make(Op.Either, union, this.unknown());
  }

  /** A term without its unknown alternative. */
  likeliest(term: number): number {
    const isPartial = this.opOf(term) === Op.Either && this.isUnknown(this.terms[term * TERM_SIZE + 2] ?? NONE);
    return isPartial ? this.operandOf(term) : term;
  }
}
