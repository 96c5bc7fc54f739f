import { isSpelt } from "../../code/flow/spellings.ts";
import type { FlowTable, WeakChoice } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";
import { mayBeText, startsWithText } from "../arguments.ts";
import { commonSwitches, FALSE, SHORT_KEY, TRUE } from "../switches.ts";
import { queries } from "./queries.ts";

const switches: WeakChoice[] = [
  ...commonSwitches,
  // A callback of either name does the verifying in its place.
  {
    weakness: "certificate",
    keys: "InsecureSkipVerify",
    value: TRUE,
    unless: /^verify(peercertificate|connection)=(?!=>nil$)/m,
    safe: "false",
  },

  { weakness: "cookie", keys: "SetCookie", value: /^([^,]*,){5}(false,\w+|\w+,false)$/ },
  { weakness: "cookie", keys: "Secure", owner: /csrf\./, value: FALSE },
  {
    weakness: "jwt",
    keys: "ParseUnverified WithoutClaimsValidation UnsafeClaimsWithoutVerification =UnsafeAllowNoneSignatureType",
    unless: /^parse(withclaims)?=.*=>/m,
  },
  { weakness: "debug", keys: "SetMode", value: /DebugMode$/, path: /\bprod(uction)?\b/ },
  { weakness: "mode", keys: "WriteFile OpenFile", argument: -1, value: /^0o?777$/ },
  { weakness: "host-key", keys: "InsecureIgnoreHostKey" },

  { weakness: "broken-hash", keys: "New Sum", owner: /^(crypto\/)?(md[45]|sha1)\.\w+$/ },
  { weakness: "broken-hash", keys: "New", owner: /hmac\./, argument: 0, value: /^md5\./ },
  { weakness: "fast-hash", keys: "Sum256 Sum512", owner: /sha(256|512)\./ },
  { weakness: "cipher", keys: "NewCipher NewTripleDESCipher", owner: /(^|\/)(des|rc4|blowfish|tea)\.\w+$/ },
  {
    weakness: "fixed-iv",
    keys: "NewCBCEncrypter NewCFBEncrypter NewCTR NewOFB Seal",
    owner: /cipher\.|gcm|aead/i,
    argument: 1,
  },
  { weakness: "short-key", keys: "GenerateKey", owner: /rsa\./, argument: 1, value: SHORT_KEY, safe: "3072" },
  {
    weakness: "random",
    keys: "Intn Int31 Int31n Int63 Int63n Int64 Int64N Uint32 Uint64",
    owner: /(^|\/)rand(\/v2)?\.(New\(\)\.|Rand\.)?\w+$/,
  },
  { weakness: "random", keys: "Int Read", owner: /^math\/rand/ },
];

const DATABASE =
  /((^|\.)(db|tx|txn|conn|pool|database|dbx|gormDB|\w*(DB|Db|Pool))|\b(sql|sqlx|gorm|pgx|pgxpool)\.(DB|Tx|Conn|Pool))(\(\))?/
    .source;
const onDatabase = (methods: string): RegExp => new RegExp(`${DATABASE}(\\.\\w+\\(\\))*\\.(${methods})$`);
const QUERIES = "(Must|Named)?(Query|QueryRow|Exec|Prepare)x?";

/** pgx gives its methods the names of database/sql's, with a context before the text. */
function startsWithContext({ args: [first] }: Call): boolean {
  return first !== undefined && /^(c|\w*[cC]tx|\w*[cC]ontext|Background|TODO)$/.test(simpleName(first) ?? "");
}

function writesToClient({ args: [writer] }: Call, source: SyntaxTree): boolean {
  return (
    writer !== undefined &&
    isSpelt(source, writer, /^(w|rw|http\.ResponseWriter)$|\.(Writer|Response)$/) &&
    !isSpelt(source, writer, /^(io|bufio|csv)\./)
  );
}

