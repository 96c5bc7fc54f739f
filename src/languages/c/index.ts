import { captured, type Language, vscodeGrammar } from "../language.ts";

export const c: Language = {
  name: "c",
  title: "C",
  traits: { typedSignatures: true, macrosDefineNames: true, isPreprocessed: true, platformTwins: true },
  text: {
    extensions: ["c", "h"],
    highlighter: "c",
    inProse: /\b(?:ANSI C|C(?:89|99|11|17|23)|C (?:code|files?|sources?))\b/,
    signs: {
      test: [
        /^#include [<"](gtest\/|gmock\/|catch2?[/.]|doctest|boost\/test|unity\.h|check\.h|cmocka|CUnit|criterion)/m,
        /^(TYPED_|START_)?TEST(_[FP]|_CASE)?\(|\bRUN_TEST\(/m,
        /\b((EXPECT|ASSERT|TEST_ASSERT|ck_assert|CU_ASSERT)_\w+|REQUIRE)\(/,
      ],
      serves: /\b(accept4?|recvfrom)\(|"QUERY_STRING"/,
      imports: (text) => captured(text, /^#include "([^"]+)\.\w+"/gm),
    },
    credentialCalls: [
      [/mysql_real_connect/, "password", 3],
      [/PQsetdbLogin/, "password", 6],
    ],
    paths: {
      test: /(_(unit|perf)?tests?|[a-z\d]Tests?|(^|\/)test_[^/]*)\.(c|cc|cpp|cxx)$/,
      generated: /\.pb(-c)?\.(c|cc|h)$|(\.tab|\.yy)\.[ch]$|(^|\/)moc_[^/]*\.cpp$/,
    },
    linterConfigs: [".clang-tidy"],
  },
  syntax: {
    grammar: "tree-sitter-c/tree-sitter-c.wasm",
    // A header may be C++, whose grammar reads C's declarations too.
    grammarByExtension: { h: vscodeGrammar("cpp") },
    load: async () => (await import("./syntax.ts")).syntax,
  },
  graph: async () => (await import("./modules.ts")).CModules,
  flow: async () => (await import("./flow.ts")).flow,
};
