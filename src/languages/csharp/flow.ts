import type { FlowTable, InputParameters, WeakChoice } from "../../code/flow/table.ts";
import { declaredName } from "../../code/syntax/shapes.ts";
import { BROKEN_DIGEST, commonSwitches, FALSE, SHORT_KEY, WITH_CREDENTIALS } from "../switches.ts";
import { queries } from "./queries.ts";

const CALLBACKS =
  "ServerCertificateCustomValidationCallback ServerCertificateValidationCallback RemoteCertificateValidationCallback";
const HASHES = "Create HashData ComputeHash";

const switches: WeakChoice[] = [
  ...commonSwitches,
  { weakness: "certificate", keys: CALLBACKS, value: /^=>true$|DangerousAcceptAnyServerCertificateValidator$/ },
  { weakness: "certificate", keys: "SslStream", value: /,=>true(,|$)/ },
  { weakness: "certificate", keys: "CertificateValidationMode", value: /Mode\.None$/ },

  { weakness: "debug", keys: "UseDeveloperExceptionPage" },
  { weakness: "cors", keys: "AllowAnyOrigin", needs: WITH_CREDENTIALS },
  { weakness: "csrf", keys: "IgnoreAntiforgeryToken IgnoreAntiforgeryTokenAttribute" },
  { weakness: "cookie", keys: "SecurePolicy", value: /CookieSecurePolicy\.None$/ },
  { weakness: "jwt", keys: "RequireSignedTokens ValidateLifetime", value: FALSE, safe: "true" },
  { weakness: "jwt", keys: "SignatureValidator", value: /^=>(JwtSecurityToken|JsonWebToken)\(/ },
  {
    weakness: "xxe",
    keys: "XmlResolver",
    value: /^XmlUrlResolver\(/,
    unless: /DtdProcessing\.(Prohibit|Ignore)/,
    safe: "null",
  },

  { weakness: "broken-hash", keys: HASHES, owner: /(^|\.)(MD5|SHA1)\.(Create|HashData)$/ },
  { weakness: "broken-hash", keys: "MD5CryptoServiceProvider SHA1CryptoServiceProvider SHA1Managed HMACMD5" },
  {
    weakness: "broken-hash",
    keys: "Create SignData",
    owner: /HashAlgorithm\.|SignData$/,
    argument: 0,
    value: BROKEN_DIGEST,
  },
  { weakness: "broken-hash", keys: "SignData", argument: 1, value: BROKEN_DIGEST },
  { weakness: "fast-hash", keys: HASHES, owner: /(^|\.)SHA(256|512)\.(Create|HashData)$/ },
  { weakness: "cipher", keys: "Create", owner: /(^|\.)(DES|TripleDES|RC2)\.Create$/ },
  { weakness: "cipher", keys: "DESCryptoServiceProvider TripleDESCryptoServiceProvider RC2CryptoServiceProvider" },
  { weakness: "ecb", keys: "=ECB EncryptEcb", owner: /CipherMode\.|Ecb$/ },
  { weakness: "fixed-iv", keys: "IV", owner: /\.IV$|Aes|Rijndael/ },
  { weakness: "fixed-iv", keys: "CreateEncryptor EncryptCbc", argument: 1 },
  { weakness: "fixed-iv", keys: "Encrypt", owner: /AesGcm/, argument: 0 },
  {
    weakness: "short-key",
    keys: "Create RSACryptoServiceProvider RSACng KeySize",
    owner: /[RD]SA/i,
    value: SHORT_KEY,
    safe: "3072",
  },
  {
    weakness: "random",
    keys: "Next NextBytes NextInt64 NextDouble GetItems",
    owner: /^(System\.)?Random(\(\)|\.Shared)?\.\w+$/,
  },
];

const sinks: FlowTable["sinks"] = {
  sql: [
    { pattern: /\.CommandText$/ },
    {
      pattern: /(^|\.)(Sql|Sqlite|SQLite|Npgsql|MySql|Oracle|OleDb|Odbc)(Command|DataAdapter)$/,
      argument: [0, "cmdText", "commandText", "selectCommandText"],
    },
    // EF Core's other methods take an interpolated string apart and bind its values.
    { pattern: /\.(FromSqlRaw|SqlQueryRaw|ExecuteSqlRaw(Async)?|CreateSQLQuery)$/, argument: [0, "sql"] },
    {
      pattern:
        /(^|\.)(_?(db|conn|con|cnn|connection|dbConnection)|(IDb|Db|Sql|Sqlite|Npgsql|MySql|Oracle)Connection)\.(Query(First|Single|Multiple)?(OrDefault)?|Execute(Scalar|Reader)?)(Async)?$/,
      argument: [0, "sql"],
    },
    {
      pattern:
        /(^|\.)((Query(First|Single|Multiple)?(OrDefault)?|Execute(Scalar|Reader|NonQuery|Query)?)(Async)?|CreateCommand|CreateQuery|CommandDefinition)$/,
      argument: [0, "sql"],
      ambiguous: true,
    },
  ],
  shell: [{ pattern: /(^|\.)(ps|[pP]owerShell)(\.Create\(\))?\.AddScript$/, argument: [0] }],
  code: [
    {
      pattern:
        /(^|\.)CSharpScript\.(EvaluateAsync|RunAsync|Create)$|([eE]ngine|Engine\(\)|[iI]nterpreter(\(\))?|[lL]ua(\(\))?)\.(Execute|Evaluate|Eval|DoString)$/,
      argument: [0, "code"],
    },
    { pattern: /\.CompileAssemblyFromSource$|\.CompileRenderStringAsync$/, argument: [1], inputOnly: true },
    {
      pattern: /(^|\.)(CSharpSyntaxTree\.ParseText|Razor\.(Parse|RunCompile)|Assembly\.Load(From|File)?)$/,
      argument: [0],
      inputOnly: true,
    },
  ],
  object: [
    {
      pattern:
        /(^|\.)((Binary|Soap|Los|ObjectState)Formatter|NetDataContractSerializer)(\(\))?\.((Unsafe)?Deserialize|ReadObject)$|^Xaml(Reader|Services)\.(Load|Parse)$|MessagePackSerializer\.Typeless\.Deserialize$/,
      argument: [0],
    },
    {
      pattern: /\.(DeserializeObject|Deserialize|PopulateObject)$/,
      argument: [0],
      needs: /TypeNameHandling\.(All|Auto|Objects|Arrays)|SimpleTypeResolver/,
      unless: /Binder/,
    },
  ],
  html: [
    {
      pattern: /(^|\.)(Html\.Raw|(Mvc)?HtmlString|MvcHtmlString\.Create|MarkupString|AppendHtml|SetHtmlContent)$/,
      argument: [0],
    },
    { pattern: /\.InnerHtml$/ },
    { pattern: /(^|\.)Response\.Write$/, argument: [0], contentType: "html" },
    { pattern: /(^|\.)Response\.WriteAsync$/, argument: [0], contentType: "sniffed" },
    {
      pattern: /^((base|this|(Typed)?Results)\.)?(Content|Text)$|^StringContent$/,
      argument: [0, "content"],
      contentType: "other",
    },
    { pattern: /\.Content$/, contentType: "other" },
  ],
  path: [
    { pattern: /(^|\.)(File|Directory)\.(Copy|Move|Replace)$/, argument: ["*"] },
    {
      pattern:
        /(^|\.)(File\.((Read|Write|Append)\w+|Open\w*|Create\w*|Delete)|Directory\.(Delete|CreateDirectory|(Get|Enumerate)(Files|Directories))|FileStream|PhysicalFile(Result)?|SendFileAsync|TransmitFile|WriteFile|SaveAs|ExtractToFile)$/,
      argument: [0, "path"],
    },
    { pattern: /(^|\.)(Stream(Reader|Writer)|(Typed)?Results\.File)$/, argument: [0], ambiguous: true },
    { pattern: /FileInfo(\(\))?\.(Open\w*|Delete|Create\w*)$/, argument: ["this"] },
  ],
  url: [
    { pattern: /(^|\.)HttpRequestMessage$/, argument: [1, "requestUri"] },
    { pattern: /\.RequestUri$|\.BaseAddress$/ },
    {
      pattern:
        /\.(Get(String|Stream|ByteArray|FromJson)Async|(Post|Put)AsJsonAsync|Download(String|Data|File)(TaskAsync|Async)?)$|(^|\.)((Http)?WebRequest\.Create(Http)?|RestClient)$/,
      argument: [0, "requestUri"],
    },
    {
      pattern: /([hH]ttp(Client)?(\(\))?|CreateClient\(\))\.(Get|Post|Put|Patch|Delete)Async$/,
      argument: [0, "requestUri"],
    },
    { pattern: /[cC]lient\.((Get|Post|Put|Patch|Delete)Async|OpenRead)$/, argument: [0], ambiguous: true },
  ],
};

/** Each public method of a controller is an action, and a Razor page's handlers are known by their names. */
const byConvention: InputParameters["byConvention"] = ({ func }) => {
  const { parent, modifiers } = func;
  if (parent?.kind !== "class" || !modifiers.includes("public") || /constructor|static|override/.test(modifiers.join()))
    return false;
  return /Controller$/.test(declaredName(parent) ?? "") || /^On(Get|Post)/.test(declaredName(func) ?? "");
};

export const flow: FlowTable = {
  queries,
  sources: [
    /(^|\.)(Request|request|req|HttpRequest(Base|Data)?)\.(Query|QueryString|Form|Files|Params|Headers|Cookies|Body|InputStream|RouteValues|Path|RawUrl|ReadFormAsync|ReadFromJsonAsync)$/,
    /(^|\.)Request\[\]$/,
  ],
  messageSources: [/(^|\.)(msg|[mM]essage|ea|BasicDeliverEventArgs)\.Body$/],
  entryNames: /(^|\.)ZipArchiveEntry\.FullName$/,
  localSources: [/^(System\.)?(Console\.ReadLine|Environment\.GetCommandLineArgs)$/],
  inputParameters: {
    annotated: /(^|\.)From(Query|Route|Body|Form|Header|Uri)(Attribute)?$/,
    typed: /^(I(Form|Query)Collection|IFormFile(Collection)?|HttpPostedFile(Base)?)$/,
    ofHandlers: /(^|\.)((Http(Get|Post|Put|Patch|Delete)|Route)(Attribute)?|Map(Get|Post|Put|Patch|Delete))$/,
    byConvention,
  },
  safeTypes:
    /^(u?int|u?long|u?short|s?byte|float|double|decimal|bool|(System\.)?(U?Int(16|32|64)|Decimal|Double|Boolean|Guid|DateTime(Offset)?|DateOnly|TimeOnly|TimeSpan))$/,
  safeCalls: [
    /^(u?int|u?long|u?short|float|double|decimal|bool|(System\.)?(U?Int(16|32|64)|Guid|DateTime(Offset)?|Math|Enum))\.\w+$/,
    /^(nameof|(System\.)?Convert\.To(U?Int\d+|Decimal|Double|Boolean|DateTime|HexString)|Path\.Get(Temp\w+|RandomFileName))$/,
    /\.(Length|Count|Ticks|IndexOf|GetHashCode|GetTableName)$/,
  ],
  sanitisers: {
    sql: /(^|\.)(QuoteIdentifier|DelimitIdentifier|EscapeString)$/,
    html: /\.(Html(Attribute)?Encode|UrlEncode|JavaScriptStringEncode|Encode)$|^JsonSerializer\.Serialize$/,
    path: /(^|\.)Path\.Get(FileName\w*|Extension)$|FileInfo\(\)\.Name$/,
    url: /\.(EscapeDataString|UrlEncode)$|Request\.(Path|QueryString|RawUrl)$/,
  },
  normalisers: /(^|\.)(GetFullPath|(File|Directory)Info)$/,
  formatters: /^(System\.)?[sS]tring\.Format$/,
  carriers: [
    /^(System\.(\w+\.)?)?([sS]tring\.(Concat|Join)|StringBuilder|List|Convert\.(ToString|From(Base64|Hex)String)|Encoding\.\w+\.Get(String|Bytes)|Json(Serializer|Convert)\.Deserialize\w*|Markdown\.ToHtml)$/,
    /^(System\.(\w+\.)?)?(Path\.(Combine|Join|GetFullPath|GetFileName|ChangeExtension)|(File|Directory)Info|Uri(Builder)?|Uri\.UnescapeDataString|(Stream|String|JsonText)Reader|(Memory|GZip|Deflate)Stream|ZipArchive|XmlReader\.Create)$|\.MapPath$/,
  ],
  fillers: /\.(TryGetValue|CopyTo(Async)?)$|(^|\.)Uri\.TryCreate$/,
  launchers: /^(System\.Diagnostics\.)?(Process(\.Start)?|ProcessStartInfo)$/,
  loggers:
    /\.Log(Trace|Debug|Information|Warning|Error|Critical)$|(^|\.|_)([lL]og|[lL]ogger)\.(Log|Verbose|Trace|Debug|Info(rmation)?|Warn(ing)?|Error|Fatal)(Format)?$|^(Debug|Trace)\.(WriteLine|Trace\w+)$/,
  printers: /^Console(\.Error)?\.Write(Line)?$/,
  sinks,
  switches,
};
