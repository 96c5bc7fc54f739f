/** Finds reads of a local variable that some path reaches before any assignment. */
import { groupBy } from "../../shared/collections.ts";
import { exits } from "../flow/exits.ts";
import type { Func, If, Node, Span, Try } from "../syntax/nodes.ts";
import { contains, descendants, receiverOf, simpleName, statementsOf } from "../syntax/shapes.ts";
import type { SyntaxTree } from "../syntax/tree.ts";
import { pathOf } from "../syntax/truth.ts";
import type { BoundName, NameUse, Scopes } from "./scopes.ts";

/** A project's own helpers end a path as well as `throw` does. */
const MAY_NOT_RETURN =
  /exit|abort|fail|raise|throw|die|err|fatal|redirect|usage|skip|halt|not_?found|forbid|deny|denied|assert|quit|bail|invalid|unreachable|exception|stop/i;
const LOGGER = /log|traceback|console|sentry/i;
const CATCHES_ALL = /^\W?((Base)?Exception|Throwable)$/;
const MAX_PATHS = 8;

/** One way to arrive without a value. */
interface Path {
  /** The branch or handler that left the assignment out; null while none has been passed by. */
  cause: Node | null;
  /** What decided that. A later condition on any of it may rule the path out. */
  ties: ReadonlySet<string>;
}

export interface UnsetRead {
  use: NameUse;
  variable: BoundName;
  cause: Node | null;
  func: Func;
}

export function* unsetReads(tree: SyntaxTree, scopes: Scopes): Iterable<UnsetRead> {
  const usesIn = groupBy(scopes.uses, ({ scope }) => scope);
  const functions = new Map(tree.all("function").map((func) => [func.start, func]));
  for (const scope of scopes.all) {
    const func = scope.kind === "function" || scope.kind === "closed" ? functions.get(scope.span.start) : undefined;
    if (!func?.body || scope.isOpen) continue;
    for (const [name, reads] of groupBy(usesIn.get(scope) ?? [], (use) => use.name)) {
      const variable = scope.names.get(name);
      if (!variable?.setAt) continue;
      const search = new Search(tree, variable.setAt, reads);
      search.run(func.body, [{ cause: null, ties: new Set() }]);
      if (search.found) yield { ...search.found, variable, func };
    }
  }
}

export function leaves(branch: Node | null | undefined): boolean {
  const last = branch?.kind === "block" ? branch.statements.at(-1) : branch;
  if (last?.kind === "other") return MAY_NOT_RETURN.test(last.type);
  if (last?.kind === "if") return leaves(last.consequence) && leaves(last.alternative);
  if (last?.kind === "try") return leaves(last.body) && last.handlers.every(({ body }) => leaves(body.at(-1)));
  const call = last?.kind === "unary" ? last.operand : last;
  if (call?.kind !== "call") return exits(branch);
  const receiver = receiverOf(call);
  const isLogged = receiver !== null && LOGGER.test(pathOf(receiver) ?? simpleName(receiver) ?? "");
  return !isLogged && MAY_NOT_RETURN.test(simpleName(call) ?? "");
}

/** Follows one variable through a function. No paths are left once it is set, or where control cannot arrive. */
class Search {
  found: Pick<UnsetRead, "use" | "cause"> | null = null;
  readonly #tree: SyntaxTree;
  readonly #setAt: readonly number[];
  readonly #reads: readonly NameUse[];
  /** In a loop that sets it, an earlier round may have done so. */
  #isRepeated = false;

  constructor(tree: SyntaxTree, setAt: readonly number[], reads: readonly NameUse[]) {
    this.#tree = tree;
    this.#setAt = setAt;
    this.#reads = reads;
  }

  run(node: Node | null, paths: Path[]): Path[] {
    if (!node || paths.length === 0 || this.found) return this.found ? [] : paths;
    if (node.kind === "block") return this.#each(node.statements, paths);
    if (node.kind === "if") return this.#if(node, paths);
    if (node.kind === "try") return this.#try(node, paths);
    if (node.kind === "switch") return this.#sets(node) ? [] : this.#untied(node, paths);
    if (node.kind !== "loop") return this.#statement(node, paths);
    const entering = this.run(node.iterable, paths);
    if (!this.#sets(node)) {
      this.run(node.body, entering.filter(isCertain));
      return this.#untied(node, entering);
    }
    const wasRepeated = this.#isRepeated;
    this.#isRepeated = true;
    const isSetInBody = node.body !== null && this.#setAt.every((at) => !isIn(node, at) || isIn(node.body, at - 1));
    if (isSetInBody) this.run(node.body, entering.filter(isCertain));
    this.#isRepeated = wasRepeated;
    return [];
  }

