import type { WeakChoice } from "../../code/flow/table.ts";
import { commonSwitches, FALSE, SHORT_KEY, TRUE } from "../switches.ts";

export const switches: WeakChoice[] = [
  ...commonSwitches,
  // A callback of either name does the verifying in its place.
  {
    weakness: "certificate",
    keys: "InsecureSkipVerify",
    value: TRUE,
    unless: /^verify(peercertificate|connection)=(?!=>nil$)/m,
    safe: "false",
  },

  { weakness: "cookie", keys: "SetCookie", value: /^([^,]*,){5}(false,\w+|\w+,false)$/ },
  { weakness: "cookie", keys: "Secure", owner: /csrf\./, value: FALSE },
  {
    weakness: "jwt",
    keys: "ParseUnverified WithoutClaimsValidation UnsafeClaimsWithoutVerification =UnsafeAllowNoneSignatureType",
    unless: /^parse(withclaims)?=.*=>/m,
  },
  { weakness: "debug", keys: "SetMode", value: /DebugMode$/, path: /\bprod(uction)?\b/ },
  { weakness: "mode", keys: "WriteFile OpenFile", argument: -1, value: /^0o?777$/ },
  { weakness: "host-key", keys: "InsecureIgnoreHostKey" },

  { weakness: "broken-hash", keys: "New Sum", owner: /^(crypto\/)?(md[45]|sha1)\.\w+$/ },
  { weakness: "broken-hash", keys: "New", owner: /hmac\./, argument: 0, value: /^md5\./ },
  { weakness: "fast-hash", keys: "Sum256 Sum512", owner: /sha(256|512)\./ },
  { weakness: "cipher", keys: "NewCipher NewTripleDESCipher", owner: /(^|\/)(des|rc4|blowfish|tea)\.\w+$/ },
  {
    weakness: "fixed-iv",
    keys: "NewCBCEncrypter NewCFBEncrypter NewCTR NewOFB Seal",
    owner: /cipher\.|gcm|aead/i,
    argument: 1,
  },
  { weakness: "short-key", keys: "GenerateKey", owner: /rsa\./, argument: 1, value: SHORT_KEY, safe: "3072" },
  {
    weakness: "random",
    keys: "Intn Int31 Int31n Int63 Int63n Int64 Int64N Uint32 Uint64",
    owner: /(^|\/)rand(\/v2)?\.(New\(\)\.|Rand\.)?\w+$/,
  },
  { weakness: "random", keys: "Int Read", owner: /^math\/rand/ },
];
