import type { FlowTable, InputParameters, WeakChoice } from "../../code/flow/table.ts";
import { declaredName } from "../../code/syntax/shapes.ts";
import { mayBeText, startsWithText } from "../arguments.ts";
import { BROKEN_CIPHER, BROKEN_DIGEST, commonSwitches, FALSE, FAST_DIGEST, SHORT_KEY, TRUE } from "../switches.ts";
import { queries } from "./queries.ts";

const OFF = /^(false|0)$/i;
const CIPHERS = "openssl_encrypt openssl_decrypt";

const switches: WeakChoice[] = [
  ...commonSwitches,
  {
    weakness: "certificate",
    keys: "CURLOPT_SSL_VERIFYPEER verify_peer sslverify MYSQL_ATTR_SSL_VERIFY_SERVER_CERT",
    value: OFF,
    safe: "true",
  },
  {
    weakness: "certificate",
    keys: "verify",
    owner: /client|guzzle|http|(^|\.)(request|get|post|put|send|withOptions)(Async)?$/i,
    value: FALSE,
    safe: "true",
  },
  { weakness: "certificate", keys: "withoutVerifying" },
  {
    weakness: "hostname",
    keys: "CURLOPT_SSL_VERIFYHOST",
    value: OFF,
    unless: /^curloptsslverifypeer=(false|0)/im,
    safe: "2",
  },
  {
    weakness: "hostname",
    keys: "verify_peer_name verify_host",
    value: OFF,
    unless: /^verifypeer=false/m,
    safe: "true",
  },

  { weakness: "debug", keys: "display_errors WP_DEBUG_DISPLAY", value: /^(1|on|true)$/i },
  { weakness: "debug", keys: "debug", value: TRUE, path: /(^|\/)config\/app\.php$/ },
  {
    weakness: "cors",
    keys: "header",
    value: /^Access-Control-Allow-Origin: ?(\*$|\+\$_SERVER\[HTTP_ORIGIN\])/i,
    needs: /^header=Access-Control-Allow-Credentials: ?true/im,
  },
  { weakness: "csrf", keys: "csrf_protection enableCsrfValidation", value: FALSE, safe: "true" },
  { weakness: "csrf", keys: "$except", value: /^\[\*\]$/, path: /Csrf/ },
  { weakness: "cookie", keys: "setcookie", value: /^([^,]*,){5}(false|\w+,false)/ },
  {
    weakness: "xxe",
    keys: "simplexml_load_string simplexml_load_file loadXML load SimpleXMLElement",
    value: /LIBXML_NOENT/,
  },
  { weakness: "xxe", keys: "substituteEntities", value: TRUE, safe: "false" },

  { weakness: "broken-hash", keys: "md5 sha1", owner: /^(md5|sha1)$/ },
  { weakness: "broken-hash", keys: "hash", owner: /^hash$/, argument: 0, value: BROKEN_DIGEST },
  { weakness: "broken-hash", keys: "hash_hmac", argument: 0, value: /^md5$/i },
  { weakness: "fast-hash", keys: "hash", owner: /^hash$/, argument: 0, value: FAST_DIGEST },
  { weakness: "cipher", keys: CIPHERS, argument: 1, value: BROKEN_CIPHER },
  { weakness: "cipher", keys: "mcrypt_encrypt", value: /^MCRYPT_(3?DES|RC|ARC|BLOWFISH)/ },
  { weakness: "ecb", keys: CIPHERS, argument: 1, value: /^aes.*-ecb$/i },
  { weakness: "fixed-iv", keys: "openssl_encrypt", argument: 4 },
  { weakness: "short-key", keys: "private_key_bits", value: SHORT_KEY, safe: "3072" },
  { weakness: "random", keys: "rand mt_rand uniqid lcg_value str_shuffle array_rand", owner: /^\w+$/ },
];

