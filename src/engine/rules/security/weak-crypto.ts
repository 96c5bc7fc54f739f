import { onlyValue, resolved } from "../../../code/flow/constants.ts";
import { usesOf } from "../../../code/flow/ingredients.ts";
import type { CryptoWeakness } from "../../../code/flow/table.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol, receiverOf, simpleName, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isTestCode } from "../../../code/syntax/test-code.ts";
import { wholeChain } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule, RuleMessage } from "../rule.ts";
import { type Clue, destinationsOf, functionAround, inputsOf } from "./purpose.ts";
import { type AdvisedSetting, settingsFound } from "./weak-settings.ts";

const MAX_DEPTH = 8;
/** Calls that only turn what they are given into bytes. */
const CONVERTS =
  /^(from|alloc|make|bytes|bytearray|fromhex|unhexlify|encode|decode|b64decode|parse|pack|b|freeze|as_bytes|into|from_slice|[gG]etBytes|FromBase64String|DecodeString|Uint8Array|str_repeat|repeat|Repeat|hex2bin|base64_decode|chr|vec!|IvParameterSpec)$/;
const FILLS = /rand|next|fill|read|copy|getbytes|put/i;

/** The same bytes on every run: made only of literals, and not filled in afterwards. */
function isFixedBytes(source: Source, wrapped: Node | null | undefined, depth = 0): boolean {
  if (!wrapped || depth > MAX_DEPTH) return false;
  const node = unwrapped(wrapped);
  const allFixed = (parts: readonly Node[]): boolean =>
    parts.length > 0 && parts.every((part) => isFixedBytes(source, part, depth + 1));
  switch (node.kind) {
    case "literal":
      return node.type !== "null" && node.value !== "";
    case "collection":
      return allFixed(node.items);
    case "binary":
      return node.operator === "*" ? isFixedBytes(source, node.left, depth + 1) : allFixed([node.left, node.right]);
    case "other":
      return node.type === "sized_array";
    case "index":
      return node.index?.kind !== "literal" && isFixedBytes(source, node.object, depth + 1);
    case "call": {
      const name = simpleName(node) ?? "";
      if (/^(alloc|make)$/.test(name)) return true;
      // Given a length, `GetBytes` draws from a generator.
      if (name === "GetBytes" && node.args.every((one) => isNumber(source, one))) return false;
      // `"text".getBytes(UTF_8)` converts its receiver, and `Buffer.from("text")` its argument.
      const receiver = receiverOf(node);
      const isStatic =
        receiver === null ||
        /^([A-Z][a-z]\w*|UTF8|ASCII|base64|bytes|hex|binascii|get\w+coder)$/.test(simpleName(receiver) ?? "");
      return CONVERTS.test(name) && isFixedBytes(source, isStatic ? node.args[0] : receiver, depth + 1);
    }
    default:
      return !isFilled(source, node) && isFixedBytes(source, onlyValue(source, node), depth + 1);
  }
}

function isNumber(source: Source, node: Node): boolean {
  const value = resolved(source, node);
  return value.kind === "binary" ? isNumber(source, value.left) : value.kind === "literal" && value.type === "number";
}

function isFilled(source: Source, name: Node): boolean {
  const variable = source.variables.of(name);
  // In a hunk, whatever fills a field or a global may be out of view.
  if (!variable || (variable.scope.kind === "class" && !source.whole && !/^[A-Z]/.test(variable.name))) return true;
  return usesOf(source, variable).some((use) => {
    let user = use.parent;
    while (user && /^(unary|index|member)$/.test(user.kind)) user = user.parent;
    if (user?.kind === "assign") return user.target.kind === "index" && user.target.object === use;
    const isArgument =
      user?.kind === "call" && (use.start >= user.callee.end || /copy_from|fill/.test(simpleName(user) ?? ""));
    return (
      user?.kind === "call" &&
      isArgument &&
      FILLS.test(source.textOf(user.callee)) &&
      !/Encoding/.test(source.textOf(user.callee))
    );
  });
}

const PASSWORD = /\b(password|passwd|passphrase|passcode|pwd|pw|pass|pin)( (hash|digest|bytes|plain|text))?$/;
const NAMES_PASSWORD = /\b(password|passwd|passphrase)\b/;
const PROTECTED =
  /\b(token|secret|signature|sig|sign|signed|signing|hmac|mac|credentials?|(api|private|encryption|aes) key|session id|otp|csrf)\b/;
const UNGUESSABLE =
  /\b(token|secret|password|passwd|passphrase|passcode|otp|nonce|salt|pin|iv|csrf|(api|secret|session|access|encryption|aes|private) key|session id|sid|(reset|verification|verify|confirmation|activation|recovery|invite|auth|login|backup|security|sms|mfa|time) code)s?( (bytes|value|string|hex))?$/;
