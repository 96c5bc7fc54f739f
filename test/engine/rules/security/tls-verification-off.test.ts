import { ruleCases } from "../../../support/rule-cases.ts";
import { csharp, goFile, java, php } from "./handlers.ts";

ruleCases("tls-verification-off", {
  faulty: [
    [
      "a second client that is named as insecure, as a nit",
      "a.go",
      'package a\nimport "crypto/tls"\n»var insecureTransport = &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}',
      { severity: "Low" },
    ],

    [
      "a database's options",
      "a.ts",
      "»export const pool = new Pool({ ssl: { rejectUnauthorized: false } });",
      {
        severity: "High",
        replacement: { text: "export const pool = new Pool({ ssl: { rejectUnauthorized: true } });" },
      },
    ],
    ["the whole process", "a.js", '»process.env["NODE_TLS_REJECT_UNAUTHORIZED"] = "0";'],
    ["any name", "a.js", "»tls.connect({ host, checkServerIdentity: () => undefined });"],
    [
      "requests",
      "a.py",
      "»reply = requests.get(URL, verify=False)",
      { replacement: { text: "reply = requests.get(URL, verify=True)" } },
    ],
    ["a constant", "a.py", "VERIFY = False\n»client = httpx.Client(verify=VERIFY)"],
    [
      "a context, once",
      "a.py",
      "context = ssl.create_default_context()\ncontext.check_hostname = False\n»context.verify_mode = ssl.CERT_NONE",
    ],
    [
      "a transport",
      ...goFile("»var transport = &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}"),
    ],
    [
      "a trust manager",
      ...java(
        "TrustManager manager = new X509TrustManager() {\npublic void checkClientTrusted(X509Certificate[] chain, String type) {}\n»public void checkServerTrusted(X509Certificate[] chain, String type) { /* fine */ }\n};",
      ),
    ],
    [
      "a verifier",
      ...java("»OkHttpClient client = new OkHttpClient.Builder().hostnameVerifier((host, session) -> true).build();"),
    ],
    [
      "OpenSSL",
      "a.rs",
      "fn connector() {\nlet mut builder = SslConnector::builder(SslMethod::tls()).unwrap();\n»builder.set_verify(SslVerifyMode::NONE);\n}",
    ],
    [
      "a callback",
      ...csharp(
        "»HttpClientHandler handler = new() { ServerCertificateCustomValidationCallback = (_, _, _, _) => true };",
      ),
    ],
    [
      "a delegate",
      ...csharp(
        "»void Start() { ServicePointManager.ServerCertificateValidationCallback += delegate { return true; }; }",
      ),
    ],
    [
      "cURL, once",
      ...php("»curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, 0);\ncurl_setopt($curl, CURLOPT_SSL_VERIFYHOST, 0);"),
    ],
    ["Guzzle", ...php("»$client = new Client(['base_uri' => $base, 'verify' => false]);")],
    ["only for https", "a.rb", 'if uri.scheme == "https"\n»  http.verify_mode = OpenSSL::SSL::VERIFY_NONE\nend'],
    ["Faraday", "a.rb", "»Faraday.new(url: base, ssl: { verify: false })"],
  ],
  safe: [
    [
      "a server that asks for no client certificate",
      "a.js",
      "https.createServer({ key, cert, requestCert: false, rejectUnauthorized: false });",
    ],
    [
      "a setting",
      "a.ts",
      'new Agent({ rejectUnauthorized: !options.insecure });\nif (process.env.NODE_ENV === "development") new Agent({ rejectUnauthorized: false });',
    ],
    [
      "after an early return",
      "a.ts",
      "function agent(flags) {\nif (!flags.allowSelfSigned) return undefined;\nreturn new Agent({ rejectUnauthorized: false });\n}",
    ],
    ["a test", "a.test.ts", "new Agent({ rejectUnauthorized: false });"],
    [
      "another verify",
      "a.py",
      "archive.extract(verify=False)\ndef fetch(url, verify=False):\n    return requests.get(url, verify=CA_BUNDLE)",
    ],
    ["settings for development", "settings/dev.py", "session.verify = False"],
    [
      "its own verification",
      ...goFile("var config = &tls.Config{InsecureSkipVerify: true, VerifyConnection: checkPin}"),
    ],
    ["a flag", ...goFile("func config(skip bool) *tls.Config { return &tls.Config{InsecureSkipVerify: skip} }")],
    [
      "a manager that delegates",
      ...java(
        "TrustManager manager = new X509TrustManager() {\npublic void checkServerTrusted(X509Certificate[] chain, String type) { standard.checkServerTrusted(chain, type); }\n};",
      ),
    ],
    [
      "a module of tests",
      "a.rs",
      "#[cfg(test)]\nmod tests {\nfn client() { Client::builder().danger_accept_invalid_certs(true); }\n}",
    ],
    [
      "a callback that checks",
      ...csharp(
        "HttpClientHandler handler = new() { ServerCertificateCustomValidationCallback = (_, _, _, errors) => errors == SslPolicyErrors.None };",
      ),
    ],
    [
      "a debug build",
      ...csharp(
        "void Start() {\n#if DEBUG\nhandler.ServerCertificateCustomValidationCallback = (_, _, _, _) => true;\n#endif\n}",
      ),
    ],
    ["another option", ...php("curl_setopt_array($curl, [CURLOPT_SSL_VERIFYPEER => true, CURLOPT_HEADER => false]);")],
    ["development", "a.rb", "http.verify_mode = OpenSSL::SSL::VERIFY_NONE if Rails.env.development?"],
  ],
});
