import { expect, test } from "vitest";
import { hunk, newFile } from "../../support/diffs.ts";
import { review } from "../../support/service.ts";
import { leftBehind, reviewsAs, reviewsHunksAs } from "../reviews.ts";

const spring = (body) =>
  `class A(val jdbc: JdbcTemplate) {\n  @GetMapping("/a")\n  fun a(@RequestParam q: String, @RequestParam n: Int) ${body}\n}\n`;
const ktor = (body) =>
  `fun Route.a() {\n  get("/a") {\n    val q = call.parameters["q"] ?: return@get\n    ${body}\n  }\n}\n`;
const android = (body) =>
  `class A : Activity() {\n  override fun onResume() {\n    val q = intent.getStringExtra("q")!!\n    ${body}\n  }\n}\n`;

reviewsAs("src/A.kt", [
  ["sql-injection", spring(`= jdbc.queryForList("SELECT a FROM b WHERE c = '$q'")`)],
  ["sql-injection", spring(`= jdbc.queryForList("""SELECT a FROM "b" WHERE c = '\${q.trim()}'""".trimIndent())`)],
  ["sql-injection", spring(`= jdbc.queryForList(buildString { append("SELECT a FROM b WHERE c = "); append(q) })`)],
  ["sql-injection", spring(`= jdbc.queryForObject<Int>("SELECT a FROM b WHERE c = '%s'".format(q))`)],
  ["", spring(`= jdbc.queryForList("SELECT a FROM b WHERE c = ? LIMIT $n", q)`)],
  ["", spring(`= jdbc.queryForList("SELECT a FROM b WHERE c = '\\$q'")`)],
  ["", spring(`{\n require(q in setOf("a", "b"))\n jdbc.execute("SELECT a FROM b ORDER BY $q")\n}`)],
  [
    "",
    spring(`{\n val by = when (q) {\n "a" -> "a"\n else -> "b"\n }\n jdbc.execute("SELECT a FROM b ORDER BY $by")\n}`),
  ],
  ["command-injection", ktor(`ProcessBuilder("sh", "-c", "ping $q").start()`)],
  ["command-injection", ktor(`ProcessBuilder(listOf("sh", "-c", "ping $q")).start()`)],
  ["command-injection", ktor(`q.let { Runtime.getRuntime().exec("ping $it") }`)],
  ["", ktor(`ProcessBuilder("ping", q).start()`)],
  ["sql-injection", ktor(`transaction { exec("DELETE FROM a WHERE b = '$q'") }`)],
  ["", ktor(`transaction { exec("DELETE FROM a WHERE b = \${q.toInt()}") }`)],
  ["path-traversal", ktor(`call.respondFile(File("/srv/$q"))`)],
  ["path-traversal", ktor(`val file = File(root, q)\n call.respond(file.readText())`)],
  ["", ktor(`call.respondFile(File(root, File(q).name))`)],
  [
    "",
    ktor(`val file = File(root, q).canonicalFile\n if (!file.startsWith(root)) return@get\n call.respondFile(file)`),
  ],
  ["xss", ktor(`call.respondText("<h1>$q</h1>", ContentType.Text.Html)`)],
  ["", ktor(`call.respondText("Hello $q")`)],
  ["ssrf", ktor(`call.respond(client.get(q))`)],
  ["sql-injection", android(`db.execSQL("DELETE FROM a WHERE b = '$q'")`)],
  ["", android(`db.delete("a", "b = ?", arrayOf(q))`)],
  ["code-injection", android(`webView.evaluateJavascript("show('$q')", null)`)],
  [
    "weak-crypto",
    `fun hashPassword(password: String) = MessageDigest.getInstance("MD5").digest(password.toByteArray())`,
  ],
  ["tls-verification-off", `fun a() = OkHttpClient.Builder().hostnameVerifier { _, _ -> true }.build()`],
  ["swallowed-error", `fun a() {\n  try {\n    save()\n  } catch (e: Exception) {\n  }\n}`],
  ["", `fun a(all: List<B>) = all.filter { it.c != null }`],
  [
    "",
    `suspend fun save() = delay(1)\nsuspend fun isOk() = true\nsuspend fun a() {\n  save()\n  if (isOk()) save()\n  done()\n}`,
  ],
  [
    "",
    `class A(val context: Context) {\n  fun a() {\n    Runtime.getRuntime().exec("logcat -f \${context.cacheDir}")\n  }\n}`,
  ],
  ["", `fun a(imported: Store): Row {\n  return imported.first()\n}`],
  ["blocking-in-async", `suspend fun a() {\n  Thread.sleep(1000)\n}`],
  ["resource-leak", `fun a(p: String): Int {\n  val s = FileInputStream(p)\n  return s.read()\n}`],
  ["", `fun a(p: String) = FileInputStream(p).use { it.read() }`],
]);

reviewsHunksAs("src/A.kt", [
  [
    "sql-injection",
    `         val q = call.parameters["q"]\n+        db.execSQL("DELETE FROM a WHERE b = '$q'")\n     }\n \n     fun next(\n         a: Int,`,
  ],
  ["", `     val a: Int,\n+    val b: String = "",\n ) : Base() {\n     override fun c() = when (a) {`],
  [
    "",
    `             1 -> a()\n+            is B -> {\n+                b()\n+            }\n             else -> c()\n         }\n     }`,
  ],
  ["", `             .map { it.a }\n+            .filter { b ->\n+                b > 1`],
]);

