import type { WeakChoice } from "../../code/flow/table.ts";
import { BROKEN_DIGEST, commonSwitches, FALSE, SHORT_KEY, WITH_CREDENTIALS } from "../switches.ts";

const CALLBACKS =
  "ServerCertificateCustomValidationCallback ServerCertificateValidationCallback RemoteCertificateValidationCallback";
const HASHES = "Create HashData ComputeHash";

export const switches: WeakChoice[] = [
  ...commonSwitches,
  { weakness: "certificate", keys: CALLBACKS, value: /^=>true$|DangerousAcceptAnyServerCertificateValidator$/ },
  { weakness: "certificate", keys: "SslStream", value: /,=>true(,|$)/ },
  { weakness: "certificate", keys: "CertificateValidationMode", value: /Mode\.None$/ },

  { weakness: "debug", keys: "UseDeveloperExceptionPage" },
  { weakness: "cors", keys: "AllowAnyOrigin", needs: WITH_CREDENTIALS },
  { weakness: "csrf", keys: "IgnoreAntiforgeryToken IgnoreAntiforgeryTokenAttribute" },
  { weakness: "cookie", keys: "SecurePolicy", value: /CookieSecurePolicy\.None$/ },
  { weakness: "jwt", keys: "RequireSignedTokens ValidateLifetime", value: FALSE, safe: "true" },
  { weakness: "jwt", keys: "SignatureValidator", value: /^=>(JwtSecurityToken|JsonWebToken)\(/ },
  {
    weakness: "xxe",
    keys: "XmlResolver",
    value: /^XmlUrlResolver\(/,
    unless: /DtdProcessing\.(Prohibit|Ignore)/,
    safe: "null",
  },

  { weakness: "broken-hash", keys: HASHES, owner: /(^|\.)(MD5|SHA1)\.(Create|HashData)$/ },
  { weakness: "broken-hash", keys: "MD5CryptoServiceProvider SHA1CryptoServiceProvider SHA1Managed HMACMD5" },
  {
    weakness: "broken-hash",
    keys: "Create SignData",
    owner: /HashAlgorithm\.|SignData$/,
    argument: 0,
    value: BROKEN_DIGEST,
  },
  { weakness: "broken-hash", keys: "SignData", argument: 1, value: BROKEN_DIGEST },
  { weakness: "fast-hash", keys: HASHES, owner: /(^|\.)SHA(256|512)\.(Create|HashData)$/ },
  { weakness: "cipher", keys: "Create", owner: /(^|\.)(DES|TripleDES|RC2)\.Create$/ },
  { weakness: "cipher", keys: "DESCryptoServiceProvider TripleDESCryptoServiceProvider RC2CryptoServiceProvider" },
  { weakness: "ecb", keys: "=ECB EncryptEcb", owner: /CipherMode\.|Ecb$/ },
  { weakness: "fixed-iv", keys: "IV", owner: /\.IV$|Aes|Rijndael/ },
  { weakness: "fixed-iv", keys: "CreateEncryptor EncryptCbc", argument: 1 },
  { weakness: "fixed-iv", keys: "Encrypt", owner: /AesGcm/, argument: 0 },
  {
    weakness: "short-key",
    keys: "Create RSACryptoServiceProvider RSACng KeySize",
    owner: /[RD]SA/i,
    value: SHORT_KEY,
    safe: "3072",
  },
  {
    weakness: "random",
    keys: "Next NextBytes NextInt64 NextDouble GetItems",
    owner: /^(System\.)?Random(\(\)|\.Shared)?\.\w+$/,
  },
];