  #each(statements: readonly Node[], paths: Path[]): Path[] {
    let left = paths;
    for (const statement of statements) left = this.run(statement, left);
    return leaves(statements.at(-1)) ? [] : left;
  }

  #statement(node: Node, paths: Path[]): Path[] {
    const read = this.#reads.find((use) => contains(node, use));
    const isSetFirst = read && this.#setAt.some((at) => node.start < at && at <= read.start);
    // Clauses that the common tree does not tell apart, such as the `else` of a `try`, may hold any control flow.
    const isPlain = node.kind !== "other" || descendants(node, "block").length === 0;
    if (read && !isSetFirst && isPlain) {
      const live = isConditional(node) ? this.#untied(node, paths) : paths;
      const path = live.find(({ cause }) => !this.#isRepeated || cause?.kind === "handler");
      if (path) this.found = { use: read, cause: path.cause };
    }
    if (this.#sets(node) || exits(node)) return [];
    if (paths.every(isCertain)) return paths;
    if (node.kind !== "assign") return node.kind === "call" && !leaves(node) ? paths : this.#untied(node, paths);
    const free = this.#untied(node, paths);
    return paths.map((path) => (free.includes(path) ? path : tied(path, this.#wordsIn(node.target))));
  }

  #if(node: If, paths: Path[]): Path[] {
    const before = this.run(node.setup, paths);
    this.run(node.condition, before);
    const entering = this.#sets(node.condition) ? [] : before;
    // Two conditions that read differently may still go together, so an earlier branch is not followed into this one.
    const certain = entering.filter(isCertain);
    const branches = [node.consequence, node.alternative];
    const ends = branches.map((branch) => this.#each(statementsOf(branch), certain));
    if (!this.#sets(node)) {
      if (branches.every(leaves)) return [];
      const mayLeave = descendants(node, "jump").length > 0 || branches.some(leaves);
      const free = mayLeave ? this.#untied(node, entering) : entering;
      return entering.filter((path) => free.includes(path) || this.#passesBy(path, node));
    }
    // A chain with no last `else` is as a rule written for values that can be nothing else.
    const isChain = node.parent?.kind === "if" && node.parent.alternative === node && !node.alternative;
    const words = [...this.#wordsIn(node.condition), ...this.#changedIn(node)];
    const skipping = isChain ? (ends[0] ?? []) : ends.flat();
    // A branch that sets it and then leaves decides nothing for the code after it.
    const isDecidedHere = branches.some((branch) => branch && this.#sets(branch) && !leaves(branch));
    return skipping
      .slice(0, MAX_PATHS)
      .map((path) => tied({ ...path, cause: path.cause ?? (isDecidedHere ? node : null) }, words));
  }

  /** The path skipped a branch, so it also skips this one, which asks for the same and perhaps more. */
  #passesBy({ cause }: Path, { condition, alternative }: If): boolean {
    if (cause?.kind !== "if" || cause.alternative || alternative) return false;
    let first = condition;
    while (first.kind === "binary" && first.operator === "&&") first = first.left;
    return this.#tree.textOf(first) === this.#tree.textOf(cause.condition);
  }

  #try(node: Try, paths: Path[]): Path[] {
    const entering = this.#each(node.resources, paths);
    const after = [...this.run(node.body, entering)];
    // A `with` catches nothing, so its statements fail as the body's own do.
    const statements = statementsOf(node.body).flatMap((one) =>
      one.kind === "try" && one.handlers.length === 0 ? statementsOf(one.body) : [one],
    );
    const setter = statements.find((one) => this.#sets(one));
    const isSetInBody = node.body !== null && this.#sets(node.body);
    for (const handler of node.handlers) {
      if (this.#setAt.some((at) => isIn(handler, at) && at <= (handler.body[0]?.start ?? handler.end))) continue;
      const catchesAll = handler.types.every(({ name }) => CATCHES_ALL.test(name));
      const mayFail =
        setter?.kind === "assign" && (descendants(setter, "call").length > 0 || setter.value?.kind === "index");
      // A narrow handler may be for what follows the assignment.
      const isSkipped = mayFail && (catchesAll || setter === statements.at(-1));
      if (isSetInBody && !isSkipped) continue;
      const certain = entering.filter(isCertain);
      const words = this.#changedIn(node);
      const inside = isSetInBody ? certain.map(() => ({ cause: handler, ties: new Set(words) })) : certain;
      const { found } = this;
      const fallsThrough = this.#each(handler.body, inside);
      // A handler that reports on a longer body counts on its first steps having worked.
      if (isSetInBody && setter !== statements.at(-1)) this.found = found;
      after.push(...fallsThrough);
    }
    const left = node.finalizer && this.#sets(node.finalizer) ? [] : [...new Set(after)];
    return left.slice(0, MAX_PATHS);
  }

  #sets(node: Span): boolean {
    return this.#setAt.some((at) => isIn(node, at));
  }

  /** The paths that nothing in the node can rule out. */
  #untied(node: Node, paths: Path[]): Path[] {
    if (paths.every(isCertain)) return paths;
    const words = this.#wordsIn(node);
    return paths.filter((path) => isCertain(path) || !words.some((word) => path.ties.has(word)));
  }

  #wordsIn(node: Node): string[] {
    const names = descendants(node, "name").filter((name) => !this.#tree.variables.isSelf(name));
    const others = names.filter(({ start }) => !this.#reads.some((read) => read.start === start));
    return [...others, ...descendants(node, "member")].map(({ name }) => name);
  }

  /** What a statement assigns to or calls methods on, where a flag or a list of errors may record the way taken. */
  #changedIn(node: Node): string[] {
    const targets = descendants(node, "assign").filter((one) => !this.#sets(one));
    const receivers = descendants(node, "call").filter(
      ({ parent }) => parent?.kind === "block" || parent?.kind === "handler",
    );
    return [...targets.map(({ target }) => target), ...receivers.flatMap((call) => receiverOf(call) ?? [])].flatMap(
      (one) => this.#wordsIn(one),
    );
  }
}

export function isIn(span: Span | null, offset: number): boolean {
  return span !== null && span.start < offset && offset <= span.end;
}

/** No assignment lies before it at all. */
function isCertain({ cause }: Path): boolean {
  return cause === null;
}

function tied(path: Path, words: readonly string[]): Path {
  return { cause: path.cause, ties: new Set([...path.ties, ...words]) };
}

function isConditional(node: Node): boolean {
  const isShortCircuit = descendants(node, "binary").some(({ operator }) => /^(&&|\|\||\?\?)$/.test(operator));
  return isShortCircuit || descendants(node, "if").length > 0;
}