const sinks: FlowTable["sinks"] = {
  sql: [
    { pattern: onDatabase(`${QUERIES}Context`), argument: [1] },
    { pattern: onDatabase("(Get|Select)Context"), argument: [2] },
    { pattern: onDatabase(QUERIES), argument: [1], when: startsWithContext },
    { pattern: onDatabase(`${QUERIES}|Raw`), argument: [0] },
    { pattern: onDatabase("Where|Or|Not|Having|Joins|Select"), argument: [0], when: startsWithText },
    { pattern: onDatabase("Order|Group"), argument: [0], when: (call) => mayBeText(call.args[0]) },
    // GORM reads a string after the destination as a condition, unless it is a number.
    { pattern: onDatabase("First|Last|Take|Find"), argument: [1], when: (call) => mayBeText(call.args[1]) },
    { pattern: /^(gorm|sq|squirrel)\.Expr$|^goqu\.L$/, argument: [0] },
    { pattern: /^(sq|squirrel)\..*\.(Where|Having|OrderBy|GroupBy)$/, argument: [0], when: startsWithText },
    { pattern: new RegExp(`\\.${QUERIES}Context$`), argument: [1], ambiguous: true },
    { pattern: /\.(Get|Select)Context$/, argument: [2], ambiguous: true },
    { pattern: new RegExp(`\\.${QUERIES}$`), argument: [1], ambiguous: true, when: startsWithContext },
    { pattern: new RegExp(`\\.(${QUERIES}|Raw|Where)$`), argument: [0], ambiguous: true },
    { pattern: /\.(Get|Select)$/, argument: [1], ambiguous: true },
  ],
  shell: [{ pattern: /^(ssh\.Session|\w*\.NewSession\(\))\.(Run|Start|Output|CombinedOutput)$/, argument: [0] }],
  code: [
    {
      pattern:
        /\.(RunString|DoString|LoadString)$|^(otto\.New\(\)|interp\.New\(\)|tengo)\.(Run|Eval|NewScript)$|^vm\.(Run|Eval)$/,
      argument: [0],
    },
    { pattern: /\.RunScript$/, argument: ["*"] },
    { pattern: /template\.New\(\)(\.\w+\(\))*\.Parse$/, argument: [0], inputOnly: true },
  ],
  html: [
    { pattern: /^(html\/)?template\.(HTML|HTMLAttr|JS|URL)$|^templ\.Raw$/, argument: [0] },
    { pattern: /^text\/template\..*\.Execute(Template)?$/, argument: [-1], contentType: "html", when: writesToClient },
    {
      pattern: /^(fmt\.Fprint(f|ln)?|io\.WriteString)$/,
      argument: ["..."],
      contentType: "sniffed",
      when: writesToClient,
    },
    {
      pattern: /(^(w|rw|http\.ResponseWriter)|\.(Writer|Response\(\)))\.Write(String)?$/,
      argument: [0],
      contentType: "sniffed",
    },
    // Echo's takes the page itself; Gin's, with three arguments, the name of a template.
    { pattern: /^(c|ctx|echo\.Context)\.HTML(Blob)?$/, argument: [1], when: ({ args }) => args.length === 2 },
    {
      pattern: /^(c|ctx|(gin|echo)\.Context|fiber\.Ctx)(\.\w+\(\))*\.(Data|Blob|Send(String)?)$/,
      argument: [-1],
      contentType: "other",
    },
    { pattern: /^(c|ctx|gin\.Context)\.String$/, argument: ["..."], contentType: "other" },
  ],
  path: [
    { pattern: /^os\.(Rename|Link|Symlink)$/, argument: ["*"] },
    {
      pattern:
        /^(os|ioutil)\.(Open(File)?|Create|(Read|Write)File|ReadDir|Remove(All)?|Mkdir(All)?|Truncate)$|^template\.ParseFiles$/,
      argument: [0],
    },
    {
      pattern: /^(c|ctx|(gin|echo)\.Context|fiber\.Ctx)\.(File|FileAttachment|Attachment|SendFile|Download)$/,
      argument: [0],
    },
    { pattern: /\.(SaveUploadedFile|SaveFile)$/, argument: [1] },
    // It refuses a request whose own path holds `..`, but looks at nothing else.
    { pattern: /^http\.ServeFile$/, argument: [2], unless: /URL\.Path/ },
  ],
  url: [
    { pattern: /^http\.NewRequestWithContext$/, argument: [2] },
    { pattern: /^((retryable)?http\.NewRequest|net\.Dial(Timeout)?)$/, argument: [1] },
    {
      pattern:
        /^(http(\.DefaultClient|\.Client(\(\))?)?|resty\..*|.*\.R\(\).*)\.(Get|Head|Post|PostForm|Put|Delete)$|^httputil\.NewSingleHostReverseProxy$/,
      argument: [0],
    },
    { pattern: /([cC]lient|\.http|^hc)\.(Get|Head|Post|PostForm)$/, argument: [0], ambiguous: true },
  ],
};

