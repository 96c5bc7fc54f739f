import {
  ANY,
  api,
  BUILT_IN,
  DATABASE,
  endingIn,
  type LibraryTable,
  oneOf,
  REDIS,
  REPOSITORY,
  reachedFrom,
} from "../../code/syntax/library.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

const HTTP = /^(net\/)?http$/;
const HTTP_CLIENT = /^(net\/)?http(\.DefaultClient|\.Client(\(\))?)?$|[hH](ttp|TTP)(Client)?$/;
const GORM = reachedFrom("db tx gorm");
const STATEMENT = /[sS]tmt$|\.Prepare\w*\(\)$/;
const COLLECTION = endingIn("coll collection");

const hasArguments = ({ args }: Call): boolean => args.length > 0;

/** Any client may have these methods, so the names around the call decide. */
function givesResponse({ parent, callee, args }: Call, source: SyntaxTree): boolean {
  const isNamed = parent?.kind === "assign" && /^(resp?|response), /.test(source.textOf(parent.target));
  const argument = /^(req|request)$|(url|URL|endpoint)\b|^"https?:/;
  return (
    isNamed &&
    !/resty|\.R\(\)/.test(source.textOf(callee)) &&
    args[0] !== undefined &&
    argument.test(source.textOf(args[0]))
  );
}

const takesContext = ({ args: [first] }: Call, source: SyntaxTree): boolean =>
  first !== undefined && /ctx|Context/.test(source.textOf(first));

const DECODERS = [api(/^(json|yaml|xml|toml|proto)$/, "Unmarshal"), api(/\.NewDecoder\(\)$/, "Decode")];
const SCAN = api(/\.QueryRow\w*\(\)$|\brows?$/, "Scan", hasArguments);

