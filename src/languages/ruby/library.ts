import {
  ANY,
  api,
  BUILT_IN,
  DATABASE,
  type LibraryTable,
  oneOf,
  REDIS,
  withoutArguments,
  withoutCallback,
} from "../../code/syntax/library.ts";
import type { Vocabulary } from "../../code/syntax/migrations.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { each } from "../migrations.ts";
import { builtIns } from "./built-ins.ts";

const CONSTANT =
  "(?!(?:File|Dir|Find|Pathname|Set|Array|Hash|Struct|Rails|Time|Date)\\b)(?:[A-Z]\\w*\\.)*[A-Z]\\w*[a-z]\\w*";
const MODEL = new RegExp(`^${CONSTANT}$`);
const WHOLE_TABLE = new RegExp(`^${CONSTANT}(\\.(all|order|includes|preload|unscoped)\\(\\))+$`);
const ASSOCIATION = /\.\w+s\(\)$/;

const withoutBlock = (call: Call): boolean =>
  withoutCallback(call) && !call.args.some((argument) => argument.kind === "unary" && argument.operator === "&");

const RAILS_TYPES = "column string text integer bigint float decimal datetime date time boolean binary json jsonb uuid";
const RAILS: Vocabulary = {
  calls: {
    ...each("create_table create_join_table", { kind: "create-table", table: [0] }),
    change_table: { kind: "open-table", table: [0] },
    ...each("drop_table drop_join_table", { kind: "drop-table", table: [0] }),
    rename_table: { kind: "rename-table", table: [0], to: [1] },
    ...each("truncate truncate_tables", { kind: "delete-rows", table: [0] }),
    ...each("add_column add_reference add_belongs_to", { kind: "add-column", table: [0], column: [1] }),
    ...each("remove_column remove_reference remove_belongs_to", { kind: "drop-column", table: [0], column: [1] }),
    remove_columns: { kind: "drop-column", table: [0], column: [1], many: true },
    rename_column: { kind: "rename-column", table: [0], column: [1], to: [2] },
    change_column: { kind: "retype-column", table: [0], column: [1], to: [2] },
    change_column_null: { kind: "require-column", table: [0], column: [1] },
    add_index: { kind: "locking-index", table: [0] },
    ...each("update_all update update! update_column update_columns save save!", { kind: "backfill" }),
  },
  inTable: {
    ...each(`${RAILS_TYPES} references belongs_to`, { kind: "add-column", column: [0] }),
    ...each("remove remove_references", { kind: "drop-column", column: [0], many: true }),
    rename: { kind: "rename-column", column: [0], to: [1] },
    change: { kind: "retype-column", column: [0], to: [1] },
  },
};

