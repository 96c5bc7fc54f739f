import { MASK } from "./secret.ts";

/** Fragments of keys that vendors print in their manuals or build into their emulators. */
const DOCUMENTED =
  /test_4eC39HqLyjWD|test_BQokikJOvBiI|^Eby8vdM02xNO|^C2y6yDjf5\/R|eyJzdWIiOiIxMjM0NTY3ODkw|^QWxhZGRpbjpv/;
/** Long enough that random text practically never spells them. */
const FILLER =
  /example|placeholder|redacted|change[-_]?(?:me|it|this)|replace[-_]?(?:me|this|with)|not[-_]?a?[-_]?real/i;
const CROSSED_OUT = /x{5}|X{5}|\*{3}|\.{3}|\u2026/;
const FILLER_WORDS = new Set(
  "your yours here xxx xxxx dummy fake mock mocked sample todo tbd fixme insert enter foo foobar invalid wrong".split(
    " ",
  ),
);
const SAMPLE_PASSWORD =
  /^(?:my|the|some|a|new|old|test|user)?[-_]?(?:p[a@]ssw[o0]rd|passwd|pass|pwd|secret|token|test|testing|abc|demo)[-_]?(?:\d|12|123|1234|12345)?$/i;
const TEMPLATE =
  /\$[{(]|\{\{|#\{|<%|^\$[A-Za-z_][\w:]*$|\$[A-Z_]{4}|\{[\w.]*\}|<[\w .-]+>|^%\w+%$|%\(|^%[sdv]|%[sdv]$|^@\w+@$|^__\w+__$/;
const LOCATION =
  /^(?:[a-z][a-z0-9+]*:\/\/|arn:|urn:|env:|file:|vault:|~?\.{0,2}\/[\w.-]+\/[a-z]|\.{1,2}\/|[A-Z]:\\)|\.[a-z]{2,4}$/;
const HASH_OR_CIPHERTEXT =
  /^(?:\$(?:2[abxy]?|[156y]|argon2\w*|apr1|scrypt|pbkdf2[\w-]*)\$|pbkdf2[_:]|scrypt:|sha\d+[-:$]|md5[:\da-f]|\{\w+\}|ENC[[(])/;
const PUBLIC_KEY =
  /^(?:pk[_.-]|pub[_-]|pub[\da-f]{32}$|public-(?:live|test)-|phc_|(?:appl|goog)_[A-Za-z]{20,}$|sb_publishable_|ssh-|0x[\da-fA-F]{40}$)/;
const CODE = /^[\^[(#.:-]|\\[dwsu]|\[\w-\w|\w\(.*\)|^[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_$][a-zA-Z_$]*\d?)+!?$/;
/** What routes and forms give to the name `password`: `users#reset`, `UserController@reset`, `required|min:8`. */
const HANDLER_OR_RULES =
  /^[a-z_/]+#[a-z_]+$|Controller@\w+$|^(?:required|nullable|sometimes|omitempty|string|bail|confirmed)\w{0,12}[|,:]|^(?:min|max)[:=]\d/;
const CONSTANT_NAME = /^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$/;
const TECHNICAL_TERM =
  /^(?:(?:sha|md|aes|[hre]s|utf|base|u?int|oauth|argon|pbkdf|pkcs|varchar|x|v)-?\d[\w.-]*|\d+(?:px|r?em|ms|[smhd]))$/i;
/** A word of a name, as in `Otp-Secret-Base32`, whose digits nobody chose. */
const ENCODING = /(?<![a-z\d])(?:base(?:32|64)|sha(?:256|384|512)|aes(?:128|256)|x509)(?![a-z\d])/gi;
const NO_VALUE = /^(?:null|none|nil|undefined|true|false|yes|off|required|optional|string|\W+)$/i;
/** What stands between two strings that are being joined, or is filled in later. */
const FRAGMENT = /^[\s"'`,;)\]}{]|\s$|^[+.%]\s|^\+.*\+$|^\$_|^[:@]\w+$|^[A-Z]+(?:_[A-Z]+)+$/;
const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Khmer}\p{sc=Lao}\p{sc=Myanmar}]/gu;
const CHANGE = /\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])/g;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** Whether text in the shape of a credential was typed to stand for one. */
export function isMadeUp(value: string): boolean {
  if (DOCUMENTED.test(value) || FILLER.test(value) || CROSSED_OUT.test(value) || isPatterned(value)) return true;
  // Random text spells a short word now and then, but not between separators.
  return isRandom(value) ? hasWord(value.toLowerCase().split(/[-_]/), 4) : hasWord(wordsOf(value), 3);
}

/** Repeated or sequential characters make up most of it. */
export function isPatterned(value: string): boolean {
  const text = value.toLowerCase();
  const follows = (index: number): boolean => [0, 1].includes(text.charCodeAt(index) - text.charCodeAt(index - 1));
  let patterned = 0;
  for (let index = 1; index < text.length; index++) {
    if (follows(index) && (follows(index - 1) || follows(index + 1))) patterned++;
  }
  return patterned > text.length / 2 || (text + text).indexOf(text, 1) < text.length;
}

/** Generated text keeps changing between digits, small letters and capitals; names and words do not. */
export function isRandom(value: string): boolean {
  const changes = value.match(CHANGE)?.length ?? 0;
  const inWords = value.match(/[A-Z]?[a-z]{3,}|[-_. ]/g)?.join("").length ?? 0;
  return changes >= Math.max(3, value.length / 7) && inWords < value.length * 0.75;
}

/** Something that a machine issued. */
export function isKeyLike(value: string): boolean {
  return value.length >= 16 && /^[\w+/=.:~|-]+$/.test(value) && isRandom(value) && isLiteral(value);
}

/** Something that a person may have chosen. Plain words do not count: they are labels and names far more often. */
export function isPasswordLike(written: string): boolean {
  const value = written.replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  if (value.length < 6 || !isOneWord(value) || !isLiteral(value)) return false;
  if (SAMPLE_PASSWORD.test(value) || TECHNICAL_TERM.test(value) || HANDLER_OR_RULES.test(value)) return false;
  if (isRandom(value)) return true;
  if (CODE.test(value) || CONSTANT_NAME.test(value) || /^test[-_]/i.test(value)) return false;
  const isSlug = /^[\p{L}\w./:-]+$/u.test(value) && /[-_./:]/.test(value);
  return isSlug
    ? /\d\d|[a-z]\d[a-z]/.test(value.replace(ENCODING, "")) && !value.includes("/")
    : /\d|[\p{L}_][!@#$%^&*][\p{L}_]/u.test(value);
}

/** In a script that is written without spaces, a whole sentence would pass for a word. */
function isOneWord(value: string): boolean {
  if (/^[!-~]+$/.test(value)) return /[A-Za-z]/.test(value);
  const unspaced = value.match(UNSPACED_SCRIPT)?.length ?? 0;
  const isMostlyAscii = unspaced * 3 <= value.length && /\d\d|[!@#$%^&*]/.test(value);
  return !/\s/.test(value) && /\p{L}/u.test(value) && (unspaced === 0 || isMostlyAscii);
}

/** Where its use shows that a value is a password, a long plain word is one too. */
export function isChosen(value: string): boolean {
  if (isPasswordLike(value)) return true;
  return (
    value.length >= 8 &&
    isLiteral(value) &&
    !CONSTANT_NAME.test(value) &&
    !isPlaceholder(value) &&
    /^[\p{L}\d_!@#-]+$/u.test(value)
  );
}

/** Typed so that someone will replace it. */
export function isPlaceholder(value: string): boolean {
  return (
    DOCUMENTED.test(value) ||
    FILLER.test(value) ||
    CROSSED_OUT.test(value) ||
    /^test\b/i.test(value) ||
    (hasWord(wordsOf(value), 3) && !isRandom(value))
  );
}

/** It could be a credential, however poor a one. Masking a reference or a piece of code would only hide the code. */
export function isMaskable(value: string): boolean {
  if (value.length < 3 || value.includes(MASK) || NO_VALUE.test(value) || FRAGMENT.test(value)) return false;
  if (HANDLER_OR_RULES.test(value) && !value.includes("#")) return false;
  const isReference = TEMPLATE.test(value) || LOCATION.test(value) || /\w\(.*\)/.test(value.slice(0, 200));
  return !isReference || (/^[^\s$<{%/]+[^\s)}>]$/.test(value) && !/[$#]\{/.test(value) && isNoise(value));
}

/** Plainly generated: a stricter test than `isRandom`, for text that nothing else points to. */
export function isNoise(value: string): boolean {
  const text = value.slice(0, 200);
  const changes = text.match(CHANGE)?.length ?? 0;
  if (changes < text.length / 5) return false;
  const inWords = text.match(/[A-Z]?[a-z]{3,}/g)?.join("").length ?? 0;
  return inWords < text.length * (/\d/.test(text) ? 0.6 : 0.35);
}

/** One character for each byte; null if it is not base64. */
export function fromBase64(text: string): string | null {
  const plain = text
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/={1,2}$/, "");
  return /^[A-Za-z0-9+/]+$/.test(plain) && plain.length % 4 !== 1 ? atob(plain) : null;
}

export function isStandIn(value: string): boolean {
  return value.includes(MASK) || TEMPLATE.test(value) || SAMPLE_PASSWORD.test(value) || isMadeUp(value);
}

function isLiteral(value: string): boolean {
  return !(isStandIn(value) || LOCATION.test(value) || HASH_OR_CIPHERTEXT.test(value) || PUBLIC_KEY.test(value));
}

function hasWord(words: readonly string[], shortest: number): boolean {
  return words.some((word) => word.length >= shortest && FILLER_WORDS.has(word));
}
