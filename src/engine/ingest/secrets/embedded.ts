import type { SecretMatch } from "./secret.ts";
import { isKeyLike, isMadeUp, isPasswordLike, isRandom, isStandIn } from "./values.ts";

type Groups = Partial<Record<string, string>>;

interface Carrier {
  kind: string;
  /** Its group `value` is the credential. */
  pattern: RegExp;
  isReal(value: string, groups: Groups): boolean;
}

const HINT = /:\/\/[^\s/]{0,200}?:|[Bb]earer |Basic |[Tt]oken |eyJ|IDENTIFIED|identified/;
/** A host with no dot is a neighbouring container or a stand-in such as `host`. */
const LOCAL_HOST =
  /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|(?:.*\.)?example\.\w+|.*\.(?:test|localhost|invalid|example))$/;

const CARRIERS: readonly Carrier[] = [
  {
    kind: "a password in a URL",
    pattern: /:\/\/(?<user>[^\s:/@"'`]{0,100}):(?<value>[^\s/"'`]{4,200})@(?<host>[\w.-]{1,200}|[$[{])/dg,
    isReal: isUrlPassword,
  },
  {
    kind: "a bearer token",
    pattern: /\b(?:[Bb]earer|(?<=["':] ?)[Tt]oken) (?<value>[\w+/=.~-]{16,4000})/dg,
    isReal: isBearerToken,
  },
  { kind: "a Basic authorization header", pattern: /\bBasic (?<value>[A-Za-z0-9+/]{12,400}={0,2})/dg, isReal: isLogin },
  {
    kind: "a signed JSON web token",
    pattern: /(?<![\w-])(?<value>eyJ[\w-]{10,1000}\.eyJ[\w-]{10,8000}\.(?<signature>[\w-]{20,1400}))/dg,
    isReal: (value, { signature = "" }) => isRandom(signature) && !isMadeUp(value),
  },
  {
    kind: "a password",
    pattern: /\bidentified (?:with \w{1,40} )?by (?<quote>["']?)(?<value>[^\s"';]{6,200})\k<quote>/dgi,
    isReal: isPasswordLike,
  },
];

/** Credentials that are known by the URL, header or statement around them. */
export function findEmbedded(line: string): SecretMatch[] {
  const matches: SecretMatch[] = [];
  if (!HINT.test(line)) return matches;
  for (const { kind, pattern, isReal } of CARRIERS) {
    for (const { groups = {}, indices } of line.matchAll(pattern)) {
      const { value } = groups;
      if (!value || !isReal(value, groups)) continue;
      matches.push({ start: indices?.groups?.value?.[0] ?? 0, value, certainty: "likely", kind, name: null });
    }
  }
  return matches;
}

function isUrlPassword(value: string, { user, host = "" }: Groups): boolean {
  if (value === user) return false;
  if (LOCAL_HOST.test(host)) return isPasswordLike(value) && (isRandom(value) || /[A-Z]/.test(value));
  return (
    isPasswordLike(value) || (/^[a-z]{8,}$/.test(value) && !/pass|secret|token|key/.test(value) && !isStandIn(value))
  );
}

/** A JSON web token is left to its own carrier, which knows whether it is signed. */
function isBearerToken(value: string): boolean {
  return !value.startsWith("eyJ") && isKeyLike(value);
}

function isLogin(encoded: string): boolean {
  try {
    const [, user, password = ""] = /^([ -9;-~]*):([ -~]+)$/.exec(atob(encoded)) ?? [];
    return password !== user && isPasswordLike(password);
  } catch {
    return false; // A word that follows "Basic" in a sentence.
  }
}
