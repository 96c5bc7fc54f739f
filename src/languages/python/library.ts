import {
  ANY,
  api,
  BUILT_IN,
  counted,
  DATABASE,
  endingIn,
  type LibraryTable,
  oneOf,
  REDIS,
  REPOSITORY,
  withoutArguments,
} from "../../code/syntax/library.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { optionOf, receiverOf, simpleName, stringValue } from "../../code/syntax/shapes.ts";
import { builtIns } from "./built-ins.ts";
import { ALEMBIC_AND_DJANGO } from "./migrations.ts";

const VERBS = "get post put patch delete head options request";
const REQUESTS = /^requests(\.[sS]ession\(\))?$|^requests\.Session$/;
const DRIVERS = /^(sqlite3|psycopg2?|pymysql|MySQLdb|mysql\.connector|pyodbc|cx_Oracle|oracledb|snowflake\.connector)$/;
const PATH = /\bPath(\(\))?$|(^|[$._])path$/;
const SESSION = endingIn("session db");
const MANAGER = /\.objects\b/;
const THREAD = "`asyncio.to_thread`";

/** A query set runs when it is iterated or made into a list, and not before. */
function isLoaded({ parent }: Call): boolean {
  return (
    parent?.kind === "loop" ||
    (parent?.kind === "call" && /^(list|sorted|len|set|tuple|DataFrame)$/.test(simpleName(parent) ?? ""))
  );
}

function isUnfiltered(call: Call): boolean {
  const filter = optionOf(call, "filter");
  return filter ? stringValue(filter) === "fully_trusted" : optionOf(call, "members")?.kind !== "call";
}

const isOnDisk = ({ args: [file] }: Call): boolean => !file || simpleName(file) !== "BytesIO";

