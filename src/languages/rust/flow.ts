import type { FlowTable, WeakChoice } from "../../code/flow/table.ts";
import { commonSwitches, FALSE, SHORT_KEY, TRUE, WITH_CREDENTIALS, WORLD_WRITABLE } from "../switches.ts";

const switches: WeakChoice[] = [
  ...commonSwitches,
  {
    weakness: "certificate",
    keys: "danger_accept_invalid_certs dangerous_accept_invalid_certs tls_danger_accept_invalid_certs disable_verification",
    value: TRUE,
    safe: "false",
  },
  { weakness: "certificate", keys: "set_verify", value: /SslVerifyMode\.NONE$/, unless: /^mozilla\w+=/m },
  { weakness: "certificate", keys: "verify_server_cert", value: /^=>Ok\([\w.]*ServerCertVerified\.assertion\(\)\)$/ },
  { weakness: "certificate", keys: "ssl_verify_peer", value: FALSE, safe: "true" },
  {
    weakness: "hostname",
    keys: "danger_accept_invalid_hostnames dangerous_accept_invalid_hostnames",
    value: TRUE,
    safe: "false",
  },
  { weakness: "hostname", keys: "ssl_verify_host verify_hostname", value: FALSE, safe: "true" },

  {
    weakness: "cors",
    keys: "very_permissive permissive",
    owner: /CorsLayer\.very_permissive$|(^|\.)Cors\.permissive$/,
  },
  { weakness: "cors", keys: "allow_any_origin mirror_request", owner: /Cors|AllowOrigin/, needs: WITH_CREDENTIALS },
  { weakness: "jwt", keys: "insecure_disable_signature_validation dangerous_insecure_decode insecure_decode" },
  { weakness: "jwt", keys: "validate_exp", value: FALSE, safe: "true" },
  { weakness: "mode", keys: "from_mode set_mode", owner: /from_mode$|set_mode$/, value: WORLD_WRITABLE },

  {
    weakness: "broken-hash",
    keys: "new digest compute default from",
    owner: /(^|\.)(Md[45]|Sha1|md5(\.Context)?)\.\w+$/,
  },
  { weakness: "broken-hash", keys: "md5 sha1", owner: /MessageDigest\.|^openssl\./ },
  { weakness: "fast-hash", keys: "new digest", owner: /(^|\.)Sha(256|512)\.\w+$/ },
  { weakness: "cipher", keys: "new new_from_slice", owner: /(^|\.)(Des|TdesEde[23]|Rc[24]|Blowfish)\.\w+$/ },
  { weakness: "cipher", keys: "des_cbc des_ecb des_ede3 des_ede3_cbc rc4 bf_cbc", owner: /Cipher\./ },
  { weakness: "ecb", keys: "aes_128_ecb aes_192_ecb aes_256_ecb" },
  { weakness: "ecb", keys: "new new_from_slice new_from_slices", owner: /(^|\.)(ecb\.Encryptor|Aes\d+Ecb\w*)\.\w+$/ },
  { weakness: "fixed-iv", keys: "from_slice", owner: /Nonce\./, argument: 0 },
  {
    weakness: "short-key",
    keys: "new generate",
    owner: /Rsa(PrivateKey)?\./,
    argument: -1,
    value: SHORT_KEY,
    safe: "3072",
  },
  // `thread_rng` is a cryptographic generator; these are not, or start from a seed that can be guessed.
  {
    weakness: "random",
    keys: "seed_from_u64 from_entropy from_os_rng u8 u32 u64 usize alphanumeric",
    owner: /seed_from_u64$|SmallRng\.|^fastrand\./,
  },
];

