/** Follows a resource through its function, to see who is left to release it. */
import { argumentFor, localCallee } from "../../../code/flow/local-calls.ts";
import type { Resource } from "../../../code/syntax/library.ts";
import { iterationOf } from "../../../code/syntax/library-calls.ts";
import type { Assign, Call, Node } from "../../../code/syntax/nodes.ts";
import { contains, enclosing, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isDiscarded, mentionsOf, methodCalledOn, wrapped } from "../../../code/syntax/usage.ts";
import type { Variable } from "../../../code/syntax/variables.ts";

const RELEASES =
  /close|dispose|release|cleanup|^(end|endSession|destroy|quit|logout|finish|disconnect|stop|shutdown\w*|commit|rollback|kill|terminate|wait(_\w+)?|try_wait|putconn|checkin|free|returnResource|unlink|detach|__exit__)(Async)?$/i;
const TAKES_OVER =
  /^(add|append|push|put|set|insert|register|store|attach|offer|enqueue|track|defer|spawn|submit|resolve|enter_(async_)?context|callback|closing|pipe(line|To)?$|send_?file|create_task|start|serve|using|use$|File$|Ok$|Some$|ok$|body$|of$|emit|fdopen)/i;
const WRAPS =
  /^(New|new$|new_|With|wrap|Wrap|toWeb|from|From|create|Create|make|build|[A-Z]\w*(Reader|Writer|Response|Wrapper|Stream|Client|Handler)$)|^(reader|writer)$/;
/** Members that give a stream which closes its source at its end. */
const CLOSES_WHEN_READ = /^(body|readable|writable|createReadStream|readLines|readableWebStream)$/;
const ONLY_USES = /^(Fprint|Copy|Read|Write|Print|Errorf|Sprint)/;
const MAX_STEPS = 4;

export interface Fate {
  /** The first variable that holds it. */
  holder: Assign | null;
  /** It is returned, stored or given to something that will release it. */
  isHandedOn: boolean;
  releases: Node[];
  /** How many expressions were looked at. */
  work: number;
}

export function fateOf(source: Source, opening: Call, resource: Resource): Fate {
  const follower = new Follower(source, opening, resource);
  follower.follow(opening, 0);
  return follower.fate;
}

class Follower {
  readonly fate: Fate = { holder: null, isHandedOn: false, releases: [], work: 0 };
  readonly #source: Source;
  readonly #opening: Call;
  readonly #resource: Resource;
  readonly #seen = new Set<Variable>();

  constructor(source: Source, opening: Call, resource: Resource) {
    this.#source = source;
    this.#opening = opening;
    this.#resource = resource;
  }