export const library: LibraryTable = {
  errors: {
    failed: /^\w*[eE]rr != nil$/,
    fallible: [
      ...DECODERS,
      api(/^(os|io|ioutil)$/, "WriteFile ReadFile Open OpenFile Create Rename MkdirAll"),
      api(/^(strconv|time|uuid|bcrypt)$/, "Atoi Parse(Int|Uint|Float)? GenerateFromPassword"),
      api(DATABASE, "Exec(Context)? Query(Context)? Commit Begin(Tx)?"),
      SCAN,
      api(endingIn("repo repository store"), "(Save|Insert|Update|Create|Delete|Put|Mark|Record)\\w*"),
    ],
    unchecked: [...DECODERS, SCAN, api(/^(os|ioutil)$/, "WriteFile Rename"), api(/^(tx|txn)$/, "Commit")],
  },
  resources: {
    opened: [
      { ...api(/^(os|ioutil)$/, "Open OpenFile Create CreateTemp TempFile"), what: "file", release: "%.Close()" },
      {
        ...api(HTTP_CLIENT, "Get Post PostForm Head Do"),
        what: "response body",
        release: "%.Body.Close()",
        isReleasedByHelpers: true,
      },
      {
        ...api(ANY, "Do Get Post", givesResponse),
        what: "response body",
        release: "%.Body.Close()",
        isReleasedByHelpers: true,
      },
      {
        ...api(DATABASE, "Queryx?(Context)? NamedQuery", hasArguments),
        what: "result set",
        release: "%.Close()",
        isReleasedByHelpers: true,
      },
      { ...api(STATEMENT, "Query(Context)?"), what: "result set", release: "%.Close()", isReleasedByHelpers: true },
      { ...api(endingIn("db"), "Prepare(Context)? Conn"), what: "database handle", release: "%.Close()" },
      { ...api(DATABASE, "Begin(Txx?|x)?"), what: "transaction", release: "%.Rollback()", isReleasedByHelpers: true },
      { ...api(endingIn("pool"), "Acquire"), what: "pooled connection", release: "%.Release()" },
      {
        ...api(/^(net|tls|grpc|smtp)$/, "Dial(Timeout|Context|TCP)? NewClient"),
        what: "connection",
        release: "%.Close()",
        isReleasedByHelpers: true,
      },
      { ...api(/^zip$/, "OpenReader"), what: "archive", release: "%.Close()" },
      { ...api(/\bhttp\.Request$/, "FormFile"), what: "uploaded file", release: "%.Close()" },
      { ...api(/^time$/, "NewTicker"), what: "ticker", release: "%.Stop()" },
      {
        ...api(/^context$/, "With(Cancel|Timeout|Deadline)"),
        what: "context",
        release: "%()",
        position: 1,
        isReleasedByHelpers: true,
      },
    ],
    borrowers: oneOf("NewReader NewWriter"),
    defer: "defer",
  },
  comparers: oneOf("Equal EqualFold DeepEqual Compare ConstantTimeCompare Before After Cmp"),
  exits: [api(BUILT_IN, "panic"), api(/^os$/, "Exit"), api(/^log$/, "(Fatal|Panic)(f|ln)?")],
  queries: {
    reads: [
      api(DATABASE, "Query(Row)?x?(Context)? (Get|Select)(Context)? NamedQuery", hasArguments),
      api(STATEMENT, "Query(Row)?(Context)?"),
      api(GORM, "First Find Take Last Count Pluck", hasArguments),
      api(/\.Raw\(\)$/, "Scan"),
      api(COLLECTION, "Find FindOne CountDocuments"),
      api(REPOSITORY, "(Find|Get|Count|Exists|Fetch|Load|List|By)\\w*"),
      api(endingIn("store queries q db"), "(Find|Get|Count|List)[A-Z]\\w*", takesContext),
      api(ANY, "Find(One)?By\\w+ GetBy\\w+", takesContext),
      api(REDIS, "Get HGet HGetAll"),
    ],
    writes: [
      api(DATABASE, "(Named|Must)?Exec(Context)?"),
      api(GORM, "Create Save Updates? Delete"),
      api(ANY, "InsertOne UpdateOne DeleteOne"),
      api(REPOSITORY, "(Save|Insert|Update|Create|Delete)\\w*"),
    ],
    inMemory: /^(map|\[\]|sync\.(Map|Pool)|url\.Values)$|[cC]ache$|Pipeline\(\)$|\b(bolt|badger)\./,
  },
  reads: {
    drains: [api(/^(io|ioutil)$/, "ReadAll"), api(ANY, "ReadFrom")],
    incoming: /(\bRequest(\(\))?|^(r|req|request))\.Body$|^net\.Conn$|\b(gzip|zlib|flate)\.NewReader\(\)$/,
    remote: /^(resp?|response)\.Body$/,
    tables: [
      api(/(\bdb|DB)(\.(WithContext|Model|Order|Preload|Table)\(\))*$/, "Find", ({ args }) => args.length === 1),
    ],
    buffered: oneOf("Select(Context)?"),
  },
  timeouts: {
    waits: [
      { ...api(/^(net\/)?http(\.DefaultClient)?$/, "Get Post PostForm Head"), setIn: "call" },
      { ...api(/\bhttp\.DefaultClient$/, "Do"), setIn: "function", limit: /WithContext|\*http\.Request/ },
      {
        ...api(HTTP, "Client", ({ form }) => form === "new"),
        setIn: "file",
        limit: /\bTimeout\s*[:=]|WithTimeout|WithDeadline|WithContext|ResponseHeaderTimeout/,
      },
      { ...api(/^(net|tls)$/, "Dial"), setIn: "function" },
      { ...api(HTTP, "Server", ({ form }) => form === "new"), setIn: "function", limit: /Read(Header)?Timeout/ },
      { ...api(HTTP, "ListenAndServe(TLS)?"), setIn: "call", fallback: "the limit of any proxy in front" },
    ],
    global: /DefaultClient(\.Timeout)? = /,
  },
  signatures: {
    formatters: [
      { ...api(/^(fmt|log)$/, "Printf Sprintf Errorf Fatalf Panicf"), mark: "%" },
      { ...api(/^fmt$/, "Fprintf"), position: 1, mark: "%" },
    ],
  },
  tests: {
    named: /^Test(?!Main$)/,
    asserts:
      /^(t|tt|s|suite|c|is|g)\.(Error|Fatal|Fail|Equal|True|False|NoErr|Nil|Not|Len|Contains|Require|Empty)|^(require|\u03a9|Eventually|Consistently|So|panic)\b/,
    focus: oneOf("(ginkgo\\.)?F(It|Describe|Context|When|Specify|Entry|DescribeTable) FocusConvey"),
    focusOption: /^Focus$/,
    skip: /^(t|s\.T|suite\.T)\.Skip(f|Now)?$|^[XP](It|Describe|Context|When|Entry)$/,
  },
};
