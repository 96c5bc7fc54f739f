import { expect, test } from "vitest";
import { hunk, newFile } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { aspnet, django, express, fastapi, flask, php, rails, servlet, spring } from "./handlers.ts";

ruleCases("unsafe-deserialization", {
  faulty: [
    [
      "node-serialize",
      ...express("»const state = codec.unserialize(req.body.state);", 'import codec from "node-serialize";'),
      { severity: "Critical" },
    ],
    [
      "a pickled cookie",
      ...flask('raw = zlib.decompress(base64.b64decode(request.cookies["prefs"]))\n»prefs = pickle.loads(raw)'),
    ],
    ["an upload", ...fastapi("file: UploadFile", "»model = joblib.load(io.BytesIO(await file.read()))")],
    ["an unsafe loader", ...django("»data = yaml.load(request.body, Loader=yaml.Loader)")],
    ["a message", "a.py", "def handle(message):\n»    return pickle.loads(message.body)"],
    [
      "a payload of unknown origin",
      "a.py",
      "def restore(payload):\n»    return pickle.loads(payload)",
      { severity: "Medium" },
    ],
    [
      "an object stream",
      ...spring(
        "@RequestParam String state",
        "byte[] bytes = Base64.getDecoder().decode(state);\ntry (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {\n»return in.readObject();\n}",
      ),
    ],
    ["XMLDecoder", ...servlet("»Object bean = new XMLDecoder(rq.getInputStream()).readObject();")],
    ["SnakeYAML", ...spring("@RequestBody String text", "»return new Yaml().load(text);")],
    [
      "default typing",
      ...spring(
        "@RequestBody byte[] json",
        "ObjectMapper mapper = new ObjectMapper();\nmapper.enableDefaultTyping();\n»return mapper.readValue(json, Object.class);",
      ),
    ],
    [
      "BinaryFormatter",
      ...aspnet(
        "IFormFile file",
        "using var copy = new MemoryStream();\nawait file.CopyToAsync(copy);\nvar formatter = new BinaryFormatter();\n»return Ok(formatter.Deserialize(copy));",
      ),
    ],
    [
      "type names",
      ...aspnet(
        "[FromBody] string json",
        "var settings = new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.Auto };\n»return Ok(JsonConvert.DeserializeObject<object>(json, settings));",
      ),
    ],
    ["a cookie", ...php("»$cart = unserialize(base64_decode($_COOKIE['cart']));")],
    [
      "the raw body",
      ...php("$body = file_get_contents('php://input');\n»$job = unserialize($body, ['allowed_classes' => true]);"),
    ],
    ["an uploaded document", ...rails("»YAML.unsafe_load(params[:file].read)")],
  ],
  safe: [
    ["js-yaml", ...express("yaml.load(req.body.text);")],
    ["a safe loader", ...django("yaml.load(request.body, Loader=yaml.CSafeLoader)")],
    [
      "the program's own cache",
      ...flask('with open(CACHE, "rb") as handle:\n    table = pickle.load(handle)\nreturn table[request.args["key"]]'),
    ],
    ["json's loads", ...flask("loads(request.data)", "from json import loads")],
    [
      "a checked signature",
      ...flask(
        'blob, mark = request.form["blob"], request.form["mark"]\nif not hmac.compare_digest(sign(blob), mark):\n    abort(403)\npickle.loads(base64.b64decode(blob))',
      ),
    ],
    [
      "a filter",
      ...servlet(
        "ObjectInputStream in = new ObjectInputStream(rq.getInputStream());\nin.setObjectInputFilter(ONLY_ORDERS);\nin.readObject();",
      ),
    ],
    [
      "a SafeConstructor",
      ...spring(
        "@RequestBody String text",
        "Yaml yaml = new Yaml(new SafeConstructor(new LoaderOptions()));\nreturn yaml.load(text);",
      ),
    ],
    ["a fixed class", ...spring("@RequestBody String json", "return new ObjectMapper().readValue(json, Order.class);")],
    [
      "no type names",
      ...aspnet(
        "string json",
        "return Ok(JsonConvert.DeserializeObject<Order>(json, new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.None }));",
      ),
    ],
    ["no classes", ...php("unserialize($_COOKIE['cart'], ['allowed_classes' => false]);")],
    ["a method of that name", ...php("$codec->unserialize($_COOKIE['cart']);")],
    ["safe_load", ...rails("YAML.safe_load(params[:text])\nOj.load(params[:text], mode: :strict)")],
  ],
});

test("the fix names the safe function and drops the loader", async () => {
  const { findings } = await review(newFile("a.py", "rules = yaml.load(request.data, Loader=yaml.Loader)"));
  expect(findings).toMatchObject([{ replacement: { text: "rules = yaml.safe_load(request.data)" } }]);
});

test("a call whose loader may lie beyond the hunk is left alone", async () => {
  const diff = hunk("a.py", "     rules = yaml.load(\n+        request.data,", 20);
  expect(linesReported(await review(diff), "unsafe-deserialization")).toEqual([]);
});
