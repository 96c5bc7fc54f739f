import type { FlowTable } from "../../code/flow/table.ts";
import { sinks } from "./sinks.ts";
import { switches } from "./switches.ts";

export const flow: FlowTable = {
  sources: [
    /(^(r|req|request)|\.Request(\(\))?)\.(URL|Form|PostForm|MultipartForm|MultipartReader|FormValue|PostFormValue|FormFile|PathValue|Header|Body|Cookies?|Host|RequestURI|Referer|UserAgent)$/,
    /^(c|ctx|gin\.Context|echo\.Context|fiber\.Ctx)\.(Params?|(Default|Get)?(Query|PostForm)(Array|Map)?|Queries|QueryParams?|QueryString|FormValue|FormParams|FormFile|MultipartForm|GetHeader|GetRawData|Cookies?|Body|OriginalURL|(Should|Must)?Bind\w*|(Body|Query)Parser)$/,
    /^fiber\.Ctx\.Get$|^multipart\.FileHeader\.Filename$/,
    /^(chi\.URLParam(FromCtx)?|mux\.Vars|httprouter\.Params\.ByName|(ps|params)\.ByName)$/,
    /^events\.APIGateway\w+Request\.(Body|Headers|\w+Parameters)$/,
  ],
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
