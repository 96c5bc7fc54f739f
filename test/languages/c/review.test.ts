import { expect, test } from "vitest";
import { hunk, newFile } from "../../support/diffs.ts";
import { review } from "../../support/service.ts";
import { parse } from "../../support/syntax.ts";
import { resolves } from "../resolution-cases.ts";
import { leftBehind, reviewsAs, reviewsHunksAs } from "../reviews.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const main = (body) => `int main(int argc, char **argv) {\n  char cmd[256];\n  ${body}\n}\n`;
const serve = (body) => `void serve(int fd) {\n  char name[64], text[256];\n  recv(fd, name, 63, 0);\n  ${body}\n}\n`;

reviewsAs("src/a.c", [
  ["command-injection", main('snprintf(cmd, sizeof cmd, "ping %s", argv[1]);\n system(cmd);')],
  ["command-injection", main('strcpy(cmd, "ls ");\n strncat(cmd, getenv("DIR"), 99);\n pclose(popen(cmd, "r"));')],
  ["command-injection", main('system(getenv("QUERY_STRING"));')],
  ["", main('snprintf(cmd, sizeof cmd, "sleep %d", atoi(argv[1]));\n system(cmd);')],
  ["", main('snprintf(cmd, sizeof cmd, "a %s", argv[1]);\n puts(cmd);\n strcpy(cmd, "ls");\n system(cmd);')],
  ["", main('execlp("ping", "ping", argv[1], NULL);\n unlink(argv[2]);')],
  ["command-injection", serve('execl("/bin/sh", "sh", "-c", name, NULL);')],
  [
    "sql-injection",
    serve(`snprintf(text, 256, "SELECT a FROM b WHERE c = '%s'", name);\n sqlite3_exec(db, text, 0, 0, 0);`),
  ],
  ["path-traversal", serve('snprintf(text, 256, "/srv/%s", name);\n unlink(text);')],
  ["", serve('if (strstr(name, "..")) return;\n snprintf(text, 256, "/srv/%s", name);\n unlink(text);')],
  ["tls-verification-off", "void f(CURL *c) {\n  curl_easy_setopt(c, CURLOPT_SSL_VERIFYPEER, 0L);\n}"],
  [
    "resource-leak",
    'int f(int n) {\n  FILE *in = fopen("a", "r");\n  if (!in) return 1;\n  if (n) return 2;\n  fclose(in);\n  return 0;\n}',
  ],
  [
    "",
    "int f(int n) {\n  char *a = malloc(n);\n  if (a == NULL) return 1;\n  if (n) goto out;\n  memset(a, 0, n);\nout:\n  free(a);\n  return 0;\n}",
  ],
  ["unreachable-code", "int f(void) {\n  if (a())\n    goto fail;\n    goto fail;\n  b();\nfail:\n  return 1;\n}"],
]);

reviewsAs("src/a.cpp", [
  ["command-injection", main('std::string host;\n std::cin >> host;\n std::system(("ping " + host).c_str());')],
  ["command-injection", main('std::string line = "tar xf ";\n line += argv[1];\n system(line.c_str());')],
  ["swallowed-error", "void f() {\n  try {\n    save();\n  } catch (...) {\n  }\n}"],
]);

reviewsHunksAs("src/a.c", [
  [
    "command-injection",
    ' \tif (a) {\n+\t\tsnprintf(cmd, sizeof cmd, "ping %s", argv[1]);\n+\t\tsystem(cmd);\n \t}\n }\n \n static int',
  ],
  ["", " \tint a;\n+#ifdef B\n+\tchar *b;\n+#endif\n };\n \n struct c {"],
  ["", " \t\ta(b);\t\\\n+\t\tc(b);\t\\\n \t} while (0)\n \n int d;"],
]);

const MACROS = [
  ["a.h", "struct URL {\n  URL(int a) {}\n  void f() {\n    IF_SET(a) {\n      return;\n    }\n  }\n};"],
  ["a.c", "API int WINAPI f(__unused int a) {\n  TAILQ_FOREACH(b, &c, d)\n    g(va_arg(e, const char *));\n}"],
  ["a.c", "int f(void) {\n#ifdef A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n#if 0\n  it's prose\n#endif\n}"],
  [
    "a.h",
    '#ifdef __cplusplus\nextern "C" {\n#endif\nstruct a {\n  TAILQ_ENTRY(a) entry;\n};\n#ifdef __cplusplus\n}\n#endif',
  ],
  [
    "a.h",
    "class API A : public B {\n  Q_OBJECT\n public:\n  A() : b(1) {}\n  template <class T> void f(T a) const NOEXCEPT;\n};",
  ],
];

test.each(MACROS)("%s parses with its macros: %s", async (path, code) => {
  expect((await parse(path, code)).errors).toEqual([]);
  await expectSoundWhenCut(path, code);
});

resolves({
  "a function, by name and header": `
== lib/money.h
int total(int n);
== lib/money.c
#include "money.h"
int total(int n) { return n; } @def
#define TWICE(n) (2 * total(n)) @call
== app/a.cpp
#include "lib/money.h"
int a() { return ::total(1); } @call
== app/b.c
static int total(int n) { return 0; }
int b(void) { return total(1); }
== tool/total.c
int total(int n) { return 1; }
`,
  "a method that is defined outside its class": `
== cart.h
namespace shop {
class Cart {
 public:
  int fill(int n = 1);
  int twice();
};
struct Tank { int fill(); };
}
== cart.cc
#include "cart.h"
namespace shop {
int Cart::fill(int n) { return n; } @def
int Cart::twice() { return fill(); } @call
}
== a.cc
#include "cart.h"
int a(shop::Cart* cart) { return cart->fill(2); } @call
int b(std::unique_ptr<shop::Cart> cart) { return cart->fill(); } @call
int c(shop::Tank& tank) { return tank.fill(); }
`,
});

test.each([
  ["int sum(int n) { return n * 2 + 1; }", ["a.c"]],
  ["int total(int n, int m) { return n * m; }", ["a.c"]],
  ["#define total(n) ((n) * 2 + 1)", []],
])("%s leaves behind %s", async (now, paths) => {
  const files = { "money.c": `${now}\n`, "a.c": "int a(void) { return total(1); }\n" };
  expect(await leftBehind(files, "money.c", "int total(int n) { return n * 2 + 1; }")).toEqual(paths);
});

test("a function and its prototype are one finding", async () => {
  const files = {
    "m.h": "int total(int n, int m);\n",
    "m.c": "int total(int n, int m) { return n * m; }\n",
    "a.c": '#include "m.h"\nint a(void) { return total(1); }\n',
  };
  const diff =
    hunk("m.h", `-int total(int n);\n+${files["m.h"].trim()}`, 1) +
    hunk("m.c", `-int total(int n) { return n; }\n+${files["m.c"].trim()}`, 1);
  const { findings } = await review({ diff, files });
  expect(findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual(["broken-caller m.c"]);
});

test("a constructor's defaults in the header count for a call inside its own class", async () => {
  const code = '#include "a.h"\nPool::Pool(int size, bool lazy) {}\nPool* Pool::make() { return new Pool(1); }';
  const header = "class Pool {\n  static Pool* make();\n  Pool(int size = 0, bool lazy = false);\n};\n";
  const { findings } = await review({ diff: newFile("a.cpp", code), files: { "a.h": header, "a.cpp": `${code}\n` } });
  expect(findings.filter(({ severity }) => severity !== "Low")).toEqual([]);
});
