import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const TRACED = { severity: "Critical" };
const route = (head, body) => `${head}\napp.get("/", (req, res) => {\n${body}\n});`;
const python = (body) => `import os, shlex, subprocess\ndef index():\n${body.replace(/^/gm, "    ")}`;
const go = (body) => `package api\nfunc ping(w http.ResponseWriter, r *http.Request) {\n${body}\n}`;
const spring = (body) =>
  `class Ping {\n@GetMapping("/") void ping(@RequestParam String host) throws Exception {\n${body}\n}\n}`;
const aspnet = (body) => `class Ping : ControllerBase {\n[HttpGet] public void Get(string host) {\n${body}\n}\n}`;
const axum = (body) => `async fn ping(Path(host): Path<String>) {\n${body}\n}`;

ruleCases("command-injection", {
  faulty: [
    [
      "the result of another call, as a nit",
      "src/a.js",
      'import { execSync } from "node:child_process";\nimport { latest } from "./tags.js";\n»execSync(`git log ${latest()}`);',
      { severity: "Low" },
    ],
    [
      "an argument of the program, which shuts no gate",
      "src/a.js",
      'import { execSync } from "node:child_process";\n»execSync(`git log ${process.argv[2]}`);',
      { severity: "Medium" },
    ],

    [
      "an aliased import",
      "a.ts",
      route('import { exec as run } from "node:child_process";', "»run(`ping ${req.query.host}`);"),
      TRACED,
    ],
    [
      "a promisified exec",
      "a.js",
      route('const cp = require("child_process");\nconst sh = promisify(cp.exec);', '»sh("ping " + req.body.host);'),
      TRACED,
    ],
    [
      "spawn with a shell",
      "a.js",
      route('import { spawn } from "child_process";', '»spawn("ping", [req.query.host], { shell: true });'),
      TRACED,
    ],
    [
      "sh -c",
      "a.js",
      route('import { spawn } from "child_process";', '»spawn("sh", ["-c", `ping ${req.query.host}`]);'),
      TRACED,
    ],
    [
      "a parameter",
      "a.ts",
      'import { execSync } from "child_process";\nexport function log(branch: string) {\n»execSync(`git log ${branch}`);\n}',
      { severity: "High" },
    ],
    ["os.system", "a.py", python('»os.system("ping " + request.args["host"])'), TRACED],
    ["shell=True", "a.py", python('host = input()\n»subprocess.run(f"ping {host}", shell=True)'), TRACED],
    ["sh -c", "a.go", go('»exec.Command("sh", "-c", "ping "+r.FormValue("host")).Run()'), TRACED],
    ["Runtime.exec", "A.java", spring('»Runtime.getRuntime().exec("ping " + host);'), TRACED],
    [
      "an array for sh -c",
      "A.java",
      spring('String[] command = {"/bin/sh", "-c", "ping " + host};\n»new ProcessBuilder(command).start();'),
      TRACED,
    ],
    ["args", "a.rs", axum('»Command::new("bash").args(["-c", &format!("ping {}", host)]).output();'), TRACED],
    ["cmd /c", "A.cs", aspnet('»Process.Start("cmd.exe", $"/c ping {host}");'), TRACED],
    [
      "an initialiser",
      "A.cs",
      aspnet('»var info = new ProcessStartInfo { FileName = "/bin/bash", Arguments = "-c \\"ping " + host + "\\"" };'),
      TRACED,
    ],
    ["backticks", "a.php", '<?php\n$host = $_GET["host"];\n»echo `ping $host`;', TRACED],
    ["system", "a.rb", 'get "/" do\n»  system("ping #{params[:host]}")\nend', TRACED],

    ["the name of the program", "a.go", go('»exec.Command(r.FormValue("tool"), "--version").Run()'), TRACED],
    [
      "a list that is filled later",
      "A.java",
      spring(
        'List<String> words = new ArrayList<>();\nwords.add("sh");\nwords.add("-c");\nwords.add("ping " + host);\n»new ProcessBuilder(words).start();',
      ),
      TRACED,
    ],
    [
      "a message",
      "a.py",
      'def handle(message):\n»    os.system("convert " + message.body)',
      { title: "Message content `message.body` reaches a shell command" },
    ],
  ],
  safe: [
    ["the environment", "a.rb", 'get "/" do\n  system({ "HOST" => params[:host] }, "ping $HOST")\nend'],
    [
      "checked characters",
      "a.rs",
      axum(
        'if !host.chars().all(|c| c.is_ascii_alphanumeric()) { return; }\nCommand::new("sh").arg("-c").arg(format!("ping {host}"));',
      ),
    ],
    [
      "separate arguments",
      "a.ts",
      route('import { execFile } from "node:child_process";', 'execFile("ping", [req.query.host]);'),
    ],
    [
      "a regular expression's exec",
      "a.ts",
      route("", "/^a/.exec(req.query.host);\nPATTERN.exec(`a ${req.query.host}`);"),
    ],
    [
      "a local function named exec",
      "a.js",
      route("function exec(text) { return text; }", "exec(`ping ${req.query.host}`);"),
    ],
    [
      "a wrapper",
      "a.ts",
      'import { exec } from "child_process";\nexport const run = (command: string) => exec(`${command} 2>&1`);',
    ],
    ["a list", "a.py", python('subprocess.run(["ping", request.args["host"]])')],
    ["shlex.quote", "a.py", python('subprocess.run("ping " + shlex.quote(request.args["host"]), shell=True)')],
    [
      "a pattern",
      "a.py",
      python(
        'host = request.args["host"]\nif not re.fullmatch(r"[a-z.]+", host):\n    return\nos.system("ping " + host)',
      ),
    ],
    ["no shell", "a.go", go('exec.Command("ping", "-c", "1", r.FormValue("host")).Run()')],
    ["a script's own argument", "a.go", go('exec.Command("sh", "-c", `ping "$1"`, "sh", r.FormValue("host")).Run()')],
    [
      "no shell",
      "A.java",
      spring('new ProcessBuilder("ping", host).start();\nRuntime.getRuntime().exec(new String[] {"ping", host});'),
    ],
    ["no shell", "a.rs", axum('Command::new("ping").arg(&host).output();')],
    ["an argument list", "A.cs", aspnet('var info = new ProcessStartInfo("ping");\ninfo.ArgumentList.Add(host);')],
    ["escapeshellarg", "a.php", '<?php\nexec("ping " . escapeshellarg($_GET["host"]));'],
    ["separate arguments", "a.rb", 'get "/" do\n  system("ping", params[:host])\nend'],
  ],
});

test.each([
  ["pid", []],
  ["server.port", []],
  ["self.retry_count", []],
  ["report", [41]],
  ["request.args['port']", [41]],
])("judges %s by its name only when a hunk hides its origin", async (value, lines) => {
  const diff = hunk("app/stop.py", `     prepare()\n+    os.system(f"stop --now {${value}}")\n     finish()`, 40);
  expect(linesReported(await review(diff), "command-injection")).toEqual(lines);
});
