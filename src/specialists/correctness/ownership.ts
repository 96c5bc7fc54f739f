/** Follows a resource through its function, to see who is left to release it. */
import { argumentFor, localCallee } from "../../syntax/flow/local-calls.ts";
import type { Resource } from "../../syntax/library.ts";
import { iterationOf } from "../../syntax/library-calls.ts";
import type { Assign, Call, Node } from "../../syntax/nodes.ts";
import { simpleName } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import { isDiscarded, mentionsOf, methodCalledOn, wrapped } from "../../syntax/usage.ts";
import type { Variable } from "../../syntax/variables.ts";
import { contains, enclosing } from "../../syntax/walk.ts";

const RELEASES =
  /close|dispose|release|cleanup|^(end|endSession|destroy|quit|logout|finish|disconnect|stop|shutdown\w*|commit|rollback|kill|terminate|wait(_\w+)?|try_wait|putconn|checkin|free|returnResource|unlink|detach|__exit__)(Async)?$/i;
const TAKES_OVER =
  /^(add|append|push|put|set|insert|register|store|attach|offer|enqueue|track|defer|spawn|submit|resolve|enter_(async_)?context|callback|closing|pipe(line)?$|send_?file|create_task|start|serve|using|use$|File$|Ok$|Some$|ok$|body$|of$|emit|fdopen)/i;
const WRAPS =
  /^(New|new$|new_|With|wrap|Wrap|from|From|create|Create|make|build|[A-Z]\w*(Reader|Writer|Response|Wrapper|Stream|Client|Handler)$)|^(reader|writer)$/;
const MAX_STEPS = 4;

export interface Fate {
  /** The first variable that holds it. */
  holder: Assign | null;
  /** It is returned, stored or given to something that will release it. */
  isHandedOn: boolean;
  releases: Node[];
}

export function fateOf(source: Source, opening: Call, resource: Resource): Fate {
  const follower = new Follower(source, opening, resource);
  follower.follow(opening, 0);
  return follower.fate;
}

class Follower {
  readonly fate: Fate = { holder: null, isHandedOn: false, releases: [] };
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
    const node = wrapped(expression);
    const { parent } = node;
    if (isDiscarded(this.#source, node) || isTested(node)) return;
    if (parent?.kind === "member") this.#followMember(node, parent.name, steps);
    else if (parent?.kind === "assign") this.#followAssignment(node, parent, steps);
    else if (parent?.kind === "call" && parent.callee === node) this.fate.releases.push(parent);
    else if (parent?.kind === "call") this.#followArgument(node, parent, steps);
    else if (parent?.kind === "pair" && parent.parent?.kind === "call")
      this.#followArgument(parent, parent.parent, steps);
    else if (parent?.kind === "binary" && /^(\|\||\?\?)$/.test(parent.operator)) this.follow(parent, steps);
    else if (parent?.kind !== "loop" && parent?.kind !== "binary" && parent?.kind !== "index") this.#handOn();
  }

  #followMember(node: Node, name: string, steps: number): void {
    const call = methodCalledOn(node);
    const member = node.parent ?? node;
    if (RELEASES.test(name) && !/^(is|closed)/i.test(name)) this.fate.releases.push(call ?? member);
    else if (call && this.#source.language.library.resources.chained?.test(name)) this.follow(call, steps);
    // What is released may be a part of the value, as the body is of a response.
    else if (this.#resource.release.includes(`.${name}.`)) this.follow(member, steps + 1);
    else if (call && /^(cursor|body|createReadStream|readLines|readableWebStream|iterator)$/.test(name))
      this.#followWrapper(call, steps, false);
  }

  #followAssignment(node: Node, assign: Assign, steps: number): void {
    if (assign.value !== node) return;
    const isScoped = assign.operator === "using" || assign.modifiers.includes("using") || assign.parent?.kind === "try";
    const { target } = assign;
    const position = steps === 0 ? (this.#resource.position ?? 0) : 0;
    const held =
      target.kind === "collection" ? target.items[position] : target.kind === "call" ? target.args[0] : target;
    this.fate.holder ??= assign;
    if (held && simpleName(held) === "_" && !isScoped) return;
    const variable = held?.kind === "name" ? this.#source.variables.of(held) : null;
    if (isScoped || !variable || !this.#isLocal(variable)) this.#handOn();
    else this.#followVariable(variable, enclosing(assign, "function"), steps + 1);
    if (
      this.#source.language.scoping.implicitReturn &&
      !assign.declares &&
      !isDiscarded(this.#source, assign) &&
      assign.parent?.kind === "block"
    )
      this.#handOn();
  }

  #followVariable(variable: Variable, home: Node | null, steps: number): void {
    if (this.#seen.has(variable)) return;
    this.#seen.add(variable);
    for (const use of mentionsOf(this.#source, variable)) {
      if (
        variable.bindings.some(
          ({ node }) => (node.kind === "assign" || node.kind === "parameter") && contains(node.target, use),
        )
      )
        continue;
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
    if (RELEASES.test(name)) this.fate.releases.push(call);
    else if (isDetached || call.callee.kind === "function" || steps > MAX_STEPS) this.#handOn();
    else if (callee && variable && this.#source.isComplete(callee)) this.#followHelper(variable, callee, steps);
    else if (
      call.form === "new" ||
      WRAPS.test(name) ||
      (/^[A-Z]/.test(name) && this.#source.language.scoping.variables === "function")
    )
      this.#followWrapper(call, steps, true);
    else if (TAKES_OVER.test(name) || (this.#resource.isReleasedByHelpers && argument.kind === "name")) this.#handOn();
  }

  #followHelper(parameter: Variable, helper: Node, steps: number): void {
    const before = this.fate.releases.length;
    this.#followVariable(parameter, helper, steps + 1);
    if (this.fate.releases.length > before) this.#handOn();
  }

  /** What is built around a resource owns it from then on. */
  #followWrapper(call: Call, steps: number, closesIt: boolean): void {
    const before = this.fate.releases.length;
    const isUsedAtOnce = /^(start|run|Start|Run|Serve)/.test(simpleName(methodCalledOn(call) ?? call) ?? "");
    const isScoped = call.parent?.kind === "try" || call.parent?.parent?.kind === "try";
    if (isUsedAtOnce) this.#handOn();
    else if (closesIt || !isScoped) this.follow(call, steps + 1);
    if (!closesIt && simpleName(call) === "cursor") this.fate.releases.length = before;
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

function isTested(node: Node): boolean {
  const { parent } = node;
  return (parent?.kind === "if" && parent.condition === node) || (parent?.kind === "unary" && parent.operator === "!");
}
