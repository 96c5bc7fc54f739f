import { optionIn } from "../../code/flow/constants.ts";
import type { FlowTable } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { isBoolean, simpleName } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";
import { startsWithText } from "../arguments.ts";

function asksForShell(call: Call, source: SyntaxTree): boolean {
  const shell = optionIn(source, call, "shell");
  return shell !== null && !isBoolean(shell, false);
}

const FILES = /^(fs|fsp|fse|fsPromises|fs\/promises|fs-extra|graceful-fs|Deno)(\.promises)?/.source;
const RESPONSE = /(^|\.)(res|resp|response|(Server|NextApi)?Response)(\.\w+\(\))*/.source;
const CLIENT = /^(axios|got|ky|needle|superagent|node-fetch|undici|ofetch|request-promise)(\.(create|extend)\(\))?/
  .source;
const VERB = "(get|post|put|patch|delete|head|request|stream|fetch)";

export const sinks: FlowTable["sinks"] = {
  sql: [
    {
      pattern:
        /\.(\$(query|execute)RawUnsafe|(where|orWhere|andWhere|having|orderBy|groupBy|join|from)Raw)$|(^|\.)(knex|sql|Prisma|db|trx|Database)\.(raw|unsafe|rawQuery)$|(^|\.)[sS]equelize\.(literal|query)$/,
      argument: [0],
    },
    {
      pattern:
        /(^|\.)(db|DB|database|pool|conn|connection|pg|mysql|sqlite|tx|trx|manager|dataSource|queryRunner)\.(query|execute|exec|prepare)$/,
      argument: ["text", "sql", 0],
      when: ({ args: [first] }) =>
        first?.kind !== "collection" ||
        first.items.some((item) => item.kind === "pair" && /^(text|sql)$/.test(item.key ?? "")),
    },
    {
      pattern: /createQueryBuilder\(\).*\.(where|andWhere|orWhere|having|orderBy|addOrderBy|groupBy)$/,
      argument: [0],
      when: ({ args: [first] }) => first?.kind !== "collection",
    },
    {
      pattern: /(^|\.)(qb|queryBuilder|SelectQueryBuilder)\.((and|or)?[wW]here|(addO|o)rderBy)$/,
      argument: [0],
      when: startsWithText,
    },
    {
      pattern:
        /(^|\.)(query\w*|execute\w*|exec|prepare|raw|run|all|get|each|any|one|many|none|oneOrNone|manyOrNone|unsafe|(and|or)?[wW]here)$/,
      argument: ["text", "sql", "sqlText", "query", 0],
      ambiguous: true,
    },
  ],
  shell: [
    { pattern: /^(child_process\.exec(Sync)?|shelljs\.exec|execa\.(execaCommand|command)(Sync)?)$/, argument: [0] },
    { pattern: /^(execSync|execAsync|execPromise|(cp|childProcess)\.exec(Sync)?|shell\.exec)$/, argument: [0] },
    { pattern: /^exec$|(^|\.)(ssh|conn|ssh2\.Client\(\))\.exec(Command)?$/, argument: [0], ambiguous: true },
    { pattern: /^(child_process\.)?(spawn|execFile)(Sync)?$|^execa/, argument: ["*"], when: asksForShell },
  ],
  code: [
    { pattern: /^((window|globalThis|global|self)\.)?eval$|^(safe-eval|eval|vm2\.(Node)?VM\(\)\.run)$/, argument: [0] },
    {
      pattern: /^((window|globalThis)\.)?(Async)?Function$/,
      argument: [-1],
      when: (call) => /Function$/.test(simpleName(call) ?? "") && call.callee.kind !== "call",
    },
    { pattern: /^vm\.(runIn(New|This)?Context|Script|compileFunction|SourceTextModule)$/, argument: [0] },
    { pattern: /^(window\.)?set(Timeout|Interval)$/, argument: [0], when: startsWithText },
    { pattern: /(^|\.)(page|frame)\.evaluate$/, argument: [0], when: startsWithText, inputOnly: true },
    {
      pattern:
        /^(ejs|pug|jade|[hH]andlebars|doT|dot|nunjucks)\.(render|compile|renderString|template)$|^(_|lodash)[./]template$/,
      argument: [0],
      inputOnly: true,
      when: ({ callee }, source) => !/nunjucks\.render$/.test(source.textOf(callee)),
    },
    { pattern: /^(require|import)$/, argument: [0], inputOnly: true, ambiguous: true },
    { pattern: /\.\$where$/ },
  ],
  object: [
    {
      pattern:
        /^(node-serialize|serialize|funcster|serialize-to-js|cryo)\.(unserialize|deserialize|deepDeserialize|parse)$|^unserialize$/,
      argument: [0],
    },
    // Since js-yaml 4, `load` builds only plain data unless it is given the old schema.
    { pattern: /^(js-yaml|yaml)\.load(All)?$/, argument: [0], needs: /DEFAULT_FULL_SCHEMA|js-yaml-js-types|unsafe/ },
  ],
  html: [
    { pattern: /\.(innerHTML|outerHTML|__html|srcdoc)$/ },
    { pattern: /\.insertAdjacentHTML$/, argument: [1] },
    { pattern: /(^|\.)document\.write(ln)?$/, argument: ["*"] },
    {
      pattern:
        /\.(bypassSecurityTrust(Html|Script)|createContextualFragment|setHTMLUnsafe|trustAsHtml|SafeString)$|(^|\.)unsafeHTML$|^hono\/html\.raw$|^(c|ctx|context)\.html$/,
      argument: [0],
    },
    {
      pattern: /^(\$|jQuery|jquery)\(\).*\.(html|append|prepend|after|before|replaceWith)$|^\$\w+\.(html|append)$/,
      argument: [0],
    },
    { pattern: new RegExp(`${RESPONSE}\\.send$|^h\\.response$`), argument: [0], contentType: "html" },
    { pattern: new RegExp(`${RESPONSE}\\.(end|write)$`), argument: [0], contentType: "sniffed" },
    // NestJS sends a returned string with Express's `send`.
    { pattern: /^(@nestjs\/common\.)?(Get|Post|All)$/, argument: ["return"], contentType: "sniffed" },
    { pattern: /^ctx(\.response)?\.body$/, contentType: "sniffed" },
    {
      pattern: /(^|\.)(reply|FastifyReply)(\.\w+\(\))*\.send$|^(Next)?Response$|^(c|ctx)\.body$/,
      argument: [0],
      contentType: "other",
    },
    { pattern: /^(ejs|[mM]ustache)\.render$/, argument: [1], needs: /<%-|\{\{\{/ },
    { pattern: /^[hH]andlebars\.compile\(\)$/, argument: [0], needs: /\{\{\{|noEscape=true/ },
  ],
  path: [
    { pattern: new RegExp(`${FILES}\\.(copy|copyFile|cp|rename|move|link|symlink)(Sync)?$`), argument: ["*"] },
    {
      pattern: new RegExp(
        `${FILES}\\.((read|write|append|output)(Text)?(File|Json)|create(Read|Write)Stream|open|unlink|rm|rmdir|remove|readdir|readDir|mkdir|emptyDir|truncate)(Sync)?$`,
      ),
      argument: [0],
    },
    {
      pattern:
        /^((read|write|append)File(Sync)?|create(Read|Write)Stream|unlink(Sync)?|rimraf(\.\w+)?|Bun\.(file|write))$|\.(mv|toFile)$/,
      argument: [0],
    },
    // With `root`, Express refuses a path that leaves it.
    {
      pattern: new RegExp(`${RESPONSE}\\.(sendFile|sendfile|download)$`),
      argument: [0],
      when: (call, source) => !optionIn(source, call, "root"),
    },
  ],
  url: [
    { pattern: new RegExp(`${CLIENT}(\\.${VERB})?$|^((globalThis|global)\\.)?\\$?fetch$`), argument: [0] },
    {
      pattern: /^https?\.(get|request)$|(^|\.)(httpService|HttpService)\.(get|post|put|patch|delete|head|request)$/,
      argument: [0],
    },
    { pattern: /(^|\.)page\.goto$|^(ws\.)?WebSocket$|^ws$/, argument: [0] },
    {
      pattern: new RegExp(`(^|\\.)(request|http|httpClient|client|api)(\\.${VERB})?$`),
      argument: [0],
      ambiguous: true,
    },
  ],
};
