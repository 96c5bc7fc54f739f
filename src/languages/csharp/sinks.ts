import type { FlowTable } from "../../code/flow/table.ts";

export const sinks: FlowTable["sinks"] = {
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
