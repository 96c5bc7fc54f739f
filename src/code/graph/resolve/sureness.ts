import { Flag, NONE, Op } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import type { Resolver } from "./resolver.ts";

const MAX_DEPTH = 12;

/**
 * Whether a term can mean nothing but what the resolver says. The resolver gives its best reading, which is right for
 * finding callers. To say that code is wrong, no alternative may have been dropped on the way.
 */
export function isSure(resolver: Resolver, file: GraphFile, term: number, depth = 0): boolean {
  if (term === NONE || depth > MAX_DEPTH) return false;
  const [op, a, b] = file.term(term);
  const inner = (one: number): boolean => isSure(resolver, file, one, depth + 1);
  const givesSurely = (symbol: CodeSymbol): boolean => {
    const [kind, target] = symbol.file.term(symbol.definition.type);
    if (kind === Op.Local && target === symbol.number) return true;
    // A member of an enum is an instance of the enum, whatever value it is given.
    const { parent } = symbol;
    const isEnum = ({ file, definition }: CodeSymbol): boolean =>
      definition.bases?.some((base) => file.nameOfTerm(base).endsWith("Enum")) === true;
    if (symbol.kind === "variable" && parent?.isType && resolver.systemOf(symbol.file).isDynamic && isEnum(parent))
      return false;
    const isWrapped = symbol.has(Flag.Decorated) && resolver.systemOf(symbol.file).decoratorsWrap;
    return !isWrapped && isSure(resolver, symbol.file, symbol.definition.type, depth + 1);
  };
  switch (op) {
    case Op.This:
    case Op.Builtin:
      return true;
    case Op.Super:
      return resolver.meaning(file, term, "value").is === "instance";
    case Op.Name:
    case Op.Local:
    case Op.Import:
    case Op.Member: {
      if (op === Op.Member && !inner(a)) return false;
      const meaning = resolver.meaning(file, term, "value");
      if (meaning.is !== "named") return meaning.is === "module" || meaning.is === "foreign";
      const isRead = (one: CodeSymbol): boolean =>
        one.kind === "variable" ||
        (one.isCallable && (one.has(Flag.Accessor) || resolver.systemOf(one.file).callsWithoutBrackets));
      return meaning.symbols.every((one) => !isRead(one) || (meaning.symbols.length === 1 && givesSurely(one)));
    }
    case Op.Instance:
      return inner(a);
    case Op.Apply:
      return inner(a) && inner(b);
    case Op.Result: {
      const callee = resolver.meaning(file, a, "call");
      const [only, other] = callee.is === "named" ? callee.symbols : [];
      const [kind, object] = file.term(a);
      if (!only || (kind === Op.Member && !inner(object))) return false;
      return only.isType || (!other && only.isCallable && givesSurely(only));
    }
    case Op.Held:
      return inner(a);
    case Op.Unwrap:
      // Entering a context gives whatever its `__enter__` returns.
      return resolver.meaning(file, a, "value").is === "foreign"
        ? inner(a)
        : !resolver.systemOf(file).decoratorsWrap && inner(a);
    default:
      return false;
  }
}

/** Whether what a name or a member is looked up in is known for sure. */
export function isSurelyReached(resolver: Resolver, file: GraphFile, term: number): boolean {
  const [op, object] = file.term(term);
  return op !== Op.Member || isSure(resolver, file, object);
}

/** A stub tells a type checker or an editor about a part of what some library declares. */
export function isStub(path: string): boolean {
  return /(^|[/._-])(stubs?|ide.?helper\w*|typings|phpst(an|orm))[/._-]|(^|\/)_ide_|\.pyi$/i.test(path);
}
