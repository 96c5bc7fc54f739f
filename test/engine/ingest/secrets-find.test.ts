import { describe, expect, test } from "vitest";
import { findSecrets } from "../../../src/engine/ingest/secrets/find.ts";
import { BASE64, HEX, pemMarker, pemRows, randomTexts, UPPER } from "./secrets-support.ts";

const random = randomTexts(1);
const DIGITS = "0123456789";
const find = (text, path = "src/app.ts") => findSecrets(text.split("\n"), path);

describe("recognised formats", () => {
  test.each([
    ["an AWS access key", () => `AKIA${random(16, UPPER)}`],
    ["a GitHub token", () => `ghp_${random(36)}`],
    ["a GitHub token", () => `github_pat_${random(22)}_${random(59)}`],
    ["a GitLab token", () => `glpat-${random(20)}`],
    ["a Slack token", () => `xoxb-${random(12, DIGITS)}-${random(13, DIGITS)}-${random(24)}`],
    [
      "a Slack webhook",
      () => `https://hooks.slack.com/services/T${random(8, UPPER)}/B${random(10, UPPER)}/${random(24)}`,
    ],
    ["a Stripe secret key", () => `sk_live_${random(24)}`],
    ["a Google API key", () => `AIza${random(35)}`],
    ["an Anthropic API key", () => `sk-ant-api03-${random(93)}AA`],
    ["an OpenAI API key", () => `sk-proj-${random(120)}`],
    ["an OpenAI API key", () => `sk-${random(48)}`],
    ["an npm token", () => `npm_${random(36)}`],
    ["a PyPI token", () => `pypi-AgE${random(150)}`],
    ["a SendGrid API key", () => `SG.${random(22)}.${random(43)}`],
    ["a Twilio API key", () => `SK${random(32, HEX)}`],
    ["a Hugging Face token", () => `hf_${random(34)}`],
    ["a DigitalOcean token", () => `dop_v1_${random(64, HEX)}`],
    ["a Shopify token", () => `shpat_${random(32, HEX)}`],
  ])("finds %s", (kind, make) => {
    for (let round = 0; round < 50; round++) {
      const value = make();
      expect(find(`\nconst apiKey = "${value}";`)).toEqual([
        { index: 1, lastIndex: 1, values: [value], certainty: "recognised", kind, name: "apiKey" },
      ]);
    }
  });

  test("finds the keys that are known by their label", () => {
    const [azure, aws] = [`${random(86, BASE64)}==`, random(40, BASE64)];
    expect(find(`AccountName=shop;AccountKey=${azure};\naws_secret_access_key = ${aws}`, "notes")).toMatchObject([
      { kind: "an Azure storage key", values: [azure], certainty: "recognised" },
      { kind: "an AWS secret key", values: [aws], certainty: "recognised" },
    ]);
  });

  test("finds a token at the end of a very long line", () => {
    const value = `ghp_${random(36)}`;
    expect(find(`${'token:"a",x://y:'.repeat(20_000)} ${value}`)).toMatchObject([{ values: [value] }]);
  });
});

describe("private keys", () => {
  const rows = pemRows(random);
  const pem = [pemMarker("BEGIN"), ...rows, pemMarker("END")];

  test.each([
    ["a file", pem.join("\n"), 0, 7],
    ["one JSON string", `"private_key": "${pem.join("\\n")}\\n",`, 0, 0],
    ["joined strings", pem.map((line) => `  "${line}\\n" +`).join("\n"), 0, 7],
    ["a hunk without its beginning", pem.slice(1).join("\n"), 0, 6],
    ["a hunk without its end", ["x", ...pem.slice(0, -2)].join("\n"), 1, 6],
  ])("finds one in %s", (_, text, index, lastIndex) => {
    const values = rows.filter((row) => text.includes(row));
    expect(find(text)).toMatchObject([{ kind: "a private key", certainty: "recognised", index, lastIndex, values }]);
  });

  test("reads past the headers of an encrypted key", () => {
    const text = [pem[0], "Proc-Type: 4,ENCRYPTED", `DEK-Info: AES-128-CBC,${random(32, HEX)}`, "", ...pem.slice(1)];
    expect(findSecrets(text, "id_rsa")).toMatchObject([{ values: rows }]);
  });

  test.each([
    `if (text.startsWith("${pem[0]}")) return parse(text);\nconst end = "${pem[7]}";`,
    `${pem[0]}\n${rows[0]}...\n${pem[7]}`,
    `${pem[0]}\\nYOUR KEY\\n${pem[7]}`,
    ["-----BEGIN CERTIFICATE-----", ...rows, "-----END CERTIFICATE-----"].join("\n"),
  ])("is silent without a real body: %#", (text) => {
    expect(find(text)).toEqual([]);
  });
});

