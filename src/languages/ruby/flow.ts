import type { FlowTable, WeakChoice } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { optionOf, positionalArguments } from "../../code/syntax/shapes.ts";
import { mayBeText, startsWithText } from "../arguments.ts";
import { BROKEN_CIPHER, BROKEN_DIGEST, commonSwitches, FALSE, SHORT_KEY, TRUE, WORLD_WRITABLE } from "../switches.ts";
import { queries } from "./queries.ts";

const DIGESTS = "hexdigest digest base64digest new";
const CIPHER = /OpenSSL\.Cipher(\.Cipher)?\.new$/;

const switches: WeakChoice[] = [
  ...commonSwitches,
  {
    weakness: "certificate",
    keys: "verify_mode ssl_verify_mode verify_ssl openssl_verify_mode",
    value: /VERIFY_NONE$|^none$/,
    safe: "OpenSSL::SSL::VERIFY_PEER",
  },
  { weakness: "certificate", keys: "verify_ssl ssl_verify_peer ssl_verify", value: FALSE, safe: "true" },
  {
    weakness: "certificate",
    keys: "verify",
    owner: /ssl|HTTParty|Faraday|default_options|(^|\.)(get|post|put)$/,
    value: FALSE,
    safe: "true",
  },
  { weakness: "hostname", keys: "verify_hostname", value: FALSE, safe: "true" },

  { weakness: "debug", keys: "consider_all_requests_local", value: TRUE, path: /\bproduction\.rb$/, safe: "false" },
  {
    weakness: "csrf",
    keys: "skip_before_action skip_before_filter",
    argument: 0,
    value: /^verify_authenticity_token$/,
    unless: /^(if|unless)=/m,
  },
  { weakness: "csrf", keys: "skip_forgery_protection" },
  { weakness: "csrf", keys: "allow_forgery_protection", value: FALSE, safe: "true" },
  { weakness: "jwt", keys: "decode", owner: /^JWT\./, argument: 2, value: FALSE, unless: /^decode=.*,true/m },
  { weakness: "xxe", keys: "noent =NOENT", owner: /config|ParseOptions|^c\./ },
  { weakness: "mode", keys: "chmod chmod_R", owner: /^File/, argument: 0, value: WORLD_WRITABLE },
  { weakness: "host-key", keys: "verify_host_key", value: /^(never|false)$/ },

  { weakness: "broken-hash", keys: DIGESTS, owner: /Digest\.(MD[45]|SHA1)\.\w+$/ },
  { weakness: "broken-hash", keys: DIGESTS, owner: /OpenSSL\.Digest\.\w+$/, argument: 0, value: BROKEN_DIGEST },
  { weakness: "broken-hash", keys: DIGESTS, owner: /HMAC\.\w+$/, argument: 0, value: /^md5$/i },
  { weakness: "fast-hash", keys: DIGESTS, owner: /Digest\.SHA(256|512)\.\w+$/ },
  { weakness: "cipher", keys: "new", owner: CIPHER, argument: 0, value: BROKEN_CIPHER },
  { weakness: "cipher", keys: "new", owner: /Cipher\.(DES|RC[24]|BF)\.new$/ },
  { weakness: "ecb", keys: "new", owner: /OpenSSL\.Cipher(\.\w+)?\.new$/, value: /^(?!des).*ecb$/i },
  { weakness: "fixed-iv", keys: "iv", owner: /[cC]ipher.*\.iv$/ },
  { weakness: "short-key", keys: "new generate", owner: /PKey\.[RD]SA\./, argument: 0, value: SHORT_KEY, safe: "3072" },
  { weakness: "random", keys: "rand bytes", owner: /^((Kernel|Random(\.new\(\))?)\.\w+|rand)$/ },
  { weakness: "random", keys: "sample shuffle", owner: /^(\?|[A-Z_]+\.|chars|alphabet)/, unless: /SecureRandom/ },
];

const RUNS_COMMAND = /^((Kernel|Process)\.)?(system|exec|spawn)$|^(PTY\.spawn|Open3\.(capture|popen)\w+|sh)$/;

/** A shell reads the command only when it is one string. A hash before it is the environment. */
function isOneString(call: Call): boolean {
  const words = positionalArguments(call).filter(({ kind }) => kind !== "function");
  const command = words[0]?.kind === "collection" ? words.slice(1) : words;
  return command.length === 1 && mayBeText(command[0]);
}

function hasNoBlock({ args }: Call): boolean {
  return args.every(({ kind }) => kind !== "function" && kind !== "unary");
}

