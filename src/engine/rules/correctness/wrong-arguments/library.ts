import { apiOf } from "../../../../code/syntax/library-calls.ts";
import type { Call } from "../../../../code/syntax/nodes.ts";
import { isSpread, positionalArguments, receiverOf, simpleName, stringValue } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { code, listed, plural } from "../../../../shared/wording.ts";
import type { RuleMessage } from "../../rule.ts";

/** A call of the standard logger with a keyword that it lacks, or with values that its message has no place for. */
function misfitOfLogging(call: Call, source: Source): RuleMessage | null {
  const mayMisfit = call.args.length > 1 || stringValue(call.args[0])?.includes("%s");
  const logger = mayMisfit ? apiOf(source, call, source.language.library.signatures?.loggers) : undefined;
  if (!logger) return null;
  const name = code(source.textOf(call.callee));
  const keyword = call.args.find((one) => one.kind === "pair" && logger.keywords?.includes(one.key ?? "") === false);
  if (keyword?.kind === "pair" && logger.keywords) {
    return {
      title: `${name} has no parameter ${code(keyword.key ?? "")}`,
      detail: `It takes only ${listed(logger.keywords.map(code))} by name, and throws on any other once its level is switched on.`,
    };
  }
  const [message, ...values] = positionalArguments(call);
  const parts = message?.kind === "template" ? message.parts : [message];
  if (stringValue(message) === null && message?.kind !== "template") return null;
  const text = parts
    .map((part) => stringValue(part) ?? "")
    .join("")
    .replaceAll("%%", "");
  const places = text.split("%").length - 1;
  // With no values the message is shown as it is, so only a `%s` that stands as a word proves that one is lost.
  const isPlainText = values.length === 0 && !(message?.kind === "literal" && /(^|\s)%s([\s.,]|$)/.test(text));
  if (isPlainText || values.length === places || values.some(isSpread) || /%[(*]|%\.\*|\{/.test(text)) return null;
  return {
    title: `${name} is given ${plural(values.length, "value")} for ${plural(places, "placeholder")}`,
    detail: `The logger fills the message's \`%\` placeholders from the arguments after it. ${values.length === 0 ? "With none, it prints the placeholder itself." : "When they differ in number, it prints an error of its own and the message is lost."}`,
    fix: "Give the message one `%s` for each value.",
    severity: "Medium",
  };
}

function misfitOfCondition(call: Call, source: Source): RuleMessage | null {
  const operator = call.args.length === 2 && call.callee.kind === "member" ? stringValue(call.args[1]) : null;
  const name = simpleName(call) ?? "";
  if (!/^([<>!]?=|<>?|>|like)$/i.test(operator ?? "") || !source.language.library.signatures?.conditions?.test(name))
    return null;
  return {
    title: `${code(name)} is given an operator but no value`,
    detail: `With two arguments the second is the value, so the column is compared with the text ${code(operator ?? "")}.`,
    fix: "Pass the value as the third argument.",
    severity: "Medium",
  };
}

/** Keywords and spreads may stand for any number of arguments. */
const isCountable = (call: Call, source: Source): boolean =>
  source.isComplete(call) && call.args.every((one) => one.kind !== "pair" && one.kind !== "other" && !isSpread(one));

function misfitOfCount(call: Call, source: Source): RuleMessage | null {
  const known = apiOf(source, call, source.language.library.signatures?.counts);
  const { length } = call.args;
  if (!known || (known.least <= length && length <= known.most) || !isCountable(call, source)) return null;
  // A wildcard may bring a namesake, and `f(...)` only names the function.
  if (source.all("import").some(({ wildcard }) => wildcard) || /\(\s*\.{3}\s*\)$/.test(source.textOf(call)))
    return null;
  const bound = length < known.least ? `at least ${known.least}` : `at most ${known.most}`;
  return {
    title: `${code(source.textOf(call.callee))} is given ${plural(length, "argument")}`,
    detail: `The built-in function takes ${bound}, so this fails or gives no proper result when it runs.`,
  };
}

/** `changed = Signal(int, str)` in the class, and `self.changed.emit(1)`. */
function misfitOfSignal(call: Call, source: Source): RuleMessage | null {
  const { signals } = source.language.library.signatures ?? {};
  const field = signals?.method === simpleName(call) ? receiverOf(call) : null;
  const [only, other] = (field?.kind === "member" && source.variables.of(field)?.bindings) || [];
  const made = !other && only?.node.parent?.kind === "class" ? only.value : null;
  if (
    !field ||
    made?.kind !== "call" ||
    !signals?.maker.test(simpleName(made) ?? "") ||
    !/Qt|PySide|qtpy/.test(source.text)
  )
    return null;
  // A list among the types declares an overload.
  const types = positionalArguments(made);
  if (
    types.length === call.args.length ||
    types.some(({ kind }) => kind === "collection") ||
    !isCountable(call, source)
  )
    return null;
  return {
    title: `${code(source.textOf(field))} is sent with ${plural(call.args.length, "value")}`,
    detail: `Line ${source.lineAt(made.start)} declares the signal with ${types.length}, so this throws when it runs.`,
  };
}

/** What is wrong with a call of a library's function whose parameters are known. */
export function misfitOfLibraryCall(call: Call, source: Source): RuleMessage | null {
  return (
    misfitOfLogging(call, source) ??
    misfitOfCondition(call, source) ??
    misfitOfCount(call, source) ??
    misfitOfSignal(call, source)
  );
}
