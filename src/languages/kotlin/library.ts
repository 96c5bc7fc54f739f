import { ANY, api, type LibraryTable, oneOf } from "../../code/syntax/library.ts";
import { library as jvm } from "../java/library.ts";

const OFF_THREAD = "`withContext(Dispatchers.IO)`";
const USE = "%.use { … }";

/** Java's libraries, and what Kotlin adds to them. */
export const library: LibraryTable = {
  ...jvm,
  iterators: oneOf(
    "forEach(Indexed)? onEach map(Indexed|NotNull|Values)? flatMap filter(Not)? associate(By|With)? sumOf any all none repeat",
  ),
  resources: {
    opened: [
      ...jvm.resources.opened,
      {
        ...api(/\bFile(\(\))?$/, "inputStream outputStream bufferedReader bufferedWriter reader writer printWriter"),
        what: "file",
        release: USE,
      },
      { ...api(ANY, "rawQuery"), what: "cursor", release: USE },
      { ...api(/[cC]ontentResolver$/, "query"), what: "cursor", release: USE },
    ],
    chained: oneOf(
      "map filter sorted buffered bufferedReader bufferedWriter reader writer source sink buffer apply also getChannel",
    ),
    closers: oneOf("use useLines forEachLine readLines let run"),
    unguarded: "Medium",
  },
  exits: [api(/^System$/, "exit"), api(/^$|^kotlin\.system$/, "exitProcess")],
  blocking: {
    calls: [
      { ...api(/^Thread$|\bTimeUnit\.\w+$/, "sleep"), instead: "`delay`" },
      { ...api(/^$|^kotlinx\.coroutines$/, "runBlocking"), instead: "a direct call, or `coroutineScope`" },
      { ...api(ANY, "block blockFirst blockLast blockingGet"), instead: "`awaitSingle`" },
      { ...api(/\.newCall\(\)$/, "execute"), instead: OFF_THREAD },
      { ...api(/[rR]estTemplate$/, "(get|post)For(Object|Entity) exchange"), instead: OFF_THREAD },
      { ...api(/[jJ]dbcTemplate$/, "query\\w* update"), instead: OFF_THREAD },
    ],
  },
  tests: {
    ...jvm.tests,
    asserts:
      /^(then|await|inOrder|StepVerifier|co(Verify|Assert)\w*|confirmVerified)\b|\b(should[A-Z]?\w*|andExpect\w*|statusCode)\b/,
  },
};
