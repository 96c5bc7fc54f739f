import type { WeakChoice } from "../../code/flow/table.ts";
import { BROKEN_CIPHER, BROKEN_DIGEST, commonSwitches, FALSE, FAST_DIGEST, SHORT_KEY, TRUE } from "../switches.ts";

const CIPHERS = "createCipheriv createDecipheriv createCipher createDecipher";

export const switches: WeakChoice[] = [
  ...commonSwitches,
  {
    weakness: "certificate",
    keys: "rejectUnauthorized strictSSL sslValidate",
    value: FALSE,
    unless: /^(requestcert=(true|false)|getpeercertificate=)/m,
    safe: "true",
  },
  { weakness: "certificate", keys: "NODE_TLS_REJECT_UNAUTHORIZED", value: /^0$/ },
  {
    weakness: "certificate",
    keys: "tlsAllowInvalidCertificates tlsInsecure trustServerCertificate ignoreHTTPSErrors",
    value: TRUE,
    safe: "false",
  },
  { weakness: "certificate", keys: "disableTLSCerts" },
  { weakness: "hostname", keys: "checkServerIdentity", value: /^=>(undefined|null)?$/ },
  { weakness: "hostname", keys: "tlsAllowInvalidHostnames", value: TRUE, safe: "false" },

  { weakness: "jwt", keys: "algorithms", value: /[[,]none[\],]/ },
  { weakness: "jwt", keys: "ignoreExpiration", value: TRUE, safe: "false" },
  { weakness: "jwt", keys: "decode", owner: /^jwt-simple\./, argument: 2, value: TRUE },
  { weakness: "xxe", keys: "noent", value: TRUE, safe: "false" },
  { weakness: "csrf", keys: "csrfPrevention checkOrigin", owner: /apollo|csrf|security/i, value: FALSE, safe: "true" },
  { weakness: "mode", keys: "mode", owner: /writeFile|createWriteStream/, value: /^0o[0-7]{2}[37]$/ },

  { weakness: "broken-hash", keys: "createHash createSign hash digest", argument: 0, value: BROKEN_DIGEST },
  { weakness: "broken-hash", keys: "createHmac", argument: 0, value: /^md5$/i },
  { weakness: "broken-hash", keys: "md5 sha1" },
  { weakness: "fast-hash", keys: "createHash", argument: 0, value: FAST_DIGEST },
  { weakness: "cipher", keys: CIPHERS, argument: 0, value: BROKEN_CIPHER },
  { weakness: "cipher", keys: "encrypt decrypt", owner: /\.(DES|TripleDES|RC4\w*|Rabbit\w*)\.\w+$/ },
  { weakness: "ecb", keys: CIPHERS, argument: 0, value: /^aes.*-ecb$/i },
  { weakness: "ecb", keys: "=ECB", owner: /mode\.ECB$/ },
  { weakness: "fixed-iv", keys: "createCipheriv", argument: 2 },
  { weakness: "fixed-iv", keys: "iv", owner: /encrypt$/ },
  { weakness: "short-key", keys: "modulusLength", value: SHORT_KEY, safe: "3072" },
  { weakness: "random", keys: "random pseudoRandomBytes", owner: /^(Math|_|lodash|crypto)\.\w+$/ },
];
