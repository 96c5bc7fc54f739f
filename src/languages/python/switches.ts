import type { WeakChoice } from "../../code/flow/table.ts";
import { BROKEN_DIGEST, commonSwitches, FALSE, SHORT_KEY, TRUE, WITH_CREDENTIALS } from "../switches.ts";

const CLIENT =
  /requests|httpx|aiohttp|boto3|session|client|connector|elasticsearch|(^|\.)(get|post|put|patch|delete|head|request)$/i;
const NOT_FOR_SECURITY = /^usedforsecurity=false/m;

export const switches: WeakChoice[] = [
  ...commonSwitches,
  { weakness: "jwt", keys: "verify", owner: /jwt\.decode$/, value: FALSE },
  {
    weakness: "certificate",
    keys: "verify verify_ssl verify_certs ssl_verify validate_cert",
    owner: CLIENT,
    value: FALSE,
    safe: "True",
  },
  { weakness: "certificate", keys: "ssl", owner: /aiohttp|TCPConnector|session\.\w+$/, value: FALSE, safe: "True" },
  {
    weakness: "certificate",
    keys: "verify_mode cert_reqs ssl_cert_reqs",
    value: /CERT_NONE$/,
    unless: /PROTOCOL_TLS_SERVER|CLIENT_AUTH|assertfingerprint/,
  },
  { weakness: "certificate", keys: "_create_unverified_context =_create_unverified_context" },
  {
    weakness: "certificate",
    keys: "tlsAllowInvalidCertificates tlsInsecure tls_insecure_set disable_ssl_certificate_validation",
    value: TRUE,
    safe: "False",
  },
  {
    weakness: "hostname",
    keys: "check_hostname assert_hostname",
    value: FALSE,
    unless: /CERT_NONE|PROTOCOL_TLS_SERVER/,
    safe: "True",
  },

  { weakness: "debugger", keys: "run", value: /^(?=.*\bdebug:true)(.*host:)?(0\.0\.0\.0|::)(,|$)/ },
  {
    weakness: "debug",
    keys: "DEBUG",
    owner: /^DEBUG$/,
    value: TRUE,
    needs: /^allowedhosts=\[.*(\*|[a-z]\.[a-z])/m,
    safe: "False",
  },
  { weakness: "debug", keys: "DEBUG", owner: /^DEBUG$/, value: TRUE, path: /\bprod(uction)?\b/, safe: "False" },
  { weakness: "cors", keys: "CORS_ALLOW_ALL_ORIGINS CORS_ORIGIN_ALLOW_ALL", value: TRUE, needs: WITH_CREDENTIALS },
  {
    weakness: "cors",
    keys: "CORS cross_origin",
    value: /^(?!.*origins:).*supports_credentials:true|origins:\[?\*.*\].*supports_credentials:true/,
  },
  { weakness: "csrf", keys: "csrf_exempt exempt", owner: /csrf/i },
  {
    weakness: "csrf",
    keys: "WTF_CSRF_ENABLED WTF_CSRF_CHECK_DEFAULT xsrf_cookies",
    value: FALSE,
    unless: /^testing=true/m,
    safe: "True",
  },
  { weakness: "jwt", keys: "verify_signature verify_exp", value: FALSE, unless: /^decode=(?!.*verify_).*algorithms:/m },
  { weakness: "jwt", keys: "algorithms", value: /[[,]none[\],]/i },
  { weakness: "xxe", keys: "resolve_entities feature_external_ges", value: TRUE, safe: "False" },
  { weakness: "xxe", keys: "setFeature", value: /feature_external_[gp]es,true$/ },
  { weakness: "host-key", keys: "set_missing_host_key_policy", value: /(AutoAdd|Warning)Policy/ },

  {
    weakness: "broken-hash",
    keys: "md5 sha1",
    unless: NOT_FOR_SECURITY,
    owner: /^(hashlib|hashes|cryptography[\w.]*)\./,
  },
  {
    weakness: "broken-hash",
    keys: "new",
    owner: /^hashlib\./,
    argument: 0,
    value: BROKEN_DIGEST,
    unless: NOT_FOR_SECURITY,
  },
  { weakness: "broken-hash", keys: "new", owner: /(^|\.)(MD[245]|SHA1?)\.new$/ },
  { weakness: "broken-hash", keys: "new", owner: /^hmac\./, value: /md5$/i },
  { weakness: "fast-hash", keys: "sha256 sha512", owner: /^hashlib\./ },
  { weakness: "cipher", keys: "new", owner: /(^|\.)(DES3?|ARC[24]|Blowfish|XOR)\.new$/ },
  { weakness: "cipher", keys: "TripleDES ARC4 Blowfish IDEA CAST5", owner: /algorithms\./ },
  { weakness: "ecb", keys: "=MODE_ECB ECB", owner: /(AES|modes)\./ },
  { weakness: "fixed-iv", keys: "new", owner: /AES\.new$/, argument: 2 },
  { weakness: "fixed-iv", keys: "iv nonce", owner: /AES\.new$/ },
  { weakness: "fixed-iv", keys: "CBC CTR GCM CFB OFB encrypt", owner: /modes\.|AESGCM|ChaCha20/, argument: 0 },
  { weakness: "short-key", keys: "key_size", value: SHORT_KEY, safe: "3072" },
  {
    weakness: "short-key",
    keys: "generate newkeys",
    owner: /[RD]SA\.|rsa\./,
    argument: 0,
    value: SHORT_KEY,
    safe: "3072",
  },
  {
    weakness: "random",
    keys: "random choice choices randint randrange getrandbits randbytes sample",
    owner: /^random\.(Random\(\)\.)?\w+$/,
  },
];
