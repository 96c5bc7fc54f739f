import type { FlowTable } from "../../flow/table.ts";

export const flow: FlowTable = {
  sources: [
    /(^|\.)(Request|request|req|HttpRequest(Base|Data)?)\.(Query|QueryString|Form|Params|Headers|Cookies|Body|RouteValues|Path|RawUrl|ReadFormAsync|ReadFromJsonAsync)$/,
    /(^|\.)Request\[\]$/,
    /^IFormFile\.FileName$/,
  ],
  localSources: [/^(System\.)?(Console\.ReadLine|Environment\.GetCommandLineArgs)$/],
  inputParameters: {
    annotated: /(^|\.)From(Query|Route|Body|Form|Header|Uri)(Attribute)?$/,
    typed: /^I(Form|Query)Collection$/,
    ofHandlers: /(^|\.)(Http(Get|Post|Put|Patch|Delete)|Route)(Attribute)?$/,
  },
  safeTypes:
    /^(u?int|u?long|u?short|s?byte|float|double|decimal|bool|(System\.)?(U?Int(16|32|64)|Decimal|Double|Boolean|Guid|DateTime(Offset)?|DateOnly|TimeOnly|TimeSpan))$/,
  safeCalls: [
    /^(u?int|u?long|u?short|float|double|decimal|bool|(System\.)?(U?Int(16|32|64)|Guid|DateTime(Offset)?|Math|Enum))\.\w+$/,
    /^(nameof|(System\.)?Convert\.To(U?Int\d+|Decimal|Double|Boolean|DateTime|HexString)|Path\.Get(Temp\w+|RandomFileName))$/,
    /\.(Length|Count|Ticks|IndexOf|GetHashCode|GetTableName)$/,
  ],
  sanitisers: { sql: /(^|\.)(QuoteIdentifier|DelimitIdentifier|EscapeString)$/ },
  formatters: /^(System\.)?[sS]tring\.Format$/,
  carriers:
    /^(System\.(\w+\.)?)?([sS]tring\.(Concat|Join)|StringBuilder|StreamReader|List|Convert\.ToString|Path\.(Combine|Join|GetFullPath|GetFileName)|(Http|Web)Utility\.UrlDecode|Uri\.UnescapeDataString|Json(Serializer|Convert)\.Deserialize\w*)$/,
  launchers: /^(System\.Diagnostics\.)?(Process(\.Start)?|ProcessStartInfo)$/,
  sinks: {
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
  },
};
