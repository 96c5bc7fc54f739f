import {
  api,
  BUILT_IN,
  DATABASE,
  endingIn,
  type LibraryTable,
  oneOf,
  REDIS,
  REPOSITORY,
  withoutArguments,
} from "../../code/syntax/library.ts";
import type { Vocabulary } from "../../code/syntax/migrations.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { stringValue } from "../../code/syntax/shapes.ts";
import { each, TABLE_BUILDER } from "../migrations.ts";
import { builtIns } from "./built-ins.ts";
import { signatures } from "./signatures.ts";

/** A class that is named directly, other than Laravel's helpers and facades that have the same methods. */
const MODEL =
  /^(?!(Arr|Str|Collection|Cache|Config|Session|Request|Input|Storage|File|Http|Route|Carbon|DateTime\w*|Redis|Validator)\b)(App\.[\w.]+\.)?[A-Z]\w*$/;
const BUILDER =
  /^(?!Arr\b|Collection\b)[A-Z][\w.]*\.(where\w*|query|table|with\w*|select|orderBy|latest)\(\)|^\$\w+\.\w+s\(\)(\.where\w*\(\))*$/;
const STATEMENT = /\.prepare\(\)$|([sS]tmt|[sS]tatement|sth)$/;

const opensRealFile = ({ args: [path] }: Call): boolean => !stringValue(path)?.startsWith("php://");

const LARAVEL: Vocabulary = {
  calls: {
    "Schema.create": { kind: "create-table", table: [0] },
    "Schema.table": { kind: "open-table", table: [0] },
    ...each("Schema.drop dropIfExists", { kind: "drop-table", table: [0] }),
    "Schema.rename": { kind: "rename-table", table: [0], to: [1] },
    "Schema.dropColumns": { kind: "drop-column", table: [0], column: [1] },
    ...each("update save", { kind: "backfill" }),
  },
  inTable: TABLE_BUILDER,
  requiresByDefault: /^[a-z]/,
};

export const library: LibraryTable = {
  builtIns,
  migrations: LARAVEL,
  iterators: oneOf("array_map array_walk array_filter each map flatMap transform mapWithKeys"),
  errors: {
    expected: oneOf("ReflectionException"),
    broad: oneOf("Exception Throwable"),
    finalizers: oneOf("__destruct"),
    fallible: [api(BUILT_IN, "file_put_contents fwrite rename copy move_uploaded_file mail mysqli_query")],
  },
  resources: {
    countsReferences: true,
    opened: [
      { ...api(BUILT_IN, "fopen", opensRealFile), what: "file", release: "fclose(%)" },
      { ...api(BUILT_IN, "fsockopen stream_socket_client"), what: "socket", release: "fclose(%)" },
      { ...api(BUILT_IN, "gzopen"), what: "file", release: "gzclose(%)" },
      { ...api(BUILT_IN, "opendir"), what: "directory", release: "closedir(%)" },
      { ...api(BUILT_IN, "popen"), what: "process", release: "pclose(%)" },
      { ...api(BUILT_IN, "proc_open"), what: "process", release: "proc_close(%)" },
      { ...api(BUILT_IN, "ftp_connect ftp_ssl_connect"), what: "connection", release: "ftp_close(%)" },
    ],
  },
  futures: {
    noun: "promise",
    starts: "lazy",
    types: oneOf("PromiseInterface"),
    made: [api(endingIn("client http"), "(get|post|put|patch|delete|send|request)Async")],
  },
  comparers: oneOf("hash_equals strcmp strcasecmp strncmp bccomp version_compare equals equalTo isEqualTo is eq gt lt"),
  exits: [api(BUILT_IN, "exit die")],
  hoists: true,
  signatures,
  queries: {
    reads: [
      api(MODEL, "find findOrFail findOne firstWhere firstOrCreate"),
      api(BUILDER, "get first firstOrFail find findOrFail count exists sum avg max value pluck"),
      api(/(^|\.)DB$/, "select selectOne scalar"),
      api(DATABASE, "query executeQuery fetch(One|Associative|AllAssociative) get_(row|var|results|where)"),
      api(/wpdb$/, "query get_(row|var|results|col)"),
      api(STATEMENT, "execute"),
      api(BUILT_IN, "mysqli?_query pg_query(_params)?"),
      api(REPOSITORY, "(find|get|count|exists|fetch|load)\\w*"),
      api(endingIn("em entityManager"), "find createQuery"),
      api(REDIS, "get hGet hGetAll"),
    ],
    writes: [
      api(BUILDER, "update insert delete increment decrement"),
      api(MODEL, "updateOrCreate"),
      api(/(^|\.)DB$/, "insert update delete"),
      api(endingIn("em entityManager"), "flush"),
    ],
    inMemory: /^collect\(\)|^(array|(\w+\.)*Collection)\b|\.(get|all|keyBy|pluck)\(\)|[cC]ache$/,
    lazy: { rows: /\b[A-Z]\w*::(all|where\w*|query|latest|orderBy)\(/, eager: /(::|->)(with|load)\w*\(|DB::/ },
  },
  reads: {
    drains: [api(BUILT_IN, "file_get_contents stream_get_contents file", ({ args }) => args.length === 1)],
    remote: /^php:\/\/input$|^\$_FILES|^(fsockopen|stream_socket_client)\(\)$|\.getRealPath\(\)$/,
    tables: [
      api(MODEL, "all", withoutArguments),
      api(
        /^[A-Z][\w.]*\.(table|query|with|orderBy|latest)\(\)(\.(select|with|orderBy)\(\))*$/,
        "get",
        (call, source) => !/where|limit|take/i.test(source.textOf(call)),
      ),
      api(REPOSITORY, "findAll", withoutArguments),
    ],
    buffered: oneOf("select get_results fetchAllAssociative"),
  },
  timeouts: {
    waits: [
      { ...api(BUILT_IN, "curl_init"), setIn: "function", limit: /CURLOPT_TIMEOUT|curl_setopt_array\(\$\w+, *\$/ },
      { ...api(/^GuzzleHttp$/, "Client"), setIn: "file", options: 0, limit: /(?<!connect_)timeout/i },
      {
        ...api(
          BUILT_IN,
          "file_get_contents",
          ({ args: [url] }, source) => url !== undefined && /^["']https?:|url$/i.test(source.textOf(url)),
        ),
        setIn: "function",
        options: 2,
        fallback: "`default_socket_timeout` for each read",
      },
    ],
    global: /default_socket_timeout/,
  },
  tests: {
    declarers: /^(it|test)$/,
    markers: oneOf("Test"),
    named: /^test/,
    asserts: /\.(addToAssertionCount|see\w*|dontSee\w*|throws\w*)$/,
    expects: /DoesNotPerformAssertions/,
    focus: /^(it|test|describe)(\.\w+)*\.only$/,
    skip: /^(this|self|static)\.markTest(Skipped|Incomplete)$|^(it|test|describe)(\.\w+)*\.skip$/,
  },
};
