/** Which parameters a framework fills from a request or a message. */
import type { Func, Node, Parameter } from "../syntax/nodes.ts";
import { simpleName } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { CONSTRAINT, isSafeType } from "./safe-types.ts";
import { isSpelt } from "./spellings.ts";
import type { ValueOrigin } from "./value.ts";

const INJECTED =
  /\b(Depends|Security|From(Keyed)?Services|AuthenticationPrincipal|Value|Context|(Request|Session)Attribute|Inject|Autowire)\b/;
const SERVICE_NAME = /^\$?(request|req|res|response|ctx|db|session|user|current_user|ch|channel)$/;
const SERVICE_TYPE =
  /(Response|Session|Context|Service|Principal|Authentication|Jwt|Token|Connection|State|Data|Pool|Client|Factory|Repository|Store|Db|Manager|Provider|Options|Settings|Config|Tasks|Interface|PathBuf|Locale)$|^(Model(Map)?|User|File|I(?!Form)[A-Z]\w+|((Http|Web|Server)\w*)?Request(Data)?)$/;

export function originOfParameter(source: Source, func: Func, parameter: Parameter, name: string): ValueOrigin | null {
  const { annotated, typed, ofHandlers, ofConsumers, byConvention } = source.language.flow.inputParameters;
  const { type, decorators } = parameter;
  if (decorators.some((decorator) => isSpelt(source, decorator, annotated))) return "input";
  if (type && (typed?.test(type.name) || (type.args.length > 0 && typed?.test(`${type.name}<>`)))) return "input";
  if (isService(source, parameter)) return null;
  const marks = marksOf(func);
  if (marks.some((mark) => isSpelt(source, mark, ofHandlers))) return "input";
  if (marks.some((mark) => isSpelt(source, mark, ofConsumers))) return "message";
  const filled = byConvention?.({ func, parameter, name, source });
  return filled === true ? "input" : filled || null;
}

/** What says that a function is a handler: its decorators, and the call that it is passed to. */
export function marksOf(func: Func): Node[] {
  return func.parent?.kind === "call" && func.parent.args.length > 1 ? [func.parent] : func.decorators;
}

/** A handler is also given services, the request as a whole and the user who is signed in. */
function isService(source: Source, parameter: Parameter): boolean {
  const { target, type, fallback, decorators } = parameter;
  if (source.variables.isSelf(target)) return true;
  if ([fallback, type, ...decorators].some((part) => part && INJECTED.test(source.textOf(part)))) return true;
  return type ? SERVICE_TYPE.test(type.name) : SERVICE_NAME.test(simpleName(target) ?? "");
}

/** The framework refuses a request whose value is not of the parameter's type or does not fit its route. */
export function isConstrained(source: Source, func: Func, parameter: Parameter, name: string): boolean {
  if (parameter.type && isSafeType(source, parameter.type)) return true;
  if ([parameter, ...parameter.decorators].some((part) => CONSTRAINT.test(source.textOf(part)))) return true;
  const plain = name.replace(/\W/g, "");
  const inRoute = new RegExp(
    `<(int|float|uuid|slug|any\\([^)]*\\)):${plain}>|\\{${plain}[:<](int|long|guid|alpha|regex|\\[|\\\\)|'${plain}'\\s*=>\\s*'[[\\\\]`,
  );
  return marksOf(func).some(
    (mark) => mark.kind === "call" && mark.args.some((one) => one !== func && inRoute.test(source.textOf(one))),
  );
}
