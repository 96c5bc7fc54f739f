/** Which parts of an expression hold the value of a credential, going by their names. */

import { isConstantName, onlyValue } from "../../../code/flow/constants.ts";
import { capturesOf } from "../../../code/flow/formats.ts";
import { isSpelt } from "../../../code/flow/spellings.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { receiverOf, simpleName, stringValue, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { wordsOf } from "../../../shared/wording.ts";

const CREDENTIAL =
  /\b(password|passwd|pwd|passphrase|secret|token|jwt|bearer|otp|authorization( header)?|auth header|(api|secret|private|signing|encryption|master|secret access) ?key|session cookie|cvv|card number)( (value|plain|text|string))?$/;
/** Flags, safe forms, and tokens that open nothing. */
const NO_CREDENTIAL =
  /^(has|is|was|use|needs?|requires?|missing|no|num|max|min|with|show|hide|should|valid|invalid|tpl|template)\b|\b(friendly|masked|redacted|hashed|encrypted|truncated|short|safe|public|page|next|prev|continuation|cancel\w*|cancellation|stopping|sync|resume|lock|fencing|device|push|idempotency|per|eos|bos|pad|first|last|current)\b(?! password)/;
const SIGNS_IN = /auth|bearer|jwt|log_?in|sign_?in|session|credential|secret|password|api_?key|reset/i;
const READS_TEXT = /lexer|tokeni[sz]e|parser|function parse\(|\btokens\b/i;
const KEEPS_VALUE =
  /^(toString|ToString|String|string|str|repr|to_s|to_string|to_owned|clone|as_str|inspect|to_json|trim|strip|unwrap|decode|stringify|dumps|json_encode|print_r|var_export|concat|join|Any|Fields)$/;
const READS_ENTRY =
  /^(get|fetch|header|input|var|env|getenv|get_?(header(line)?|parameter|property|environmentvariable)|(post)?formvalue|postform|query)$/i;
const MAX_DEPTH = 8;

export interface Credential {
  node: Node;
  name: string;
}

function namesCredential(name: string | null): name is string {
  const words = name !== null && name.length < 60 && !name.includes(" ") ? wordsOf(name).join(" ") : "";
  return CREDENTIAL.test(words) && !NO_CREDENTIAL.test(words) && name !== "pwd" && name !== "PWD";
}

/** A bare `token` is as often a lexer's or a model's, so it counts only in code that signs someone in. */
export function isCredentialIn({ name }: Credential, surroundings: string): boolean {
  return !/^\W*token$/i.test(name) || (SIGNS_IN.test(surroundings) && !READS_TEXT.test(surroundings));
}

export function credentialsIn(source: Source, wrapped: Node | null | undefined, depth = 0): Credential[] {
  if (!wrapped || depth > MAX_DEPTH) return [];
  const node = unwrapped(wrapped);
  const within = (parts: ReadonlyArray<Node | null | undefined>): Credential[] =>
    parts.flatMap((part) => credentialsIn(source, part, depth + 1));
  switch (node.kind) {
    case "name":
    case "member":
      return heldBy(source, node, node.name, depth);
    case "index":
      return named(node, stringValue(node.index));
    case "call":
      return resultOf(source, node, depth);
    case "literal":
      return within(capturesOf(source, node));
    case "template":
      return within(node.parts);
    case "collection":
      return within(node.items);
    case "pair":
    case "assign":
      return within([node.value]);
    case "binary":
      return /^(\+|%|\|\||\?\?|<<)$/.test(node.operator) ? within([node.left, node.right]) : [];
    case "if":
      return within([node.consequence, node.alternative]);
    case "function":
      return node.body?.kind === "block" ? within(node.body.statements.slice(-1)) : within([node.body]);
    case "other":
      // Rust's `field = %value`.
      return node.type === "tokens" && !/[([]/.test(source.textOf(node)) ? within(node.children.slice(-1)) : [];
    default:
      return [];
  }
}

function named(node: Node, name: string | null): Credential[] {
  return namesCredential(name) ? [{ node, name }] : [];
}

function heldBy(source: Source, node: Node, name: string, depth: number): Credential[] {
  const value = onlyValue(source, node);
  if (!namesCredential(name)) return value?.kind === "function" ? [] : credentialsIn(source, value, depth + 1);
  const type = source.variables.of(node)?.bindings[0]?.type?.name;
  // Another type prints what it chooses to, as a `SecretString` does.
  if (type !== undefined && !/^(str(ing)?|\[\]|\||Option(al)?)$/i.test(type)) return [];
  const isLabel =
    value?.kind === "literal" ||
    (node.kind === "member" && isConstantName(name) && !/env|settings|config/i.test(source.textOf(node)));
  const values = value ? [value] : (source.variables.of(node)?.bindings.map((one) => one.value) ?? []);
  const isHidden = values.length > 0 && values.every((one) => one && hidesValue(unwrapped(one)));
  return isLabel || isHidden ? [] : [{ node, name }];
}

function hidesValue(value: Node): boolean {
  if (value.kind === "call")
    return /mask|redact|hash|digest|slice|substr|truncate|fingerprint|^bool/i.test(simpleName(value) ?? "");
  if (value.kind === "if") return value.consequence?.kind === "literal";
  return (
    value.kind === "unary" ||
    value.kind === "template" ||
    (value.kind === "binary" && !/^(\|\||\?\?)$/.test(value.operator))
  );
}

function resultOf(source: Source, call: Call, depth: number): Credential[] {
  const name = simpleName(call) ?? "";
  if (KEEPS_VALUE.test(name) || isSpelt(source, call, source.language.flow.formatters)) {
    const receiver = receiverOf(call);
    return [receiver, ...call.args].flatMap((part) => credentialsIn(source, part, depth + 1));
  }
  if (READS_ENTRY.test(name)) return named(call, stringValue(call.args[0]));
  return call.args.length === 0 && call.form === "call" ? named(call, name) : [];
}
