import { describe, expect, test } from "vitest";
import { FAKE_TOKEN, hunk, newFile } from "../../support/diffs.ts";
import { change, findingsOf } from "../../support/repository.ts";
import { eventsOf, post, review } from "../../support/service.ts";
import { BASE64, HEX, pemMarker, pemRows, randomTexts, UPPER } from "./secrets-support.ts";

const random = randomTexts(3);
const KEY = random(24);
const WORDS = ["Maple", "Tr33", "!", "9"].join("");
const PLAIN = ["orange", "cart"].join("");
const ACCENTED = ["Größe", "2024", "!"].join("");
const AWS_ID = `AKIA${random(16, UPPER)}`;
const GOOGLE = `AIza${random(35)}`;
const PEM = [pemMarker("BEGIN"), ...pemRows(random), pemMarker("END")].join("\n");
const jwtOf = (role) =>
  [{ alg: "HS256" }, { iss: "supabase", role }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .concat(random(43))
    .join(".");
const secret = (data) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: shop\n${data}`;

/** Every event, with the report and the stored patches, from which all formats are made. */
async function streamOf(body) {
  const events = await eventsOf(await post(body, "patches=true", { accept: "text/event-stream" }));
  return { all: JSON.stringify(events), report: events.at(-1).data.report };
}

describe("reported and hidden", () => {
  test.each([
    [
      "a.ts",
      'export const t = (u) => jwt.sign(\n  { id: u.id, role: "a" },\n  "§",\n  { expiresIn: "1h" },\n);',
      WORDS,
    ],
    ["a.js", 'jwt.verify(token, process.env.JWT || "§");', PLAIN],
    ["a.js", 'const k = "§";\nexport const mac = (m) => createHmac("sha256", k).update(m);', KEY],
    ["a.ts", 'await jwtVerify(token, new TextEncoder().encode("§"));', KEY],
    ["a.js", 'crypto.createCipheriv("aes-256-gcm", Buffer.from("§", "hex"), iv);', random(64, HEX)],
    ["a.js", 'new Sequelize("shop", "app", "§", { host });', WORDS],
    ["a.js", 'request.get(url).auth("svc", "§");', WORDS],
    ["a.js", 'const header = "Basic " + btoa("svc:§");', WORDS],
    ["a.py", 'jwt.encode({"sub": user}, "§", algorithm="HS256")', WORDS],
    ["a.py", 'jwt.decode(token, key="§", algorithms=["HS256"])', KEY],
    ["a.py", 'hmac.new(b"§", body, hashlib.sha256)', KEY],
    ["a.py", 'Fernet(b"§")', `${random(43)}=`],
    ["a.py", 'smtp.login("mailer@shop.io", "§")', WORDS],
    ["a.py", 'requests.get(url, auth=HTTPBasicAuth("svc", "§"))', WORDS],
    ["a.py", 'DB_PASSWORD = "§"', ACCENTED],
    ["a.py", 'DB_PASSWORD = "§"', ["пароль", "2024"].join("")],
    ["a.go", 'package a\nfunc f() { token.SignedString([]byte("§")) }', PLAIN],
    ["a.go", 'package a\nfunc f() { hmac.New(sha256.New, []byte("§")) }', KEY],
    ["a.go", 'package a\nfunc f() { req.SetBasicAuth("svc", "§") }', WORDS],
    ["a.go", 'package a\nfunc f() { sql.Open("mysql", "app:§@tcp(db:3306)/shop") }', WORDS],
    ["a.go", 'package a\nfunc f() { sql.Open("postgres", "host=db user=app password=§ dbname=shop") }', WORDS],
    ["A.java", 'class A { void f() { DriverManager.getConnection(url, "app", "§"); } }', WORDS],
    ["A.java", 'class A { Key k = new SecretKeySpec("§".getBytes(UTF_8), "AES"); }', KEY],
    ["A.java", 'class A { static final String K = "§";\nKey k = Keys.hmacShaKeyFor(K.getBytes()); }', KEY],
    ["A.java", 'class A { Algorithm a = Algorithm.HMAC256("§"); }', PLAIN],
    ["A.java", 'class A { String u = "jdbc:oracle:thin:app/§@db:1521/shop"; }', WORDS],
    ["A.cs", 'var key = new SymmetricSecurityKey(Encoding.UTF8.GetBytes("§"));', KEY],
    ["A.cs", 'client.Credentials = new NetworkCredential("svc", "§");', WORDS],
    ["a.php", "<?php\n$db = new PDO($dsn, 'app', '§');", WORDS],
    ["a.php", "<?php\n$mac = hash_hmac('sha256', $body, '§');", KEY],
    ["a.php", "<?php\n$client->get($url, ['auth' => ['svc', '§']]);", WORDS],
    ["a.rb", "JWT.encode(payload, '§', 'HS256')", WORDS],
    ["a.rb", "JWT.encode payload, '§', 'HS256'", WORDS],
    ["a.rb", "request.basic_auth 'svc', '§'", WORDS],
    ["a.rb", "OpenSSL::HMAC.hexdigest('SHA256', '§', body)", KEY],
    ["a.rs", 'fn f() { let k = EncodingKey::from_secret("§".as_ref()); }', KEY],
    ["a.rs", 'fn f() { client.get(u).basic_auth("svc", Some("§")); }', WORDS],
    ["deploy.sh", "curl -s -u deploy:§ https://ci.shop.io/job", WORDS],
    ["deploy.sh", "mysql -h db -u app -p§ shop", WORDS],
    ["k8s/db.yaml", secret("data:\n  DB_PASS: §"), btoa(WORDS)],
    ["k8s/db.yaml", secret("data:\n  url: §"), btoa(`postgres://app:${WORDS}@db.shop.io/shop`)],
    ["k8s/db.yaml", secret('stringData:\n  stripe: "§"'), KEY],
    [
      "k8s/db.yaml",
      secret("data:\n  .dockerconfigjson: §"),
      btoa(`{"auths":{"r.io":{"auth":"${btoa(`a:${WORDS}`)}"}}}`),
    ],
    ["k8s/db.json", '{\n  "kind": "Secret",\n  "data": {\n    "session": "§"\n  }\n}', btoa(KEY)],
    ["cluster.yaml", "users:\n- user:\n    client-key-data: §", btoa(PEM)],
    ["values.yaml", "db:\n  password: |\n    §\n  port: 5432", WORDS],
    ["values.yaml", "env:\n  - name: API_TOKEN\n    value: >-\n      §", KEY],
    ["users.csv", "user,password,role\nana,§,admin", WORDS],
    ["a.ts", 'createClient(url, "§");', jwtOf("service_role")],
    ["a.js", 'const config = { authDomain: "a.firebaseapp.com" };\nconst geminiKey = "§";', GOOGLE],
    ["a.py", 'Bot("§")', `${random(10, "123456789")}:AA${random(33)}`],
    ["a.py", 'Client("§")', `xai-${random(80)}`],
    ["a.py", 'Client("§")', `${random(3)}8Q~${random(34)}`],
    ["a.js", 'new Resend("§");', `re_${random(8)}_${random(23)}7`],
  ])("%s: %s", async (path, template, value) => {
    const { all, report } = await streamOf(newFile(path, template.replace("§", value)));
    expect(findingsOf(report, "hardcoded-secret")).toHaveLength(1);
    expect(report.overall.gate).toBe("shut");
    expect(all).not.toContain(value);
  });
});