export const flow: FlowTable = {
  queries,
  sources: [
    /(^(r|req|request)|\.Request(\(\))?)\.(URL|Form|PostForm|MultipartForm|MultipartReader|FormValue|PostFormValue|FormFile|PathValue|Header|Body|Cookies?|Host|RequestURI|Referer|UserAgent)$/,
    /^(c|ctx|gin\.Context|echo\.Context|fiber\.Ctx)\.(Params?|(Default|Get)?(Query|PostForm)(Array|Map)?|Queries|QueryParams?|QueryString|FormValue|FormParams|FormFile|MultipartForm|GetHeader|GetRawData|Cookies?|Body|OriginalURL|(Should|Must)?Bind\w*|(Body|Query)Parser)$/,
    /^fiber\.Ctx\.Get$|^multipart\.FileHeader\.Filename$/,
    /^(chi\.URLParam(FromCtx)?|mux\.Vars|httprouter\.Params\.ByName|(ps|params)\.ByName)$/,
    /^events\.APIGateway\w+Request\.(Body|Headers|\w+Parameters)$/,
  ],
  requestType: /(^|\.)Request$/,
  messageSources: [/^(msg|message)\.(Body|Value|Data|Payload)$/],
  entryNames: /^(zip\.File|tar\.(Header|(NewReader\(\)|Reader)\.Next\(\)))\.Name$/,
  localSources: [/^os\.(Args|Stdin)$/, /^flag\.(Args?|String)$/],
  inputParameters: {},
  safeTypes: /^(u?int(8|16|32|64)?|float(32|64)|bool|time\.(Time|Duration)|uuid\.UUID|net\.IP|netip\.Addr)$/,
  safeCalls: [
    /^(len|cap|u?int(8|16|32|64)?|float(32|64)|strconv\.(Atoi|Itoa|(Parse|Format)(Int|Uint|Float|Bool))|(uuid|time|math|rand)\.\w+|hex\.EncodeToString|net\.ParseIP|os\.(Getpid|TempDir|MkdirTemp|CreateTemp|Executable))$/,
    /\.(Unix|UnixNano|UnixMilli|Len|Size|QueryInt|ParamsInt|TableName)$/,
  ],
  sanitisers: {
    sql: /(^|\.)(QuoteIdentifier|QuoteLiteral|Sanitize)$/,
    shell: /^(shellescape\.Quote(Command)?|shellquote\.Join)$/,
    code: /^(strconv\.Quote|json\.Marshal)$/,
    html: /^(html\.EscapeString|template\.(HTML|JS)Escape\w*|url\.(Query|Path)Escape|json\.Marshal\w*)$/,
    path: /^((file)?path\.(Base|Ext)|filepath\.Localize|securejoin\.SecureJoin|url\.PathEscape)$/,
    url: /^url\.(Query|Path)Escape$|(^(r|req)|\.Request(\(\))?)\.(RequestURI|URL\.(Path|RawQuery|RequestURI|EscapedPath))$|\.Encode$/,
  },
  normalisers: /^(file)?path\.(Join|Clean|Abs|Rel|EvalSymlinks)$/,
  formatters: /^fmt\.Sprintf$/,
  carriers: [
    /^(string|append|fmt\.Sprint(ln)?|(strings|bytes)\.(Join|To\w+|Trim\w*|Split\w*|Fields|Repeat|Title|Cut\w*|New(Buffer\w*|Reader))|strconv\.Quote)$|\.Rebind$|^sqlx\.In$/,
    /^((file)?path\.(Join|Clean|Base|Dir|Abs|Rel|FromSlash|ToSlash|EvalSymlinks)|url\.(Parse\w*|JoinPath|URL)|net\.JoinHostPort|(io|ioutil)\.(ReadAll|LimitReader))$/,
    /^((json|xml|yaml)\.NewDecoder|http\.MaxBytesReader|(zip|tar|gzip|bufio)\.NewReader|blackfriday\.Run|gin\.H|echo\.Map|fiber\.Map)$/,
  ],
  writers: /^(fmt\.Fprint(f|ln)?|io\.WriteString)$/,
  fillers: /\.(Unmarshal|Decode|(Should|Must)?Bind\w*|(Body|Query)Parser)$|^io\.(Copy|ReadFull)$/,
  launchers: /^(os\/)?exec\.Command(Context)?$|^(syscall\.Exec|os\.StartProcess)$/,
  loggers:
    /(^|\.)(log|slog|logger|\w*Logger(\(\))?|Log|logrus|[gk]log|zap\.[LS]\(\)|sugar)(\.\w+\(\))*\.((Print|Trace|Debug|Info|Warn|Warning|Error|Fatal|Panic)(f|ln|w|Context)?|With(Fields?)?|Str|Interface|Msgf?)$/,
  printers: /^fmt\.Print(f|ln)?$/,
  sinks,
  switches,
};
