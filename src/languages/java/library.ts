import {
  ANY,
  api,
  DATABASE,
  endingIn,
  type LibraryTable,
  oneOf,
  REDIS,
  REPOSITORY,
  withoutArguments,
} from "../../code/syntax/library.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { enclosing } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";
import { hasText } from "../../code/syntax/usage.ts";

const CLASS = /^$|^java\./;
const FILES = /\bFiles$/;
const ENTITIES = endingIn("em entityManager session");
const TEMPLATE = /[jJ]dbc\w*$|[mM]ongo(Template|Operations)$/;
const URL_CONNECTION = /\.openConnection\(\)$|\b(Https?)?URLConnection$/;
const CLOSE = "%.close()";
const ELASTIC = "`Mono.fromCallable` on `Schedulers.boundedElastic()`";

/** The function makes the connection itself, and does not end it, which would close its streams too. */
function isLeftConnected(call: Call, source: SyntaxTree): boolean {
  const func = enclosing(call, "function");
  return func !== null && hasText(source, func, /\.openConnection\(/) && !hasText(source, func, /\.disconnect\(/);
}

export const library: LibraryTable = {
  iterators: oneOf("forEach map flatMap filter mapTo(Int|Long|Double|Obj) anyMatch allMatch toMap"),
  errors: {
    expected: oneOf(
      "ClassNotFoundException NoSuch(Method|Field|File)Exception FileAlreadyExistsException EOFException",
    ),
    broad: oneOf("Exception Throwable RuntimeException"),
    finalizers: oneOf("finalize \\w+Quietly"),
  },
  resources: {
    opened: [
      {
        ...api(CLASS, "File(InputStream|OutputStream|Reader|Writer) RandomAccessFile ZipFile JarFile"),
        what: "file",
        release: CLOSE,
      },
      {
        ...api(
          CLASS,
          "Scanner PrintWriter PrintStream",
          ({ args: [first] }, source) =>
            first !== undefined && /^(new File\(|"|(file|path)(Name)?$|\w+\.toFile\(\))/.test(source.textOf(first)),
        ),
        what: "file",
        release: CLOSE,
      },
      {
        ...api(
          FILES,
          "new(InputStream|OutputStream|BufferedReader|BufferedWriter|ByteChannel|DirectoryStream) lines list walk find",
        ),
        what: "file",
        release: CLOSE,
      },
      { ...api(/\b(File|Socket)Channel$/, "open"), what: "channel", release: CLOSE },
      { ...api(ANY, "openStream getResourceAsStream"), what: "stream", release: CLOSE },
      // Other streams, such as a request's or a process's, belong to what they came from.
      { ...api(URL_CONNECTION, "getInputStream", isLeftConnected), what: "stream", release: CLOSE },
      { ...api(CLASS, "Socket ServerSocket DatagramSocket"), what: "socket", release: CLOSE },
      {
        ...api(endingIn("driverManager dataSource ds pool"), "getConnection getResource"),
        what: "connection",
        release: CLOSE,
      },
      {
        ...api(DATABASE, "prepareStatement createStatement prepareCall"),
        what: "statement",
        release: CLOSE,
        diesWithMaker: true,
      },
      { ...api(ANY, "openSession createEntityManager"), what: "session", release: CLOSE },
      { ...api(/\.newCall\(\)$/, "execute"), what: "response", release: CLOSE, isReleasedByHelpers: true },
      { ...api(/\bHttpClients$/, "createDefault"), what: "client", release: CLOSE },
      {
        ...api(/\bExecutors$/, "new(Fixed|Cached)ThreadPool newSingleThreadExecutor"),
        what: "thread pool",
        release: "%.shutdown()",
      },
    ],
    chained: oneOf("map filter flatMap sorted skip limit distinct onClose getChannel useDelimiter"),
    unguarded: "Medium",
  },
  futures: {
    noun: "future",
    starts: "eager",
    types: oneOf("CompletableFuture CompletionStage ListenableFuture Mono Flux Uni"),
    continued: oneOf("then(Apply|Accept|Run|Compose|Combine)(Async)?"),
    made: [
      api(/\bCompletableFuture$/, "runAsync supplyAsync allOf"),
      api(ANY, "sendAsync bodyToMono bodyToFlux toBodilessEntity"),
    ],
  },
  comparers: oneOf(
    "equals equalsIgnoreCase compareTo(IgnoreCase)? compare deepEquals isEqual isBefore isAfter contentEquals",
  ),
  exits: [api(/^System$/, "exit")],
  queries: {
    reads: [
      api(REPOSITORY, "(find|get(?!Reference)|count|exists|fetch|load|list|read|query|select)\\w*"),
      api(endingIn("mapper"), "(select|find)\\w*"),
      api(TEMPLATE, "query\\w* find\\w* sql count"),
      api(ENTITIES, "find create(Native|Named)?Query"),
      api(ANY, "executeQuery getResultList getSingleResult uniqueResult"),
      api(/\b(dsl|DSLContext)\b/, "fetch\\w*"),
      api(endingIn("collection"), "find countDocuments"),
      api(REDIS, "get hget hgetAll"),
    ],
    writes: [
      api(REPOSITORY, "save saveAndFlush insert update delete(ById)?"),
      api(TEMPLATE, "update"),
      api(ANY, "executeUpdate insertOne updateOne"),
    ],
    inMemory: /^(\w*Map|\w*List|\w*Set|Optional)(\(\))?$|[cC]ache$|InMemory/,
  },
  blocking: {
    calls: [
      { ...api(/^Thread$|\bTimeUnit\.\w+$/, "sleep"), instead: "a scheduled delay" },
      { ...api(ANY, "block blockFirst blockLast blockOptional blockingGet"), instead: "`flatMap`" },
      { ...api(/[rR]estTemplate$/, "(get|post)For(Object|Entity) exchange"), instead: "`WebClient`" },
      { ...api(/[jJ]dbcTemplate$/, "query\\w* update"), instead: ELASTIC },
      { ...api(FILES, "readAllBytes readString readAllLines write(String)?"), instead: ELASTIC, isBrief: true },
    ],
    waits: oneOf("get join"),
  },
  reads: {
    drains: [
      api(ANY, "readAllBytes", withoutArguments),
      api(
        /\b(IOUtils|ByteStreams|StreamUtils|FileCopyUtils|CharStreams)$/,
        "toByteArray toString copyToByteArray copyToString",
      ),
      api(/\.lines\(\)$/, "collect"),
    ],
    incoming:
      /([rR]equest|req|[sS]ocket|[eE]xchange)\.get(InputStream|Reader|RequestBody)\(\)|^(GZIP|Zip|Inflater)InputStream$/,
    remote: /\.openStream\(\)$|[cC]onn(ection)?\.getInputStream\(\)$/,
    tables: [api(REPOSITORY, "findAll", withoutArguments)],
    buffered: oneOf("query queryForList"),
  },
  timeouts: {
    waits: [
      {
        ...api(/\bHttpRequest$/, "newBuilder"),
        setIn: "function",
        limit: /\.(timeout|orTimeout|completeOnTimeout)\(|TimeUnit\./,
      },
      {
        ...api(ANY, "openConnection openStream", withoutArguments),
        setIn: "function",
        limit: /setReadTimeout|[tT]imeouts\(/,
      },
      { ...api(/^$|springframework/, "RestTemplate", withoutArguments), setIn: "file" },
      { ...api(CLASS, "Socket", ({ args }) => args.length === 2), setIn: "function" },
      { ...api(/\bHttpClients$/, "createDefault"), setIn: "file" },
    ],
  },
  signatures: { formatters: [{ ...api(/^(java\.lang\.)?(String|System\.(out|err))$/, "format printf"), mark: "%" }] },
  tests: {
    markers: oneOf("Test ParameterizedTest RepeatedTest"),
    asserts: /^(then|await|inOrder|StepVerifier|Approvals)\b|\.(andExpect\w*|statusCode)\b/,
    expects: /^@?Test\s*\(.*\b(expected|timeout)|^assert\b/,
    skip: /(^|\.)(Disabled|Ignore)$/,
    skipOption: /^enabled\s*=\s*false$/,
  },
};
