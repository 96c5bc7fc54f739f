import type { ConfigWeakness } from "../../../code/flow/table.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol, simpleName } from "../../../code/syntax/shapes.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import type { Severity } from "../../../contract/vocabulary.ts";
import type { CodeContext, CodeRule } from "../rule.ts";
import { isForDevelopment, isOptional } from "./intent.ts";
import { settingsFound } from "./weak-settings.ts";

interface Advice {
  severity: Severity;
  /** Follows the setting in a title. */
  effect: string;
  harm: string;
  fix: string;
  check?: string;
}

const ADVICE: Record<ConfigWeakness, Advice> = {
  debugger: {
    severity: "High",
    effect: "serves the debugger on every network interface",
    harm: "Anyone who can reach the port sees source and variables on an error, and only a PIN stands between them and a console that runs code.",
    fix: "Take the debug flag from the environment, off by default, and bind to `127.0.0.1` while it is on.",
    check: "From another machine, request a page that raises an error: the debugger answers.",
  },
  debug: {
    severity: "Medium",
    effect: "shows debug pages to every visitor",
    harm: "An error then reveals stack traces, source and settings.",
    fix: "Switch it on only in development, by a setting that is off by default.",
  },
  cors: {
    severity: "High",
    effect: "allows any origin, together with credentials",
    harm: "Where the origin is sent back, any site that a signed-in user visits can call this service as them and read the answers. Browsers refuse a literal `*` with credentials.",
    fix: "List the origins that may send credentials, or stop allowing credentials.",
    check:
      "Send a request with `Origin: https://other.example`: the response allows that origin, or `*`, and credentials.",
  },
  csrf: {
    severity: "Medium",
    effect: "switches off CSRF protection",
    harm: "If this code trusts a session cookie, another site can make a signed-in user's browser submit to it.",
    fix: "Keep the protection on and send the token with each form or request. Exempt only routes that prove the sender in another way, such as a signature.",
  },
  cookie: {
    severity: "Medium",
    effect: "makes a cookie insecure",
    harm: "Without `Secure` it also travels over plain HTTP, and without `HttpOnly` any script on the page can read it.",
    fix: "Set both `Secure` and `HttpOnly`. If development needs plain HTTP, make that depend on the environment.",
  },
  jwt: {
    severity: "High",
    effect: "accepts a token without verifying it in full",
    harm: "A token that is forged or has expired is then taken for a good one.",
    fix: "Verify the signature with a fixed list of algorithms, and the expiry, before reading any claim.",
    check: "Send a token that has expired and one whose signature you have changed: at least one is accepted.",
  },
  xxe: {
    severity: "High",
    effect: "lets XML load external entities",
    harm: "A document can then read local files and make requests from this server.",
    fix: "Leave external entities off, and refuse documents that have a DOCTYPE.",
    check: "Parse a document whose entity points at a local file of yours: the file's text appears in the result.",
  },
  mode: {
    severity: "Medium",
    effect: "lets every user of the machine write to the file",
    harm: "Any other account or process can replace what this program later reads or runs.",
    fix: "Give write access to the owner alone: mode 600 or 644 for a file, 700 or 755 for a folder or a program.",
  },
  "host-key": {
    severity: "Medium",
    effect: "accepts any SSH host key",
    harm: "Anyone on the network path can pose as the server.",
    fix: "Load the server's key from a known-hosts file, and refuse any other.",
  },
};

const SENDER_PROVES_ITSELF = /webhook|signature|hmac|bearer|authenticate_with_http_token|api_?key/i;
const SELDOM_HAS_SESSION = /(^|[/_])(api|errors?|health)[/_]/;
const TRUSTS_COOKIE = /user|session|login_required|authorize/i;
const MEANT_FOR_SCRIPTS = /[cx]srf|theme|locale|lang|consent/i;
const EXPIRY = /expir|_exp\b|lifetime/i;
const CHECKED_ELSEWHERE = /^(?!.*\b(todo|fixme|not|never)\b).*\b(handle|check|verif|validat|refresh)/is;
const MAX_SURROUNDINGS = 3000;

/** Some of these settings are right for a webhook, for a library's defaults, or for a cookie that the page reads. */
function isCalledFor(weakness: string, node: Node, { source, file }: CodeContext): boolean {
  const textOf = (around: Node | null | undefined): string => source.textOf(around ?? node).slice(0, MAX_SURROUNDINGS);
  const { parent } = node;
  if (weakness === "csrf" && parent?.kind === "function" && parent.decorators.includes(node)) {
    // A view that only reads has nothing to forge.
    const onlyReads = parent.decorators.some((mark) => /^require_(GET|safe)$/.test(simpleName(mark) ?? ""));
    if (onlyReads || !TRUSTS_COOKIE.test(textOf(parent))) return true;
  }
  if (/^_?default/i.test(simpleName(enclosing(node, "assign")?.target ?? node) ?? "")) return true;
  const isExpiryOnly = weakness === "jwt" && EXPIRY.test(textOf(node));
  if ((isExpiryOnly || weakness === "cookie") && CHECKED_ELSEWHERE.test(commentAt(source, node))) return true;
  if (weakness === "csrf")
    return SENDER_PROVES_ITSELF.test(`${file.path} ${enclosingSymbol(node)} ${textOf(node.parent)}`);
  if (weakness !== "cookie" || !/http_?only/i.test(textOf(node))) return false;
  return MEANT_FOR_SCRIPTS.test(textOf(node.kind === "pair" ? node.parent?.parent : node));
}

export const insecureConfig: CodeRule = {
  id: "insecure-config",
  summary: "A protection is switched off for everyone: debug mode, CORS, CSRF, cookies, JWT, XML entities, file modes.",
  severity: "High",
  confidence: 80,
  effort: "S",
  source: "OWASP:A05",
  lintedAs: ["S103", "S201", "S507", "B103", "B201", "G106", "G302", "CA3075", "CA5404"],
  roles: { example: "Low", script: "Low" },
  *check(context) {
    if (isForDevelopment(context.file.path)) return;
    for (const { node, entry, advice, shown, place } of settingsFound(ADVICE, context)) {
      if (isOptional(context.source, node) || isCalledFor(entry.weakness, node, context)) continue;
      const { severity, effect, harm, fix, check } = advice;
      yield {
        ...place,
        severity: entry.weakness === "csrf" && SELDOM_HAS_SESSION.test(context.file.path) ? "Low" : severity,
        fix,
        check,
        title: `${shown} ${effect}`,
        detail: `${shown} ${effect}, in every environment. ${harm}`,
      };
    }
  },
};