const sinks: FlowTable["sinks"] = {
  sql: [
    {
      pattern:
        /^sqlx\.(query(_as|_scalar)?(_with)?|raw_sql)$|^(diesel\.)?sql_query$|^diesel\.dsl\.sql$|^(sqlx\.)?QueryBuilder\.new$|^(sqlx\.)?QueryBuilder(\.new\(\))?\.push$/,
      argument: [0],
    },
    { pattern: /(^|\.)Statement\.from_(string|sql_and_values)$/, argument: [1] },
    {
      pattern:
        /(^|\.)(conn|connection|db|tx|transaction|pool|Connection|Transaction)\.(execute(_batch)?|prepare(_cached)?|query(_row|_one|_opt|_raw|_drop)?|batch_execute|simple_query)$/,
      argument: [0],
    },
    {
      pattern: /(^|\.)(execute\w*|exec\w*|prepare\w*|query\w*|batch_execute|simple_query|fetch_\w+|sql)$/,
      argument: [0],
      ambiguous: true,
    },
  ],
  shell: [{ pattern: /^(subprocess\.)?Exec\.shell$|^duct_sh\.sh_dangerous$/, argument: [0] }],
  code: [
    {
      pattern: /([eE]ngine|Engine\.new(_raw)?\(\))\.(eval|run|eval_expression|compile)(_with_scope)?$/,
      argument: [-1],
    },
    { pattern: /(^|\.)(lua|Lua(\.new\(\))?)\.load$|^(py|ctx|context)\.(eval|run)(_bound)?$/, argument: [0] },
    { pattern: /\.execute_script$/, argument: [1] },
    { pattern: /Tera\.one_off$|\.render_str$|[hH]andlebars\w*\.render_template$/, argument: [0], inputOnly: true },
  ],
  html: [
    {
      pattern: /(^|\.)(Html|RawHtml|PreEscaped|Html\.(new|from|from_html_unchecked)|reply\.html|set_inner_html)$/,
      argument: [0],
    },
    { pattern: /(^|\.)(Http)?Response(Builder)?\..*\.body$/, argument: [0], contentType: "other" },
  ],
  path: [
    { pattern: /(^|\.)fs\.(copy|rename|hard_link)$/, argument: ["*"] },
    {
      pattern:
        /(^|\.)(fs\.(read(_to_string|_dir)?|write|remove_(file|dir|dir_all)|create_dir(_all)?)|(Named)?File\.(open(_async)?|create(_new)?)|ServeFile\.new|OpenOptions\.new\(\).*\.open)$|\.persist(_to)?$/,
      argument: [0],
    },
  ],
  url: [
    { pattern: /^(reqwest(\.blocking)?|ureq|surf|isahc|attohttpc)\.(get|post|put|delete|head)$/, argument: [0] },
    {
      pattern:
        /(^|\.)(Client\.(new|default|builder)\(\).*|reqwest\.Client|http(_client)?)\.(get|post|put|patch|delete|head)$/,
      argument: [0],
    },
    { pattern: /([cC]lient|http)(\.new\(\))?\.request$/, argument: [1] },
    {
      pattern: /[cC]lient\.(get|post|put|patch|delete|head)$|Request\.builder\(\).*\.uri$/,
      argument: [0],
      ambiguous: true,
    },
  ],
};

export const flow: FlowTable = {
  sources: [
    /^(req|request|(\w+\.)*(Http)?Request)\.(query_string|query|match_info|headers|uri|path|cookie|cookies|param|body|into_body)$/,
  ],
  messageSources: [/^(msg|message)\.(payload|body)$/],
  localSources: [/^(std\.)?(env\.args(_os)?|io\.stdin)$/],
  inputParameters: {
    // Without arguments, `Path` is the standard library's.
    typed:
      /^((\w+\.)*(Query|Json|Form|RawQuery|HeaderMap|TypedHeader|Multipart(Form)?|CookieJar)|(\w+\.)*(web|extract)\.Path|\w*Path<>)$/,
    ofHandlers: /^((rocket|actix_web)\.)?(get|post|put|patch|delete|route)$/,
    // Axum gives a handler the body as its last parameter.
    byConvention: ({ func, parameter, name }) =>
      name === "body" &&
      parameter === func.parameters.at(-1) &&
      func.receiver === null &&
      func.modifiers.includes("async") &&
      /^(String|Bytes)$/.test(parameter.type?.name ?? ""),
  },
  safeTypes:
    /^([iu](8|16|32|64|128|size)|f32|f64|bool|(\w+\.)*(Uuid|\w+Id|NaiveDate(Time)?|DateTime|Duration|IpAddr))$/,
  safeCalls: [
    /^([iu](8|16|32|64|128|size)|f32|f64|(uuid\.)?Uuid|(std\.)?process)\.\w+$/,
    /^(env|stringify|line|include_str)!$/,
    /\.(len|count|timestamp|as_(i64|u64|f64|bool|secs|millis))$|(?<!Ur[il])\.parse$/,
  ],
  sanitisers: {
    sql: /(^|\.)(escape_(identifier|literal)|quote_(ident|identifier|literal))$/,
    shell: /^(shlex\.(try_)?(quote|join)|shell_words\.(quote|join)|shell_escape(\.\w+)*\.escape)$/,
    html: /^(html_escape|htmlescape|ammonia|urlencoding|v_htmlescape)\.(encode|clean|escape)\w*$/,
    path: /(?<!field|field\(\)|part)\.(file_name|file_stem|extension)$|^sanitize_filename\.|\.rsplit\(\)\.next$/,
    url: /^urlencoding\.encode$|(^|\.)utf8_percent_encode$|^(req|request)\.(uri|path|query_string)$/,
  },
  normalisers: /(^|\.)(canonicalize|clean|normalize|absolutize)$/,
  formatters: /^(std\.)?format(_args)?!$/,
  carriers: [
    /^(Some|Ok|vec!|concat!|String\.from(_utf8(_lossy)?)?|(std\.)?str\.from_utf8|(Box|Arc|Rc)\.new|Cow\.\w+|(sqlx\.)?AssertSqlSafe|serde_(json|urlencoded)\.from_(str|slice)|Body\.from)$/,
    /^(\w+\.)*(\w*Path\.new|PathBuf\.from|fs\.canonicalize|Ur[il]\.(parse|from_str)|Source\.from_bytes)$/,
  ],
  writers: /^(std\.)?write(ln)?!$/,
  launchers: /^((std|tokio|async_std)\.)?(process\.)?Command\.new$/,
  loggers: /^((log|tracing|slog)\.)?(trace|debug|info|warn|error|event|log|dbg)!$/,
  printers: /^e?print(ln)?!$/,
  sinks,
  switches,
};
