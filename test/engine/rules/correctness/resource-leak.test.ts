import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { cs, go, java, php, py, rb, rs, ts } from "../in-function.ts";

ruleCases("resource-leak", {
  faulty: [
    [
      "a file that is read and let go, as a nit",
      "app/a.py",
      "def load(path):\n    »return open(path).read()",
      { severity: "Low" },
    ],

    ["a listener in a hook", ...ts("useEffect(() => {\n»window.addEventListener('resize', input);\n}, []);")],
    [
      "a connection's stream",
      ...java(
        "URLConnection link = feed.openConnection();\n»return parser.parse(new InputStreamReader(link.getInputStream())).title();",
      ),
    ],
    ["a pooled client", ...ts('»const client = await pool.connect();\nreturn (await client.query("SELECT 1")).rows;')],
    [
      "a release that a rejection skips",
      ...ts("»const c = await this.pool.getConnection();\nawait c.execute(input);\nc.release();"),
    ],
    [
      "a file handle",
      ...ts("»const h = await open(input);\nawait h.read(buffer);", 'import { open } from "node:fs/promises";'),
    ],
    ["a descriptor", ...ts('»const fd = fs.openSync(input, "r");\nfs.readSync(fd, buffer);')],
    ["a file given to a parser", ...py("»return json.load(open(given))")],
    ["a file behind a reader", ...py("»f = open(given)\nfor row in csv.DictReader(f):\n    print(row)")],
    [
      "a connection with only its cursor closed",
      ...py('»conn = psycopg2.connect(given)\ncur = conn.cursor()\ncur.execute("x")\ncur.close()'),
    ],
    ["an early return", ...py('»f = open(given)\nif f.readline() == "":\n    return None\nf.close()')],
    [
      "a response",
      ...go(
        "»res, err := s.client.Do(req)\nif err != nil {\nreturn err\n}\nreturn json.NewDecoder(res.Body).Decode(&s.out)",
      ),
      { replacement: { text: "}\ndefer res.Body.Close()" } },
    ],
    [
      "a late defer",
      ...go(
        "»res, err := http.Get(u)\nif err != nil {\nreturn err\n}\nif res.StatusCode != 200 {\nreturn errBad\n}\ndefer res.Body.Close()\nreturn nil",
      ),
    ],
    [
      "rows",
      ...go(
        '»rows, err := s.db.Query("x")\nif err != nil {\nreturn err\n}\nfor rows.Next() {\nrows.Scan(&n)\n}\nreturn rows.Err()',
      ),
    ],
    [
      "a scanned file",
      ...go("»f, _ := os.Open(p)\nsc := bufio.NewScanner(f)\nfor sc.Scan() {\nuse(sc.Text())\n}\nreturn sc.Err()"),
    ],
    [
      "a transaction left on an error",
      ...go(
        '»tx, err := s.db.Begin()\nif err != nil {\nreturn err\n}\n_, err = tx.Exec("x")\nif err != nil {\nreturn err\n}\nreturn tx.Commit()',
      ),
    ],
    ["a dropped cancel", ...go("»ctx, _ := context.WithTimeout(r.Context(), d)\nreturn s.do(ctx)")],
    [
      "a wrapped reader",
      ...java("»BufferedReader in = new BufferedReader(new FileReader(path));\nreturn in.readLine();"),
    ],
    ["a stream of lines", ...java("»return Files.lines(path).filter(l -> l.isEmpty()).count();")],
    [
      "a connection outside the try",
      ...java(
        '»Connection c = dataSource.getConnection();\ntry (var ps = c.prepareStatement("x")) {\nreturn ps.executeUpdate();\n}',
      ),
    ],
    ["a close outside finally", ...java("»Writer w = new FileWriter(path);\nw.write(text);\nw.close();\nreturn null;")],
    [
      "a child process",
      ...rs('»let child = Command::new("ls").spawn()?;\nlog(child.id());\nOk(())', "use std::process::Command;"),
    ],
    [
      "a connection",
      ...cs(
        '»var conn = new NpgsqlConnection(_dsn);\nawait conn.OpenAsync();\nusing var cmd = new NpgsqlCommand("x", conn);\nreturn await cmd.ExecuteScalarAsync();',
      ),
    ],
    ["a stream", ...cs("»var s = File.OpenRead(_path);\nreturn await JsonSerializer.DeserializeAsync<T>(s);")],
    ["a handle", ...php("»$h = fopen($given, 'r');\nif ($h === false) { return []; }\nreturn fgetcsv($h);")],
    ["a file", ...rb('»f = File.open(given, "a")\nf.puts "x"')],
  ],
  safe: [
    [
      "a hook that cleans up",
      ...ts("useEffect(() => {\nconst id = setInterval(input);\nreturn () => stop(id);\n}, []);"),
    ],
    [
      "the stream of a connection that is ended",
      ...java(
        "HttpURLConnection link = (HttpURLConnection) feed.openConnection();\ntry { return link.getInputStream().read(); } finally { link.disconnect(); }",
      ),
    ],
    [
      "a connection's stream in a try",
      ...java(
        "URLConnection link = feed.openConnection();\ntry (Reader in = new InputStreamReader(link.getInputStream())) { return in.read(); }",
      ),
    ],
    [
      "finally",
      ...ts("const c = await pool.connect();\ntry { return await c.query(input); } finally { c.release(); }"),
    ],
    ["using", ...ts("await using h = await fs.promises.open(input);\nawait h.read(b);")],
    ["a piped stream", ...ts("const out = fs.createWriteStream(input);\nawait pipeline(source, out);")],
    ["a stream of the file", ...ts("const file = await Deno.open(input);\nreturn file.readable;")],
    ["a handle in the result", ...ts("const c = await pool.connect();\nreturn { c, done: () => c.release() };")],
    ["with", ...py("with open(given) as f, closing(sqlite3.connect(given)) as db:\n    return f.read()")],
    ["a later with", ...py("f = open(given)\nwith f:\n    return f.read()")],
    ["a stack", ...py("f = self.stack.enter_context(open(given))\nf.read()")],
    ["a field", ...py("self.log = open(given)")],
    ["a response object", ...py('return FileResponse(open(given, "rb"))')],
    ["a global", ...py("global conn\nconn = sqlite3.connect(given)")],
    ["another open", ...py("webbrowser.open(given)\nImage.open(given)")],
    [
      "a deferred closure",
      ...go(
        "res, err := http.Get(u)\nif err != nil {\nreturn err\n}\ndefer func() { _ = res.Body.Close() }()\nreturn nil",
      ),
    ],
    [
      "a helper that closes",
      ...go(
        "f, err := os.Open(p)\nif err != nil {\nreturn err\n}\nreturn drain(f)",
        "func drain(f *os.File) error {\ndefer f.Close()\nreturn nil\n}",
      ),
    ],
    [
      "a close on each path",
      ...go(
        "f, err := os.Create(p)\nif err != nil {\nreturn err\n}\nif _, err := f.Write(b); err != nil {\nf.Close()\nreturn err\n}\nreturn f.Close()",
      ),
    ],
    ["a struct", ...go("f, _ := os.Open(p)\ns.sink = &Sink{file: f}\nreturn nil")],
    ["a URL's query", ...go("q := r.URL.Query()\nreturn use(q)")],
    [
      "a closed wrapper",
      ...java(
        "InputStream raw = new FileInputStream(path);\ntry (Reader in = new InputStreamReader(raw)) {\nreturn in.read();\n}",
      ),
    ],
    [
      "a statement of a closed connection",
      ...java(
        'try (Connection c = ds.getConnection()) {\nPreparedStatement ps = c.prepareStatement("x");\nreturn ps.executeUpdate();\n}',
      ),
    ],
    ["a returned stream", ...java("return new BufferedInputStream(new FileInputStream(path));")],
    [
      "finally",
      ...java(
        "Reader in = null;\ntry {\nin = new FileReader(path);\nreturn in.read();\n} finally {\nif (in != null) in.close();\n}",
      ),
    ],
    [
      "a wait",
      ...rs(
        'let mut child = Command::new("ls").spawn().expect("ls");\nchild.wait()?;\nOk(())',
        "use std::process::Command;",
      ),
    ],
    [
      "a using declaration",
      ...cs("var s = File.OpenRead(_path);\nusing var reader = new StreamReader(s);\nreturn reader.ReadLine();"),
    ],
    ["a file result", ...cs('var s = new FileStream(_path, FileMode.Open);\nreturn File(s, "text/csv");')],
    [
      "fclose",
      ...php("$h = fopen($given, 'r');\nif (!$h) { throw new E(); }\n$row = fgetcsv($h);\nfclose($h);\nreturn $row;"),
    ],
    ["a block", ...rb("File.open(given) { |f| f.read }")],
    ["ensure", ...rb("f = File.open(given)\nf.read\nensure\nf&.close")],
    ["a result", ...rb("f = File.open(given)\nf.sync = true\nf")],
  ],
});

test.each([
  ["a.go", " func f() {\n+\tf, err := os.Open(p)\n \tuse(f)"],
  ["a.py", " def f():\n+    f = open(p)\n     f.read()"],
])("what a hunk may have cut off is not called missing (%s)", async (path, text) => {
  const { findings } = await review(hunk(path, text, 20));
  expect(findings.filter(({ rule }) => rule === "resource-leak")).toEqual([]);
});