const sinks: FlowTable["sinks"] = {
  sql: [
    {
      pattern: /(^|\.)(find_by_sql|count_by_sql|with_sql)$|^(Arel\.sql|Sequel\.lit)$/,
      argument: [0],
      when: (call) => mayBeText(call.args[0]),
    },
    {
      pattern:
        /(^|\.)@?(connection|lease_connection|conn|db|DB|pg|mysql|(PG\.connect|Mysql2\.Client\.new|SQLite3\.Database\.new))(\(\))?\.(execute|exec|exec_(query|update|delete|insert|params)|async_exec|query|select_(all|one|values?|rows)|run)$/,
      argument: [0],
    },
    { pattern: /^(DB|db)\[\]$/, ambiguous: true },
    // These are as often given a hash or an array, whose values are bound.
    {
      pattern:
        /(^|\.)(where|rewhere|having|joins|(re)?order|find_by!?|update_all|delete_by|destroy_by)$|\bwhere\(\)\.not$/,
      argument: [0],
      when: startsWithText,
    },
    {
      pattern: /\.(pluck|group|select|from|lock|calculate|exists\?)$/,
      argument: [0],
      when: ({ args: [first] }) => first?.kind === "template",
      inputOnly: true,
    },
    {
      pattern: /(^|\.)(execute|exec(_\w+)?|query|prepare|select(_\w+)?|fetch|run|from|group)$/,
      argument: [0],
      ambiguous: true,
    },
  ],
  shell: [
    { pattern: /^`$/, argument: [0] },
    { pattern: /^IO\.popen$/, argument: [0], when: (call) => mayBeText(call.args[0]) },
    {
      pattern: RUNS_COMMAND,
      argument: [1],
      when: (call) => call.args[0]?.kind === "collection" && isOneString(call),
    },
    {
      pattern: RUNS_COMMAND,
      argument: [0],
      when: isOneString,
    },
  ],
  code: [
    {
      pattern: /^((Kernel|binding(\(\))?|TOPLEVEL_BINDING)\.)?eval$|(^|\.)instance_eval$/,
      argument: [0],
      when: hasNoBlock,
    },
    // Libraries define their methods with these, from names of their own.
    {
      pattern: /(^|\.)(class|module)_eval$|^(ERB|Erubi\.Engine|Haml\.Engine)\.new$/,
      argument: [0],
      inputOnly: true,
      when: hasNoBlock,
    },
    { pattern: /^render$/, argument: ["inline"], inputOnly: true },
    { pattern: /\.(safe_)?constantize$/, argument: ["this"], inputOnly: true, ambiguous: true },
    {
      pattern: /(^|\.)(public_send|__send__|const_get)$|(?<!ws|socket|sock|client|conn|channel|mailer)\.send$|^send$/,
      argument: [0],
      inputOnly: true,
      ambiguous: true,
    },
  ],
  object: [
    { pattern: /^(Marshal\.(load|restore)|Oj\.object_load)$/, argument: [0] },
    { pattern: /^(YAML|Psych)\.(unsafe_load|load|load_stream)$/, argument: [0], safeName: "safe_load" },
    { pattern: /^Oj\.load$/, argument: [0], unless: /mode=(?!object)/ },
    { pattern: /^JSON\.(load|unsafe_load)$/, argument: [0], unless: /create_additions=false/, safeName: "parse" },
    { pattern: /^JSON\.parse$/, argument: [0], needs: /create_additions=true/ },
  ],
  html: [
    { pattern: /\.html_safe$/, argument: ["this"] },
    { pattern: /^(helpers(\(\))?\.)?raw$|\.safe_concat$|SafeBuffer\.new$/, argument: [0] },
    {
      pattern: /^render$/,
      argument: ["inline", "text"],
      contentType: "html",
      when: (call) => !optionOf(call, "body") && !optionOf(call, "plain"),
    },
    { pattern: /^render$/, argument: ["body", "plain"], contentType: "other" },
    { pattern: /^(res|response)(\(\))?\.write$/, argument: [0], contentType: "sniffed" },
    { pattern: /^(get|post|put|patch|delete|not_found|error)$/, argument: ["return"], contentType: "html" },
  ],
  path: [
    { pattern: /^(FileUtils\.(cp|cp_r|mv|copy|move|ln_s)|File\.rename)$/, argument: ["*"] },
    {
      pattern:
        /^((File|IO)\.(open|new|(bin)?read|(bin)?write|readlines|foreach|delete|unlink)|FileUtils\.(rm\w*|remove\w*|mkdir\w*|touch)|Dir\.(entries|children|mkdir)|CSV\.(read|foreach|open)|YAML\.load_file|send_file|open)$/,
      argument: [0],
    },
    { pattern: /^render$/, argument: ["file"] },
    {
      pattern: /(Pathname|\.root\(\)|\.join\(\)).*\.((bin)?read|(bin)?write|open|delete|unlink|rmtree|children)$/,
      argument: ["this"],
    },
  ],
  url: [
    {
      pattern:
        /^(Net\.HTTP\.(get|get_response|post|post_form|start|new)|URI\.open|OpenURI\.open_uri|Down\.(download|open))$/,
      argument: [0],
    },
    {
      pattern:
        /^(HTTParty|Faraday|RestClient|HTTPX?|Typhoeus|Excon)(\.\w+\(\))*\.(get|post|put|patch|delete|head)$|^(Faraday|Excon)\.new$|RestClient\.Request\.execute$/,
      argument: ["url", 0],
    },
    { pattern: /^URI(\.parse)?\(\)\.(open|read)$/, argument: ["this"] },
    { pattern: /^open$|(client|conn|connection|http)(\(\))?\.(get|post|put|head)$/, argument: [0], ambiguous: true },
  ],
};

export const flow: FlowTable = {
  queries,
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
    /\.(to_i|to_f|to_d|to_date|to_time|ago|from_now|size|length|count|id|ids|pid|iso8601|strftime|hexdigest|to_sql|presence_in|parameterize)$/,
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
