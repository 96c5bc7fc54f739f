import type { FlowTable } from "../../flow/table.ts";
import { mayBeText } from "../arguments.ts";

export const flow: FlowTable = {
  sources: [
    /^\$_(GET|POST|REQUEST|COOKIE|FILES)$/,
    /^(filter_input(_array)?|getallheaders|request)$/,
    /(^|\.)(\$?(request|req)|(Server)?Request(Interface)?|WP_REST_Request|getRequest\(\))\.(input|get|query|post|all|only|except|json|string|header|headers|cookies?|route|segment|request|validated?|getContent|getPayload|getQueryParams|getParsedBody|getCookieParams|getHeader(Line)?|getBody|getParams?|getQuery|getPost|getGet|getVar|get_params?|get_json_params)$/,
    /^(Input\.(get|all)|this\.input\.(get|post|cookie))$/,
  ],
  localSources: [/^(\$argv|readline|getopt)$/, /^\$input\.get(Argument|Option)$/],
  inputParameters: {
    annotated: /(^|\.)Map(QueryParameter|QueryString|RequestPayload)$/,
    ofHandlers: /(^|\.)Route$/,
  },
  safeTypes: /^(int|integer|float|double|bool|boolean|\.?DateTime(Immutable|Interface)?)$/,
  safeCalls: [
    /^(intval|floatval|boolval|absint|abs|count|strlen|round|floor|ceil|time|date|strtotime|md5|sha1|hash|crc32|bin2hex|uniqid|(mt_)?rand|random_int|number_format|tempnam|sys_get_temp_dir|getmypid|sanitize_key|__DIR__|__FILE__)$/,
    /^(\$request|request\(\))(\.(query|request))?\.(integer|boolean|float|getInt|getBoolean|getDigits|getAlnum|user)$/,
    /(^|\.)\$?wpdb\.(prefix|base_prefix|posts|postmeta|users|usermeta|options|comments|commentmeta|terms|term_\w+)$/,
    /\.(getTable|getTableName|lastInsertId)$/,
  ],
  sanitisers: {
    sql: /(^|\.)((mysqli?_)?(real_)?escape_string|pg_escape_(string|literal|identifier)|esc_sql|sanitize_sql_orderby|addslashes|quote(Identifier)?|escape(String)?|\$?wpdb\.prepare)$/,
    shell: /^escapeshell(arg|cmd)$/,
  },
  formatters: /^v?sprintf$/,
  carriers:
    /^(strval|[lr]?trim|(mb_)?(strtolower|strtoupper|substr)|ucfirst|str_i?replace|str_pad|implode|join|explode|(raw)?urldecode|base64_decode|json_decode|stripslashes|strip_tags|wp_unslash|sanitize_text_field|basename|realpath|array_(merge|values|keys|filter|unique))$/,
  launchers: /^(proc_open|pcntl_exec|(Symfony\.Component\.Process\.)?Process)$/,
  sinks: {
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
        pattern:
          /(^|\.)(\$?(em|entityManager)|EntityManager(Interface)?|get(Entity)?Manager\(\))\.create(Native)?Query$/,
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
        pattern:
          /^(exec|system|shell_exec|passthru|popen|proc_open|`)$|(^|\.)Process\.(fromShellCommandline|run|start)$/,
        argument: [0, "command"],
        when: (call) => mayBeText(call.args[0]),
      },
    ],
  },
};
