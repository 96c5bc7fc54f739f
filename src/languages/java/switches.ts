import type { WeakChoice } from "../../code/flow/table.ts";
import { BROKEN_CIPHER, BROKEN_DIGEST, commonSwitches, FALSE, FAST_DIGEST, SHORT_KEY, TRUE } from "../switches.ts";

const CIPHER = /(^|\.)(Cipher|KeyGenerator)\.getInstance$/;
/** With no session cookie there is nothing for another site to ride on. */
const USES_NO_COOKIES = /STATELESS|^oauth2resourceserver=/m;

export const switches: WeakChoice[] = [
  ...commonSwitches,
  { weakness: "certificate", keys: "checkServerTrusted", owner: /TrustManager$/, value: /^=>$/ },
  { weakness: "certificate", keys: "loadTrustMaterial", value: /=>true$|TrustAllStrategy|TrustSelfSignedStrategy/ },
  { weakness: "certificate", keys: "trustManager", value: /InsecureTrustManagerFactory/ },
  { weakness: "certificate", keys: "setTrustAll", value: TRUE, safe: "false" },
  {
    weakness: "hostname",
    keys: "hostnameVerifier setDefaultHostnameVerifier setSSLHostnameVerifier SSLConnectionSocketFactory",
    value: /=>true$|Noop|ALLOW_ALL|AllowAll/,
  },
  { weakness: "hostname", keys: "verify", owner: /HostnameVerifier$/, value: /^=>true$/ },
  { weakness: "hostname", keys: "setVerifyHost", value: FALSE, safe: "true" },

  { weakness: "csrf", keys: "csrf", value: /\.disable(\(\))?$/, unless: USES_NO_COOKIES },
  { weakness: "csrf", keys: "disable", owner: /\.csrf\(\)\.disable$/, unless: USES_NO_COOKIES },
  {
    weakness: "jwt",
    keys: "parseClaimsJwt parseUnsecuredClaims setSkipSignatureVerification setDisableRequireSignature",
  },
  { weakness: "jwt", keys: "require", owner: /JWT\./, value: /Algorithm\.none/ },
  {
    weakness: "xxe",
    keys: "external-general-entities external-parameter-entities load-external-dtd IS_SUPPORTING_EXTERNAL_ENTITIES",
    value: TRUE,
    safe: "false",
  },
  {
    weakness: "xxe",
    keys: "disallow-doctype-decl",
    value: FALSE,
    unless: /^externalgeneralentities=false/m,
    safe: "true",
  },
  { weakness: "xxe", keys: "ACCESS_EXTERNAL_DTD", value: /^all$/ },
  { weakness: "mode", keys: "fromString", owner: /PosixFilePermissions/, value: /^.{7}w.$/ },
  { weakness: "mode", keys: "setWritable", value: /^true,false$/ },
  { weakness: "host-key", keys: "StrictHostKeyChecking", value: /^no$/ },

  {
    weakness: "broken-hash",
    keys: "getInstance",
    owner: /(MessageDigest|Signature)\./,
    argument: 0,
    value: BROKEN_DIGEST,
  },
  { weakness: "broken-hash", keys: "getInstance", owner: /Mac\./, argument: 0, value: /MD5$/ },
  { weakness: "broken-hash", keys: "md5 md5Hex md5DigestAsHex sha1 sha1Hex shaHex", owner: /DigestUtils|Hashing/ },
  { weakness: "fast-hash", keys: "getInstance", owner: /MessageDigest\./, argument: 0, value: FAST_DIGEST },
  { weakness: "fast-hash", keys: "sha256Hex sha512Hex", owner: /DigestUtils/ },
  { weakness: "cipher", keys: "getInstance", owner: CIPHER, argument: 0, value: BROKEN_CIPHER },
  // With no mode named, the standard provider uses ECB.
  { weakness: "ecb", keys: "getInstance", owner: /(^|\.)Cipher\./, argument: 0, value: /^AES(_\d+)?(\/ECB|$)/i },
  { weakness: "fixed-iv", keys: "IvParameterSpec", argument: 0 },
  { weakness: "fixed-iv", keys: "GCMParameterSpec", argument: 1 },
  {
    weakness: "short-key",
    keys: "initialize RSAKeyGenParameterSpec",
    owner: /KeyPairGenerator|RSAKeyGen/,
    argument: 0,
    value: SHORT_KEY,
    safe: "3072",
  },
  {
    weakness: "random",
    keys: "nextInt nextLong nextBytes nextDouble ints",
    owner: /^(java\.util\.)?(Random\(\)|SplittableRandom\(\)|ThreadLocalRandom\.current\(\))\.\w+$/,
  },
  {
    weakness: "random",
    keys: "random randomAlphanumeric randomNumeric randomAlphabetic",
    owner: /(^Math|RandomStringUtils)\.\w+$/,
  },
];
