import type { Budget } from "../../shared/budget.ts";
import type { Call, If, Node, Switch } from "../syntax/nodes.ts";
import { descendants, simpleName, statementsOf, unwrapped } from "../syntax/shapes.ts";
import { Conditions } from "./conditions.ts";
import { confines } from "./confinement.ts";
import { isFixed } from "./constants.ts";
import { exits } from "./exits.ts";
import { argumentFor, localCallee, resultsOf } from "./local-calls.ts";
import { countBefore, memoised } from "./memo.ts";
import { CheckedValue } from "./subject.ts";

const ASSERTS = /^(assert!?|abort_unless|throw_unless|ensure!|check(Argument|State)?|require|isTrue|invariant)$/;
const ASSERTS_NOT = /^(abort_if|throw_if)$/;
const THROWS_IF_BAD =
  /^_?(validate|assert|ensure|verify|check|require)([A-Z_](?!once)|!?$)(?!.*(null|empty|blank|exist))/i;
const THROWS_IF_NO_NUMBER = /^(int|float|Integer|UUID|ip_address|parse(Int|Long)|fromString)$/;
const THROWS_IF_OUTSIDE = /^(relative_to|strip_prefix)$/;
const MAX_GATES = 40;
const WORK_PER_GATE = 5;

/** The statements of a block that can turn a value away. */
const gatesOf = memoised((parent: Node): Node[] => {
  const statements = parent.kind === "block" ? parent.statements : parent.kind === "case" ? parent.body : [];
  return statements.flatMap(gatesIn);
});

function gatesIn(wrapped: Node): Node[] {
  const statement = unwrapped(wrapped);
  switch (statement.kind) {
    case "try":
      return statement.handlers.every(({ body }) => exits(body.at(-1))) && statement.body
        ? gatesOf(statement.body)
        : [];
    case "loop":
      return statement.body ? gatesOf(statement.body) : [];
    case "assign":
      return statement.value && unwrapped(statement.value).kind === "call" ? gatesIn(statement.value) : [];
    case "if":
    case "switch":
    case "binary":
    case "other":
    case "call":
      return [statement];
    default:
      return [];
  }
}

/** Decides whether the code has already held an expression to an allow-list, a pattern, a folder or a host. */
export class Guards {
  readonly #subject: CheckedValue;
  readonly #budget: Budget;
  readonly #conditions: Conditions;
  readonly #followsCalls: boolean;

  constructor(subject: CheckedValue, budget: Budget, followsCalls = true) {
    this.#subject = subject;
    this.#budget = budget;
    this.#conditions = new Conditions(subject, (call) => followsCalls && this.#checksLocally(call));
    this.#followsCalls = followsCalls;
  }

