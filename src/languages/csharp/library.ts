import {
  ANY,
  api,
  DATABASE,
  endingIn,
  type LibraryTable,
  oneOf,
  REPOSITORY,
  withoutArguments,
} from "../../code/syntax/library.ts";
import type { Vocabulary } from "../../code/syntax/migrations.ts";

const CLASS = /^$|^System\./;
const FILE = /^(System\.IO\.)?File$/;
const CONTEXT = endingIn("context db ctx");
const TABLE = endingIn(
  "context db ctx",
  "\\.(?!Request|Response|Items|User\\b|ChangeTracker|ModelState)(?:\\w+s|People|Set\\(\\))(?!\\w|\\.Local)",
);
const WHOLE_TABLE = endingIn(
  "context db ctx",
  "\\.(?:\\w+s|Set\\(\\))(?:\\.(?:AsNoTracking|Include|ThenInclude|OrderBy\\w*|Select)\\(\\))*$",
);
const TERMINALS =
  "First(OrDefault)? Single(OrDefault)? Find ToList ToArray ToDictionary (Long)?Count Any Sum Max Min Average";
const DISPOSE = "%.Dispose()";

const COLUMN = { table: [1, "table"], column: [0, "name"] };
const ENTITY_FRAMEWORK: Vocabulary = {
  calls: {
    CreateTable: { kind: "create-table", table: [0, "name"] },
    DropTable: { kind: "drop-table", table: [0, "name"] },
    RenameTable: { kind: "rename-table", table: [0, "name"], to: ["newName"] },
    AddColumn: { kind: "add-column", ...COLUMN },
    DropColumn: { kind: "drop-column", ...COLUMN },
    RenameColumn: { kind: "rename-column", ...COLUMN, to: [2, "newName"] },
    AlterColumn: { kind: "alter-column", ...COLUMN },
    CreateIndex: { kind: "locking-index", table: [1, "table"] },
    UpdateData: { kind: "backfill" },
  },
  inTable: {},
};

