import type { FlowTable, InputParameters } from "../../code/flow/table.ts";
import { declaredName } from "../../code/syntax/shapes.ts";
import { sinks } from "./sinks.ts";
import { switches } from "./switches.ts";

/** Each public method of a controller is an action, and a Razor page's handlers are known by their names. */
const byConvention: InputParameters["byConvention"] = ({ func }) => {
  const { parent, modifiers } = func;
  if (parent?.kind !== "class" || !modifiers.includes("public") || /constructor|static|override/.test(modifiers.join()))
    return false;
  return /Controller$/.test(declaredName(parent) ?? "") || /^On(Get|Post)/.test(declaredName(func) ?? "");
};

export const flow: FlowTable = {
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
