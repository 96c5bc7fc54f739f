import type { SecretMatch } from "./secret.ts";
import { fromBase64, isKeyLike, isMadeUp, isMaskable, isPasswordLike, isRandom, isStandIn } from "./values.ts";

type Groups = Partial<Record<string, string>>;

interface Carrier {
  kind: string;
  /** Its group `value` is the credential. */
  pattern: RegExp;
  /** If it is not, it is still masked. */
  isReal(value: string, groups: Groups): boolean;
}

const HINT =
  /:\/\/[^\s/]{0,200}?:|[Bb]earer |Basic |[Tt]oken |eyJ|IDENTIFIED|identified|@tcp\(|jdbc:oracle|\s-[upaU]|--user|\slogin\s/;
/** A host with no dot is a neighbouring container or a stand-in such as `host`. */
const LOCAL_HOST =
  /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|(?:.*\.)?example\.\w+|.*\.(?:test|localhost|invalid|example))$/;

const CARRIERS: readonly Carrier[] = [
  {
    kind: "a password in a URL",
    pattern: /:\/\/(?<user>[^\s:/@"'`]{0,100}):(?<value>[^\s/"'`]{3,200})@(?<host>[\w.-]{1,200}|[$[{])/dg,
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
    isReal: (value, { signature = "" }) => isRandom(signature) && !isMadeUp(value) && !isAnonymous(value),
  },
  {
    kind: "a password",
    pattern: /\bidentified (?:with \w{1,40} )?by (?<quote>["']?)(?<value>[^\s"';]{6,200})\k<quote>/dgi,
    isReal: isPasswordLike,
  },
  ...[
    /(?<=["'`=\s])[\w.-]{1,64}:(?<value>[^\s"'`]{3,200})@tcp\(/dg,
    /jdbc:oracle:\w{1,10}:\w{1,64}\/(?<value>[^\s"'`@]{3,200})@/dg,
    /\bcurl\s[^|;]{0,300}?(?<=\s)(?:-[uU]|--user)[ =]?["']?[^\s:"']{1,100}:(?<value>[^\s"']{3,200})/dg,
    /\b(?:mysql\w{0,10}|mariadb)\s[^|;]{0,200}?(?<=\s)-p["']?(?<value>[^\s"']{3,200})/dg,
    /\b(?:sshpass|docker login|az login|mongo\w{0,10})\s[^|;]{0,200}?(?<=\s)-p ?["']?(?<value>(?!\d+:\d)[^\s"']{3,200})/dg,
    /\bredis-cli\s[^|;]{0,200}?(?<=\s)-a ["']?(?<value>[^\s"']{3,200})/dg,
    /\bmachine \S{1,200} login \S{1,100} password (?<value>[^\s"']{3,200})/dg,
  ].map((pattern) => ({ kind: "a password", pattern, isReal: isPasswordLike })),
];

/** Credentials that are known by the URL, header, command or statement around them. */
export function findEmbedded(line: string): SecretMatch[] {
  const matches: SecretMatch[] = [];
  if (!HINT.test(line)) return matches;
  for (const { kind, pattern, isReal } of CARRIERS) {
    for (const { groups = {}, indices } of line.matchAll(pattern)) {
      const { value } = groups;
      if (!value) continue;
      const certainty = isReal(value, groups) ? "likely" : "possible";
      if (certainty === "possible" && (!isMaskable(value) || (/header|token/.test(kind) && !/[\d=]/.test(value))))
        continue;
      matches.push({ start: indices?.groups?.value?.[0] ?? 0, value, certainty, kind, name: null });
    }
  }
  return matches;
}

function isUrlPassword(value: string, { user, host = "" }: Groups): boolean {
  if (value === user || /@.*\?/.test(value)) return false;
  if (LOCAL_HOST.test(host)) return isPasswordLike(value) && (isRandom(value) || /[A-Z]/.test(value));
  return (
    isPasswordLike(value) || (/^[a-z]{8,}$/.test(value) && !/pass|secret|token|key/.test(value) && !isStandIn(value))
  );
}

/** A JSON web token is left to its own carrier, which knows whether it is signed. */
function isBearerToken(value: string): boolean {
  return !value.startsWith("eyJ") && isKeyLike(value);
}

/** Supabase's key for browsers, which can do only what the database's own rules allow to anyone. */
function isAnonymous(token: string): boolean {
  return /"role": ?"anon"/.test(fromBase64(token.split(".")[1] ?? "") ?? "");
}

function isLogin(encoded: string): boolean {
  const [, user, password = ""] = /^([ -9;-~]*):([ -~\x80-\xff]+)$/.exec(fromBase64(encoded) ?? "") ?? [];
  return password !== user && isPasswordLike(password);
}
