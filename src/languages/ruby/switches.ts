import type { WeakChoice } from "../../code/flow/table.ts";
import { BROKEN_CIPHER, BROKEN_DIGEST, commonSwitches, FALSE, SHORT_KEY, TRUE, WORLD_WRITABLE } from "../switches.ts";

const DIGESTS = "hexdigest digest base64digest new";
const CIPHER = /OpenSSL\.Cipher(\.Cipher)?\.new$/;

export const switches: WeakChoice[] = [
  ...commonSwitches,
  {
    weakness: "certificate",
    keys: "verify_mode ssl_verify_mode verify_ssl openssl_verify_mode",
    value: /VERIFY_NONE$|^none$/,
    safe: "OpenSSL::SSL::VERIFY_PEER",
  },
  { weakness: "certificate", keys: "verify_ssl ssl_verify_peer ssl_verify", value: FALSE, safe: "true" },
  {
    weakness: "certificate",
    keys: "verify",
    owner: /ssl|HTTParty|Faraday|default_options|(^|\.)(get|post|put)$/,
    value: FALSE,
    safe: "true",
  },
  { weakness: "hostname", keys: "verify_hostname", value: FALSE, safe: "true" },

  { weakness: "debug", keys: "consider_all_requests_local", value: TRUE, path: /\bproduction\.rb$/, safe: "false" },
  {
    weakness: "csrf",
    keys: "skip_before_action skip_before_filter",
    argument: 0,
    value: /^verify_authenticity_token$/,
    unless: /^(if|unless)=/m,
  },
  { weakness: "csrf", keys: "skip_forgery_protection" },
  { weakness: "csrf", keys: "allow_forgery_protection", value: FALSE, safe: "true" },
  { weakness: "jwt", keys: "decode", owner: /^JWT\./, argument: 2, value: FALSE, unless: /^decode=.*,true/m },
  { weakness: "xxe", keys: "noent =NOENT", owner: /config|ParseOptions|^c\./ },
  { weakness: "mode", keys: "chmod chmod_R", owner: /^File/, argument: 0, value: WORLD_WRITABLE },
  { weakness: "host-key", keys: "verify_host_key", value: /^(never|false)$/ },

  { weakness: "broken-hash", keys: DIGESTS, owner: /Digest\.(MD[45]|SHA1)\.\w+$/ },
  { weakness: "broken-hash", keys: DIGESTS, owner: /OpenSSL\.Digest\.\w+$/, argument: 0, value: BROKEN_DIGEST },
  { weakness: "broken-hash", keys: DIGESTS, owner: /HMAC\.\w+$/, argument: 0, value: /^md5$/i },
  { weakness: "fast-hash", keys: DIGESTS, owner: /Digest\.SHA(256|512)\.\w+$/ },
  { weakness: "cipher", keys: "new", owner: CIPHER, argument: 0, value: BROKEN_CIPHER },
  { weakness: "cipher", keys: "new", owner: /Cipher\.(DES|RC[24]|BF)\.new$/ },
  { weakness: "ecb", keys: "new", owner: /OpenSSL\.Cipher(\.\w+)?\.new$/, value: /^(?!des).*ecb$/i },
  { weakness: "fixed-iv", keys: "iv", owner: /[cC]ipher.*\.iv$/ },
  { weakness: "short-key", keys: "new generate", owner: /PKey\.[RD]SA\./, argument: 0, value: SHORT_KEY, safe: "3072" },
  { weakness: "random", keys: "rand bytes", owner: /^((Kernel|Random(\.new\(\))?)\.\w+|rand)$/ },
  { weakness: "random", keys: "sample shuffle", owner: /^(\?|[A-Z_]+\.|chars|alphabet)/, unless: /SecureRandom/ },
];
