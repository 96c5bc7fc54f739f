import { isKeyLike, isPasswordLike, wordsOf } from "./values.ts";

export interface CredentialRole {
  kind: string;
  fits(value: string): boolean;
}

/** Part of every name that `roleOf` accepts. */
export const NAME_HINT = /pass|pwd|secret|token|key|credential|auth/i;

const ROLES: readonly (readonly [ending: RegExp, role: CredentialRole])[] = [
  [/(?:pass ?(?:word|phrase)|passwd|\bpwd|\b(?:db|require)?pass)$/, { kind: "a password", fits: isPasswordLike }],
  [/secret(?: ?key(?: base)?)?$/, { kind: "a secret", fits: isPasswordLike }],
  [/\b(?:signing|encryption|hmac|jwt|aes) ?key$/, { kind: "a secret key", fits: isPasswordLike }],
  [
    /\b(?:api|access|app|auth|admin|account|client|service|subscription|license|stripe|openai) ?key$/,
    { kind: "an API key", fits: isKeyLike },
  ],
  [/\b(?:private|priv|master) ?key$/, { kind: "a secret key", fits: isKeyLike }],
  [/token$/, { kind: "a token", fits: isKeyLike }],
  [/\b(?:credentials?|auth|authorization)$/, { kind: "a credential", fits: isKeyLike }],
];

const QUALIFIERS =
  /(?: (?:\d+|value|str|string|bytes|b|base|hex|raw|plain|prod|production|live|staging|dev|default|v))+$/;
const HARMLESS =
  /\b(?:public|publishable|anon|hash|hashed|encrypted|example|sample|dummy|fake|mock|invalid|wrong|existing|page|next|continuation|sync|csrf|xsrf|label|render|first|second)\b/;

/** What a value given to this name would be, or null if the name promises no credential. */
export function roleOf(name: string): CredentialRole | null {
  const phrase = wordsOf(name).join(" ");
  if (HARMLESS.test(phrase)) return null;
  const stem = phrase.replace(QUALIFIERS, "");
  return ROLES.find(([ending]) => ending.test(stem))?.[1] ?? null;
}