describe("hidden, whether or not it is reported", () => {
  test.each([
    ["a.py", `boto3.client("s3", None, "${AWS_ID}", "§")`, random(40, BASE64)],
    ["notes.txt", `${AWS_ID}\n§`, random(40, BASE64)],
    ["notes.txt", `deploy ${FAKE_TOKEN} §`, WORDS],
    ["credentials.json", `{"token":"${FAKE_TOKEN}","unlock":"§"}`, PLAIN],
    ["gcp.json", `{"private_key_id":"§","private_key":${JSON.stringify(PEM)}}`, random(40, HEX)],
    ["a.py", 'requests.get(u, auth=("svc", "§"), verify=False)', "tulip"],
    ["a.py", 'connect(host=h, password="§", verify=False)', "correct horse battery"],
    ["a.py", 'DES.new(b"§", DES.MODE_ECB)', "8bytekey"],
    ["a.js", 'const client = new Vendor("§");', KEY],
    ["a.js", 'const client = new Vendor("§");', [8, 4, 4, 4, 12].map((length) => random(length, HEX)).join("-")],
    ["test/a.test.js", 'login({ password: "§" });', PLAIN],
    ["README.md", "Set `DB_PASSWORD=§` first.", WORDS],
    ["compose.yml", "environment:\n  POSTGRES_PASSWORD: §", PLAIN],
    ["app.properties", "db.password=§", "horse battery staple"],
    ["a.py", 'URL = "redis://:§@localhost:6379"', PLAIN],
    ["k8s/db.yaml", secret("data:\n  username: §"), btoa("shopadmin")],
    ["values.yaml", "passphrase: |\n  §", "horse battery staple"],
    ["a.sql", "CREATE USER loader PASSWORD = '§';", PLAIN],
  ])("%s: %s", async (path, template, value) => {
    const { all } = await streamOf(newFile(path, template.replace("§", value)));
    expect(all).toContain("[masked]");
    expect(all).not.toContain(value);
  });

  test("the old values of a credentials file that is renamed", async () => {
    const rest = Array.from({ length: 9 }, (_, at) => `SETTING_NUMBER_${at}=on\n`).join("");
    const edit = change({ ".env": `${rest}UNLOCK=${PLAIN}\n` }, { ".env": null, ".env.example": `${rest}UNLOCK=\n` });
    for (const body of [edit, { diff: edit.diff }]) {
      const { all, report } = await streamOf(body);
      expect(report.files).toMatchObject([{ status: "renamed" }]);
      expect(all).not.toContain(PLAIN);
    }
  });

  test("a value deep in a Secret whose `kind` the hunk does not show", async () => {
    const text = (value) =>
      secret(`data:\n${[1, 2, 3, 4, 5].map((at) => `  host${at}: ZGI=\n`).join("")}  smtp-pass: ${value}\n`);
    const [old, now] = [btoa("tulip"), btoa(PLAIN)];
    const edit = change({ "db.yaml": text(old) }, { "db.yaml": text(now) });
    for (const body of [edit, { diff: edit.diff }]) {
      const { all, report } = await streamOf(body);
      expect(findingsOf(report, "hardcoded-secret")).toMatchObject([{ line: 11 }]);
      for (const value of [old, now]) expect(all).not.toContain(value);
    }
  });

  test("a plain word is masked only where it is the password", async () => {
    const { all } = await streamOf(hunk("compose.yml", " image: postgres\n+POSTGRES_PASSWORD: postgres"));
    expect(all).toContain("image: postgres\\n+POSTGRES_PASSWORD: [masked]");
  });
});

