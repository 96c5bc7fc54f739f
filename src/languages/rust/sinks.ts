import type { FlowTable } from "../../code/flow/table.ts";

export const sinks: FlowTable["sinks"] = {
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