describe("likely secrets", () => {
  const password = ["Maple", "Tr33", "!", "9"].join("");
  const key = random(32, HEX);

  test.each([
    ["a.py", 'DB_PASSWORD = "§"'],
    ["a.py", "connect(host=host, password='§')"],
    ["a.py", 'os.environ.get("DB_PASSWORD", "§")'],
    ["a.py", 'app.config["SECRET_KEY"] = "§"'],
    ["a.py", 'password: str = "§"'],
    ["a.ts", 'const secret = process.env.JWT_SECRET ?? "§";'],
    ["a.ts", 'if (input.password === "§") {'],
    ["a.ts", 'const adminPassword =\n  "§";'],
    ["a.go", 'password := "§"'],
    ["a.go", 'var jwtSecret = []byte("§")'],
    ["a.rs", 'const DB_PASSWORD: &str = "§";'],
    ["A.java", 'source.setPassword("§");'],
    ["A.java", 'properties.put("password", "§");'],
    ["A.java", 'if (password.equals("§")) {'],
    ["a.rb", 'ENV.fetch("SMTP_PASSWORD") { "§" }'],
    ["a.php", "'password' => '§',"],
    ["a.c", '#define WIFI_PASSWORD "§"'],
    ["a.cs", 'var text = "Server=db;User Id=sa;Password=§;";'],
    ["a.json", '  "client_secret": "§",'],
    ["a.yml", "  password: § # production"],
    ["a.yml", "- name: DB_PASSWORD\n  value: §"],
    ["a.yml", "  - DB_PASSWORD=${DB_PASSWORD:-§}"],
    [".env", "DB_PASS=§"],
    ["a.properties", "spring.datasource.password=§"],
    ["a.xml", "<password>§</password>"],
    ["a.config", '<add key="SmtpPassword" value="§" />'],
    ["Dockerfile", "ENV DB_PASSWORD §"],
    ["a.sh", "PGPASSWORD=§ psql"],
    ["a.sh", "mysql --password=§ shop"],
    ["a.sql", "CREATE USER loader PASSWORD = '§';"],
    ["a.sql", "CREATE ROLE loader WITH PASSWORD '§';"],
    ["a.sql", "CREATE USER loader IDENTIFIED BY '§';"],
    ["a.py", 'URL = "postgres://shop:§@db.internal:5432/shop"'],
  ])("finds a password in %s: %s", (path, template) => {
    const index = template.split("\n").length - 1;
    expect(find(template.replace("§", password), path)).toMatchObject([
      { index, values: [password], certainty: "likely" },
    ]);
  });

  test.each([
    ['const API_KEY = "§";', key],
    ['headers: { "X-Api-Key": "§" }', key],
    ['fetch("https://api.shop.io/v1?api_key=§&page=2")', key],
    ['Authorization: "Bearer §"', key],
    ['Authorization: "Basic §"', btoa(`shop:${password}`)],
    ['send("§")', `${btoa('{"alg":"HS256"}')}.${btoa('{"sub":"shop-1234"}').replaceAll("=", "")}.${random(43)}`],
  ])("finds %s", (template, value) => {
    expect(find(template.replace("§", value))).toMatchObject([{ values: [value], certainty: "likely" }]);
  });

  test.each([
    ...[
      "changeme",
      "your-key-123",
      "<password1>",
      "${DB_PASS1}",
      "xxxxxxxx1",
      "12345678a",
      "abc123abc123",
      "password123",
    ].map((value) => ["a.py", `password = "${value}"`]),
    ["a.py", `key = "AKIA${"IOSFODNN7"}EXAMPLE"`],
    ["a.py", `token = "ghp_${"x".repeat(36)}"`],
    ["a.py", `token = "ghp_${"abcdefghijklmnopqrstuvwxyz"}0123456789"`],
    ["a.py", "password = form.password2"],
    ["a.py", "password = password1"],
    ["a.py", 'PASSWORD = "DB_PASSWORD_2"'],
    ["a.py", 'password_field = "password2"'],
    ["a.py", 'password = "Enter 8 or more characters"'],
    ["a.py", 'secret = "/run/secrets/db01"'],
    ["a.py", `image = "https://files.acme.io/o/a.svg?alt=media&token=${key}"`],
    ["a.py", 'OTP_SECRET = "Otp-Secret-Base32"'],
    ["a.py", `password = "$2b$12$${random(53)}"`],
    ["a.py", `password_hash = "${key}"`],
    ["a.py", `checksum = "${key}"`],
    ["a.py", `cache_key = "${key}"`],
    ["a.py", `public_token = "${key}"`],
    ["a.py", `api_key = "appl_${"JmQzRkXw".repeat(2)}TbNcVdLsHgP"`],
    ["a.py", `api_key = "pk_live_${random(24)}"`],
    ["a.py", `image = "${random(200, BASE64)}/AIza${random(35)}+"`],
    ["a.ts", 'const token = "punctuation.definition.h1";'],
    ["a.ts", 'const token = "TemplateLiteralStart";'],
    ["a.ts", 'const kinds = ["password", "oauth2x"];'],
    ["a.ts", 'const url = "postgres://postgres:postgres@localhost/shop";'],
    ["a.ts", "const url = `postgres://shop:${password}@db.internal/shop`;"],
    ["a.ts", "// Basic authentication sends a Bearer authorization-header-value."],
    ["a.yml", "password: ${{ secrets.DB_PASSWORD }}"],
    ["a.yml", "secret: shop-tls-v2"],
    ["a.json", '"password": "Passwort",'],
    ["a.json", '"registry-auth-token": "^5.0.2",'],
    ["docs/setup.md", `SECRET_KEY = "${key}"`],
  ])("is silent in %s: case %#", (path, text) => {
    expect(find(text, path)).toEqual([]);
  });
});
