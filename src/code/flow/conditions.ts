/** What the outcome of a condition proves about an expression. */
import type { Binary, Call, Node } from "../syntax/nodes.ts";
import { positionalArguments, receiverOf, simpleName, unwrapped } from "../syntax/shapes.ts";
import { isFixed } from "./constants.ts";
import { localCallee } from "./local-calls.ts";
import { isTight, matchesStrangers, patternAmong } from "./patterns.ts";
import { isSpelt } from "./spellings.ts";
import type { CheckedValue } from "./subject.ts";

const MAX_DEPTH = 20;

/** True of its argument only when that is on a list or is a number. */
const TESTS_ARGUMENT =
  /^(includes?\??|has|has_?[kK]ey\??|hasOwn(Property)?|[cC]ontains(_?[kK]ey)?|key\?|member\?|in_array|array_key_exists|array_search|indexOf|TryParse(Exact)?|TryGetValue|IsDefined|ctype_\w+|[eE]quals\w*|matches!|Is(Letter|Digit)\w*)$/;
/** The same, as a method of the value. */
const TESTS_RECEIVER = /^(in\?|[eE]quals\w*|eql\?|is(digit|numeric|decimal|alnum|alpha|identifier))$/;
const TESTS_PATTERN = /^(test|exec|search|(full)?match(es|er|\?)?|Match(String)?|IsMatch|is_match|preg_match)$/;
const TESTS_HOST = /^((str_)?ends?_?with\??|HasSuffix)$/i;
const NAMED_AS_CHECK =
  /valid|allow|safe|permitted|trusted|whitelist|within|inside|^is_?(numeric|int|uuid|alpha|slug|ident|ip|digit|known|supported)|^is\w*(date|datetime|number|integer|guid|hex|colou?r)$/i;
const NAMED_AS_OPPOSITE = /invalid|unsafe|disallowed|untrusted|^isNaN$/i;
const PASSES_RESULT_ON = /^(matches|find|is_ok|is_some|isPresent|present\?|Success)$/;
const REVERSES_RESULT = /^(is_err|is_none|nil\?)$/;
const PARSES = /^(strconv\.(Atoi|Parse\w+)|(uuid|netip|time)\.Parse\w*)$/;

/** Whether a function that is in view checks the argument that the subject is passed as. */
export type LocalCheck = (call: Call) => boolean;

export class Conditions {
  readonly #subject: CheckedValue;
  readonly #checksLocally: LocalCheck;

  constructor(subject: CheckedValue, checksLocally: LocalCheck) {
    this.#subject = subject;
    this.#checksLocally = checksLocally;
  }

  /** When the condition comes out as `outcome`, the subject is one of a known set of texts. */
  restrict(wrapped: Node | null | undefined, outcome: boolean, depth = 0): boolean {
    if (!wrapped || depth > MAX_DEPTH) return false;
    const node = unwrapped(wrapped);
    switch (node.kind) {
      case "unary":
        return node.operator === "!" && this.restrict(node.operand, !outcome, depth + 1);
      case "binary":
        return this.#byOperator(node, outcome, depth + 1);
      case "index":
        return outcome && this.#subject.is(node.index);
      case "call":
        return this.#byCall(node, outcome, depth + 1);
      case "member":
        return PASSES_RESULT_ON.test(node.name) && this.restrict(node.object, outcome, depth + 1);
      case "assign":
        return this.restrict(node.value, outcome, depth + 1);
      case "name":
        return this.#byResult(node, outcome, depth + 1);
      default:
        return false;
    }
  }

  isArgumentOf(call: Call): boolean {
    return positionalArguments(call).some((argument) => this.#subject.is(argument));
  }

  /** A name promises a check. A URL can be valid and still lead anywhere, so that code is read if it is in view. */
  isTakenOnTrust(call: Call): boolean {
    const { hazard, source } = this.#subject;
    const isOnlyValid = hazard === "url" && !/allow|safe|trusted|public|permitted/i.test(simpleName(call) ?? "");
    return this.isArgumentOf(call) && !(isOnlyValid && localCallee(source, call));
  }

  #byOperator(node: Binary, outcome: boolean, depth: number): boolean {
    const { operator, left, right } = node;
    const subject = this.#subject;
    if (operator === "&&" || operator === "||") {
      const sides = [left, right].map((side) => this.restrict(side, outcome, depth));
      return (operator === "&&") === outcome ? sides.includes(true) : !sides.includes(false);
    }
    if (operator === "in" || operator === "not in") return outcome === (operator === "in") && subject.is(left);
    if (operator === "instanceof") return outcome && subject.is(left) && isFixed(right);
    if (operator !== "=~" && operator !== "!~") return this.#byComparison(node, outcome, depth);
    return this.#byPattern([left, right], outcome === (operator === "=~"), false);
  }

