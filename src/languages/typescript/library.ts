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
  reachedFrom,
  withoutCallback,
} from "../../code/syntax/library.ts";
import type { Vocabulary } from "../../code/syntax/migrations.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { stringValue } from "../../code/syntax/shapes.ts";
import { each, TABLE_BUILDER } from "../migrations.ts";
import { builtIns } from "./built-ins.ts";

const FS = /^(fs|fs-extra|fse|graceful-fs)$/;
const FS_PROMISES = /^(fs[./]promises|fsp|fsPromises|fs-extra)$/;
const AXIOS = /^axios(\.default)?$/;
const VERBS = "get post put patch delete head request";
const MODEL = /^(\$?(db|models)\.|this\.)?(?!Object|Array|Reflect|Promise|R$)[A-Z][a-z]\w*$|Model$|\.model\(\)$/;
const COLLECTION = /[cC]ollection(\(\))?$|\bdb\.\w+$/;
const PRISMA = endingIn("prisma db tx", "(\\.client)?\\.\\w+$");
const BUILDER = reachedFrom("knex db trx tx supabase");
const SQL_CLIENT = endingIn("client sequelize manager dataSource queryRunner");

const hasNoFilter = ({ args }: Call): boolean =>
  args.every(
    (options) =>
      options.kind === "collection" &&
      options.items.every(
        (item) => item.kind === "pair" && /^(order(By)?|include|select|relations|attributes|raw)$/.test(item.key ?? ""),
      ),
  );

/** A path with no host is fetched by a browser, which has limits of its own. */
function leavesTheSite({ args: [url] }: Call): boolean {
  return !/^\.?\//.test(stringValue(url?.kind === "template" ? url.parts[0] : url) ?? "");
}

/** Also Sequelize and TypeORM, which share most of these names. */
const KNEX: Vocabulary = {
  calls: {
    ...each("createTable createTableIfNotExists", { kind: "create-table", table: [0] }),
    ...each("table alterTable", { kind: "open-table", table: [0] }),
    ...each("dropTable dropTableIfExists", { kind: "drop-table", table: [0] }),
    renameTable: { kind: "rename-table", table: [0], to: [1] },
    addColumn: { kind: "add-column", table: [0], column: [1] },
    ...each("removeColumn dropColumn dropColumns", { kind: "drop-column", table: [0], column: [1] }),
    renameColumn: { kind: "rename-column", table: [0], column: [1], to: [2] },
    ...each("update bulkUpdate", { kind: "backfill" }),
  },
  inTable: TABLE_BUILDER,
};

