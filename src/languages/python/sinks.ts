import { optionIn, resolved } from "../../code/flow/constants.ts";
import type { FlowTable } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { isBoolean } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

function asksForShell(call: Call, source: SyntaxTree): boolean {
  const shell = optionIn(source, call, "shell");
  return shell !== null && isBoolean(resolved(source, shell), true);
}

/** What FastAPI's handlers return is JSON, and what Flask's and Bottle's return is a page. */
function servesPages(_route: Call, source: SyntaxTree): boolean {
  return source.all("import").some(({ module }) => /^(flask|bottle|quart)$/.test(module ?? ""));
}

const CLIENT = /^(requests|httpx|aiohttp|urllib3)(\.(Session|session|(Async)?Client|ClientSession|PoolManager)(\(\))?)?/
  .source;

export const sinks: FlowTable["sinks"] = {
  sql: [
    {
      pattern:
        /(^|\.|_)(cur|curs|cursor(\(\))?|conn|con|connection|db|session|engine|pool)\.(execute|executemany|executescript|exec_driver_sql|execute_sql|fetch|fetchrow|fetchval|fetch_all|fetch_one)$/,
      argument: [0, "sql", "query", "statement", "operation"],
    },
    {
      pattern:
        /^(sqlalchemy(\.\w+)*|sa|db)\.(text|literal_column)$|\.objects\b.*\.raw$|(^|\.)(RawSQL|read_sql(_query)?)$|(^|\.)(spark|session|duckdb)\.sql$/,
      argument: [0, "sql", "raw_query"],
    },
    { pattern: /\.extra$/, argument: ["where", "select", "order_by"] },
    { pattern: /(^|\.)(execute\w*|exec|query|raw|text|sql|fetch\w*)$/, argument: [0, "sql", "query"], ambiguous: true },
  ],
  shell: [
    {
      pattern:
        /^(os\.(system|popen)|(subprocess|commands)\.(getoutput|getstatusoutput)|asyncio\.(subprocess\.)?create_subprocess_shell|pexpect\.(run|spawn))$|\.exec_command$/,
      argument: [0, "cmd", "command"],
    },
    { pattern: /^(subprocess\.)?(run|call|check_call|check_output|Popen)$/, argument: [0, "args"], when: asksForShell },
  ],
  code: [
    { pattern: /^(builtins\.)?(eval|exec)$/, argument: [0] },
    {
      pattern:
        /(^|\.)(render_template_string|import_module|__import__|sympify)$|^((jinja2|mako\.template|django\.template|tornado\.template)\.Template|(pd|pandas|df|numexpr)\.(eval|evaluate))$/,
      argument: [0, "source"],
      inputOnly: true,
    },
    { pattern: /(^|\.)(\w*env|Environment\(\))\.from_string$/, argument: [0], inputOnly: true, unless: /Sandboxed/ },
  ],
  object: [
    {
      pattern:
        /^(_?pickle|cPickle|dill|cloudpickle|marshal|joblib)\.(loads?|Unpickler)$|^(jsonpickle\.(decode|loads)|(pd|pandas)\.read_pickle|shelve\.open)$/,
      argument: [0],
    },
    {
      pattern: /^yaml\.(unsafe_)?load$/,
      argument: [0, "stream"],
      unless: /SafeLoader|BaseLoader|typ=|\bYAML\b/,
      safeName: "safe_load",
    },
    {
      pattern: /^yaml\.(unsafe_)?load_all$/,
      argument: [0, "stream"],
      unless: /SafeLoader|BaseLoader|typ=|\bYAML\b/,
      safeName: "safe_load_all",
    },
    { pattern: /YAML\(\)\.load(_all)?$/, argument: [0], needs: /typ=unsafe/ },
    { pattern: /^torch\.load$/, argument: [0], unless: /weights_only=true/ },
    { pattern: /^(np|numpy)\.load$/, argument: [0], needs: /allow_pickle=true/ },
  ],
  html: [
    {
      pattern: /(^|\.)(mark_safe|Markup|SafeString|HTMLResponse|format_html)$|^(sanic\.)?response\.html$/,
      argument: [0, "content"],
    },
    {
      pattern: /(^|\.)render_template_string$|^jinja2\.Template\(\)\.render$/,
      argument: ["..."],
      needs: /\|\s*safe\b|autoescape false/,
    },
    { pattern: /(^|\.)render_template_string$/, argument: [0] },
    {
      pattern: /^jinja2\.(Template\(\)|Environment\(\)\.from_string\(\))\.render$/,
      argument: ["**"],
      needs: /<\w+[ >]/,
      unless: /autoescape=(?!false)|\|\s*e(scape)?\b/,
    },
    {
      pattern:
        /(^|\.)(HttpResponse(BadRequest|NotFound|Forbidden|ServerError)?|make_response)$|^(flask|werkzeug(\.wrappers)?)\.Response$|^self\.(write|finish)$/,
      argument: [0, "content", "response"],
      contentType: "html",
    },
    { pattern: /^self\.wfile\.write$/, argument: [0], contentType: "sniffed" },
    { pattern: /(^|\.)Response$/, argument: [0, "content", "text", "body"], contentType: "other" },
    { pattern: /(^|\.)route$|^flask\.(Flask|Blueprint)\(\)\.(get|post)$/, argument: ["return"], contentType: "html" },
    { pattern: /\.(get|post)$/, argument: ["return"], contentType: "html", when: servesPages },
    { pattern: /\.(get|post|api_route)$/, argument: ["return"], contentType: "other" },
  ],
  path: [
    { pattern: /^(shutil\.(copy\w*|move)|os\.(rename|replace|link|symlink))$/, argument: ["*"] },
    {
      pattern:
        /^((io|codecs|aiofiles|gzip)\.)?open$|^(os\.(open|remove|unlink|rmdir|removedirs|listdir|scandir|makedirs|mkdir)|shutil\.rmtree)$|(^|\.)(send_file|send_from_directory|FileResponse)$/,
      argument: [0, "file", "path", "path_or_file"],
    },
    {
      pattern: /\.(read_text|read_bytes|write_text|write_bytes|unlink|rmdir|iterdir|mkdir|touch)$/,
      argument: ["this"],
    },
    { pattern: /\.open$/, argument: ["this"], ambiguous: true },
    { pattern: /^(pd|pandas)\.read_(csv|excel|json|parquet)$/, argument: [0], ambiguous: true },
    // Django's storages and file fields check the name themselves.
    {
      pattern: /(?<!storage|Storage\(\)|fs)\.save$/,
      argument: [0],
      ambiguous: true,
      when: ({ args }) => args.length === 1,
    },
  ],
  url: [
    { pattern: new RegExp(`${CLIENT}\\.(request|stream)$`), argument: ["url", 1] },
    { pattern: new RegExp(`${CLIENT}\\.(get|post|put|patch|delete|head|options|ws_connect)$`), argument: [0, "url"] },
    {
      pattern: /(^|\.)(urlopen|urlretrieve|HTTPS?Connection)$|(^|\.)page\.goto$|HTTPClient\(\)\.fetch$/,
      argument: [0, "url"],
    },
    {
      pattern: /(^|\.|_)(client|http|(?<!flask\.|request\.)session)\.(get|post|put|patch|delete|head)$/,
      argument: [0, "url"],
      ambiguous: true,
    },
  ],
};
