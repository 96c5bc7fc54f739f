import { ruleCases } from "../../../support/rule-cases.ts";
import { asyncPy, cs, java, py, rs, ts } from "../in-function.ts";

ruleCases("blocking-in-async", {
  faulty: [
    [
      "a read in a handler",
      "a.js",
      'app.get("/", async (req, res) => {\n»res.send(fs.readFileSync(p));\n});',
      { severity: "Medium" },
    ],
    [
      "a read in a tool",
      ...ts("»return readFileSync(input);", 'import { readFileSync } from "node:fs";'),
      { severity: "Low" },
    ],
    ["a renamed sleep", ...asyncPy("»nap(1)", "from time import sleep as nap")],
    ["requests", ...asyncPy("»return requests.get(given, timeout=3)")],
    ["a helper", ...asyncPy("»pack(given)", 'def pack(p):\n    subprocess.run(["tar", p])')],
    [
      "block",
      ...java(
        "»User u = client.get().retrieve().bodyToMono(User.class).block();\nreturn Mono.just(u);",
        "",
        "Mono<User>",
      ),
    ],
    [
      "std",
      ...rs("»let text = fs::read_to_string(given.path)?;\n»thread::sleep(d);\nOk(())", "use std::{fs, thread};"),
    ],
    ["waits", ...cs("»Thread.Sleep(5);\n»_api.PutAsync(1).Wait();\n»return _api.GetAsync().GetAwaiter().GetResult();")],
  ],
  safe: [
    [
      "a function for a thread",
      ...asyncPy(
        "def work():\n    time.sleep(1)\nawait asyncio.to_thread(work)\nawait loop.run_in_executor(None, lambda: requests.get(given))",
      ),
    ],
    ["a dict called requests", ...asyncPy("requests = self.pending\nreturn requests.get(given)")],
    ["plain code", ...py("time.sleep(1)")],
    [
      "a callable",
      ...java("return Mono.fromCallable(() -> restTemplate.getForObject(u, User.class));", "", "Mono<User>"),
    ],
    [
      "tokio",
      ...rs(
        "let text = fs::read_to_string(p).await?;\nspawn_blocking(move || std::fs::read(p)).await?;\nOk(())",
        "use tokio::fs;",
      ),
    ],
    ["a finished task", ...cs("var a = LoadAsync();\nawait Task.WhenAll(a, b);\nreturn a.Result;")],
    ["an awaited value", ...cs("return (await LoadAsync()).Result;")],
  ],
});
