import {
  ANY,
  api,
  BUILT_IN,
  DATABASE,
  endingIn,
  type LibraryTable,
  oneOf,
  REPOSITORY,
} from "../../code/syntax/library.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

const FS = /^(std\.)?fs$/;
const COMMAND = /\bCommand\.new\(\)/;
const SQLX = /\bquery(_as|_scalar)?!?\(\)/;
const SPAWN = "`tokio::task::spawn_blocking`";

const takesConnection = ({ args }: Call, source: SyntaxTree): boolean =>
  args.some((argument) => /conn|db|pool|tx/i.test(source.textOf(argument)));

export const library: LibraryTable = {
  iterators: oneOf("for_each try_for_each map filter_map flat_map"),
  errors: {
    finalizers: oneOf("drop"),
    failed: /^(let )?Err\((_\w*|[a-z]\w*|\.\.)\)/,
    fallible: [
      api(/\bfs$/, "write rename copy create_dir_all set_permissions"),
      api(/\bFile\b|\b(file|writer)$/, "write_all flush sync_all sync_data"),
      api(SQLX, "execute"),
      api(DATABASE, "execute commit"),
      api(ANY, "(save|persist|store|commit|publish|record)(_\\w+)? to_writer(_pretty)?"),
    ],
  },
  resources: {
    opened: [
      {
        ...api(/^(std\.)?process\.Command\.new\(\)/, "spawn"),
        what: "child process",
        release: "%.wait()",
        isReleasedByHelpers: true,
      },
    ],
    chained: oneOf("unwrap expect map_err context with_context"),
  },
  futures: {
    noun: "future",
    starts: "lazy",
    await: "postfix",
    types: oneOf("(\\w+\\.)*(Future|BoxFuture)"),
    made: [
      api(/^(tokio\.time|async_std\.task)$/, "sleep sleep_until timeout"),
      api(/^(tokio|async_std)\.fs$/, "write rename copy remove_\\w+ create_dir(_all)?"),
      api(SQLX, "execute fetch_(one|all|optional)"),
      api(/^tokio\.sync\.mpsc\.Sender$/, "send"),
      api(/^tokio\.(net\.TcpStream|fs\.File)\b/, "write_all flush shutdown sync_all"),
    ],
    likely: [
      api(/\.(post|put|patch|delete|get)\(\)/, "send", ({ args }) => args.length === 0),
      api(/\.begin\(\)$/, "commit rollback"),
    ],
  },
  comparers: oneOf("eq ne cmp partial_cmp total_cmp eq_ignore_ascii_case ct_eq"),
  exits: [api(BUILT_IN, "panic! unreachable!"), api(/^(anyhow)?$/, "bail!"), api(/\bprocess$/, "exit abort")],
  hoists: true,
  queries: {
    reads: [
      api(ANY, "fetch_(one|all|optional) query_(one|opt) find_one"),
      api(ANY, "query_(row|map)", ({ args }) => args.length > 1),
      api(ANY, "load first get_results? one all", takesConnection),
      api(endingIn("client conn db tx"), "query"),
      api(REPOSITORY, "(find|get|count|exists|fetch|load|list)\\w*"),
      api(endingIn("db"), "(find|get|fetch|load)_\\w+"),
    ],
    writes: [
      api(SQLX, "execute"),
      api(DATABASE, "execute"),
      api(ANY, "execute", takesConnection),
      api(REPOSITORY, "save insert update delete"),
    ],
    inMemory: /\b(HashMap|BTreeMap|Vec|HashSet)(\.new\(\))?$|cache$|\.iter\(\)$/,
  },
  blocking: {
    calls: [
      { ...api(/^(std\.)?thread$/, "sleep"), instead: "`tokio::time::sleep`" },
      { ...api(FS, "read read_to_string read_dir write copy rename remove_dir_all"), instead: "`tokio::fs`" },
      { ...api(/^(std\.)?(fs\.)?File$/, "open create"), instead: "`tokio::fs::File`" },
      { ...api(/^(reqwest\.blocking|ureq)\b/, "get send call"), instead: "the async `reqwest::Client`" },
      { ...api(COMMAND, "output status"), instead: "`tokio::process::Command`" },
      { ...api(/^std\.net\.TcpStream$/, "connect"), instead: "`tokio::net::TcpStream`" },
      {
        ...api(/^std\.sync\.mpsc\.Receiver$|^(std\.)?thread\.spawn\(\)$/, "recv recv_timeout join"),
        instead: SPAWN,
      },
      { ...api(/^bcrypt$/, "hash verify"), instead: SPAWN },
      { ...api(ANY, "block_on blocking_(recv|send|lock|read|write)"), instead: "`.await`" },
    ],
    except: /^(tokio|async_std|smol|async_fs)\b/,
  },
  reads: {
    drains: [api(ANY, "read_to_end read_to_string to_bytes collect")],
    incoming:
      /\b(TcpStream(\.connect\(\))?|UnixStream|Body|Incoming|GzDecoder\.new\(\))$|^(req|request)\.into_body\(\)$|^(body|socket)$|\.accept\(\)$/,
    tables: [api(/\.find\(\)$/, "all"), api(/^\w+(\.\w+)*\.table$/, "load")],
    buffered: oneOf("query"),
  },
  timeouts: {
    waits: [
      { ...api(/^reqwest$/, "get"), setIn: "function" },
      { ...api(/^reqwest\.Client(Builder)?$/, "new builder"), setIn: "file", limit: /\b(read_)?timeout(_at)?\(/ },
      { ...api(/\bTcpStream$/, "connect"), setIn: "function" },
    ],
  },
  tests: {
    markers: oneOf("test rstest"),
    asserts: /(^|\.)(panic!|unreachable!|unwrap_err|eqnice!|compile_fail|pass|test)$/,
    expects: /^should_panic|^(?!let\b)[^=]*(\.unwrap\(\)|\?)$/,
    skip: /^ignore$/,
  },
};
