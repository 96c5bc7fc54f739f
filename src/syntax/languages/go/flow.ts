import type { FlowTable } from "../../flow/table.ts";
import type { Call } from "../../nodes.ts";
import { simpleName } from "../../shapes.ts";
import { mayBeText, startsWithText } from "../arguments.ts";

const DATABASE =
  /((^|\.)(db|tx|txn|conn|pool|database|dbx|gormDB|\w*(DB|Db|Pool))|\b(sql|sqlx|gorm|pgx|pgxpool)\.(DB|Tx|Conn|Pool))(\(\))?/
    .source;
const onDatabase = (methods: string): RegExp => new RegExp(`${DATABASE}(\\.\\w+\\(\\))*\\.(${methods})$`);
const QUERIES = "(Must|Named)?(Query|QueryRow|Exec|Prepare)x?";

/** pgx gives its methods the names of database/sql's, with a context before the text. */
function startsWithContext({ args: [first] }: Call): boolean {
  return first !== undefined && /^(c|\w*[cC]tx|\w*[cC]ontext|Background|TODO)$/.test(simpleName(first) ?? "");
}

export const flow: FlowTable = {
  sources: [
    /(^(r|req|request)|\.Request(\(\))?)\.(URL|Form|PostForm|MultipartForm|FormValue|PostFormValue|FormFile|PathValue|Header|Body|Cookies?|Host|RequestURI|Referer|UserAgent)$/,
    /^(c|ctx|gin\.Context|echo\.Context|fiber\.Ctx)\.(Params?|(Default|Get)?(Query|PostForm)(Array|Map)?|Queries|QueryParams?|QueryString|FormValue|FormParams|FormFile|GetHeader|GetRawData|Cookies?|Body|OriginalURL)$/,
    /^fiber\.Ctx\.Get$/,
    /^(chi\.URLParam(FromCtx)?|mux\.Vars|httprouter\.Params\.ByName|(ps|params)\.ByName)$/,
    /^(msg|message)\.(Body|Value|Data|Payload)$/,
  ],
  localSources: [/^os\.(Args|Stdin)$/, /^flag\.(Args?|String)$/],
  inputParameters: {},
  safeTypes: /^(u?int(8|16|32|64)?|float(32|64)|bool|time\.(Time|Duration)|uuid\.UUID|net\.IP|netip\.Addr)$/,
  safeCalls: [
    /^(len|cap|u?int(8|16|32|64)?|float(32|64)|strconv\.(Atoi|Itoa|(Parse|Format)(Int|Uint|Float|Bool))|(uuid|time|math|rand)\.\w+|hex\.EncodeToString|net\.ParseIP|os\.(Getpid|TempDir|MkdirTemp|Executable))$/,
    /\.(Unix|UnixNano|UnixMilli|Len|QueryInt|ParamsInt|TableName)$/,
  ],
  sanitisers: {
    sql: /(^|\.)(QuoteIdentifier|QuoteLiteral|Sanitize)$/,
    shell: /^(shellescape\.Quote(Command)?|shellquote\.Join)$/,
  },
  formatters: /^fmt\.Sprintf$/,
  carriers:
    /^(string|append|fmt\.Sprint(ln)?|(strings|bytes)\.(Join|To\w+|Trim\w*|Replace(All)?|Split\w*|Fields|Repeat|Title|Cut\w*|NewBuffer\w*)|(file)?path\.(Join|Clean|Base|Dir|Abs)|url\.(Parse|(Query|Path)Unescape)|(io|ioutil)\.ReadAll|strconv\.Quote)$|\.Rebind$|^sqlx\.In$/,
  writers: /^(fmt\.Fprint(f|ln)?|io\.WriteString)$/,
  launchers: /^(os\/)?exec\.Command(Context)?$|^(syscall\.Exec|os\.StartProcess)$/,
  sinks: {
    sql: [
      { pattern: onDatabase(`${QUERIES}Context`), argument: [1] },
      { pattern: onDatabase("(Get|Select)Context"), argument: [2] },
      { pattern: onDatabase(QUERIES), argument: [1], when: startsWithContext },
      { pattern: onDatabase(`${QUERIES}|Raw`), argument: [0] },
      { pattern: onDatabase("Where|Or|Not|Having|Joins|Select"), argument: [0], when: startsWithText },
      { pattern: onDatabase("Order|Group"), argument: [0], when: (call) => mayBeText(call.args[0]) },
      // GORM reads a string after the destination as a condition, unless it is a number.
      { pattern: onDatabase("First|Last|Take|Find"), argument: [1], when: (call) => mayBeText(call.args[1]) },
      { pattern: /^gorm\.Expr$/, argument: [0] },
      { pattern: new RegExp(`\\.${QUERIES}Context$`), argument: [1], ambiguous: true },
      { pattern: /\.(Get|Select)Context$/, argument: [2], ambiguous: true },
      { pattern: new RegExp(`\\.${QUERIES}$`), argument: [1], ambiguous: true, when: startsWithContext },
      { pattern: new RegExp(`\\.(${QUERIES}|Raw|Where)$`), argument: [0], ambiguous: true },
      { pattern: /\.(Get|Select)$/, argument: [1], ambiguous: true },
    ],
    shell: [{ pattern: /^(ssh\.Session|\w*\.NewSession\(\))\.(Run|Start|Output|CombinedOutput)$/, argument: [0] }],
  },
};
