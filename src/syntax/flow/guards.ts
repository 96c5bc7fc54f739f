import type { Binary, Call, If, Node, Switch } from "../nodes.ts";
import { positionalArguments, receiverOf, simpleName, statementsOf, unwrapped } from "../shapes.ts";
import type { Source } from "../source.ts";

/** True of its argument only when that is on a list or fits a pattern. */
const TESTS_ARGUMENT =
  /^(includes?\??|has|has_?[kK]ey\??|hasOwn(Property)?|[cC]ontains(_?[kK]ey)?|key\?|member\?|in_array|array_key_exists|indexOf|test|exec|(full)?match(es|er|\?)?|MatchString|IsMatch|is_match|preg_match|TryParse|TryGetValue|IsDefined|filter_var|ctype_\w+|equals|Equals)$/;
/** The same, as a method of the value. */
const TESTS_RECEIVER = /^(match(es|\?)?|in\?|equals|Equals|is(digit|numeric|decimal|alnum|alpha|identifier))$/;
const NAMED_AS_CHECK =
  /valid|allowed|safe|permitted|whitelist|^[iI]s_?([nN]umeric|[iI]nt|[uU]uid|UUID|[aA]lpha|[sS]lug|[iI]dent|IP)/i;
const NAMED_AS_OPPOSITE = /invalid|unsafe|disallowed/i;
const THROWS_IF_BAD = /^_?(validate|assert|ensure|verify|check|require)[A-Z_]|^validate$/i;
const ENDS_REQUEST = /^(abort|exit|die|halt|panic!?|bail!|wp_die|Fatal\w*|Exit|unreachable!)$/;

/** Control never reaches the statement after this one. */
export function exits(node: Node | null | undefined): boolean {
  if (!node) return false;
  if (node.kind === "block") return exits(node.statements.at(-1));
  if (node.kind === "if") return exits(node.consequence) && exits(node.alternative);
  if (node.kind === "binary" && node.operator === "&&") return exits(node.right);
  return node.kind === "jump" || (node.kind === "call" && ENDS_REQUEST.test(simpleName(node) ?? ""));
}

/** Decides whether the code has already held an expression to an allow-list or a pattern. */
export class Guards {
  readonly #source: Source;
  readonly #subject: string;

  constructor(source: Source, subject: Node) {
    this.#source = source;
    this.#subject = source.textOf(subject);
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
      return this.#restricts(parent.condition, child === parent.consequence);
    }
    if (parent.kind === "case" && parent.parent?.kind === "switch" && parent.tests.length > 0) {
      if (this.#isSubject(parent.parent.subject) && parent.tests.every(isFixed)) return true;
    }
    const siblings = parent.kind === "block" ? parent.statements : parent.kind === "case" ? parent.body : [];
    for (const statement of siblings) {
      if (statement === child) break;
      if (this.#rejectsOthers(statement)) return true;
    }
    return false;
  }

  #rejectsOthers(wrapped: Node): boolean {
    const statement = unwrapped(wrapped);
    switch (statement.kind) {
      case "if":
        return this.#rejectsByBranch(statement);
      case "switch":
        return this.#rejectsByDefault(statement);
      case "binary":
        return statement.operator === "||" && exits(statement.right) && this.#restricts(statement.left, true);
      case "other":
        return /assert/.test(statement.type) && this.#restricts(statement.children[0], true);
      case "call": {
        const name = simpleName(statement) ?? "";
        if (/^(assert!?|abort_unless|ensure!|checkArgument|isTrue)$/.test(name))
          return this.#restricts(statement.args[0], true);
        return THROWS_IF_BAD.test(name) && !/null|empty|blank/i.test(name) && this.#isArgumentOf(statement);
      }
      default:
        return false;
    }
  }

  #rejectsByBranch({ condition, consequence, alternative }: If): boolean {
    if (this.#endsOrResets(consequence) && this.#restricts(condition, false)) return true;
    return this.#endsOrResets(alternative) && this.#restricts(condition, true);
  }

