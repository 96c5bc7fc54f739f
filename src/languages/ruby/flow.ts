import type { FlowTable } from "../../code/flow/table.ts";
import { sinks } from "./sinks.ts";
import { switches } from "./switches.ts";

export const flow: FlowTable = {
  sources: [
    /^(params|cookies)$/,
    /^(request|req|Rack\.Request\.new\(\))\.(params|GET|POST|body|raw_post|headers|cookies|query_string|(query|request|path)_parameters|path|path_info|fullpath|url|referr?er|user_agent)$/,
    /\.original_filename$/,
  ],
  messageSources: [/^(msg|message)\.(body|payload|value)$/],
  localSources: [/^(ARGV|ARGF|STDIN|\$stdin|gets)$/],
  inputParameters: { ofHandlers: /^(get|post|put|patch|delete)$/ },
  safeTypes: /^(Integer|Float)$/,
  safeCalls: [
    /^(Integer|Float|BigDecimal|__FILE__|__dir__|(SecureRandom|Time|Date|DateTime|Tempfile)\.\w+|Dir\.(tmpdir|mktmpdir)|Process\.pid|Rails\.(root|env))$/,
    /\.(to_i|to_f|to_d|to_date|to_time|size|length|count|id|ids|pid|iso8601|strftime|hexdigest|to_sql|presence_in|parameterize)$/,
    /(^|\.)((quoted_)?(table_name|primary_key))$/,
    // Rails signs these cookies, and names an upload's file itself.
    /^cookies\.(signed|encrypted)$|^params.*\.(tempfile\(\)\.)?path$/,
  ],
  sanitisers: {
    sql: /(^|\.)(quote(_\w+)?|sanitize_sql(_array|_for_\w+)?|escape(_string|_literal|_identifier)?|literal)$/,
    shell: /(^|\.)(shellescape|shelljoin)$|^Shellwords\.(escape|join)$/,
    code: /\.(inspect|dump)$/,
    html: /(^|\.)(h|strip_tags|content_tag|safe_join|url_encode|encode_www_form\w*|to_json|to_query)$/,
    path: /(^|\.)(basename|extname|sanitized)$|\.split\(\)\.last$/,
    url: /(^|\.)(url_encode|encode_www_form\w*|to_query)$|^request\.(path|path_info|fullpath|query_string)$/,
  },
  normalisers: /\.(expand_path|absolute_path|realpath|realdirpath|cleanpath)$/,
  formatters: /^(Kernel\.)?(format|sprintf)$/,
  carriers: [
    /^(String|Array|String\.new|StringIO\.new|JSON\.parse|Zlib\.Inflate\.inflate)$/,
    /^(File\.(join|expand_path|absolute_path|realpath|basename|dirname)|Pathname(\.new)?|URI|(Addressable\.)?URI\.(parse|join)|URI\.HTTPS?\.build)$/,
  ],
  launchers: /^((Kernel|Process)\.)?(system|exec|spawn)$|^(IO\.popen|PTY\.spawn|Open3\.(capture|popen)\w+)$/,
  loggers: /(^|\.|@|_)(log|logger|LOGGER)(\(\))?\.(debug|info|warn|error|fatal)$/,
  printers: /^(puts|warn|pp?)$/,
  sinks,
  switches,
};