  /** `steps` counts the variables and wrappers between the resource and this expression. */
  follow(expression: Node, steps: number): void {
    this.fate.work++;
    const node = wrapped(expression);
    const { parent } = node;
    if (isDiscarded(this.#source, node) || isTested(node)) return;
    if (parent?.kind === "member") this.#followMember(node, parent.name, steps);
    else if (parent?.kind === "assign") this.#followAssignment(node, parent, steps);
    else if (parent?.kind === "call" && parent.callee === node) this.fate.releases.push(parent);
    else if (parent?.kind === "call") this.#followArgument(node, parent, steps);
    else if (parent?.kind === "pair") this.#followEntry(parent, steps);
    else if (parent?.kind === "binary" && /^(\|\||\?\?)$/.test(parent.operator)) this.follow(parent, steps);
    else if (parent?.kind !== "loop" && parent?.kind !== "binary" && parent?.kind !== "index") this.#handOn();
  }

  /** A keyword argument, or an entry of a map that is given as one, is only lent. Any other map keeps it. */
  #followEntry(entry: Node, steps: number): void {
    const { parent } = entry;
    if (parent?.kind === "call") this.#followArgument(entry, parent, steps);
    else if (parent?.parent?.kind === "pair") this.follow(parent, steps);
    else this.#handOn();
  }

  #followMember(node: Node, name: string, steps: number): void {
    const call = methodCalledOn(node);
    const member = node.parent ?? node;
    if (RELEASES.test(name) && !/^(is|closed)/i.test(name)) this.fate.releases.push(call ?? member);
    else if (call && this.#source.language.library.resources.chained?.test(name)) this.follow(call, steps);
    // What is released may be a part of the value, as the body is of a response.
    else if (this.#resource.release.includes(`.${name}.`)) this.follow(member, steps + 1);
    else if (call && this.#borrows(call)) this.#followWrapper(call, steps);
    else if (CLOSES_WHEN_READ.test(name) || this.#source.language.library.resources.closers?.test(name)) this.#handOn();
  }

  #followAssignment(node: Node, assign: Assign, steps: number): void {
    if (assign.value !== node) return;
    const { target } = assign;
    const position = steps === 0 ? (this.#resource.position ?? 0) : 0;
    const held =
      target.kind === "collection" ? target.items[position] : target.kind === "call" ? target.args[0] : target;
    this.fate.holder ??= assign;
    if (held && simpleName(held) === "_" && !isScoped(assign)) return;
    const variable = held?.kind === "name" ? this.#source.variables.of(held) : null;
    if (isScoped(assign) || !variable || !this.#isLocal(variable)) this.#handOn();
    else this.#followVariable(variable, enclosing(assign, "function"), steps + 1);
    // An assignment that ends a function gives the function its result.
    if (assign.parent?.kind === "block" && !assign.declares && !isDiscarded(this.#source, assign)) this.#handOn();
  }

  #followVariable(variable: Variable, home: Node | null, steps: number): void {
    if (this.#seen.has(variable)) return;
    this.#seen.add(variable);
    for (const use of mentionsOf(this.#source, variable)) {
      if (isTarget(use)) continue;
      const before = this.fate.releases.length;
      this.follow(use, steps);
      if (this.fate.releases.length === before && this.#outlives(use, home)) this.#handOn();
    }
  }

  #followArgument(argument: Node, call: Call, steps: number): void {
    const name = simpleName(call) ?? "";
    const callee = localCallee(this.#source, call);
    const parameter = callee?.parameters.find((one) => argumentFor(this.#source, call, callee, one) === argument);
    const variable = parameter && this.#source.variables.of(parameter.target);
    const isDetached = call.parent?.kind === "unary" && /^(go|defer)$/.test(call.parent.operator);
    // Where there is no `new`, a capital letter marks a constructor.
    const constructs =
      call.form === "new" || (/^[A-Z]/.test(name) && this.#source.language.scoping.variables === "function");
    const mayRelease = this.#resource.isReleasedByHelpers && argument.kind === "name" && !ONLY_USES.test(name);
    if (this.#source.language.library.resources.onlyUse?.test(name)) return;
    if (RELEASES.test(name)) this.fate.releases.push(call);
    else if (isDetached || call.callee.kind === "function" || steps > MAX_STEPS) this.#handOn();
    else if (callee && variable && this.#source.isComplete(callee)) this.#followHelper(variable, callee, steps);
    else if (constructs || WRAPS.test(name)) this.#followWrapper(call, steps);
    else if (TAKES_OVER.test(name) || mayRelease) this.#handOn();
  }

  #followHelper(parameter: Variable, helper: Node, steps: number): void {
    const before = this.fate.releases.length;
    this.#followVariable(parameter, helper, steps + 1);
    if (this.fate.releases.length > before) this.#handOn();
  }

  /** What is built around a resource owns it from then on. A borrower only keeps it alive. */
  #followWrapper(call: Call, steps: number): void {
    if (/^(start|run|serve)/i.test(simpleName(methodCalledOn(call) ?? call) ?? "")) this.#handOn();
    const before = this.fate.releases.length;
    if (!this.#borrows(call)) this.follow(call, steps + 1);
    else if (!isScoped(wrapped(call).parent)) {
      this.follow(call, steps + 1);
      this.fate.releases.length = before;
    }
  }

  #borrows(call: Call): boolean {
    return this.#source.language.library.resources.borrowers?.test(simpleName(call) ?? "") ?? false;
  }

  #isLocal({ scope, bindings }: Variable): boolean {
    const home = enclosing(this.#opening, "function");
    const isShared = bindings.some(
      ({ node }) =>
        node.kind === "parameter" ||
        (node.kind === "assign" && node.modifiers.some((word) => /^(result|static|export)$/.test(word))),
    );
    return (
      !isShared &&
      scope.kind !== "class" &&
      (!home || (scope !== this.#source.root && (scope === home || !contains(scope, home))))
    );
  }

  /** It is used in a closure that may run after the function has ended. */
  #outlives(use: Node, home: Node | null): boolean {
    for (let func = enclosing(use, "function"); func && func !== home; func = enclosing(func, "function")) {
      if (!iterationOf(this.#source, func) && !func.modifiers.includes("block")) return true;
    }
    return false;
  }

  #handOn(): void {
    this.fate.isHandedOn = true;
  }
}

/** A declaration that releases its value at the end of the block. */
function isScoped(node: Node | null): boolean {
  if (node?.kind !== "assign") return false;
  return node.operator === "using" || node.modifiers.includes("using") || node.parent?.kind === "try";
}

function isTarget(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "assign" || parent?.kind === "parameter") return parent.target === node;
  return parent?.kind === "collection" && isTarget(parent);
}

function isTested(node: Node): boolean {
  const { parent } = node;
  return (parent?.kind === "if" && parent.condition === node) || (parent?.kind === "unary" && parent.operator === "!");
}