test.each([
  ["a renamed parameter", "fun total(n: Int) = n", "fun total(count: Int) = count", "val a = total(n = 1)", "A.kt"],
  ["a new parameter", "fun total(n: Int) = n", "fun total(n: Int, m: Int) = n + m", "val a = total(1)", "A.kt"],
  [
    "a default that Java cannot use",
    "fun total(n: Int) = n",
    "fun total(n: Int, m: Int = 0) = n + m",
    "class A { int a = CartKt.total(1); }",
    "A.java",
  ],
  [
    "a renamed function of one call",
    "fun slug(s: String) = s.trim()",
    "fun key(s: String) = s.trim()",
    "val a = slug(b)",
    "A.kt",
  ],
  [
    "a removed function that is imported",
    "package shop; fun String.slug() = trim()",
    "package shop",
    "package web\nimport shop.slug\nfun a(s: String) = s.slug()",
    "A.kt",
  ],
  [
    "a renamed extension",
    "fun String.slug() = trim().lowercase()",
    "fun String.key() = trim().lowercase()",
    "fun a(s: String) = s.slug()",
    "A.kt",
  ],
  [
    "a renamed property",
    "class Cart(val total: Int)",
    "class Cart(val sum: Int)",
    "class A { int a(Cart c) { return c.getTotal(); } }",
    "A.java",
  ],
  [
    "a renamed property in Kotlin",
    "class Cart(val total: Int)",
    "class Cart(val sum: Int)",
    "fun a(c: Cart) = c.total",
    "A.kt",
  ],
])("%s leaves its caller behind", async (_name, before, now, caller, path) => {
  expect(await leftBehind({ "Cart.kt": `${now}\n`, [path]: `${caller}\n` }, "Cart.kt", before)).toEqual([path]);
});

test.each([
  ["fun total(n: Int, m: Int = 0, f: () -> Unit) = n + m", "val a = total(1) { }", "A.kt"],
  [
    "@JvmOverloads fun total(n: Int, f: () -> Unit, m: Int = 0) = n + m",
    "class A { int a = CartKt.total(1, null); }",
    "A.java",
  ],
])("%s breaks nobody", async (now, caller, path) => {
  const files = { "Cart.kt": `${now}\n`, [path]: `${caller}\n` };
  expect(await leftBehind(files, "Cart.kt", "fun total(n: Int, f: () -> Unit) = n")).toEqual([]);
});

test("a renamed getter of Java leaves Kotlin's property behind", async () => {
  const cart = (name) => `class Cart { private int total; public int ${name}() { return this.total + 1; } }`;
  const files = { "Cart.java": `${cart("getSum")}\n`, "A.kt": "fun a(c: Cart) = c.total\n" };
  expect(await leftBehind(files, "Cart.java", cart("getTotal"))).toEqual(["A.kt"]);
});

test("importing an extension from a companion does not send the graph in circles", async () => {
  const caller = [
    "import kotlin.time.Duration.Companion.seconds",
    "import okhttp3.RequestBody.Companion.toRequestBody",
    "fun a(text: String) = send(text.toRequestBody(), 5.seconds, total(1))",
  ];
  const files = { "Cart.kt": "fun total(n: Int, m: Int) = n\n", "A.kt": `${caller.join("\n")}\n` };
  const diff =
    hunk("Cart.kt", "-fun total(n: Int) = n\n+fun total(n: Int, m: Int) = n") + newFile("A.kt", caller.join("\n"));
  const { overall, findings } = await review({ diff, files }, "model=off&graph=build");
  expect([overall.complete, findings[0].rule]).toEqual([true, "broken-caller"]);
});

test.each([
  ["all of an enum is imported", "enum class Kind { A }", "import shop.Kind.*\nfun a(s: String) = s.trim().go(A)"],
  [
    "a vararg is named",
    "class Join(val by: String, vararg val parts: P)",
    "import shop.Join\nfun a(b: A) = Join(c, parts = b)",
  ],
  [
    "a class has a delegate and a body",
    "class Base(val size: Int)",
    "import shop.Base\nclass A(n: Int) : I by Base(n) {\n  val b = 1\n}",
  ],
  [
    "a function is named like a class",
    "",
    "class Link(val text: String, val host: String)\nfun Link(host: String) = Link(host, host)\nfun a() = Link(host = b)",
  ],
  [
    "a plain argument follows a named one",
    "class Info(val language: L, val supportedServices: S)",
    "import shop.Info\nfun a(language: L, supportedServices: S) = Info(language = language, supportedServices)",
  ],
])("the review is whole and quiet where %s", async (_name, declared, caller) => {
  const files = { "Shop.kt": `package shop\n${declared}\n`, "A.kt": `${caller}\n` };
  const { overall, findings } = await review({ diff: newFile("A.kt", caller), files }, "model=off&graph=build");
  expect([overall.complete, findings.filter(({ severity }) => severity !== "Low")]).toEqual([true, []]);
});
