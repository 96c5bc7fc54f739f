import type { FlowTable, InputParameters } from "../../code/flow/table.ts";
import { declaredName, simpleName } from "../../code/syntax/shapes.ts";
import { queries } from "./queries.ts";
import { sinks } from "./sinks.ts";
import { switches } from "./switches.ts";

/** A view is given the parts of its URL: after the request in Django, and alone in Tornado and Flask's classes. */
const byConvention: InputParameters["byConvention"] = ({ func, parameter, source }) => {
  const name = declaredName(func) ?? "_";
  const [first] = func.parameters.filter(({ target }) => !source.variables.isSelf(target));
  // Pika's `(channel, method, properties, body)`.
  if (simpleName(parameter.target) === "body" && /^_?ch(annel)?$/.test((first && simpleName(first.target)) ?? ""))
    return "message";
  const owner = func.parent?.kind === "class" ? func.parent : null;
  if (owner)
    return (
      /^(get|post|put|patch|delete|retrieve)$/.test(name) &&
      owner.bases.some((base) => /(View(Set)?|Handler|Resource)$/.test(base.name))
    );
  if (!first || first === parameter || simpleName(first.target) !== "request" || name.startsWith("_")) return false;
  return (
    parameter.gathers === null &&
    source.all("import").some(({ module }) => /^(django|rest_framework)\b/.test(module ?? ""))
  );
};

export const flow: FlowTable = {
  queries,
  sources: [
    /(^|\.)(request|req|(Http)?Request)\.(args|form|values|json|get_json|data|get_data|files|cookies|headers|view_args|query_string|path|full_path|get_full_path|url|rel_url|stream|read|GET|POST|FILES|COOKIES|META|body|query_params|path_params|query|match_info|params|post|text|media|get_param|arguments)$/,
    /^self\.(get_(query_|body_)?arguments?|get_cookie|rfile)$/,
    /\.(cleaned_data|validated_data)$/,
    /^(ws|websocket)\.(receive_\w+|recv)$/,
  ],
  messageSources: [
    /^(msg|message|record)\.(body|payload|value|content|text|data)$/,
    /\.recv(from)?$/,
    /^event\[\]$|^event\.get$/,
  ],
  queryReads: /(^|\.)parse_qsl?$/,
  localSources: [/^(input|sys\.argv|sys\.stdin)$/, /\.parse_args$/],
  inputParameters: {
    typed: /^(fastapi\.)?UploadFile$/,
    ofHandlers:
      /(?<!mock|mocker)\.(route|get|post|put|patch|delete|api_route|websocket)$|(^|\.)(api_view|require_(GET|POST|http_methods))$/,
    byConvention,
  },
  safeTypes: /^(int|float|bool|Decimal|(uuid\.)?UUID4?|(datetime\.)?(date|datetime)|(\w+\.)?Literal|PositiveInt)$/,
  erasesTypes: true,
  safeCalls: [
    /^(int|float|bool|len|abs|round|sum|range|(decimal\.)?Decimal|(uuid\.)?(UUID|uuid\d)|os\.getpid|sys\.executable|__file__|time\.time|secrets\.token_\w+|tempfile\.\w+|ipaddress\.\w+)$/,
    /\.(isoformat|strftime|hexdigest|db_table|__tablename__|__name__|temporary_file_path)$/,
  ],
  sanitisers: {
    sql: /(^|\.)(Identifier|Literal|Placeholder|quote_name|quote_ident\w*|quote|escape_string|escape|mogrify)$/,
    shell: /(^|\.)(quote|list2cmdline)$|^shlex\.join$/,
    code: /^(repr|json\.dumps)$/,
    html: /(^|\.)(format_html(_join)?|quote(_plus)?|urlencode|quoteattr|(bleach|nh3)\.clean|Markup\(\)\.(format|join))$/,
    path: /(^|\.)(basename|secure_filename|safe_join|get_valid_(file)?name|BytesIO|StringIO)$|Path\(\)\.(name|stem|suffix)$|\.r?split\(\)\[\]$|splitext\(\)\[\]$|FILES(\[\]|\.get(\(\))?)(\.name)?$/,
    url: /(^|\.)(quote(_plus)?|urlencode)$|(^|\.)request\.(url|path|full_path|get_full_path|query_string)$/,
  },
  normalisers: /(^|\.)(resolve|realpath|abspath|normpath|relpath)$/,
  formatters: /\.(format|format_map|substitute|safe_substitute)$/,
  carriers: [
    /^(str|bytes|bytearray|repr|list|tuple|set|frozenset|dict|sorted|reversed|enumerate|zip|map|next|iter|bytes\.fromhex|json\.(loads?|dumps)|(textwrap\.)?dedent|shlex\.split|(\w+\.)*SQL)$/,
    /^(os\.path\.\w+|(pathlib\.)?(Pure)?(Posix)?Path|(urllib\.parse\.)?(urljoin|url(un)?(parse|split))|(urllib\.request\.)?Request|(httpx|yarl)\.URL)$/,
    /^(string\.Template|(io\.)?(Bytes|String)IO|binascii\.(unhexlify|a2b_\w+)|gzip\.GzipFile|markdown\.markdown)$/,
  ],
  launchers:
    /^(subprocess\.(run|call|check_call|check_output|Popen)|asyncio\.create_subprocess_exec|os\.exec[lv]p?e?)$/,
  loggers:
    /(^|\.|_)(log|logger|logging|LOG|LOGGER|get_?[lL]ogger\(\))(\.bind\(\))?\.(log|debug|info|warn|warning|error|exception|critical)$/,
  printers: /^print$/,
  sinks,
  switches,
};