  /** Every path to `place` passes a check of the subject. */
  holdAt(place: Node): boolean {
    for (let node = place; node.parent; node = node.parent) {
      if (this.#guardsChild(node.parent, node)) return true;
    }
    return false;
  }

  #guardsChild(parent: Node, child: Node): boolean {
    if (parent.kind === "if" && child !== parent.condition && child !== parent.setup) {
      return this.#proves(parent.condition, child === parent.consequence);
    }
    if (parent.kind === "binary" && parent.operator === "&&")
      return child === parent.right && this.#proves(parent.left, true);
    if (parent.kind === "case" && parent.parent?.kind === "switch" && parent.tests.length > 0) {
      if (this.#subject.is(parent.parent.subject) && parent.tests.every(isFixed)) return true;
    }
    if (parent.kind !== "block" && parent.kind !== "case") return false;
    const gates = gatesOf(parent);
    const end = countBefore(gates, (gate) => gate.end <= child.start);
    this.#budget.charge(Math.min(end, MAX_GATES) * WORK_PER_GATE);
    return gates.slice(Math.max(0, end - MAX_GATES), end).some((gate) => this.#rejectsOthers(gate));
  }

  #proves(condition: Node | undefined, outcome: boolean): boolean {
    return !!condition && (this.#conditions.restrict(condition, outcome) || confines(condition, this.#subject));
  }

  #rejectsOthers(gate: Node): boolean {
    switch (gate.kind) {
      case "if":
        return this.#rejectsByBranch(gate);
      case "switch":
        return this.#rejectsByDefault(gate);
      case "binary":
        return (
          /^(\|\||&&)$/.test(gate.operator) && exits(gate.right) && this.#proves(gate.left, gate.operator === "||")
        );
      case "other":
        return /assert/.test(gate.type) && this.#proves(gate.children[0], true);
      case "call":
        return this.#rejectsByThrowing(gate);
      default:
        return false;
    }
  }

  #rejectsByThrowing(call: Call): boolean {
    const name = simpleName(call) ?? "";
    if ((ASSERTS.test(name) || ASSERTS_NOT.test(name)) && this.#proves(call.args[0], ASSERTS.test(name))) return true;
    if (THROWS_IF_OUTSIDE.test(name) || name === "map_err") return confines(call, this.#subject);
    if (THROWS_IF_NO_NUMBER.test(name)) return call.parent?.kind === "block" && this.#conditions.isArgumentOf(call);
    if (THROWS_IF_BAD.test(name) && !this.#isWholeRequest(call) && this.#conditions.isTakenOnTrust(call)) return true;
    return this.#followsCalls && call.parent?.kind !== "assign" && this.#checksLocally(call);
  }

  /** `validate(request.body)` checks the shape of a form, which leaves its texts as they are. */
  #isWholeRequest({ args }: Call): boolean {
    return args.some((argument) => /^\$?(req|request|body)$/.test(simpleName(argument) ?? ""));
  }

  #rejectsByBranch({ condition, consequence, alternative }: If): boolean {
    if (this.#endsOrResets(consequence) && this.#proves(condition, false)) return true;
    if (this.#endsOrResets(alternative) && this.#proves(condition, true)) return true;
    // Each test of an `else if` chain is passed, if all the branches before it leave.
    const next = exits(consequence) ? statementsOf(alternative)[0] : undefined;
    return next?.kind === "if" && this.#rejectsByBranch(next);
  }

  #rejectsByDefault({ subject, cases }: Switch): boolean {
    const fallback = cases.find(({ tests }) => tests.length === 0);
    return this.#subject.is(subject) && (fallback?.body.some((statement) => this.#endsOrResets(statement)) ?? false);
  }

  #endsOrResets(branch: Node | null): boolean {
    const resets = (node: Node): boolean =>
      node.kind === "assign" && this.#subject.is(node.target) && !this.#subject.is(node.value);
    return exits(branch) || statementsOf(branch).some(resets);
  }

  /** The subject is passed to a function in view that decides by a check of it. */
  #checksLocally(call: Call): boolean {
    const { source, hazard } = this.#subject;
    const func = call.args.length > 0 ? localCallee(source, call) : null;
    const parameter = func?.parameters.find((one) => this.#subject.is(argumentFor(source, call, func, one)));
    if (!func?.body || !parameter) return false;
    const inner = new Guards(new CheckedValue(source, hazard, parameter.target), this.#budget, false);
    const decisions = [...resultsOf(source, func), ...descendants(func.body, "if").map(({ condition }) => condition)];
    this.#budget.charge(func.end - func.start);
    if (gatesOf(func.body).some((gate) => inner.#rejectsOthers(gate))) return true;
    return decisions.some((decision) => inner.#proves(decision, true) && !isRefusal(decision));
  }
}

/** `if (blocked.has(host)) return false` is a deny-list, however much it looks like an allow-list. */
function isRefusal({ parent }: Node): boolean {
  const last = parent?.kind === "if" ? statementsOf(parent.consequence).at(-1) : undefined;
  if (last?.kind !== "jump") return false;
  return last.how === "throw" || (last.value?.kind === "literal" && last.value.value === "false");
}