const HARMLESS_USE =
  /\b(cache|cached|e ?tag|checksum|fingerprint|gravatar|avatar|dedupe?|shard|bucket|partition|colou?r|jitter|delay|backoff|sleep|sample|pwned|breach\w*|hibp|idempotency|file ?name|content md|web ?socket|lock|cancel\w*|placeholder|boundary|throttle|limit|mock|fake|(file|content|schema|method|type|error|query) signature)\b/;
/** These protocols prescribe their hash, and a slow hash may be given a fast one's output. */
const PRESCRIBED = /pwned|ntlm|cram.?md5|digest_?auth|\bnonce\b.*\brealm\b|\brealm\b.*\bnonce\b|258EAFA5/is;
const COMPARES = /equals?$|compare/i;
/** A key or a salt that is derived by hashing needs no resistance to collisions. */
const DERIVED = /\b(secret|key|salt)$/;
const SOUND_GENERATOR = /^SecureRandom\.|^secrets\.token_|(random_?bytes|urandom)$/i;
const SLOW_HASH = /bcrypt|scrypt|argon|pbkdf|password_hash\(/i;
const MAX_SURROUNDINGS = 4000;

type Judge = (found: AdvisedSetting<unknown>, context: CodeContext) => (RuleMessage & Pick<CodeHit, "trail">) | null;

function surroundingsOf(source: Source, node: Node): string {
  const func = enclosing(node, "function");
  return `${enclosingSymbol(node)} ${source.textOf(func ?? node).slice(0, MAX_SURROUNDINGS)}`;
}

/** Decided by the nearest name that shows whether the value is used for security. */
function firstTelling(clues: readonly Clue[], sensitive: RegExp): Clue | "harmless" | null {
  const telling = clues.find(({ words }) => HARMLESS_USE.test(words) || sensitive.test(words));
  return telling && HARMLESS_USE.test(telling.words) ? "harmless" : (telling ?? null);
}

function useOfHash(source: Source, node: Node): { clue: Clue; isPassword: boolean; isInput: boolean } | null {
  const destinations = destinationsOf(source, node);
  const destination = firstTelling(destinations, new RegExp(`${NAMES_PASSWORD.source}|${PROTECTED.source}`));
  if (destination === "harmless" || PRESCRIBED.test(surroundingsOf(source, node))) return null;
  const inputs = inputsOf(source, node).filter(({ words }) => !/\b(hash|digest)$/.test(words));
  // A hash of random bytes is as hard to guess as they are.
  if (
    inputs.some(({ words }) => /^(random bytes|urandom|secure random)$/.test(words)) &&
    !inputs.some(({ words }) => PASSWORD.test(words))
  )
    return null;
  const isStored = destinations.some(({ words }) => /\b(hash|hashed|digest)$/.test(words));
  const names = [...inputs, ...destinations, ...(isStored ? functionAround(node) : [])];
  const password = names.find(({ words }) => PASSWORD.test(words));
  const clue =
    password ?? destination ?? inputs.find(({ words }) => /\b(secret|(signing|api|private) key)$/.test(words));
  return clue ? { clue, isPassword: password !== undefined, isInput: inputs.includes(clue) } : null;
}

function trailTo(source: Source, { node }: Clue): CodeHit["trail"] {
  return source.isReal(node) ? [{ span: node, note: "what it is used for" }] : [];
}

function passwordHash(shown: string, clue: Clue): RuleMessage {
  return {
    title: `${shown} is too fast a hash for a password`,
    detail: `${shown} hashes a password (${code(clue.name)}). If the hashes leak, billions of guesses a second can be tried against them, with or without a salt.`,
    check: "Time one call: it takes microseconds, where a password hash should take tens of milliseconds.",
  };
}

/** The hash is only held against one that came from elsewhere, so the other side's protocol chose it. */
function isOnlyCompared(source: Source, node: Node): boolean {
  const { parent } = wholeChain(node);
  if (parent?.kind === "binary") return /^[=!]==?$/.test(parent.operator);
  if (parent?.kind === "call") return COMPARES.test(simpleName(parent) ?? "");
  const variable = parent?.kind === "assign" && parent.value === wholeChain(node) && source.variables.of(parent.target);
  const uses = variable ? usesOf(source, variable) : [];
  return node.kind !== "name" && uses.length > 0 && uses.every((use) => isOnlyCompared(source, use));
}

const brokenHash: Judge = ({ node, shown }, { source }) => {
  const use = useOfHash(source, node);
  if (!use) return null;
  const trail = trailTo(source, use.clue);
  if (use.isPassword) return { ...passwordHash(shown, use.clue), trail };
  return {
    title: `${shown} is a broken hash, and protects ${code(use.clue.name)}`,
    detail: `${code(use.clue.name)} rests on ${shown}. Collisions in MD5 and SHA-1 can be made at will, and a plain hash of a secret and a message can be extended without the secret, so it is no proof against forgery.`,
    check: `Confirm that ${code(use.clue.name)} is what grants access or proves the sender, and that no outside protocol prescribes this hash.`,
    severity: isOnlyCompared(source, node) || (DERIVED.test(use.clue.words) && !use.isInput) ? "Low" : undefined,
    trail,
  };
};

const fastHash: Judge = ({ node, shown }, { source }) => {
  const use = useOfHash(source, node);
  const hashesPassword = inputsOf(source, node).some(({ words }) => PASSWORD.test(words) && !/hash|digest/.test(words));
  if (!use || !hashesPassword || SLOW_HASH.test(surroundingsOf(source, node))) return null;
  return { ...passwordHash(shown, use.clue), trail: trailTo(source, use.clue), confidence: 70 };
};

/** What a language model counts and is fed. */
const OF_A_MODEL = /^tokens$|\b(max|new|num|input|output|prompt) tokens?\b|\btoken ids?$/;

/** `key = choice(keys)` takes one that exists, where a loop over an alphabet makes a new one. */
function picksOne(node: Node, clue: Clue): boolean {
  const { parent } = node;
  return (
    simpleName(node) === "choice" && parent?.kind === "assign" && parent.operator === "=" && parent.target === clue.node
  );
}

/** The branch beside it takes a sound generator wherever there is one. */
function isLastResort(node: Node, source: Source): boolean {
  const branch = enclosing(node, "if");
  return (
    !!branch?.alternative &&
    node.start >= branch.alternative.start &&
    /getRandomValues/.test(source.textOf(branch.condition))
  );
}

const random: Judge = ({ node, shown }, { source }) => {
  // It only chooses how many bytes a sound generator gives.
  if (node.parent?.kind === "call" && SOUND_GENERATOR.test(source.textOf(node.parent.callee))) return null;
  const clue = firstTelling(destinationsOf(source, node), UNGUESSABLE);
  if (clue === null || clue === "harmless" || OF_A_MODEL.test(clue.words) || picksOne(node, clue)) return null;
  return {
    title: `${code(clue.name)} is made with ${shown}, which can be predicted`,
    detail: `${shown} is not a cryptographic generator: its next values follow from its seed or from a few earlier ones. Someone who has seen some can work out the ${code(clue.name)} of another user.`,
    check: `Confirm that ${code(clue.name)} has to be unguessable; the generator's own documentation says that it is not for that.`,
    severity: isLastResort(node, source) ? "Low" : undefined,
    trail: trailTo(source, clue),
  };
};

const JUDGES: Record<CryptoWeakness, Judge> = {
  "broken-hash": brokenHash,
  "fast-hash": fastHash,
  random,
  cipher: ({ shown }) => ({
    title: `${shown} is a broken cipher`,
    detail: `${shown} chooses a cipher whose short key, small block or biased output lets what it encrypts be recovered.`,
    check: "Look the cipher up in NIST SP 800-131A: it is not among those allowed for encryption.",
  }),
  ecb: ({ shown }) => ({
    title: `${shown} encrypts in ECB mode`,
    detail: `With ${shown}, equal blocks of plain text give equal blocks of cipher text, so patterns show through, and blocks can be swapped unnoticed.`,
    check: "Encrypt 32 equal bytes: the first two blocks of the result are the same.",
  }),
  "fixed-iv": ({ value, shown }, { source, show }) =>
    value && isFixedBytes(source, value)
      ? {
          title: `The IV ${show(value)} is the same for every message`,
          detail: `${shown} is given a constant IV. Under one key, messages that start alike then encrypt alike, and in GCM or CTR mode two messages give away each other's text.`,
          check: "Encrypt the same text twice: the results are identical.",
        }
      : null,
  "short-key": ({ shown }) => ({
    title: `${shown} makes a key that is too short`,
    detail: `${shown} asks for fewer than 2,048 bits. An RSA or DSA key of that size is within reach of being broken.`,
    check: "Compare the size with the minimum of 2,048 bits in NIST SP 800-131A.",
  }),
};

export const weakCrypto: CodeRule = {
  id: "weak-crypto",
  summary:
    "A password, token, signature or cipher rests on a broken algorithm, a fixed IV, a short key or a guessable random.",
  severity: "High",
  confidence: 80,
  effort: "M",
  topics: [{ words: /\b(md5|sha-?1)\b/i, rank: 17 }],
  source: "OWASP:A02",
  lintedAs: [
    "S304",
    "S305",
    "S311",
    "S324",
    "S505",
    "B311",
    "B324",
    "G401",
    "G403",
    "G404",
    "G405",
    "CA5350",
    "CA5351",
    "CA5394",
  ],
  roles: { example: "Low", script: "Low" },
  *check(context) {
    let reportedUpTo = 0;
    for (const found of settingsFound(JUDGES, context)) {
      // `md5(uniqid())` is one fault.
      const remark =
        found.node.end <= reportedUpTo || isTestCode(context.source, found.node) ? null : found.advice(found, context);
      if (!remark) continue;
      reportedUpTo = found.node.end;
      yield { ...found.place, ...remark };
    }
  },
};
