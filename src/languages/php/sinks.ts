import type { FlowTable } from "../../code/flow/table.ts";
import { mayBeText, startsWithText } from "../arguments.ts";

export const sinks: FlowTable["sinks"] = {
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
        /^(response(\(\)\.make)?|(Symfony\.[\w.]+\.|Illuminate\.Http\.)?Response(\.make)?)$|\.setContent$|\.getBody\(\)\.write$/,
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
