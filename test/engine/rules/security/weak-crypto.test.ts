import { ruleCases } from "../../../support/rule-cases.ts";
import { csharp, goFile, java, php } from "./handlers.ts";

ruleCases("weak-crypto", {
  faulty: [
    [
      "a hash that only answers a client's, as a nit",
      "a.php",
      "<?php\nfunction admits($user, $given) {\n  »$expected = md5($user->api_key . $given->salt);\n  return hash_equals($expected, $given->token);\n}",
      { severity: "Low" },
    ],
    [
      "a derived key, as a nit",
      "app/a.rb",
      "def totp_secret(email)\n  »Digest::SHA1.digest([master, email].join)\nend",
      { severity: "Low" },
    ],

    ["a constant IV by keyword", "a.py", "IV = bytes(16)\n»cipher = AES.new(key, AES.MODE_CBC, iv=IV)"],
    [
      "a password",
      "a.ts",
      '»export const digest = (password: string) => createHash("md5").update(password).digest("hex");',
      { severity: "High" },
    ],
    [
      "a token",
      "a.js",
      "function invite(user) {\n»const text = Math.random().toString(36).slice(2);\nuser.resetToken = text;\n}",
    ],
    [
      "a constant IV",
      "a.js",
      'const IV = Buffer.alloc(16, 0);\n»const cipher = crypto.createCipheriv("aes-256-cbc", key, IV);',
    ],
    [
      "a short key",
      "a.js",
      '»generateKeyPairSync("rsa", { modulusLength: 1024 });',
      { replacement: { text: 'generateKeyPairSync("rsa", { modulusLength: 3072 });' } },
    ],
    [
      "a hash that is fed later",
      "a.py",
      "def store(user, password):\n»    hasher = hashlib.sha1()\n    hasher.update(password.encode())\n    user.digest = hasher.hexdigest()",
    ],
    ["a fast hash of a password", "a.py", "»stored = hashlib.sha256(salt + password.encode()).hexdigest()"],
    ["a code", "a.py", 'def make_otp():\n»    return "".join(random.choice(string.digits) for _ in range(6))'],
    ["ECB", "a.py", "»cipher = AES.new(key, AES.MODE_ECB)"],
    [
      "a session's id",
      ...goFile(
        'import "math/rand"\nfunc newSessionID() string {\nb := make([]byte, 24)\nfor i := range b {\n»b[i] = letters[rand.Intn(len(letters))]\n}\nreturn string(b)\n}',
      ),
    ],
    [
      "a nonce of zeros",
      ...goFile(
        "func seal(gcm cipher.AEAD, text []byte) []byte {\nnonce := make([]byte, gcm.NonceSize())\n»return gcm.Seal(nil, nonce, text, nil)\n}",
      ),
    ],
    [
      "a digest",
      ...java(
        'byte[] encode(String rawPassword) throws Exception {\n»MessageDigest md = MessageDigest.getInstance("MD5");\nreturn md.digest(rawPassword.getBytes());\n}',
      ),
    ],
    ["the default mode", ...java('»Cipher cipher = Cipher.getInstance("AES");')],
    [
      "a token from a builder",
      ...java(
        "private final Random random = new Random();\nString newApiKey() {\nStringBuilder text = new StringBuilder();\n»for (int i = 0; i < 32; i++) text.append(LETTERS.charAt(random.nextInt(36)));\nreturn text.toString();\n}",
      ),
    ],
    ["a password", "a.rs", '»fn stored(password: &str) -> String { format!("{:x}", md5::compute(password)) }'],
    [
      "a password",
      ...csharp(
        "string Encode(string password) {\n»using var sha = SHA1.Create();\nreturn Convert.ToHexString(sha.ComputeHash(Encoding.UTF8.GetBytes(password)));\n}",
      ),
    ],
    ["triple DES", ...csharp("»SymmetricAlgorithm cipher = TripleDES.Create();")],
    ["a token, once", ...php("»$resetToken = md5(uniqid(mt_rand(), true));")],
    ["a signature", ...php("»$signature = sha1($secret . $payload);")],
    ["a cipher", "a.rb", '»cipher = OpenSSL::Cipher.new("des-ede3-cbc")'],
    ["a token", "a.rb", "»user.update(reset_token: rand(36**20).to_s(36))"],
  ],
  safe: [
    [
      "a random length for a sound generator",
      "app/a.rb",
      "def set_token\n  self.token = SecureRandom.urlsafe_base64(rand(8..14))\nend",
    ],

    [
      "an IV drawn by its length",
      ...csharp(
        "const int Size = 16;\nbyte[] Seal(Aes aes, byte[] data) => aes.EncryptCbc(data, RandomNumberGenerator.GetBytes(Size));",
      ),
    ],
    ["HMAC with SHA-1", "a.js", 'const signature = crypto.createHmac("sha1", secret).update(body).digest("hex");'],
    ["a hash of random bytes", ...php("$token = md5(random_bytes(16));")],
    ["a cache key from a token", "a.ts", 'const cacheKey = createHash("md5").update(accessToken).digest("hex");'],
    [
      "jitter",
      "a.js",
      "async function refreshToken() {\nconst wait = Math.random() * 100;\nawait sleep(wait);\nreturn request();\n}",
    ],
    [
      "a random IV",
      "a.js",
      'const iv = Buffer.alloc(16);\ncrypto.randomFillSync(iv);\ncrypto.createCipheriv("aes-256-cbc", key, iv);',
    ],
    ["a fast hash of a token", "a.js", 'const passwordResetHash = createHash("sha256").update(token).digest("hex");'],
    [
      "a look-up of leaked passwords",
      "a.py",
      "def is_pwned(password):\n    return hashlib.sha1(password.encode()).hexdigest()[:5] in RANGES",
    ],
    ["a system generator", "a.py", "token = random.SystemRandom().getrandbits(128)"],
    [
      "a checksum",
      "a.py",
      'def upload(data, token):\n    digest = hashlib.md5(data).hexdigest()\n    send(data, token, {"Content-MD5": digest})',
    ],
    [
      "crypto/rand",
      ...goFile(
        'import "crypto/rand"\nfunc newToken(gcm cipher.AEAD) []byte {\nnonce := make([]byte, 12)\nrand.Read(nonce)\nreturn gcm.Seal(nonce, nonce, text, nil)\n}',
      ),
    ],
    [
      "RSA's padding, and a secure generator",
      ...java(
        'Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");\nRandom random = new SecureRandom();\nlong token = random.nextLong();',
      ),
    ],
    [
      "a filled IV",
      ...java(
        "Object spec() { byte[] iv = new byte[12]; random.nextBytes(iv); return new GCMParameterSpec(128, iv); }",
      ),
    ],
    [
      "an avatar",
      ...csharp("string Avatar(string email) => Convert.ToHexString(MD5.HashData(Encoding.UTF8.GetBytes(email)));"),
    ],
    ["HMAC with SHA-1", ...php("$signature = hash_hmac('sha1', $payload, $secret);")],
    ["SecureRandom", "a.rb", "token = SecureRandom.rand(10**6)"],
  ],
});