export const library: LibraryTable = {
  migrations: ENTITY_FRAMEWORK,
  iterators: oneOf("ForEach Select SelectMany"),
  errors: {
    expected: oneOf(
      "(Operation|Task)CanceledException ObjectDisposedException ThreadAbortException (File|Directory)NotFoundException",
    ),
    broad: oneOf("Exception SystemException"),
    finalizers: oneOf("Dispose Finalize"),
  },
  resources: {
    opened: [
      { ...api(CLASS, "FileStream"), what: "file", release: DISPOSE },
      {
        ...api(
          CLASS,
          "StreamReader StreamWriter",
          ({ args: [first] }, source) =>
            first !== undefined && /^[$@]*"|^Path\.|(path|file|filename)$/i.test(source.textOf(first)),
        ),
        what: "file",
        release: DISPOSE,
      },
      {
        ...api(/\b(File|ZipFile)$/, "Open(Read|Write|Text)? Create(Text)? AppendText"),
        what: "file",
        release: DISPOSE,
      },
      {
        ...api(ANY, "(Sql|Npgsql|MySql|Sqlite|SQLite|Oracle|OleDb|Odbc)Connection OpenConnection(Async)?"),
        what: "connection",
        release: DISPOSE,
      },
      { ...api(ANY, "ExecuteReader(Async)?"), what: "reader", release: DISPOSE, diesWithMaker: true },
      { ...api(ANY, "BeginTransaction(Async)?"), what: "transaction", release: DISPOSE, diesWithMaker: true },
      { ...api(CLASS, "TcpClient UdpClient SmtpClient Socket"), what: "connection", release: DISPOSE },
      { ...api(ANY, "CreateScope CreateAsyncScope CreateDbContext(Async)?"), what: "scope", release: DISPOSE },
      { ...api(/^(Image|Graphics)$/, "From(File|Stream|Image)"), what: "image", release: DISPOSE },
    ],
    chained: oneOf("ConfigureAwait"),
    borrowers: /(Command|DataAdapter|BulkCopy)$/,
    unguarded: "Medium",
  },
  futures: {
    noun: "task",
    starts: "eager",
    await: "prefix",
    types: oneOf("([\\w.]+\\.)?(Value)?Task"),
    continued: oneOf("ConfigureAwait"),
    made: [
      api(ANY, "(?!RunWorker|Cancel|Use|ReturnsAsync|ThrowsAsync|Add(?!Async|RangeAsync))\\w+Async"),
      api(/^Task$/, "Delay WhenAll WhenAny Run"),
    ],
    allowsDiscard: true,
  },
  comparers: oneOf("Equals CompareTo Compare(Ordinal)? ReferenceEquals SequenceEqual FixedTimeEquals"),
  exits: [api(/^Environment$/, "Exit FailFast")],
  hoists: true,
  queries: {
    reads: [
      api(TABLE, TERMINALS),
      api(endingIn("db dbContext", "\\.\\w+(?!\\w|\\.Local)"), TERMINALS),
      api(ANY, "(First(OrDefault)?|Single(OrDefault)?|Find|ToList|Count|Any|Sum)Async Execute(Reader|Scalar)(Async)?"),
      api(/\.Entry\(\)\./, "Load(Async)?"),
      api(DATABASE, "Query\\w*"),
      api(REPOSITORY, "(Find|Get|Count|Exists|Fetch|Load|List)\\w*"),
      api(/[uU]serManager$/, "(FindBy\\w+|GetRoles)Async"),
    ],
    writes: [
      api(CONTEXT, "SaveChanges(Async)?"),
      api(DATABASE, "Execute(Async)?"),
      api(ANY, "ExecuteNonQuery(Async)?"),
      api(REPOSITORY, "(Save|Insert|Update|Delete)\\w*"),
    ],
    inMemory:
      /^(I?(ReadOnly)?(List|Dictionary|Collection)|HashSet|\[\])(\(\))?$|\.To(List|Array|Dictionary|Lookup|HashSet)(Async)?\(\)|\.(First|Single|Find)\w*\(\)|[cC]ache$|^(?!\w*Db)(Http|Validation|Resolution|Action\w*)Context\b/,
  },
  blocking: {
    calls: [
      {
        ...api(/\bThread$/, "Sleep"),
        instead: "`Task.Delay`",
        awaited: { callee: "await Task.Delay", needs: /\basync Task\b/ },
      },
      { ...api(/^Task$/, "WaitAll WaitAny"), instead: "`Task.WhenAll` or `Task.WhenAny`" },
      { ...api(/SemaphoreSlim(\(\))?$|[sS]emaphore$/, "Wait", withoutArguments), instead: "`WaitAsync`" },
      {
        ...api(
          ANY,
          "WaitForExit WaitOne DownloadString DownloadData",
          (call) => !call.args.some(({ kind }) => kind === "literal"),
        ),
        instead: "its `Async` form",
      },
      { ...api(FILE, "(Read|Write|Append)All(Text|Bytes|Lines)"), instead: "its `Async` form", isBrief: true },
      { ...api(CONTEXT, "SaveChanges"), instead: "`SaveChangesAsync`", isBrief: true },
    ],
    waits: oneOf("Result Wait GetAwaiter"),
  },
  reads: {
    drains: [
      api(ANY, "ReadToEnd(Async)?"),
      api(
        ANY,
        "CopyTo(Async)?",
        ({ args: [target] }, source) => target !== undefined && /^(ms|buffer|mem\w*)$/i.test(source.textOf(target)),
      ),
    ],
    incoming: /\.GetStream\(\)$|^(GZip|Deflate|Network)Stream$/,
    // Kestrel and IIS cap a request's body unless they are told not to.
    remote: /([rR]equest|req)\.(Body|InputStream)$|^IFormFile(\.OpenReadStream\(\))?$/,
    tables: [api(WHOLE_TABLE, "To(List|Array)(Async)?")],
    buffered: oneOf("Query(Async)?"),
  },
  timeouts: {
    waits: [],
    disabled: /^[\w.]*Timeout\s*=\s*[\w.]*\bInfinite(TimeSpan)?$|^[\w.]*CommandTimeout\s*=\s*0$/,
  },
  signatures: { formatters: [{ ...api(/^(System\.)?[sS]tring$/, "Format"), mark: "{" }] },
  tests: {
    markers: oneOf("Fact Theory Test TestCase(Source)? (Data)?TestMethod"),
    asserts: /\.(Received\w*|DidNotReceive\w*|MustHave\w+|MustNotHave\w+)\b/,
    expects: /^ExpectedException|ExpectedResult\s*=/,
    skip: /^(Ignore|Assert\.(Ignore|Skip|Inconclusive))$/,
    skipOption: /^(Skip|Ignore)\s*=/,
  },
};
