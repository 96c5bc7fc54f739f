import { apiOf } from "../../../../code/syntax/library-calls.ts";
import type { Call } from "../../../../code/syntax/nodes.ts";
import { isSpread, positionalArguments, simpleName, stringValue } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { code, listed, plural } from "../../../../shared/wording.ts";
import type { RuleMessage } from "../../rule.ts";

/** A call of the standard logger with a keyword that it lacks, or with values that its message has no place for. */
function misfitOfLogging(call: Call, source: Source): RuleMessage | null {
  const logger = call.args.length > 1 ? apiOf(source, call, source.language.library.signatures?.loggers) : undefined;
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
  if (values.length === 0 || values.length === places || values.some(isSpread) || /%[(*]|%\.\*|\{/.test(text))
    return null;
  return {
    title: `${name} is given ${plural(values.length, "value")} for ${plural(places, "placeholder")}`,
    detail:
      "The logger fills the message's `%` placeholders from the arguments after it. When they differ in number, it prints an error of its own and the message is lost.",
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

/** What is wrong with a call of a library's function whose parameters are known. */
export function misfitOfLibraryCall(call: Call, source: Source): RuleMessage | null {
  return misfitOfLogging(call, source) ?? misfitOfCondition(call, source);
}
