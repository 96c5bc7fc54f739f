import type { FlowTable } from "../../flow/table.ts";

export const flow: FlowTable = {
  sources: [
    /^(req|request|(\w+\.)*(Http)?Request)\.(query_string|query|match_info|headers|uri|path|cookie|cookies|param|body|into_body)$/,
    /^(msg|message)\.(payload|body)$/,
  ],
  localSources: [/^(std\.)?(env\.args(_os)?|io\.stdin)$/],
  inputParameters: {
    // Without arguments, `Path` is the standard library's.
    typed: /^((\w+\.)*(Query|Json|Form|RawQuery|HeaderMap|TypedHeader|Multipart)|(\w+\.)*(web|extract)\.Path|Path<>)$/,
    ofHandlers: /^((rocket|actix_web)\.)?(get|post|put|patch|delete|route)$/,
  },
  safeTypes: /^([iu](8|16|32|64|128|size)|f32|f64|bool|(\w+\.)*(Uuid|NaiveDate(Time)?|DateTime|Duration|IpAddr))$/,
  safeCalls: [
    /^([iu](8|16|32|64|128|size)|f32|f64|(uuid\.)?Uuid|(std\.)?process)\.\w+$/,
    /^(env|stringify|line|include_str)!$/,
    /\.(len|count|parse|timestamp|as_(i64|u64|f64|bool|secs|millis))$/,
  ],
  sanitisers: {
    sql: /(^|\.)(escape_(identifier|literal)|quote_(ident|identifier|literal))$/,
    shell: /^(shlex\.(try_)?(quote|join)|shell_words\.(quote|join)|shell_escape(\.\w+)*\.escape)$/,
  },
  formatters: /^(std\.)?format(_args)?!$/,
  carriers:
    /^(Some|Ok|vec!|concat!|String\.from(_utf8(_lossy)?)?|(std\.)?str\.from_utf8|(Box|Arc|Rc)\.new|Cow\.\w+|(std\.path\.)?(Path\.new|PathBuf\.from)|(sqlx\.)?AssertSqlSafe|serde_json\.from_(str|slice))$/,
  writers: /^(std\.)?write(ln)?!$/,
  launchers: /^((std|tokio|async_std)\.)?(process\.)?Command\.new$/,
  sinks: {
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
  },
};