export const library: LibraryTable = {
  builtIns,
  migrations: ALEMBIC_AND_DJANGO,
  iterators: oneOf("map filter"),
  unpackers: [
    {
      ...api(/\btarfile\.(TarFile\.)?(open|TarFile)(\(\))?$/, "extract extractall", isUnfiltered),
      fix: 'Pass `filter="data"`, which is the default only from Python 3.14.',
      safeArgument: 'filter="data"',
    },
  ],
  errors: {
    expected:
      oneOf(`ImportError ModuleNotFoundError KeyError IndexError LookupError AttributeError Stop(Async)?Iteration
      GeneratorExit KeyboardInterrupt SystemExit CancelledError FileNotFoundError FileExistsError ProcessLookupError
      BrokenPipeError (Queue)?Empty \\w*DoesNotExist WebSocketDisconnect NotImplementedError`),
    broad: oneOf("Exception BaseException"),
    malformed: oneOf("ValueError TypeError ValidationError \\w*DecodeError Invalid\\w+"),
    finalizers: oneOf("__del__"),
    suppressors: [api(/^(contextlib)?$/, "suppress")],
  },
  resources: {
    countsReferences: true,
    opened: [
      { ...api(/^(|io|codecs|gzip|bz2|lzma|tarfile|shelve|aiofiles)$/, "open"), what: "file", release: "%.close()" },
      { ...api(PATH, "open"), what: "file", release: "%.close()" },
      { ...api(/^os$/, "open"), what: "file descriptor", release: "os.close(%)" },
      {
        ...api(/^(tempfile|zipfile|os)$/, "NamedTemporaryFile TemporaryFile ZipFile fdopen", isOnDisk),
        what: "file",
        release: "%.close()",
      },
      { ...api(DRIVERS, "connect"), what: "connection", release: "%.close()" },
      {
        ...api(/^(asyncpg|aiosqlite)$|[eE]ngine(\(\))?$/, "connect raw_connection"),
        what: "connection",
        release: "%.close()",
      },
      {
        ...api(endingIn("pool"), "getconn acquire get_connection"),
        what: "pooled connection",
        release: "pool.release(%)",
      },
      { ...api(/^socket$/, "socket create_connection"), what: "socket", release: "%.close()" },
      {
        ...api(/^(smtplib|ftplib|imaplib|paramiko)$/, "SMTP(_SSL)? FTP(_TLS)? IMAP4(_SSL)? SSHClient"),
        what: "connection",
        release: "%.close()",
      },
      { ...api(/^(urllib\.request)?$/, "urlopen"), what: "response", release: "%.close()" },
      { ...api(/^(aiohttp|httpx)$/, "ClientSession AsyncClient Client"), what: "client", release: "%.close()" },
      { ...api(ANY, "SessionLocal"), what: "session", release: "%.close()" },
    ],
    borrowers: oneOf("cursor"),
    unguarded: "Low",
  },
  futures: {
    noun: "coroutine",
    starts: "lazy",
    await: "prefix",
    types: oneOf("(typing\\.)?(Awaitable|Coroutine)"),
    made: [
      api(/^(asyncio|anyio|trio)$/, "sleep wait wait_for to_thread"),
      api(/^asyncio$/, "gather"),
      api(/\bAsyncSession$/, "commit rollback flush refresh execute delete merge close"),
      api(/\b(AsyncClient|ClientSession)(\(\))?$/, `${VERBS} aclose`),
      api(/\bWebSocket$/, "accept close send_(text|json|bytes)"),
      api(/\bStreamWriter$/, "drain wait_closed"),
      api(/^asyncio\.Queue(\(\))?$/, "get put join"),
      api(/\bRequest$/, "json body form", (_, { text }) => /^from (fastapi|starlette|aiohttp)\b/m.test(text)),
      api(/\bUploadFile$/, "read write seek close"),
      api(/^asyncio\.(Lock|Event|Semaphore)(\(\))?$/, "acquire wait"),
      api(/^asyncpg\./, "execute executemany close"),
      api(/^(redis\.asyncio|aioredis)\./, "set setex delete expire publish incr hset"),
    ],
    likely: [api(ANY, "asave adelete acreate aupdate aclose drain")],
  },
  defaults: {
    evaluatedOnce: true,
    containers: [api(/^(collections)?$/, "list dict set bytearray defaultdict deque OrderedDict Counter")],
    changing: [api(/^(datetime|date|timezone|time|uuid)\b/, "now utcnow today time uuid[14]")],
    sharing: [
      { ...api(/^dict$/, "fromkeys"), argument: 1, fix: "Make one for each key: `{key: [] for key in keys}`." },
      {
        ...api(/^(django\.db\.)?models$|^(attrs?|dataclasses)$/, "JSONField ArrayField ib field"),
        argument: "default",
        fix: "Give a function that makes the value, such as `dict` or `list`.",
      },
    ],
    mutators: oneOf(
      "append(left)? extend insert add update setdefault pop(item|left)? remove discard clear sort reverse",
    ),
  },
  comparers: oneOf("compare_digest constant_time_compare isclose array_equal equals __eq__"),
  exits: [api(/^(sys|os)$/, "exit _exit")],
  signatures: {
    counts: [
      ...counted(BUILT_IN, {
        "1": "len repr abs ord chr callable any all",
        "2": "isinstance issubclass hasattr delattr",
        "2-3": "getattr",
        "3": "setattr",
      }),
      ...counted(/^os\.path$/, { "1": "exists isfile isdir basename dirname abspath splitext expanduser" }),
      ...counted(/^re$/, { "2-3": "match search findall fullmatch finditer", "3-5": "sub" }),
      ...counted(/^json$/, { "2-": "dump" }),
      { ...api(ANY, "join", (call) => stringValue(receiverOf(call)) !== null), least: 1, most: 1 },
    ],
    signals: { maker: /^(pyqtSignal|Signal)$/, method: "emit" },
    forwarders: [
      { name: /^(start_soon|call_soon(_threadsafe)?|run_sync)$/, position: 0 },
      { name: /^(to_thread|add_task|run_in_threadpool)$/, position: 0, keywords: true },
      { name: /^submit$/, on: /pool|exec|worker|thread|^(ex|e|tpe)$/i, position: 0, keywords: true },
      { name: /^(run_in_executor|call_later)$/, position: 1 },
    ],
    tasks: { decorator: /^\s*@(shared_task|[\w.]+\.task)\b[^@]*$/, method: "delay", bound: /\bbind\s*=\s*True/ },
    loggers: [
      {
        name: /^(debug|info|warn|warning|error|exception|critical)$/,
        on: /^logging(\.getLogger(\(\))?)?$/,
        keywords: ["msg", "exc_info", "stack_info", "stacklevel", "extra"],
      },
      // It may be another library's, with other keywords.
      { name: /^(debug|info|warn|warning|error|exception|critical)$/, on: /(^|[.$])_?(logger|LOGGER)$/ },
    ],
  },
  queries: {
    reads: [
      api(
        MANAGER,
        "a?get a?first last a?count a?exists a?aggregate filter exclude all values(_list)? latest a?get_or_create",
      ),
      api(ANY, "get_object_or_404 find_one count_documents read_sql(_query)? refresh_from_db get_item"),
      api(/\.\w+_set$/, "all filter exclude count exists first aggregate"),
      api(SESSION, "query execute exec scalars? refresh"),
      api(
        SESSION,
        "get",
        ({ args: [model, key] }) => key !== undefined && /^[A-Z][a-z]/.test((model && simpleName(model)) ?? ""),
      ),
      api(/^[A-Z]\w*\.query\b/, "get get_or_404 filter(_by)? first all count"),
      api(/^[A-Z][a-z]\w*$/, "get_by_id get_or_none"),
      api(DATABASE, "execute fetch fetchrow fetchval fetch_one fetch_all"),
      api(/[cC]ollection$|\bdb(\.\w+|\[\])$/, "find aggregate"),
      api(REPOSITORY, "(find|get|count|exists|fetch|load|list)\\w*"),
      api(REDIS, "get hget hgetall"),
    ],
    writes: [
      api(MANAGER, "a?create a?update a?delete update_or_create"),
      api(ANY, "insert_one update_one delete_one"),
      api(REPOSITORY, "save insert update delete"),
    ],
    inMemory:
      /^(dict|list|set|Dict|List|Mapping|defaultdict)(\(\))?$|cache$|\.pipeline\(\)$|\.(a?get|a?first|in_bulk|aggregate|create)\(\)(?!\.\w+_set$)|^requests\b/,
    lazy: {
      rows: /\.objects\.|\.query\b/,
      eager: /select_related|prefetch|joinedload|selectinload|subqueryload|contains_eager|\.values/,
    },
  },
  blocking: {
    calls: [
      {
        ...api(/^time$/, "sleep"),
        instead: "`asyncio.sleep`",
        awaited: { callee: "await asyncio.sleep", needs: /^import asyncio$/m },
      },
      { ...api(REQUESTS, VERBS), instead: "`httpx.AsyncClient`" },
      { ...api(/^httpx(\.Client(\(\))?)?$/, VERBS), instead: "`httpx.AsyncClient`" },
      { ...api(/^(urllib\.request)?$/, "urlopen urlretrieve"), instead: "`httpx.AsyncClient`" },
      {
        ...api(/^subprocess$/, "run call check_call check_output getoutput"),
        instead: "`asyncio.create_subprocess_exec`",
      },
      { ...api(/^subprocess\.Popen\(\)$/, "wait communicate"), instead: "`asyncio.create_subprocess_exec`" },
      { ...api(/^os$/, "system popen waitpid"), instead: "`asyncio.create_subprocess_exec`" },
      { ...api(DRIVERS, "connect"), instead: "an async driver" },
      { ...api(/^(smtplib|socket)$/, "SMTP(_SSL)? create_connection gethostbyname getaddrinfo"), instead: THREAD },
      {
        ...api(
          /^boto3\.(client|resource)\(\)/,
          "(get|put|list|delete|upload|download|send|receive)_\\w+ query scan invoke publish",
        ),
        instead: THREAD,
      },
      {
        ...api(/^redis\.(Strict)?Redis(\(\))?$/, "get set setex blpop brpop hgetall publish"),
        instead: "`redis.asyncio`",
      },
      {
        ...api(/^(queue\.Queue|threading\.(Thread|Event))\(\)$|\.submit\(\)$/, "get join wait result"),
        instead: THREAD,
      },
      {
        ...api(
          /^(bcrypt|hashlib|shutil)$/,
          "hashpw checkpw pbkdf2_hmac scrypt copy(file|tree|fileobj)? rmtree make_archive",
        ),
        instead: THREAD,
      },
      { ...api(BUILT_IN, "input"), instead: THREAD },
      { ...api(BUILT_IN, "open"), instead: THREAD, isBrief: true },
      { ...api(PATH, "(read|write)_(text|bytes)"), instead: THREAD, isBrief: true },
    ],
    except: /^(asyncio|anyio|trio|aio\w+|redis\.asyncio)\b/,
  },
  reads: {
    drains: [api(ANY, "read readlines body get_data", withoutArguments)],
    incoming:
      /\bUploadFile(\.file)?$|\brequest\.(stream|files\b.*|FILES\b.*)$|\brfile$|^(fastapi\.|starlette\.requests\.)?Request$|\bStreamReader$/,
    remote: /\burlopen\(\)$|^(gzip|bz2|lzma)\.(open|GzipFile)\(\)$/,
    tables: [
      api(/\.objects$/, "all values(_list)? order_by select_related", isLoaded),
      api(/\.query(\(\))?(\.order_by\(\))?$/, "all"),
      api(
        /[cC]ollection$|\bdb(\.\w+|\[\])$/,
        "find",
        (call) =>
          isLoaded(call) &&
          call.parent?.kind !== "loop" &&
          call.args.every((filter) => filter.kind === "collection" && filter.items.length === 0),
      ),
    ],
    buffered: oneOf("fetch fetch_all read_sql(_query)?"),
  },
  timeouts: {
    waits: [
      { ...api(REQUESTS, VERBS), setIn: "call", keyword: "timeout=10" },
      { ...api(/^(urllib\.request)?$/, "urlopen"), setIn: "call", options: 2, keyword: "timeout=10" },
      { ...api(/^socket$/, "create_connection"), setIn: "function", options: 1, keyword: "timeout=10" },
      {
        ...api(/^(smtplib|ftplib|http\.client)$/, "SMTP(_SSL)? FTP HTTPS?Connection"),
        setIn: "call",
        options: 3,
        keyword: "timeout=10",
      },
      { ...api(/^urllib3$/, "PoolManager"), setIn: "file" },
    ],
    global: /setdefaulttimeout|\.mount\([^)]*[tT]imeout|partial\([^)]*timeout/,
    disabled: /^timeout\s*=\s*None$/,
  },
  tests: {
    named: /^test/,
    asserts: /(^|\.)(raises|warns|deprecated_call|fnmatch_lines|benchmark)$/,
    expects: /^assert\b|xfail|expectedFailure|raises/,
    focus: /^(pytest\.)?mark\.(only|focus)$/,
    skip: /^((pytest\.)?mark\.|unittest\.|pytest\.)?skip$|\.skipTest$|(^|\.)SkipTest$/,
    skipOption: /^True$/,
  },
};
