import type { FlowTable } from "../../code/flow/table.ts";
import { sinks } from "./sinks.ts";
import { switches } from "./switches.ts";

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
