import type { WeakChoice } from "../../code/flow/table.ts";
import { BROKEN_CIPHER, BROKEN_DIGEST, commonSwitches, FALSE, FAST_DIGEST, SHORT_KEY, TRUE } from "../switches.ts";

const OFF = /^(false|0)$/i;
const CIPHERS = "openssl_encrypt openssl_decrypt";

export const switches: WeakChoice[] = [
  ...commonSwitches,
  {
    weakness: "certificate",
    keys: "CURLOPT_SSL_VERIFYPEER verify_peer sslverify MYSQL_ATTR_SSL_VERIFY_SERVER_CERT",
    value: OFF,
    safe: "true",
  },
  {
    weakness: "certificate",
    keys: "verify",
    owner: /client|guzzle|http|(^|\.)(request|get|post|put|send|withOptions)(Async)?$/i,
    value: FALSE,
    safe: "true",
  },
  { weakness: "certificate", keys: "withoutVerifying" },
  {
    weakness: "hostname",
    keys: "CURLOPT_SSL_VERIFYHOST",
    value: OFF,
    unless: /^curloptsslverifypeer=(false|0)/im,
    safe: "2",
  },
  {
    weakness: "hostname",
    keys: "verify_peer_name verify_host",
    value: OFF,
    unless: /^verifypeer=false/m,
    safe: "true",
  },

  { weakness: "debug", keys: "display_errors WP_DEBUG_DISPLAY", value: /^(1|on|true)$/i },
  { weakness: "debug", keys: "debug", value: TRUE, path: /(^|\/)config\/app\.php$/ },
  {
    weakness: "cors",
    keys: "header",
    value: /^Access-Control-Allow-Origin: ?(\*$|\+\$_SERVER\[HTTP_ORIGIN\])/i,
    needs: /^header=Access-Control-Allow-Credentials: ?true/im,
  },
  { weakness: "csrf", keys: "csrf_protection enableCsrfValidation", value: FALSE, safe: "true" },
  { weakness: "csrf", keys: "$except", value: /^\[\*\]$/, path: /Csrf/ },
  { weakness: "cookie", keys: "setcookie", value: /^([^,]*,){5}(false|\w+,false)/ },
  {
    weakness: "xxe",
    keys: "simplexml_load_string simplexml_load_file loadXML load SimpleXMLElement",
    value: /LIBXML_NOENT/,
  },
  { weakness: "xxe", keys: "substituteEntities", value: TRUE, safe: "false" },

  { weakness: "broken-hash", keys: "md5 sha1", owner: /^(md5|sha1)$/ },
  { weakness: "broken-hash", keys: "hash", owner: /^hash$/, argument: 0, value: BROKEN_DIGEST },
  { weakness: "broken-hash", keys: "hash_hmac", argument: 0, value: /^md5$/i },
  { weakness: "fast-hash", keys: "hash", owner: /^hash$/, argument: 0, value: FAST_DIGEST },
  { weakness: "cipher", keys: CIPHERS, argument: 1, value: BROKEN_CIPHER },
  { weakness: "cipher", keys: "mcrypt_encrypt", value: /^MCRYPT_(3?DES|RC|ARC|BLOWFISH)/ },
  { weakness: "ecb", keys: CIPHERS, argument: 1, value: /^aes.*-ecb$/i },
  { weakness: "fixed-iv", keys: "openssl_encrypt", argument: 4 },
  { weakness: "short-key", keys: "private_key_bits", value: SHORT_KEY, safe: "3072" },
  { weakness: "random", keys: "rand mt_rand uniqid lcg_value str_shuffle array_rand", owner: /^\w+$/ },
];