  #byComparison({ operator, left, right }: Binary, outcome: boolean, depth: number): boolean {
    const subject = this.#subject;
    const compared = subject.source.textOf(right).toLowerCase();
    const failed = /^(null|nil|none|false|undefined|0|-1)$/.test(compared);
    if (failed || /^(true|1)$/.test(compared)) {
      // A check compared with the value that it gives on failure: `match(x) == null`, `indexOf(x) < 0`.
      const meansEqual = operator === "==" || operator === "<";
      return this.restrict(left, (meansEqual !== failed) === outcome, depth);
    }
    if (operator !== (outcome ? "==" : "!=")) return false;
    const pins = (side: Node, other: Node): boolean => subject.hasHost(side) || (subject.is(side) && isFixed(other));
    return pins(left, right) || pins(right, left);
  }

  #byPattern(operands: ReadonlyArray<Node | null>, matched: boolean, matchesWhole: boolean): boolean {
    const subject = this.#subject;
    const others = operands.filter((operand) => !subject.is(operand));
    if (others.length === operands.length) return false;
    const pattern = patternAmong(subject.source, others);
    if (pattern === null) return matched;
    return matchesStrangers(pattern) && !matchesWhole
      ? !matched
      : matched && isTight(pattern, subject.hazard, matchesWhole);
  }

  #byCall(call: Call, outcome: boolean, depth: number): boolean {
    const name = simpleName(call) ?? "";
    const receiver = receiverOf(call);
    if (name === "isset" || name === "bool") return this.restrict(call.args[0], outcome, depth);
    if (receiver && call.args.length === 0 && (PASSES_RESULT_ON.test(name) || REVERSES_RESULT.test(name))) {
      return this.restrict(receiver, outcome !== REVERSES_RESULT.test(name), depth);
    }
    if (this.#checksLocally(call)) return true;
    if (TESTS_PATTERN.test(name)) {
      return this.#byPattern([receiver, ...call.args.slice(0, 2)], outcome, /^(fullmatch|matche[sr])$/.test(name));
    }
    if (NAMED_AS_OPPOSITE.test(name)) return !outcome && this.isArgumentOf(call);
    if (/^(any|some|anyMatch|is_some_and|map_or|ContainsFunc)\??$/i.test(name)) return this.#byAny(call, outcome);
    return outcome && this.#passes(call, name, receiver);
  }

  /** "Any character of it is…" looks for a bad one, and "any of the list is it" for a good one. */
  #byAny(call: Call, outcome: boolean): boolean {
    const receiver = receiverOf(call);
    const subject = this.#subject;
    if (subject.hasHost(call)) return outcome;
    return subject.feeds(receiver)
      ? !outcome && /!|\bnot\b/.test(subject.source.textOf(call))
      : outcome && subject.feeds(call);
  }

  #passes(call: Call, name: string, receiver: Node | null): boolean {
    const subject = this.#subject;
    const [first, second] = call.args;
    if (/^(all|every|allMatch)\??$/i.test(name)) return subject.feeds(call);
    if (TESTS_HOST.test(name)) return subject.hasHost(call);
    if (name === "filter_var")
      return subject.is(first) && /INT|FLOAT|BOOL|IP|REGEXP/.test(simpleName(second ?? call) ?? "");
    // `strings.Contains(subject, "…")` searches the subject, and does not look it up.
    if (name === "Contains" && second?.kind === "literal") return false;
    if (TESTS_ARGUMENT.test(name) && this.isArgumentOf(call)) return true;
    if (/^(get|Get|parse)$/.test(name)) return subject.is(name === "parse" ? receiver : first);
    if (NAMED_AS_CHECK.test(name)) return this.isTakenOnTrust(call);
    return TESTS_RECEIVER.test(name) && subject.is(receiver);
  }

  /** A check whose result was kept in a variable, such as Go's `_, ok := allowed[x]` or `err := validate(x)`. */
  #byResult(node: Node, outcome: boolean, depth: number): boolean {
    const { source } = this.#subject;
    const value = source.variables.of(node)?.bindings.findLast((one) => one.node.end <= node.start)?.value;
    if (!value) return false;
    if (!/^err(or)?$|Err$/.test(simpleName(node) ?? "")) return this.restrict(value, outcome, depth);
    if (outcome || value.kind !== "call") return false;
    if (isSpelt(source, value, PARSES)) return this.isArgumentOf(value);
    return (
      this.#checksLocally(value) ||
      (/^(valid|check|ensure|verify)/i.test(simpleName(value) ?? "") && this.isTakenOnTrust(value))
    );
  }
}
