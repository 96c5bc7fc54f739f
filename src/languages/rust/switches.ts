import type { WeakChoice } from "../../code/flow/table.ts";
import { commonSwitches, FALSE, SHORT_KEY, TRUE, WITH_CREDENTIALS, WORLD_WRITABLE } from "../switches.ts";

export const switches: WeakChoice[] = [
  ...commonSwitches,
  {
    weakness: "certificate",
    keys: "danger_accept_invalid_certs dangerous_accept_invalid_certs tls_danger_accept_invalid_certs disable_verification",
    value: TRUE,
    safe: "false",
  },
  { weakness: "certificate", keys: "set_verify", value: /SslVerifyMode\.NONE$/, unless: /^mozilla\w+=/m },
  { weakness: "certificate", keys: "verify_server_cert", value: /^=>Ok\([\w.]*ServerCertVerified\.assertion\(\)\)$/ },
  { weakness: "certificate", keys: "ssl_verify_peer", value: FALSE, safe: "true" },
  {
    weakness: "hostname",
    keys: "danger_accept_invalid_hostnames dangerous_accept_invalid_hostnames",
    value: TRUE,
    safe: "false",
  },
  { weakness: "hostname", keys: "ssl_verify_host verify_hostname", value: FALSE, safe: "true" },

  {
    weakness: "cors",
    keys: "very_permissive permissive",
    owner: /CorsLayer\.very_permissive$|(^|\.)Cors\.permissive$/,
  },
  { weakness: "cors", keys: "allow_any_origin mirror_request", owner: /Cors|AllowOrigin/, needs: WITH_CREDENTIALS },
  { weakness: "jwt", keys: "insecure_disable_signature_validation dangerous_insecure_decode insecure_decode" },
  { weakness: "jwt", keys: "validate_exp", value: FALSE, safe: "true" },
  { weakness: "mode", keys: "from_mode set_mode", owner: /from_mode$|set_mode$/, value: WORLD_WRITABLE },

  {
    weakness: "broken-hash",
    keys: "new digest compute default from",
    owner: /(^|\.)(Md[45]|Sha1|md5(\.Context)?)\.\w+$/,
  },
  { weakness: "broken-hash", keys: "md5 sha1", owner: /MessageDigest\.|^openssl\./ },
  { weakness: "fast-hash", keys: "new digest", owner: /(^|\.)Sha(256|512)\.\w+$/ },
  { weakness: "cipher", keys: "new new_from_slice", owner: /(^|\.)(Des|TdesEde[23]|Rc[24]|Blowfish)\.\w+$/ },
  { weakness: "cipher", keys: "des_cbc des_ecb des_ede3 des_ede3_cbc rc4 bf_cbc", owner: /Cipher\./ },
  { weakness: "ecb", keys: "aes_128_ecb aes_192_ecb aes_256_ecb" },
  { weakness: "ecb", keys: "new new_from_slice new_from_slices", owner: /(^|\.)(ecb\.Encryptor|Aes\d+Ecb\w*)\.\w+$/ },
  { weakness: "fixed-iv", keys: "from_slice", owner: /Nonce\./, argument: 0 },
  {
    weakness: "short-key",
    keys: "new generate",
    owner: /Rsa(PrivateKey)?\./,
    argument: -1,
    value: SHORT_KEY,
    safe: "3072",
  },
  // `thread_rng` is a cryptographic generator; these are not, or start from a seed that can be guessed.
  {
    weakness: "random",
    keys: "seed_from_u64 from_entropy from_os_rng u8 u32 u64 usize alphanumeric",
    owner: /seed_from_u64$|SmallRng\.|^fastrand\./,
  },
];
