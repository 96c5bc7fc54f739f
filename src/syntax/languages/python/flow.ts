import type { FlowTable } from "../../flow/table.ts";
import { isBoolean, optionOf } from "../../shapes.ts";

export const flow: FlowTable = {
  sources: [
    /(^|\.)(request|req)\.(args|form|values|json|get_json|data|get_data|files|cookies|headers|view_args|query_string|path|full_path|url|stream|GET|POST|FILES|COOKIES|META|body|query_params|path_params|query|match_info|params|post|text|media|get_param)$/,
    /^self\.get_(query_|body_)?arguments?$/,
    /\.cleaned_data$/,
    /^(msg|message)\.(body|payload|value|content|text)$/,
  ],
  localSources: [/^(input|sys\.argv|sys\.stdin)$/, /\.parse_args$/],
  inputParameters: {
    ofHandlers:
      /\.(route|get|post|put|patch|delete|api_route|websocket)$|(^|\.)(api_view|require_(GET|POST|http_methods))$/,
  },
  safeTypes: /^(int|float|bool|Decimal|(uuid\.)?UUID4?|(datetime\.)?(date|datetime)|(\w+\.)?Literal|PositiveInt)$/,
  erasesTypes: true,
  safeCalls: [
    /^(int|float|bool|len|abs|round|sum|range|(decimal\.)?Decimal|(uuid\.)?(UUID|uuid\d)|os\.getpid|sys\.executable|__file__|time\.time|secrets\.token_\w+|tempfile\.\w+|ipaddress\.\w+)$/,
    /\.(isoformat|strftime|hexdigest|db_table|__tablename__|__name__)$/,
  ],
  sanitisers: {
    sql: /(^|\.)(Identifier|Literal|Placeholder|quote_name|quote_ident\w*|quote|escape_string|escape|mogrify)$/,
    shell: /(^|\.)(quote|list2cmdline)$|^shlex\.join$/,
  },
  formatters: /\.(format|format_map|substitute|safe_substitute)$/,
  carriers:
    /^(str|bytes|repr|list|tuple|set|frozenset|dict|sorted|reversed|enumerate|zip|map|next|iter|json\.(loads|dumps)|base64\.\w*decode|(textwrap\.)?dedent|os\.path\.\w+|(pathlib\.)?(Pure)?Path|(urllib\.parse\.)?(unquote\w*|urljoin|urlparse|parse_qs)|(string\.)?Template|(io\.)?(Bytes|String)IO|shlex\.split|(\w+\.)*SQL)$/,
  launchers:
    /^(subprocess\.(run|call|check_call|check_output|Popen)|asyncio\.create_subprocess_exec|os\.exec[lv]p?e?)$/,
  sinks: {
    sql: [
      {
        pattern:
          /(^|\.|_)(cur|curs|cursor(\(\))?|conn|con|connection|db|session|engine|pool)\.(execute|executemany|executescript|exec_driver_sql|execute_sql|fetch|fetchrow|fetchval|fetch_all|fetch_one)$/,
        argument: [0, "sql", "query", "statement", "operation"],
      },
      {
        pattern:
          /^(sqlalchemy(\.\w+)*|sa|db)\.(text|literal_column)$|\.objects\b.*\.raw$|(^|\.)(RawSQL|read_sql(_query)?)$|(^|\.)(spark|session)\.sql$/,
        argument: [0, "sql", "raw_query"],
      },
      { pattern: /\.objects\b.*\.extra$/, argument: ["where", "select", "order_by"] },
      {
        pattern: /(^|\.)(execute\w*|exec|query|raw|text|sql|fetch\w*)$/,
        argument: [0, "sql", "query"],
        ambiguous: true,
      },
    ],
    shell: [
      {
        pattern:
          /^(os\.(system|popen)|subprocess\.(getoutput|getstatusoutput)|asyncio\.(subprocess\.)?create_subprocess_shell)$|\.exec_command$/,
        argument: [0, "cmd", "command"],
      },
      {
        pattern: /^(subprocess\.)?(run|call|check_call|check_output|Popen)$/,
        argument: [0, "args"],
        when: (call) => isBoolean(optionOf(call, "shell"), true),
      },
    ],
  },
};
