import type { FlowTable, InputParameters } from "../../code/flow/table.ts";
import { declaredName } from "../../code/syntax/shapes.ts";
import { sinks } from "./sinks.ts";
import { switches } from "./switches.ts";

/** A controller's action is given the parts of its route as plain parameters, and Slim's as `$args`. */
const byConvention: InputParameters["byConvention"] = ({ func, parameter, name, source }) => {
  if (name === "$args") return func.parameters.length === 3 && parameter === func.parameters[2];
  const isAction = func.parent?.kind === "class" && /Controller$/.test(declaredName(func.parent) ?? "");
  const isPublic = !/private|protected|static|constructor/.test(func.modifiers.join());
  const isRouted =
    func.parameters.some(({ type }) => /Request$/.test(type?.name ?? "")) ||
    source.all("import").some(({ module }) => /^(Illuminate|Symfony)\b/.test(module ?? ""));
  return isAction && isPublic && isRouted && (parameter.type?.name ?? "string") === "string";
};

export const flow: FlowTable = {
  sources: [
    /^\$_(GET|POST|REQUEST|COOKIE|FILES|SERVER)$/,
    /^(filter_input(_array)?|getallheaders|request)$/,
    /(^|\.)(\$?(request|req)|(Server)?Request(Interface)?|WP_REST_Request|getRequest\(\))\.(cookies?|getContent|getPayload|toArray|getQueryParams|getParsedBody|getCookieParams|getUploadedFiles|getParams?|getQuery|getPost|getGet|getVar|get_params?|get_json_params)$/,
    /(^\$(request|req)|^Request|\.request|getRequest\(\))\.(?!user|session|ip|method|attributes|server)[a-z_]+$/,
    /^ServerRequestInterface\.(getHeader(Line)?|getBody)$|\.getClient(OriginalName|Filename)$/,
    /^(Input\.(get|all)|Cookie\.get|this\.input\.(get|post|cookie))$/,
  ],
  messageSources: [/^\$(msg|message)\.(body|getBody|payload)$/],
  localSources: [/^(\$argv|readline|getopt)$/, /^\$input\.get(Argument|Option)$/],
  inputParameters: {
    annotated: /(^|\.)Map(QueryParameter|QueryString|RequestPayload)$/,
    ofHandlers: /(^|\.)Route(\.(get|post|put|patch|delete|any))?$/,
    byConvention,
  },
  safeTypes: /^(int|integer|float|double|bool|boolean|\.?DateTime(Immutable|Interface)?)$/,
  safeCalls: [
    /^(intval|floatval|boolval|absint|abs|count|strlen|round|floor|ceil|time|mktime|date|strtotime|md5|sha1|hash|crc32|bin2hex|uniqid|(mt_)?rand|random_int|number_format|tempnam|sys_get_temp_dir|getmypid|sanitize_key|__DIR__|__FILE__)$/,
    /^(\$request|request\(\))(\.(query|request))?\.(integer|boolean|float|date|enum|getInt|getBoolean|getDigits|getAlnum|getAlpha|user)$/,
    /(^|\.)\$?wpdb\.(prefix|base_prefix|posts|postmeta|users|usermeta|options|comments|commentmeta|terms|term_\w+)$/,
    /\.(getTable|getTableName|lastInsertId|hashName|getRealPath|getPathname|guessExtension|extension)$/,
  ],
  sanitisers: {
    sql: /(^|\.)((mysqli?_)?(real_)?escape_string|pg_escape_(string|literal|identifier)|esc_sql|sanitize_sql_orderby|addslashes|quote(Identifier)?|escape(String)?|\$?wpdb\.prepare)$/,
    shell: /^escapeshell(arg|cmd)$/,
    code: /^var_export$/,
    html: /^(htmlspecialchars|htmlentities|e|h|esc_\w+|wp_kses\w*|sanitize_\w+|strip_tags|(raw)?urlencode|http_build_query|(wp_)?json_encode|Html\.encode)$/,
    path: /^(basename|pathinfo|sanitize_file_name|Str\.slug|\$request\.file)$/,
    url: /^((raw)?urlencode|http_build_query)$/,
  },
  normalisers: /^realpath$|\.(canonicalize|getRealPath)$/,
  formatters: /^v?sprintf$/,
  carriers: [
    /^(strval|[lr]?trim|(mb_)?(strtolower|strtoupper|substr)|uc(first|words)|nl2br|str_pad|implode|join|explode|(raw)?urldecode|base64_decode|hex2bin|gz(uncompress|inflate)|json_decode|array_(merge|values|keys|filter|unique))$/,
    /^((add|strip)slashes|strip_tags|htmlspecialchars|htmlentities|wp_unslash|sanitize_text_field|esc_url_raw|basename|dirname|realpath|(storage|public|base|resource)_path|parse_url|filter_var|Storage\.path)$/,
  ],
  launchers: /^(proc_open|pcntl_exec|(Symfony\.Component\.Process\.)?Process)$/,
  loggers:
    /(^|\.|\$)(log|logger|Log|logger\(\))(\.channel\(\))?\.(log|debug|info|notice|warning|error|critical|alert|emergency)$|^(error_log|syslog|logger|info)$/,
  sinks,
  switches,
};