  #rejectsByDefault({ subject, cases }: Switch): boolean {
    const fallback = cases.find(({ tests }) => tests.length === 0);
    return this.#isSubject(subject) && (fallback?.body.some((statement) => this.#endsOrResets(statement)) ?? false);
  }

  #endsOrResets(branch: Node | null): boolean {
    const resets = (node: Node): boolean =>
      node.kind === "assign" && this.#isSubject(node.target) && isFixed(node.value);
    return exits(branch) || statementsOf(branch).some(resets);
  }

  /** When the condition comes out as `outcome`, the subject is one of a known set of texts. */
  #restricts(wrapped: Node | null | undefined, outcome: boolean, depth = 0): boolean {
    if (!wrapped || depth > 20) return false;
    const node = unwrapped(wrapped);
    switch (node.kind) {
      case "unary":
        return node.operator === "!" && this.#restricts(node.operand, !outcome, depth + 1);
      case "binary":
        return this.#restrictsByOperator(node, outcome, depth + 1);
      case "index":
        return outcome && this.#isSubject(node.index);
      case "call":
        return this.#restrictsByCall(node, outcome, depth + 1);
      case "member":
        return node.name === "Success" && this.#restricts(node.object, outcome, depth + 1);
      case "name":
        return this.#restrictsByResult(node, outcome, depth + 1);
      default:
        return false;
    }
  }

  #restrictsByOperator({ operator, left, right }: Binary, outcome: boolean, depth: number): boolean {
    if (operator === "&&" || operator === "||") {
      const sides = [left, right].map((side) => this.#restricts(side, outcome, depth));
      return (operator === "&&") === outcome ? sides.includes(true) : !sides.includes(false);
    }
    if (operator === "in" || operator === "=~") return outcome && this.#isSubject(left);
    if (operator === "not in" || operator === "!~") return !outcome && this.#isSubject(left);
    if (this.#isSubject(left)) return isFixed(right) && operator === (outcome ? "==" : "!=");
    // A check compared with the value that it gives on failure: `match(x) == null`, `indexOf(x) < 0`.
    const compared = this.#source.textOf(right).toLowerCase();
    const failed = /^(null|nil|none|false|undefined|0|-1)$/.test(compared);
    if (!failed && !/^(true|1)$/.test(compared)) return false;
    const meansEqual = operator === "==" || operator === "<";
    return this.#restricts(left, (meansEqual !== failed) === outcome, depth);
  }

  #restrictsByCall(call: Call, outcome: boolean, depth: number): boolean {
    const name = simpleName(call) ?? "";
    const receiver = receiverOf(call);
    if (name === "isset") return this.#restricts(call.args[0], outcome, depth);
    if (NAMED_AS_OPPOSITE.test(name)) return !outcome && this.#isArgumentOf(call);
    if (!outcome) return false;
    if ((TESTS_ARGUMENT.test(name) || NAMED_AS_CHECK.test(name)) && this.#isArgumentOf(call)) return true;
    if (receiver?.kind !== "call") return TESTS_RECEIVER.test(name) && this.#isSubject(receiver);
    // `pattern.matcher(x).matches()` and `x.chars().all(…)`.
    if (/^(all|All|allMatch)$/.test(name)) return this.#isSubject(receiverOf(receiver));
    return /^(matches|is_ok|is_some)$/.test(name) && this.#restrictsByCall(receiver, outcome, depth);
  }

  /** A check whose result was kept in a variable, such as Go's `_, ok := allowed[x]` or `err := validate(x)`. */
  #restrictsByResult(node: Node, outcome: boolean, depth: number): boolean {
    const binding = this.#source.variables.of(node)?.bindings.findLast((one) => one.node.end <= node.start);
    const value = binding?.value;
    if (!value) return false;
    if (simpleName(node) !== "err") return this.#restricts(value, outcome, depth);
    const parses =
      value.kind === "call" && /^(Atoi|Parse(Int|Uint|Float|IP)?|[vV]alidate\w*)$/.test(simpleName(value) ?? "");
    return !outcome && parses && this.#isArgumentOf(value);
  }

  #isArgumentOf(call: Call): boolean {
    return positionalArguments(call).some((argument) => this.#isSubject(argument));
  }

  #isSubject(node: Node | null): boolean {
    if (node === null) return false;
    const inner = unwrapped(node);
    const receiver = inner.kind === "call" && inner.args.length === 0 ? receiverOf(inner) : null;
    if (
      receiver &&
      /^(as_str|to_s|toString|to_?[lLuU]\w+|ToLower\w*|ToUpper\w*|lower|upper|downcase)$/.test(simpleName(inner) ?? "")
    ) {
      return this.#isSubject(receiver);
    }
    return inner.end - inner.start === this.#subject.length && this.#source.textOf(inner) === this.#subject;
  }
}

export function isConstantName(name: string | null): boolean {
  return (
    name !== null && /^_{0,2}[A-Z][A-Z\d_]+$/.test(name) && !/^_(GET|POST|REQUEST|COOKIE|SERVER|FILES)$/.test(name)
  );
}

function isFixed(node: Node | null): boolean {
  if (node?.kind === "binary") return node.operator === "|" && isFixed(node.left) && isFixed(node.right);
  if (node?.kind === "other") return node.children.length > 0 && node.children.every(isFixed);
  return node !== null && (node.kind === "literal" || isConstantName(simpleName(node)));
}