const sinks: FlowTable["sinks"] = {
  sql: [
    {
      pattern:
        /^(mysqli_(query|multi_query|real_query|prepare|execute_query)|(sqlsrv|odbc)_(query|exec|prepare)|oci_parse)$/,
      argument: [1],
    },
    { pattern: /^pg_(send_)?query$/, argument: [1, 0] },
    { pattern: /^mysql_query$/, argument: [0] },
    {
      pattern:
        /\.(where|orWhere|having|orHaving|orderBy|groupBy|select|from)Raw$|(^|\.)DB(\.connection\(\))?\.(raw|select(One)?|insert|update|delete|statement|unprepared)$/,
      argument: [0],
    },
    { pattern: /(^|\.)\$?wpdb\.(query|prepare|get_(results|row|var|col))$/, argument: [0] },
    {
      pattern:
        /(^|\.)(\$?(pdo|db|dbh|conn|connection|mysqli|link|database)|PDO|SQLite3|Connection|getConnection\(\))\.(query|exec|prepare|multi_query|real_query|querySingle|execute(Query|Statement|Update)|fetch(AllAssociative|Associative|One|FirstColumn))$/,
      argument: [0, "query", "sql"],
    },
    {
      pattern: /(^|\.)(\$?(em|entityManager)|EntityManager(Interface)?|get(Entity)?Manager\(\))\.create(Native)?Query$/,
      argument: [0],
    },
    {
      pattern: /(createQueryBuilder\(\).*|^\$qb)\.((and|or)?([wW]here|[hH]aving)|(add)?([oO]rderBy|[gG]roupBy))$/,
      argument: [0],
    },
    {
      pattern: /\.(query|exec|prepare|execute\w*|fetch\w*|select|createQuery|createCommand|(and|or)?[wW]here)$/,
      argument: [0, "query", "sql"],
      ambiguous: true,
    },
  ],
  shell: [
    {
      pattern: /^(exec|system|shell_exec|passthru|popen|proc_open|`)$|(^|\.)Process\.(fromShellCommandline|run|start)$/,
      argument: [0, "command"],
      when: (call) => mayBeText(call.args[0]),
    },
  ],
  code: [
    { pattern: /^(eval|create_function)$/, argument: [-1] },
    { pattern: /^\$\w+$/, argument: ["callee"], inputOnly: true, ambiguous: true },
    { pattern: /^assert$/, argument: [0], when: startsWithText },
    {
      pattern: /^call_user_func(_array)?$/,
      argument: [0],
      inputOnly: true,
      ambiguous: true,
      when: (call) => mayBeText(call.args[0]),
    },
    { pattern: /\.createTemplate$|(^|\.)Blade\.(render|compileString)$/, argument: [0], inputOnly: true },
  ],
  object: [
    { pattern: /^(maybe_|igbinary_)?unserialize$/, argument: [0], unless: /allowed_classes=(?!true)/ },
    { pattern: /(^|\.)Yaml\.parse$/, argument: [0], needs: /PARSE_OBJECT\b/ },
  ],
  html: [
    { pattern: /^(echo|print|printf|die|exit)$/, argument: ["**"], contentType: "html" },
    { pattern: /(^|\.)(HtmlString|Markup|HtmlResponse)$/, argument: [0] },
    {
      pattern:
        /^(response(\(\)\.make)?|(Symfony\.[\w.]+\.|Illuminate\.Http\.)?Response(\.make)?)$|([rR]esp(onse)?|\$res)(\(\))?\.setContent$|\.getBody\(\)\.write$/,
      argument: [0],
      contentType: "html",
    },
    { pattern: /^Route\.(get|post|any)$/, argument: ["return"], contentType: "html" },
  ],
  path: [
    { pattern: /^(copy|rename|symlink)$/, argument: ["*"] },
    { pattern: /^move_uploaded_file$/, argument: [1] },
    {
      pattern:
        /^(file_(get|put)_contents|fopen|readfile|file|unlink|rmdir|mkdir|scandir|opendir|highlight_file|show_source|parse_ini_file|(include|require)(_once)?|SplFileObject)$|(^|\.)(response\(\)\.(download|file)|Response\.download|BinaryFileResponse|File\.(get|put|delete)|this\.file|moveTo)$/,
      argument: [0],
    },
    { pattern: /(^|\.)Storage(\.disk\(\))?\.(get|put|delete|download|response)$/, argument: [0], ambiguous: true },
  ],
  url: [
    {
      pattern:
        /^(curl_init|get_headers|fsockopen|wp_remote_(get|post|head|request))$|(^|\.)Http(\.\w+\(\))*\.(get|post|put|patch|delete|head)$/,
      argument: [0],
    },
    {
      pattern: /^curl_setopt$/,
      argument: [2],
      when: ({ args: [, option] }) => option?.kind === "name" && option.name === "CURLOPT_URL",
    },
    { pattern: /\.CURLOPT_URL$/ },
    { pattern: /([cC]lient(Interface)?(\(\))?|http|guzzle|HttpClient\.create\(\))\.request(Async)?$/, argument: [1] },
    {
      pattern: /(GuzzleHttp\.Client(\(\))?|[hH]ttp(Client)?|guzzle)\.(get|post|put|patch|delete|head)(Async)?$/,
      argument: [0],
    },
    // PHP's file functions open URLs as well.
    {
      pattern:
        /^(file_get_contents|fopen|readfile|copy|getimagesize|simplexml_load_file)$|[cC]lient(\(\))?\.(get|post|put|head)$/,
      argument: [0],
      ambiguous: true,
    },
  ],
};

/** A controller's action is given the parts of its route as plain parameters, and Slim's as `$args`. */
const byConvention: InputParameters["byConvention"] = ({ func, parameter, name, source }) => {
  if (name === "$args") {
    const [, response, third] = func.parameters;
    return parameter === third && response !== undefined && /\$res/i.test(source.textOf(response));
  }
  const isAction = func.parent?.kind === "class" && /Controller$/.test(declaredName(func.parent) ?? "");
  const isPublic = !/private|protected|static|constructor/.test(func.modifiers.join());
  const isRouted =
    func.parameters.some(({ type }) => /Request$/.test(type?.name ?? "")) ||
    source.all("import").some(({ module }) => /^(Illuminate|Symfony)\b/.test(module ?? ""));
  return isAction && isPublic && isRouted && (parameter.type?.name ?? "string") === "string";
};

export const flow: FlowTable = {
  queries,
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
    html: /^(htmlspecialchars|htmlentities|e|h|esc|html_escape|esc_\w+|wp_kses\w*|sanitize_\w+|strip_tags|(raw)?urlencode|http_build_query|(wp_)?json_encode|Html\.encode)$/,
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