export const library: LibraryTable = {
  builtIns,
  migrations: RAILS,
  iterators: oneOf(
    "each each_with_index each_with_object each_pair each_value find_each map flat_map filter_map collect select reject sum to_h sort_by group_by index_with inject reduce any\\? all\\?",
  ),
  errors: {
    expected: oneOf(
      "LoadError Interrupt SystemExit StopIteration EOFError ENOENT EEXIST ESRCH EPIPE ECHILD RecordNotUnique WaitReadable",
    ),
    broad: oneOf("Exception StandardError"),
    malformed: oneOf("ArgumentError TypeError Invalid\\w+ ParserError"),
    suppressors: [api(BUILT_IN, "suppress")],
  },
  resources: {
    opened: [
      {
        ...api(/^(File|CSV|Tempfile|Zlib\.Gzip(Reader|Writer)|Zip\.File)$/, "open", withoutBlock),
        what: "file",
        release: "%.close",
      },
      { ...api(/^(File|Tempfile)$/, "new create", withoutBlock), what: "file", release: "%.close" },
      { ...api(/^(TCP|UDP|UNIX)Socket$/, "new open", withoutBlock), what: "socket", release: "%.close" },
      { ...api(/^IO$/, "popen", withoutBlock), what: "pipe", release: "%.close" },
      {
        ...api(/^(PG(\.Connection)?|Mysql2\.Client|SQLite3\.Database|Net\.FTP)$/, "connect new open", withoutBlock),
        what: "connection",
        release: "%.close",
      },
      { ...api(/^Net\.(HTTP|SSH|SFTP|SMTP)$/, "start", withoutBlock), what: "connection", release: "%.finish" },
      { ...api(/pool(\(\))?$/i, "checkout"), what: "pooled connection", release: "pool.checkin(%)" },
    ],
    chained: oneOf("tap binmode"),
    unguarded: "Low",
  },
  defaults: {
    containers: [api(/^(Array|Hash|Set)$/, "new")],
    sharing: [
      {
        ...api(/^Hash$/, "new"),
        argument: 0,
        fix: "Make one for each key: `Hash.new { |hash, key| hash[key] = [] }`.",
      },
      { ...api(/^Array$/, "new"), argument: 1, fix: "Make one for each place: `Array.new(size) { [] }`." },
    ],
    mutators: oneOf("push append unshift prepend concat insert pop shift delete clear store update add \\w+!"),
  },
  comparers: oneOf("eql\\? equal\\? casecmp\\?? secure_compare"),
  exits: [api(/^(Kernel)?$/, "exit exit! abort")],
  queries: {
    reads: [
      api(ANY, "find_by(_\\w+)?!? find_or_(create|initialize)_by!? find_by_sql"),
      api(MODEL, "find where exists\\? count pluck first last sum", withoutBlock),
      api(ASSOCIATION, "where exists\\? order maximum minimum average", withoutBlock),
      api(/\.where\(\)/, "first last count exists\\? pluck sum to_a take"),
      api(DATABASE, "execute exec(_params|_query)? query select_(all|one|value|values|rows)"),
      api(/^DB\[\]/, "first all get count"),
      api(REDIS, "get hget hgetall"),
    ],
    writes: [api(MODEL, "create!? update upsert"), api(ANY, "update_all delete_all")],
    inMemory: /\.(to_a|index_by|group_by|map|pluck)\(\)$|cache(\(\))?$/,
    lazy: {
      rows: /\b[A-Z]\w*[a-z]\.(all|where|order|limit|find_each|recent|active|published)\b/,
      eager: /\b(includes|preload|eager_load|pluck)\b/,
    },
  },
  reads: {
    drains: [api(ANY, "read", withoutArguments)],
    incoming: /\bGzipReader\.new\(\)$|\.accept\(\)$|^(socket|params\[\](\.tempfile\(\))?)$/,
    remote: /\brequest(\(\))?\.body\(\)$|^URI\.open\(\)$/,
    tables: [
      api(
        WHOLE_TABLE,
        "each each_with_index map to_a select sort_by group_by sum to_json as_json flat_map",
        (call) => call.args.length === 0 || !withoutBlock(call),
      ),
    ],
    buffered: oneOf("execute exec exec_query query select_all find_by_sql"),
  },
  timeouts: {
    waits: [
      {
        ...api(/^Net\.HTTP$/, "get get_response post post_form start new"),
        setIn: "function",
        fallback: "60 seconds for each step",
      },
      {
        ...api(/^(HTTParty|RestClient|Faraday)$/, "get post put patch delete new"),
        setIn: "function",
        fallback: "60 seconds for each step",
      },
      {
        ...api(/^HTTP(\.(headers|auth|basic_auth|follow|accept)\(\))*$/, "get post put patch delete"),
        setIn: "function",
      },
      { ...api(/^TCPSocket$/, "new open"), setIn: "function" },
    ],
    global: /default_timeout|default_connection_options/,
    disabled: /^[\w.@]*(read|open)_timeout\s*[=:]\s*nil$/,
  },
  signatures: { formatters: [{ ...api(BUILT_IN, "sprintf printf format"), mark: "%" }] },
  tests: {
    declarers: /^(it|specify|scenario|example|test)$/,
    named: /^test_/,
    asserts: /(^|\.)(is_expected|refute\w*|wont_\w+|flunk|pass|run_test!)\b/,
    focus: /^(RSpec\.)?f(it|describe|context|specify|example|scenario)$|^focus$/,
    focusOption: /^(:focus|focus: true|:focus => true)$/,
    skip: /^(RSpec\.)?x(it|describe|context|specify|example|scenario|feature)$|^(skip|pending)$/,
    skipOption: /^(:skip|:pending|(skip|pending): (true$|["']))/,
  },
};
