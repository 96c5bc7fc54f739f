import { namesAlong } from "../../../code/syntax/library-calls.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { descendants, enclosingSymbol, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isNull } from "../../../code/syntax/truth.ts";
import { siblingsOf, startingIn } from "../../../code/syntax/usage.ts";
import { withoutSpacing } from "../../../shared/wording.ts";
import { changedMatching, counterpartOf, holderOf, removedEvidence } from "../both-sides.ts";
import type { ChangeRule } from "../rule.ts";
import { showerOf } from "../show.ts";

const ASSERTS = /assert|expect|require\.|raises/i;
const EXACT = /^(to|assert_?|Are|is)?(be|(strict|deep|deepStrict)?_?(equals?|eql?)(To)?|same|HaveLength)!?$/i;
const LOOSE =
  /^(toBe(Defined|Truthy|GreaterThan(OrEqual)?|InstanceOf)|(assert_?)?(is_?)?not_?(null|none|nil|empty)|assert_?(True|Greater\w*|IsInstance)|assert|ok|be_(present|truthy))$/i;
const EXPECTS_ERROR = /^(toThrow(Error)?|raises|assertRaises|assert_raises|raise_error|expectException)$/;
const PREDICATE = /(^|\W)(is|has|can)[A-Z_]\w*(\(\))?$/;
const ANY_ERROR = /^(Base)?(Exception|Error|StandardError|Throwable)$/;

interface Assertion {
  node: Node;
  /** It allows one outcome, or many. */
  isExact: boolean;
  /** The text of the values that it speaks of. */
  subjects: string[];
}

function ofCondition(node: Node, condition: Node, textOf: (node: Node) => string): Assertion | null {
  if (condition.kind !== "binary") return { node, isExact: false, subjects: [textOf(condition)] };
  const { operator, left, right } = condition;
  const isLoose =
    (operator === "!=" && isNull(right)) ||
    /^[<>]/.test(operator) ||
    (operator === "in" && right.kind === "collection");
  return operator === "==" || isLoose ? { node, isExact: !isLoose, subjects: [textOf(left)] } : null;
}

function assertionOf(source: Source, node: Node): Assertion | null {
  const textOf = (part: Node): string => withoutSpacing(source.textOf(part));
  if (node.kind === "other") return node.children[0] ? ofCondition(node, node.children[0], textOf) : null;
  if (node.kind !== "call") return null;
  const [first] = node.args;
  const isMatched = simpleName(node) === "to" && first !== undefined;
  const name = simpleName(isMatched ? first : node) ?? "";
  const given = descendants(node.callee, "call").find((call) => /^(expect|assertThat)$/.test(simpleName(call) ?? ""));
  if (EXPECTS_ERROR.test(name)) {
    const isExact = first !== undefined && !ANY_ERROR.test(simpleName(first) ?? "");
    return { node, isExact, subjects: [`error of ${given ? textOf(given) : ""}`] };
  }
  const values = (given ?? node).args.filter((argument) => argument.kind !== "literal" && simpleName(argument) !== "t");
  if (namesAlong(node).includes("not"))
    return /^toBe(Null|Undefined)$/.test(name) ? { node, isExact: false, subjects: values.map(textOf) } : null;
  if (EXACT.test(name)) return { node, isExact: true, subjects: values.map(textOf) };
  return LOOSE.test(name) && values[0] ? ofCondition(node, values[0], textOf) : null;
}

function assertionsIn(source: Source, holder: Node): Assertion[] {
  const statements = startingIn(source, "other", holder).filter(({ type }) => type === "assert_statement");
  const calls = startingIn(source, "call", holder).filter(
    (call) =>
      (siblingsOf(call) || /^(try|unary)$/.test(call.parent?.kind ?? "")) && ASSERTS.test(source.textOf(call.callee)),
  );
  return [...statements, ...calls].flatMap((node) => assertionOf(source, node) ?? []);
}

/** `assertTrue(x)` says no less than `assertEqual(x, true)`, or than any value of a predicate. */
function expectsTrue(source: Source, { node, subjects }: Assertion): boolean {
  const expected = subjects.reduce((text, subject) => text.replace(subject, ""), withoutSpacing(source.textOf(node)));
  return /\b(true|false)\b/i.test(expected) || subjects.some((subject) => PREDICATE.test(subject));
}

export const weakenedAssertion: ChangeRule = {
  id: "weakened-assertion",
  summary: "A test that expected one value or error now accepts nearly any.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  cleanCode: "T1",
  roles: { test: "Medium" },
  *checkChange(context) {
    const { file, parsed, change } = context;
    if (
      file.role !== "test" ||
      (["old", "new"] as const).some((side) => changedMatching(file, side, ASSERTS).length === 0)
    )
      return;
    const changesCode = change.files.some(({ role, dialect }) => role === "source" && dialect);
    for (const source of parsed.sources("old")) {
      for (const old of assertionsIn(source, source.root)) {
        const oldLine = source.lineAt(old.node.start);
        if (!old.isExact || !file.isRemoved(oldLine) || expectsTrue(source, old)) continue;
        const after = counterpartOf({ source, node: holderOf(source, old.node) }, oldLine, context);
        if (!after) continue;
        const lineOf = ({ node }: Assertion): number => after.source.lineAt(node.start);
        const added = assertionsIn(after.source, after.node).filter((one) => file.isAdded(lineOf(one)));
        const weak = added.find(({ isExact, subjects }) => !isExact && old.subjects.includes(subjects[0] ?? ""));
        const subject = weak?.subjects[0] ?? "";
        if (!weak || added.some((one) => one !== weak && one.subjects.some((text) => text.includes(subject)))) continue;
        const line = lineOf(weak);
        yield {
          line,
          symbol: enclosingSymbol(weak.node),
          severity: changesCode ? "Medium" : "Low",
          title: `An assertion is weakened to ${showerOf(after.source, change)(weak.node)}`,
          detail: `It was ${showerOf(source, change)(old.node)}. The test now passes on wrong results too${changesCode ? ", in a change that also edits the code" : ""}.`,
          evidence: [removedEvidence(file, oldLine), { file: file.path, line, quote: file.lineAt(line) ?? "" }],
        };
      }
    }
  },
};
