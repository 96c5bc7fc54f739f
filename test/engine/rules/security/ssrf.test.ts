import { ruleCases } from "../../../support/rule-cases.ts";
import { aspnet, axum, django, express, flask, gin, go, laravel, php, rails, servlet, spring } from "./handlers.ts";

ruleCases("ssrf", {
  faulty: [
    [
      "axios options",
      ...express('»await axios({ method: "POST", url: req.body.hook, data: {} });'),
      { severity: "High" },
    ],
    [
      "a check of the scheme alone",
      ...express(
        'const { link } = req.query;\nif (!/^https?:\\/\\//.test(link) || !link.startsWith("https://")) return;\n»await fetch(link);',
      ),
    ],
    [
      "a deny-list",
      ...express(
        'const target = new URL(req.body.link);\nif (["localhost"].includes(target.hostname)) return;\n»await got(target);',
      ),
    ],
    ["a part of the host", ...express("»https.get(`https://${req.query.region}.shop.example/stock`);")],
    ["a base that is overridden", ...express('»await fetch(new URL(req.query.next, "https://shop.example"));')],
    ["a session", ...flask('with requests.Session() as s:\n»    s.get(request.json["target"], timeout=3)')],
    ["urlopen", ...django('»urlopen(Request(request.GET["image"]))', "from urllib.request import Request, urlopen")],
    [
      "a check of its form",
      ...flask(
        'link = request.args["link"]\nif not is_valid_url(link):\n    abort(400)\n»requests.get(link)',
        'def is_valid_url(text):\n    return urlparse(text).scheme in ("http", "https")',
      ),
    ],
    [
      "a decoded body",
      ...go(
        'var in struct{ Hook string }\njson.NewDecoder(r.Body).Decode(&in)\ntarget, err := url.Parse(in.Hook)\nif err != nil { return }\n»req, _ := http.NewRequestWithContext(r.Context(), "GET", target.String(), nil)',
      ),
    ],
    ["a client", ...gin('»resp, err := client.Get(c.Query("url"))')],
    ["RestTemplate", ...spring("@RequestParam String target", "»return rest.getForObject(target, String.class);")],
    ["a connection", ...servlet('URL target = new URL(rq.getParameter("feed"));\n»target.openConnection();')],
    [
      "HttpClient",
      ...spring(
        "@RequestBody Hook hook",
        "»var call = HttpRequest.newBuilder().uri(URI.create(hook.target())).build();",
      ),
    ],
    [
      "reqwest",
      ...axum(
        "State(app): State<App>, Json(hook): Json<Hook>",
        "let target = Url::parse(&hook.url)?;\n»Ok(app.client.get(target).send().await?)",
      ),
    ],
    [
      "a parsed address",
      ...aspnet(
        "string link",
        "if (!Uri.TryCreate(link, UriKind.Absolute, out var target)) return BadRequest();\n»return Ok(await _http.GetAsync(target));",
      ),
    ],
    [
      "cURL",
      ...php(
        "if (!filter_var($_POST['hook'], FILTER_VALIDATE_URL)) { exit; }\n»curl_setopt($curl, CURLOPT_URL, $_POST['hook']);",
      ),
    ],
    ["a file function", ...laravel("$imageUrl = $request->input('image');\n»return file_get_contents($imageUrl);")],
    ["Faraday", ...rails("»Faraday.get(params[:feed])")],
  ],
  safe: [
    [
      "the program's own kind of request",
      "a.go",
      'package a\nimport "net/http"\nfunc fetch(request feedRequest) {\nhttp.Get(request.URL)\n}',
    ],

    [
      "a constant host",
      ...express(
        'await fetch(`${config.api}/users/${req.params.id}`);\nawait axios.get("https://shop.example/find", { params: { link: req.query.link } });\nhttps.request({ hostname: "shop.example", path: req.query.path });',
      ),
    ],
    [
      "listed hosts",
      ...express(
        "const { hostname } = new URL(req.body.link);\nif (!HOSTS.has(hostname)) return;\nawait fetch(req.body.link);",
      ),
    ],
    [
      "a helper that checks",
      ...express(
        "if (!ours(req.body.link)) return;\nawait fetch(req.body.link);",
        "function ours(link) { return new URL(link).origin === config.origin; }",
      ),
    ],
    [
      "a prefix that ends the host",
      ...express('const { link } = req.body;\nif (link.startsWith("https://cdn.shop.example/")) await fetch(link);'),
    ],
    ["a cache", ...express("await client.get(req.params.key);")],
    ["a browser's request", "a.js", 'fetch(new URLSearchParams(location.search).get("next"));'],
    ["a value of unknown origin", "a.ts", "export const load = (url: string) => fetch(url);"],
    [
      "listed hosts",
      ...flask(
        'link = request.args["link"]\nparts = urlparse(link)\nif parts.scheme != "https" or parts.hostname not in HOSTS:\n    abort(400)\nrequests.get(link)',
      ),
    ],
    [
      "public addresses",
      ...flask(
        'link = request.args["link"]\naddress = ipaddress.ip_address(socket.gethostbyname(urlparse(link).hostname))\nif address.is_private:\n    abort(400)\nrequests.get(link)',
      ),
    ],
    [
      "a map of hosts",
      ...go(
        'target, err := url.Parse(r.FormValue("link"))\nif err != nil || !hosts[target.Hostname()] { return }\nhttp.Get(target.String())',
      ),
    ],
    [
      "a query",
      ...go(
        'target := url.URL{Scheme: "https", Host: "shop.example", Path: r.FormValue("item")}\nhttp.Get(target.String())',
      ),
    ],
    [
      "a variable of the URI",
      ...spring(
        "@RequestParam String id",
        'return rest.getForObject("https://shop.example/items/{id}", String.class, id);',
      ),
    ],
    [
      "listed hosts",
      ...spring(
        "@RequestParam String link",
        'URI target = URI.create(link);\nif (!"shop.example".equals(target.getHost())) throw new Denied();\nreturn rest.getForObject(target, String.class);',
      ),
    ],
    [
      "a matched host",
      ...axum(
        "Json(hook): Json<Hook>",
        'let target = Url::parse(&hook.url)?;\nif target.host_str() != Some("shop.example") { return Err(Error::Denied); }\nOk(reqwest::get(target).await?)',
      ),
    ],
    [
      "listed hosts",
      ...aspnet(
        "string link",
        "if (!Uri.TryCreate(link, UriKind.Absolute, out var target) || !Hosts.Contains(target.Host)) return BadRequest();\nreturn Ok(await _http.GetAsync(link));",
      ),
    ],
    [
      "listed hosts",
      ...php(
        "$link = $_POST['link'];\nif (!in_array(parse_url($link, PHP_URL_HOST), HOSTS, true)) { exit; }\ncurl_init($link);",
      ),
    ],
    [
      "listed hosts",
      ...rails(
        "target = URI.parse(params[:feed])\nreturn head :forbidden unless HOSTS.include?(target.host)\nNet::HTTP.get(target)",
      ),
    ],
  ],
});
