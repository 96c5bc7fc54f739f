/** Weak settings that are spelt alike in most languages. */
import type { WeakChoice } from "../code/flow/table.ts";

export const FALSE = /^false$/;
export const TRUE = /^true$/;
/** A digest's name as text, or as a constant such as `HashAlgorithmName.MD5`. */
export const BROKEN_DIGEST = /^(\w+\.)*(RSA-)?(md[245]|sha-?1?)(with\w+|\(\))?$/i;
export const FAST_DIGEST = /^(\w+\.)*sha3?-?(224|256|384|512)$/i;
export const BROKEN_CIPHER = /^(des|3des|tripledes|rc[24]|arc4|arcfour|bf|blowfish|cast5|idea)(\b|ede|3)/i;
export const SHORT_KEY = /^(512|768|1_?024|1536)$/;
/** Others may write, and it is not a sticky folder such as `/tmp`. */
export const WORLD_WRITABLE = /^(0o?[0-7]{2}[2367]|[0-7]{2}[67]|[ugo]*[ao][ugo]*[+=]r?wx?)$/;

/** The request's own `Origin` header, sent back, allows as much as `*` does and works with credentials. */
export const ANY_ORIGIN =
  /^\[?(\*|\.\*|https?:\/\/\*)\]?$|^true$|^=>(true|\w+\(null,true\)|origin)$|^[\w$.()]*(req(uest)?|headers?|_SERVER|\b[rc])[\w.()]*[.[(](HTTP_)?origin[\])]?$/i;
export const WITH_CREDENTIALS = /^\w*credentials=(true)?$/m;

const ON_COOKIE = /cookie|session/i;

export const commonSwitches: WeakChoice[] = [
  {
    weakness: "cors",
    keys: "Access-Control-Allow-Origin allowOrigin allowOrigins allowedOrigins addAllowedOrigin allowedOriginPatterns addAllowedOriginPattern allow_origin_regex originPatterns AllowOriginFunc AllowAllOrigins IsOriginAllowed",
    value: ANY_ORIGIN,
    needs: WITH_CREDENTIALS,
    unless: /^(includes?|contains|has|inarray)=.*origin/im,
  },
  { weakness: "cors", keys: "origin origins", owner: /cors|CrossOrigin/i, value: ANY_ORIGIN, needs: WITH_CREDENTIALS },
  { weakness: "cookie", keys: "secure httpOnly", owner: ON_COOKIE, value: FALSE },
  {
    weakness: "cookie",
    keys: "SESSION_COOKIE_SECURE SESSION_COOKIE_HTTPONLY CSRF_COOKIE_SECURE REMEMBER_COOKIE_SECURE session.use_only_cookies",
    value: /^(false|0|off)$/i,
  },
  { weakness: "mode", keys: "chmod chmodSync fchmod lchmod", argument: -1, value: WORLD_WRITABLE },
];
