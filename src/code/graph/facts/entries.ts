/** Recognises the places where the outside world enters the code, and named events. */
import type { Call, Func, Node } from "../../syntax/nodes.ts";
import { positionalArguments, simpleName, stringValue } from "../../syntax/shapes.ts";
import type { EventFact } from "./facts.ts";

const MAX_LABEL_LENGTH = 80;
const VERB = /^(?:Http|Map)?(get|post|put|patch|delete|head|options)(?:Mapping)?$/i;
const ANY_VERB =
  /^(route|api_route|all|any|Any|Handle|HandleFunc|add_url_rule|RequestMapping|Route|Path|websocket|path|re_path)$/;
const COMMAND = /^(command|Command|group|subcommand)$/;
const HANDLER =
  /^(task|shared_task|receiver|Scheduled|EventListener|\w+Listener|OnEvent|Cron|errorhandler|before_request|after_request|on_event)$/;
const EMITS = /^(emit|Emit|publish|Publish|dispatch|dispatchEvent|trigger|fire|broadcast|instrument|do_action)$/;
const SUBSCRIBES = /^(on|On|once|subscribe|Subscribe|addListener|addEventListener|listen|add_action|OnEvent)$/;

function routeLabel(name: string, path: string | null): string | null {
  const verb = VERB.exec(name)?.[1]?.toUpperCase();
  if (!verb && !ANY_VERB.test(name)) return null;
  return ["route", verb, path?.slice(0, MAX_LABEL_LENGTH)].filter(Boolean).join(" ");
}

/** `route GET /orders` for `app.get("/orders", …)`, whose other arguments are then its handlers. */
export function entryRegisteredBy(call: Call): string | null {
  const name = simpleName(call) ?? "";
  const path = stringValue(call.args[0]);
  if (call.args.length < 2 || path === null) return null;
  if (COMMAND.test(name)) return `command ${path.slice(0, MAX_LABEL_LENGTH)}`;
  return /^([A-Z]+ )?\//.test(path) || /path$/.test(name) ? routeLabel(name, path) : null;
}

export function entryOf(func: Func, name: string): string | undefined {
  for (const decorator of func.decorators) {
    const kind = simpleName(decorator) ?? "";
    const path = decorator.kind === "call" ? stringValue(positionalArguments(decorator)[0]) : null;
    // `@mock.patch("a.b")` is no route.
    const route = kind === "patch" && !path?.startsWith("/") ? null : routeLabel(kind, path);
    if (route) return route;
    if (COMMAND.test(kind)) return `command ${path?.slice(0, MAX_LABEL_LENGTH) ?? name}`;
    if (HANDLER.test(kind)) return `handler ${name}`;
  }
  const owner = func.parent?.kind === "class" ? func.parent : null;
  if (/^[mM]ain$/.test(name) && (!owner || func.modifiers.includes("static"))) return "main";
  if (/^(lambda_handler|do(Get|Post|Put|Delete)|ServeHTTP)$/.test(name)) return `handler ${name}`;
  const isHidden = func.modifiers.some((one) => /^(private|protected|constructor|static|get|set)$/.test(one));
  return owner?.id?.name.endsWith("Controller") && owner.bases.length > 0 && !isHidden
    ? `handler ${owner.id.name}.${name}`
    : undefined;
}

/** An event is named by a string, or by a constant such as `Events.OrderPaid`. */
function eventName(node: Node | undefined): string | null {
  if (node?.kind === "call" && node.form === "new") return eventName(node.args[0]);
  const constant = node?.kind === "name" || node?.kind === "member" ? node.name : "";
  return stringValue(node)?.slice(0, MAX_LABEL_LENGTH) ?? (/^[A-Z]/.test(constant) ? constant : null);
}

export function eventOf(call: Call): Pick<EventFact, "name" | "role"> | null {
  const verb = simpleName(call) ?? "";
  const role = EMITS.test(verb) ? "emits" : SUBSCRIBES.test(verb) ? "subscribes" : null;
  const name = role && eventName(call.args[0]);
  return role && name ? { name, role } : null;
}
