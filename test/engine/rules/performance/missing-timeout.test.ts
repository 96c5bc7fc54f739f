import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { cs, go, java, php, py, rb, rs, ts } from "../in-function.ts";

ruleCases("missing-timeout", {
  faulty: [
    [
      "a call beside one that has a limit",
      "app/a.py",
      "import requests\n\ndef read(url):\n    return requests.get(url, timeout=5)\n\ndef send(url):\n    »return requests.post(url)",
      { severity: "Medium" },
    ],
    [
      "a call that a worker polls with",
      "app/a.py",
      "import requests\n\ndef poll(url):\n    while True:\n        »handle(requests.get(url))",
      { severity: "Medium" },
    ],
    [
      "a single call, as a nit",
      "app/a.py",
      "import requests\n\ndef send(url):\n    »return requests.post(url)",
      { severity: "Low" },
    ],

    ["axios", ...ts("»return axios.post(input.url, input.body, { headers });")],
    ["fetch", ...ts('»return fetch("https://a.test/x");'), { severity: "Low" }],
    [
      "requests",
      ...py("»return requests.get(given, params={})"),
      { replacement: { text: "    return requests.get(given, params={}, timeout=10)" } },
    ],
    ["a session", ...py("s = requests.Session()\n»return s.post(given)")],
    ["a limit switched off", ...py("»return httpx.get(given, timeout=None)")],
    ["a zero client", ...go("»s.c = &http.Client{}\nreturn nil")],
    ["a request", ...java("»var r = HttpRequest.newBuilder(uri).GET().build();\nreturn client.send(r, h);")],
    [
      "only a connect timeout",
      ...java("»var c = url.openConnection();\nc.setConnectTimeout(9);\nreturn c.getContent();"),
    ],
    ["reqwest", ...rs("»let c = reqwest::Client::new();\nc.get(u).send().await?;\nOk(())")],
    ["an infinite limit", ...cs("»return new HttpClient { Timeout = Timeout.InfiniteTimeSpan };")],
    ["curl", ...php("»$c = curl_init($given);\nreturn curl_exec($c);")],
    ["Guzzle", ...php("»return new Client(['base_uri' => $given]);", "use GuzzleHttp\\Client;")],
    ["a default of a minute", ...rb("»Net::HTTP.get(given)"), { severity: "Low" }],
  ],
  safe: [
    [
      "a client's way to connect",
      "a.go",
      'package a\nimport (\n"net"\n"net/http"\n)\nvar docker = &http.Transport{DialContext: func(_ context.Context, _, _ string) (net.Conn, error) {\nreturn net.Dial("unix", socket)\n}}',
    ],

    ["a signal", ...ts("return fetch(input, { signal: AbortSignal.timeout(9) });")],
    ["options from elsewhere", ...ts("return axios.get(url, input);")],
    ["a configured instance", ...ts("return api.get(input);", "const api = axios.create({ timeout: 9 });")],
    ["a browser's own site", ...ts("return fetch(`/api/${input}`);")],
    ["keywords from elsewhere", ...py("return requests.get(given, **self.options)")],
    ["a client with a default", ...py("return httpx.get(given)")],
    [
      "a context",
      ...go('req, _ := http.NewRequestWithContext(ctx, "GET", u, nil)\nreturn use(http.DefaultClient.Do(req))'),
    ],
    ["a wrapper", ...rs("timeout(d, reqwest::get(u)).await??;\nOk(())")],
    ["an option", ...php("$c = curl_init($given);\ncurl_setopt($c, CURLOPT_TIMEOUT, 9);")],
    ["an option", ...rb('Net::HTTP.start(h, 443, read_timeout: 9) { |c| c.get("/") }')],
  ],
});

test.each([
  ["a.py", " def f():\n+    r = requests.get(\n+        url,"],
  ["a.php", " function f() {\n+  $c = curl_init();\n   go($c);"],
])("what a hunk may have cut off is not called missing (%s)", async (path, text) => {
  const { findings } = await review(hunk(path, text, 20));
  expect(findings.filter(({ rule }) => rule === "missing-timeout")).toEqual([]);
});