test.each([
  ["android/app/google-services.json", `{"api_key": [{"current_key": "${GOOGLE}"}]}`],
  ["web.env.production", `VITE_FIREBASE_API_KEY=${GOOGLE}`],
  ["index.html", `<script src="https://maps.googleapis.com/maps/api/js?key=${GOOGLE}"></script>`],
  ["a.ts", `export const db = createClient(url, "${jwtOf("anon")}");`],
  ["a.ts", `export const SUPABASE_KEY = "${jwtOf("anon")}";`],
  ["a.ts", `export const apiKey = "sb_publishable_${random(31)}";`],
  ["a.ts", `export const stripeKey = "pk_live_${random(24)}";`],
  ["a.ts", `Sentry.init({ dsn: "https://${random(32, HEX)}@o1.ingest.sentry.io/2" });`],
  ["a.ts", `docsearch({\n  apiKey: "${random(32, HEX)}",\n  indexName: "shop",\n});`],
  ["a.ts", `datadogRum.init({ clientToken: "pub${random(32, HEX)}" });`],
  ["a.html", `<img src="https://s3.shop.io/a.png?X-Amz-Credential=${AWS_ID}%2F2026">`],
  ["a.ts", 'jwt.sign(user, config.get("jwt.secret"));'],
  ["a.ts", 'createHmac("sha256", "WebAppData");'],
  ["a.py", 'jwt.decode(token, algorithms="HS256", key=load())'],
  ["a.py", 'key = key.encode("latin1")\nhmac.new(key, body)'],
  ["A.java", 'class A { Key k = Keys.hmacShaKeyFor(secret.getBytes("UTF-8")); }'],
  ["a.rs", '#[cfg(test)]\nmod tests {\n    fn key() { EncodingKey::from_secret(b"secret"); }\n}'],
  ["a.php", "<?php\nreturn ['password' => 'required|string|min:8'];"],
  ["routes.rb", 'get "/reset_password" => "login#reset_password"'],
  ["ja.json", '{ "secret": "\\u30b7\\u30fc\\u30af\\u30ec", "password": "パスワードは8文字以上" }'],
  ["k8s/map.yaml", `kind: ConfigMap\ndata:\n  build: ${btoa(KEY)}`],
  ["k8s/db.yaml", secret(`data:\n  password: {{ .Values.password | b64enc }}\n  user: ${btoa("shop")}`)],
  ["k8s/db.yaml", secret("stringData:\n  password: changeme\n  token: ${TOKEN}")],
])("no finding in %s (%#)", async (path, text) => {
  expect(findingsOf(await review(newFile(path, text)), "hardcoded-secret")).toEqual([]);
});
