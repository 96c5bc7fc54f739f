import type { SecretMatch } from "./secret.ts";
import { isKeyLike, isMaskable, isPasswordLike, isRandom, wordsOf } from "./values.ts";

interface CredentialRole {
  kind: string;
  /** Enough for a finding. */
  fits(value: string): boolean;
  /** Enough to be masked. */
  mayFit(value: string): boolean;
}

const chosen = (kind: string): CredentialRole => ({
  kind,
  fits: isPasswordLike,
  // A label or a message speaks of the thing, in a sentence.
  mayFit: (value) =>
    isMaskable(value) && !(/\s/.test(value) && /pass|secret|^\p{Lu}.*[.?:]$|(?:\s\S+){8}/iu.test(value)),
});
const issued = (kind: string): CredentialRole => ({
  kind,
  fits: isKeyLike,
  mayFit: (value) =>
    isMaskable(value) &&
    !/\s/.test(value) &&
    (/\d/.test(value) ? value.length >= 6 : value.length >= (kind === "an API key" ? 8 : 24)),
});
/** For a name that only has to do with credentials. */
const RELATED: CredentialRole = {
  kind: "a credential",
  fits: () => false,
  mayFit: (value) => value.length >= 8 && isPasswordLike(value),
};

/** Part of every name that is looked at. */
const NAME_HINT = /pass|pwd|pw\b|secret|token|key|credential|auth|salt|pepper|mnemonic|pin\b/i;
const RELATED_WORD = /\b(?:pass(?:word|wd)?s?|pwd|secrets?|tokens?|(?:api)?keys?|credentials?|auth|salt|pepper)\b/;

const ROLES: readonly (readonly [ending: RegExp, role: CredentialRole])[] = [
  [/(?:pass ?(?:word|phrase)|passwd|\bpwd?|\b(?:db|require|store|key)?pass)$/, chosen("a password")],
  [/secret(?: ?(?:access )?key(?: base)?)?$/, chosen("a secret")],
  [/\b(?:signing|signature|encryption|encrypt|cipher|crypto|hmac|jwt|aes|fernet) ?key$/, chosen("a secret key")],
  [
    /\b(?:api|access|app|application|auth|admin|account|client|service|role|subscription|license|stripe|openai|mailgun|sendgrid) ?key$/,
    issued("an API key"),
  ],
  [/\b(?:private|priv|master|shared) ?key$/, issued("a secret key")],
  [/token$/, issued("a token")],
  [/\b(?:credentials?|auth|authorization)$/, issued("a credential")],
  [/\b(?:pin|passcode|mnemonic)$/, { ...chosen("a password"), fits: () => false }],
];

const QUALIFIERS =
  /(?: (?:\d+|value|str|string|bytes|b|base|hex|raw|plain|prod|production|live|staging|dev|default|v))+$/;
const HARMLESS =
  /\b(?:public|publishable|anon|hash|hashed|encrypted|example|sample|dummy|fake|mock|invalid|wrong|existing|page|next|continuation|sync|csrf|xsrf|label|render|tiktoken|website|search|first|second)\b/;

/** What a value given to this name would be, or null if the name promises no credential. */
export function roleOf(name: string): CredentialRole | null {
  const phrase = wordsOf(name).join(" ");
  if (HARMLESS.test(phrase)) return null;
  const stem = phrase.replace(QUALIFIERS, "");
  return ROLES.find(([ending]) => ending.test(stem))?.[1] ?? null;
}

/** Whether a value without quotes is text (`config`), an expression (`code`), or may be either. */
export type Syntax = "code" | "config" | "unknown";

interface NameSurroundings {
  /** What stands just before and just after the name. */
  before: string;
  name: string;
  after: string;
}

const MAX_NAME = 64;
const MAX_AFTER = 700;
const NAME_END = new RegExp(`(?:${NAME_HINT.source})[\\w-]{0,${MAX_NAME}}`, "gi");
const NAME_CHARACTER = /[\w-]/;