export const library: LibraryTable = {
  builtIns,
  migrations: KNEX,
  iterators: oneOf("forEach map flatMap filter reduce some every"),
  errors: {},
  resources: {
    opened: [
      { ...api(FS, "openSync"), what: "file", release: "fs.closeSync(%)" },
      {
        ...api(/^(fs([./]promises)?|fsp|fsPromises|Deno)$/, "open opendir", withoutCallback),
        what: "file",
        release: "await %.close()",
      },
      { ...api(FS, "createWriteStream"), what: "file", release: "%.end()" },
      {
        ...api(endingIn("pool db"), "connect getConnection acquire", withoutCallback),
        what: "pooled connection",
        release: "%.release()",
      },
      { ...api(/^mysql2?(\/promise)?$/, "createConnection"), what: "connection", release: "await %.end()" },
      { ...api(/^pg$/, "Client"), what: "connection", release: "await %.end()" },
      { ...api(/^mongodb$/, "MongoClient"), what: "connection", release: "await %.close()" },
      { ...api(/\bMongoClient$/, "connect", withoutCallback), what: "connection", release: "await %.close()" },
      { ...api(ANY, "createQueryRunner"), what: "pooled connection", release: "await %.release()" },
      {
        ...api(endingIn("mongoose client connection"), "startSession"),
        what: "session",
        release: "await %.endSession()",
      },
      { ...api(/(puppeteer|chromium|firefox|webkit)$/, "launch"), what: "browser", release: "await %.close()" },
    ],
    unguarded: "Medium",
  },
  futures: {
    noun: "promise",
    starts: "eager",
    await: "prefix",
    types: oneOf("Promise PromiseLike"),
    continued: oneOf("then"),
    refined: oneOf("set fetch usingConnection meta intercept tolerate populate lean session select where exec sort"),
    optional:
      /^((\w+\.)?(act|setState|\$?nextTick|runInAction|flushSync|startTransition)|fireEvent(\.\w+)?|render(Hook)?|rerender|expect|(this\.)?\$?router\.(push|replace))$/,
    made: [
      api(/^(|window|globalThis)$/, "fetch"),
      api(AXIOS, VERBS),
      api(/^axios\.create\(\)$/, VERBS),
      api(/^Promise$/, "all race any"),
      api(FS_PROMISES, "writeFile appendFile readFile mkdir rm rmdir unlink rename copyFile cp chmod", withoutCallback),
      api(/^(timers|stream)\/promises$/, "setTimeout pipeline finished"),
      api(PRISMA, "create(Many)? update(Many)? upsert delete(Many)?", ({ args }) => args[0]?.kind === "collection"),
      api(
        ANY,
        "\\$transaction \\$executeRaw insertOne insertMany updateOne updateMany deleteOne deleteMany find\\w+And(Update|Delete) bulkWrite bulkCreate sendMail",
        withoutCallback,
      ),
      api(ANY, "findByPk findAndCountAll findOrCreate findUnique(OrThrow)?", withoutCallback),
      api(/\bexpect\(\)\.(rejects|resolves)\b/, "to\\w+"),
    ],
    wrappers: oneOf("promisify"),
    likely: [
      api(/transaction$/i, "commit rollback", withoutCallback),
      api(DATABASE, "query execute commit rollback", withoutCallback),
      api(SQL_CLIENT, "query commitTransaction rollbackTransaction", withoutCallback),
      api(REPOSITORY, "save insert update upsert delete remove softDelete", withoutCallback),
      api(MODEL, "update destroy upsert", ({ args }) => args.length <= 2 && args.at(-1)?.kind === "collection"),
      api(/\.(findOne\w*|findBy(Id|Pk))\(\)$/, "save destroy update", withoutCallback),
      api(REDIS, "set setex setEx del expire incr publish hset hSet", withoutCallback),
      api(BUILT_IN, "sleep delay"),
      api(/\b(db|tx)\.(insert|update|delete)\(\)/, "values where returning execute onConflict\\w+"),
      api(/\b(knex|trx|db)\(\)/, "insert update del delete"),
    ],
  },
  defaults: {
    containers: [api(BUILT_IN, "Map Set Array")],
    sharing: [
      {
        ...api(/Array\(\)$/, "fill"),
        argument: 0,
        fix: "Make one for each place: `Array.from({ length }, () => [])`.",
      },
    ],
    mutators: oneOf("push unshift pop shift splice sort reverse set add delete clear"),
  },
  comparers: oneOf("equals isEqual localeCompare compare is isSame isBefore isAfter timingSafeEqual isDeepStrictEqual"),
  exits: [api(/^(process|Deno)$/, "exit")],
  hoists: true,
  signatures: {
    counts: counted(/^Math$/, { "2-": "atan2 pow imul" }),
    conditions: /^((or|and)(Where|Having)|where|having)(Date|Time|Column)?$/,
  },
  queries: {
    reads: [
      api(
        ANY,
        "findUnique(OrThrow)? findFirst(OrThrow)? findMany findOne(By|OrFail|ByOrFail)? findByPk countDocuments \\$queryRaw(Unsafe)? getMany getOne executeTakeFirst(OrThrow)?",
      ),
      api(DATABASE, "query execute one oneOrNone any select selectFrom"),
      api(DATABASE, "(get|find|fetch|load)[A-Z]\\w*"),
      api(SQL_CLIENT, "query"),
      api(REPOSITORY, "(find|get|count|exists|fetch|load|list|by)\\w*"),
      api(MODEL, "find findById findAll count aggregate exists"),
      api(COLLECTION, "find aggregate"),
      api(PRISMA, "count aggregate groupBy"),
      api(/\b(knex|db|trx)\(\)/, "where first select count"),
      api(BUILDER, "select"),
      api(/\.doc\(\)$|\.prepare\(\)$/, "get all"),
      api(ANY, "GetItemCommand GetCommand"),
      api(REDIS, "get hget hGet hgetall hGetAll"),
    ],
    writes: [
      api(ANY, "insertOne updateOne deleteOne find\\w+And(Update|Delete) \\$executeRaw"),
      api(PRISMA, "create update upsert delete"),
      api(REPOSITORY, "save insert update upsert delete remove"),
      api(BUILDER, "insert update del"),
    ],
    inMemory:
      /^(Map|Set|Array|WeakMap|Readonly(Map|Array)|Record|\[\])(\(\))?$|[cC]ache$|\.(pipeline|multi|batch)\(\)$/,
  },
  blocking: {
    calls: [
      {
        ...api(ANY, "(readFile|writeFile|appendFile|copyFile|cp|readdir|readTextFile|writeTextFile)Sync"),
        instead: "the same function from `node:fs/promises`",
      },
      { ...api(ANY, "(exec|execFile|spawn|execa)Sync"), instead: "a promisified `execFile`" },
      {
        ...api(ANY, "(pbkdf2|scrypt|generateKeyPair|gzip|gunzip|deflate|inflate|brotliCompress|brotliDecompress)Sync"),
        instead: "its promisified form",
      },
      { ...api(/bcrypt|argon/, "hashSync compareSync"), instead: "its promise form" },
      { ...api(/^Atomics$/, "wait"), instead: "`Atomics.waitAsync`" },
    ],
    mattersInServers: true,
  },
  reads: {
    drains: [
      api(ANY, "on", ({ args }) => stringValue(args[0]) === "data"),
      api(/^stream\/consumers$/, "buffer text json arrayBuffer"),
    ],
    incoming: /^(req|request|ctx\.req|socket|(http\.)?IncomingMessage)$/,
    tables: [
      api(ANY, "findMany", hasNoFilter),
      api(MODEL, "find findAll", hasNoFilter),
      api(REPOSITORY, "find findAll", hasNoFilter),
      api(COLLECTION, "find", hasNoFilter),
      api(/\b(knex|db)\(\)$/, "select"),
      api(/\bdb\.select\(\)$/, "from"),
    ],
    buffered: oneOf("query execute all any many \\$queryRaw prepare"),
  },
  timeouts: {
    waits: [
      {
        ...api(/^(|globalThis|undici)$/, "fetch", leavesTheSite),
        setIn: "call",
        options: 1,
        fallback: "five minutes in Node",
      },
      { ...api(AXIOS, "get delete head", leavesTheSite), setIn: "call", options: 1 },
      { ...api(AXIOS, "post put patch", leavesTheSite), setIn: "call", options: 2 },
      { ...api(AXIOS, "request"), setIn: "call", options: 0 },
      { ...api(AXIOS, "create"), setIn: "file", options: 0 },
      { ...api(/^(node:)?https?$/, "get request"), setIn: "function", options: 1 },
      { ...api(/^got$/, VERBS), setIn: "call", options: 1 },
    ],
    global: /defaults\.timeout|setGlobalDispatcher/,
  },
  tests: {
    declarers: /^(it|test|specify|Deno\.test)(\.(only|concurrent|each|serial|for))*$/,
    asserts:
      /^(t|tap)\.(?!log|diagnostic|mock|context|teardown)|\.(toMatch\w*|attest|waitFor\w*)$|^(waitFor\w*|cy\.(get|contains|wait)\b.*)$/,
    expects: /^(await )?(\w+\.)?(get|find)(All)?By[A-Z]|\.should\b|\bsatisfies\b|^type\b/,
    focus: /^(\w*(describe|it|test|context|suite|specify)|Deno\.test)(\.\w+)*\.only(\.\w+)*$|^f(it|describe)(\.each)?$/,
    focusOption: /^only: true$/,
    skip: /^(describe|it|test|context|suite|specify|Deno\.test)(\.\w+)*\.(skip|fixme|ignore)(\.each)?$|^x(it|test|describe|context|specify)(\.each)?$|^(this|t|ctx)\.skip$/,
    skipOption: /^(skip|ignore): (true$|["'`])/,
  },
};