const CLOSING = String.raw`(?:\\?["'\x60])?[\])]{0,2}`;
const TYPE = String.raw`(?:\??:\s?[&\w][\w'<>[\]|?. ]{0,30}?|(?<!["'])\s[\w()]{3,14}|\[\d{0,4}\]|\s\{[ a-z;]{4,24}\})?`;
const OPERATOR = String.raw`(?:[!=]==?|=>|:=|\?:|\?\?=?|\|\|=?|<-|[=:]|\bor\b)`;
const WRAPPER = String.raw`(?:(?:new )?(?:\[\]byte|String(?:::from)?|Some|SecretStr|Secret|Buffer\.from)\()?`;
const LITERAL = String.raw`(?:[bruN@]|u8)?(?<quote>\\?["'\x60])(?!\k<quote>)(?<value>.{1,512}?)(?<!\\)\k<quote>`;
/** The lookahead takes the whole run once, so a failure after it is not retried at every length. */
const BARE = String.raw`(?=(?<value>[^\s"'\x60]{3,512}))\k<value>`;

const form = (source: string): RegExp => new RegExp(`^${source}`, "d");

/** Each is what must follow the name and, where that alone says too little, what must precede it. */
const QUOTED_FORMS: readonly (readonly [after: RegExp, before?: RegExp])[] = [
  [form(String.raw`${CLOSING}${TYPE}\s{0,40}${OPERATOR}\s{0,40}${WRAPPER}${LITERAL}`)],
  [form(String.raw`["'],\s{0,20}(?:default(?:Value)?\s?[=:]\s?)?${LITERAL}\s{0,20}[)}]`), /[({]\s?["'][\w.:]*$/],
  [form(String.raw`["']\)(?:\.(?:unwrap_or|orElse|getOrElse)\(| \{ )${LITERAL}`)],
  [form(String.raw`(?:\(\))?\.(?:[eE]quals|equalsIgnoreCase)\(${LITERAL}`)],
  [form(String.raw`["']\s{1,40}value=${LITERAL}`)],
  [form(String.raw`["']?\s{1,40}value: ${LITERAL}`), /name: ["']?$/],
  [form(String.raw`\s{1,40}${LITERAL}`), /(?:#define |ENV |ARG |--|\b(?:WITH|with|LOGIN|ENCRYPTED) )$/],
  [form(">(?<value>[^<]{3,512})</"), /<[\w.:]*$/],
  [form(String.raw`["']>(?<value>[^\s<]{6,512})</`), /(?:name|key)=["'][\w.]*$/],
  [form(String.raw`:[-=]?(?<value>[^\s}]{6,512})\}`), /\$\{[\w.]*$/],
  [
    form(String.raw`=(?<value>[^\s;&"'\x60\\]{3,512})`),
    // The token behind `alt=media` is part of the public link to one stored picture.
    /(?:\w=[^;]{0,60};\s?|[\w/](?<!alt=media)[?&]|\b(?:host|user|dbname|port)=[\w.%-]{1,60} )$/,
  ],
  [form(String.raw`</key>\s{0,40}<string>(?<value>[^<]{3,512})</`)],
];
const SETTER = form(String.raw`\(\s{0,20}${LITERAL}\s{0,20}\)`);
const SETTER_NAME = /^(?:(?:[sS]et|[wW]ith)[A-Z_]|(?:password|secret|clientSecret|apiKey|api_key|token)$)/;
const SHELL_ASSIGNMENT = form(`=${BARE}`);
const CONFIG_ENTRY = form(String.raw`[ \t]{0,40}[=:][ \t]{0,40}${BARE}(?=[ \t]{0,40}(?:$|\n|[ \t]#))`);
const PHRASE_ENTRY = form(
  String.raw`[ \t]{0,40}[=:][ \t]{0,40}(?<value>[^\s"'\x60|>[{#][^\n#]{2,200}?)[ \t]{0,40}(?:$|\n|[ \t]#)`,
);
const SPACED_ENTRY = form(` {1,40}${BARE}`);
const NAMED_VALUE = form(String.raw`\s{1,40}value: ${BARE}`);
const EXPRESSION = /[,;({[]$|^[!&*@$]|^[a-z_]+[A-Z_][a-zA-Z]+(?:_[a-zA-Z]+)*\d*$|^\w+[.([<]/;

/**
 * Literals given to a name that promises a credential. A formatter may have moved the value to the next line, so
 * a match can start past the end of `line`, counted as if one line break joined the two.
 */
export function findAssignments(line: string, nextLine: string, syntax: Syntax): SecretMatch[] {
  const matches: SecretMatch[] = [];
  if (!NAME_HINT.test(line)) return matches;
  // A long line repeats its names, and judging one is the costliest step.
  const roles = new Map<string, CredentialRole | null>();
  let judgedTo = 0;
  for (const hint of line.matchAll(NAME_END)) {
    if (hint.index < judgedTo) continue;
    const start = nameStart(line, hint.index);
    const end = hint.index + hint[0].length;
    const name = line.slice(start, end);
    if (!roles.has(name))
      roles.set(name, roleOf(name) ?? (RELATED_WORD.test(wordsOf(name).join(" ")) ? RELATED : null));
    const role = roles.get(name);
    if (!role) continue;
    const rest = line.slice(end, end + MAX_AFTER);
    const after = rest.length < 20 ? `${rest}\n${nextLine.slice(0, MAX_AFTER)}` : rest;
    // The first branch of `a ? "password" : "text"` is no key.
    if (/\?\s?["'][\w.-]*$/.test(line.slice(Math.max(0, start - MAX_NAME), start))) continue;
    const place = { before: line.slice(Math.max(0, start - MAX_NAME), start), name, after };
    const found = quotedValue(place) ?? bareValue(place, syntax);
    const value = found?.groups?.value;
    if (!value) continue;
    const offset = found.indices?.groups?.value?.[0] ?? 0;
    // Judging a long value again from each name inside it would take minutes on a dense line.
    if (value.length > MAX_NAME) judgedTo = end + offset + value.length - MAX_NAME;
    const certainty = role.fits(value) ? "likely" : role.mayFit(value) ? "possible" : null;
    if (!certainty || value.toLowerCase() === name.toLowerCase()) continue;
    matches.push({ start: end + offset, value, certainty, kind: role.kind, name });
  }
  return matches;
}

/** The name that the value at `start` is given to, whatever that name is. */
export function nameBefore(line: string, start: number): string | null {
  const before = line.slice(Math.max(0, start - 2 * MAX_NAME), start);
  const found = /(?<![\w-])([A-Za-z_][\w-]*)["'\]]{0,2}(?:: ?[&\w]+)?\s*(?::=|=>|[=:])\s*[br@]?["'`]{0,3}$/.exec(
    before,
  );
  return found?.[1] ?? null;
}

function nameStart(line: string, hint: number): number {
  let start = hint;
  while (hint - start < MAX_NAME && NAME_CHARACTER.test(line[start - 1] ?? "")) start--;
  while (line[start] === "-") start++;
  return start;
}

function quotedValue({ before, name, after }: NameSurroundings): RegExpExecArray | null {
  for (const [follows, precedes] of QUOTED_FORMS) {
    const found = follows.exec(after);
    if (found && (!precedes || precedes.test(before))) return found;
  }
  return SETTER_NAME.test(name) ? SETTER.exec(after) : null;
}

function bareValue({ before, name, after }: NameSurroundings, syntax: Syntax): RegExpExecArray | null {
  if (before.endsWith("--")) return SHELL_ASSIGNMENT.exec(after) ?? SPACED_ENTRY.exec(after);
  if (before.endsWith("name: ")) return syntax === "code" ? null : NAMED_VALUE.exec(after);
  const isVariable = name === name.toUpperCase();
  if (syntax === "code" && !(isVariable && /(?:["'`]|export |-e )$/.test(before))) return null;
  const isSpaced = before.endsWith("ENV ") || /^(?:requirepass|masterauth)$/.test(name);
  const found =
    CONFIG_ENTRY.exec(after) ??
    SHELL_ASSIGNMENT.exec(after) ??
    (isSpaced ? SPACED_ENTRY.exec(after) : null) ??
    (syntax === "config" && /^[\s\w.-]*$/.test(before) ? PHRASE_ENTRY.exec(after) : null);
  const value = found?.groups?.value ?? "";
  if (syntax === "config") return /^[!&*$]/.test(value) ? null : found;
  if (EXPRESSION.test(value)) return null;
  // In text of unknown origin, `password = input2` is code.
  if (isVariable) return after.startsWith("=") || isPasswordLike(value) ? found : null;
  return isRandom(value) || (!/^\w+\)*$/.test(value) && isPasswordLike(value)) ? found : null;
}
