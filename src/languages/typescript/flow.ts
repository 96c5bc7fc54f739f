import { optionIn } from "../../code/flow/constants.ts";
import { marksOf } from "../../code/flow/parameters.ts";
import type { FlowTable, InputParameters, WeakChoice } from "../../code/flow/table.ts";
import type { Call, Func } from "../../code/syntax/nodes.ts";
import { declaredName, isBoolean, simpleName, stringValue } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";
import { startsWithText } from "../arguments.ts";
import { BROKEN_CIPHER, BROKEN_DIGEST, commonSwitches, FALSE, FAST_DIGEST, SHORT_KEY, TRUE } from "../switches.ts";
import { queries } from "./queries.ts";

const CIPHERS = "createCipheriv createDecipheriv createCipher createDecipher";

const switches: WeakChoice[] = [
  ...commonSwitches,
  {
    weakness: "certificate",
    keys: "rejectUnauthorized strictSSL sslValidate",
    value: FALSE,
    unless: /^(requestcert=(true|false)|getpeercertificate=)/m,
    safe: "true",
  },
  { weakness: "certificate", keys: "NODE_TLS_REJECT_UNAUTHORIZED", value: /^0$/ },
  {
    weakness: "certificate",
    keys: "tlsAllowInvalidCertificates tlsInsecure trustServerCertificate ignoreHTTPSErrors",
    value: TRUE,
    safe: "false",
  },
  { weakness: "certificate", keys: "disableTLSCerts" },
  { weakness: "hostname", keys: "checkServerIdentity", value: /^=>(undefined|null)?$/ },
  { weakness: "hostname", keys: "tlsAllowInvalidHostnames", value: TRUE, safe: "false" },

  { weakness: "jwt", keys: "algorithms", value: /[[,]none[\],]/ },
  { weakness: "jwt", keys: "ignoreExpiration", value: TRUE, safe: "false" },
  { weakness: "jwt", keys: "decode", owner: /^jwt-simple\./, argument: 2, value: TRUE },
  { weakness: "xxe", keys: "noent", value: TRUE, safe: "false" },
  { weakness: "csrf", keys: "csrfPrevention checkOrigin", owner: /apollo|csrf|security/i, value: FALSE, safe: "true" },
  { weakness: "mode", keys: "mode", owner: /writeFile|createWriteStream/, value: /^0o[0-7]{2}[37]$/ },

  { weakness: "broken-hash", keys: "createHash createSign hash digest", argument: 0, value: BROKEN_DIGEST },
  { weakness: "broken-hash", keys: "createHmac", argument: 0, value: /^md5$/i },
  { weakness: "broken-hash", keys: "md5 sha1" },
  { weakness: "fast-hash", keys: "createHash", argument: 0, value: FAST_DIGEST },
  { weakness: "cipher", keys: CIPHERS, argument: 0, value: BROKEN_CIPHER },
  { weakness: "cipher", keys: "encrypt decrypt", owner: /\.(DES|TripleDES|RC4\w*|Rabbit\w*)\.\w+$/ },
  { weakness: "ecb", keys: CIPHERS, argument: 0, value: /^aes.*-ecb$/i },
  { weakness: "ecb", keys: "=ECB", owner: /mode\.ECB$/ },
  { weakness: "fixed-iv", keys: "createCipheriv", argument: 2 },
  { weakness: "fixed-iv", keys: "iv", owner: /encrypt$/ },
  { weakness: "short-key", keys: "modulusLength", value: SHORT_KEY, safe: "3072" },
  { weakness: "random", keys: "random pseudoRandomBytes", owner: /^(Math|_|lodash|crypto)\.\w+$/ },
];

function asksForShell(call: Call, source: SyntaxTree): boolean {
  const shell = optionIn(source, call, "shell");
  return shell !== null && !isBoolean(shell, false);
}

const FILES = /^(fs|fsp|fse|fsPromises|fs\/promises|fs-extra|graceful-fs|Deno)(\.promises)?/.source;
const RESPONSE = /(^|\.)(res|resp|response|(Server|NextApi)?Response)(\.\w+\(\))*/.source;
const CLIENT = /^(axios|got|ky|needle|superagent|node-fetch|undici|ofetch|request-promise)(\.(create|extend)\(\))?/
  .source;
const VERB = "(get|post|put|patch|delete|head|request|stream|fetch)";

const sinks: FlowTable["sinks"] = {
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
    { pattern: /^(child_process\.)?(spawn|execFile)(Sync)?$|^execa/, argument: ["but-last"], when: asksForShell },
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

/** Next.js, Remix, SvelteKit and Elysia hand a handler the parts of the request as a pattern. */
/** Any window can post to a page's listener, unless that looks at who did. */
function hearsAnyWindow(func: Func, source: SyntaxTree): boolean {
  const [call] = marksOf(func);
  if (call?.kind !== "call" || stringValue(call.args[0]) !== "message") return false;
  return (
    /^(window\.)?addEventListener$/.test(source.textOf(call.callee)) && !/origin|source/i.test(source.textOf(func))
  );
}

const byConvention: InputParameters["byConvention"] = ({ func, parameter, name, source }) => {
  if (hearsAnyWindow(func, source)) return "page";
  if (parameter.target.kind !== "collection" && name !== "context") return false;
  const isNamedAsHandler = /^(GET|POST|PUT|PATCH|DELETE|loader|action|load|\w*Page|getServerSideProps)$/.test(
    declaredName(func) ?? "",
  );
  const isRoute = marksOf(func).some((mark) => /^(get|post|put|patch|delete)$/.test(simpleName(mark) ?? ""));
  return (
    (isNamedAsHandler || isRoute) &&
    !/^(request|req|locals|env|context|db|store|set|user|fetch|children|data|platform)$/.test(name)
  );
};

export const flow: FlowTable = {
  queries,
  sources: [
    /(^|\.)_?(req|request|(Next|Fastify|NextApi)?Request|IncomingMessage)\.(query|queries|body|rawBody|params?|headers?|get|cookies|signedCookies|files?|payload|url|originalUrl|path|hostname|nextUrl|json|text|formData|arrayBuffer|parseBody|valid|input|qs)$/,
    /^(ctx|context)\.(query|params|headers|querystring|cookies\.get)$/,
    /^event\.(body|queryStringParameters|pathParameters|headers)$/,
    /^(h3\.)?(getQuery|readBody|getRouterParam)$/,
    /\.originalname$/,
  ],
  // A server's is handed the request as well as the name, and a page's own helper is not.
  isInput: ({ callee, args }) => callee.kind === "name" && callee.name === "getCookie" && args.length > 1,
  pageSources: [
    /^((window\.|document\.)?location|useLocation\(\))\.(search|hash|href|pathname)$/,
    /^document\.(URL|documentURI|referrer|cookie)$|^window\.(name|location)$/,
    /(^|\.)(useSearchParams|useParams)(\(\)\.get(All)?)?$|useRoute(r)?\(\)\.(query|params)$|\$route\.(query|params)$/,
    /^(\$page|\$app\/state\.page)\.(url|params)$/,
    /\.snapshot\.(queryParam|param)(s|Map)$|^(event|MessageEvent)\.data$/,
  ],
  queryReads: /(^|\.)searchParams\.(get|getAll)$|^url\.parse\(\)\.query$/,
  messageSources: [/^(msg|message)\.(content|body|value|text|data)$|^event\.Records$|^job\.data$/],
  localSources: [/^process\.argv$/, /^Deno\.args$/],
  inputParameters: {
    annotated: /^(Query|Body|Param|Headers|Args|Payload|MessageBody|QueryParam|UploadedFiles?)$/,
    ofHandlers: /^(req|request|socket|ws)\.on$/,
    byConvention,
  },
  safeTypes: /^(number|bigint|boolean|Date|["'].*|\d+)$/,
  erasesTypes: true,
  safeCalls: [
    /^(Number|BigInt|Boolean|parseInt|parseFloat|Date|Number\.\w+|Math\.\w+|Date\.\w+)$/,
    // A request's own `size` or `length` is whatever text the client sends, as for paging.
    /(?<!\b(req|request|ctx)\.(query|params|body))\.size$|(?<!\b(req|request|ctx)\.query)\.length$/,
    /\.(toFixed|toISOString|getTime|getFullYear|indexOf|includes|startsWith|endsWith|digest)$/,
    /(^|\.)(randomUUID|randomBytes|uuid|uuidv4|nanoid|tmpdir|mkdtemp(Sync)?)$|^uuid\.v\d$|^process\.(pid|cwd|execPath|platform)$|^__(dir|file)name$/,
    // A link chooses the path and the query of a page, but not where it is served from.
    /^(window\.|document\.)?location\.(origin|protocol|host|hostname|port)$/,
    // Multer names an upload's file itself.
    /(^|\.)(req\.file|req\.files\[\]|Express\.Multer\.File)\.(path|filename|destination)$|\.(tempFilePath|filepath|newFilename)$/,
  ],
  sanitisers: {
    sql: /(^|\.)(escape|escapeId|escapeIdentifier|escapeLiteral|quote\w*|ident|identifier)$|^(mysql2?(\/promise)?|sqlstring|SqlString)\.format$|^pg-format|^(Prisma\.)?sql$/,
    shell: /(^|\.)(quote|shellQuote|shellEscape|shellescape|escapeShell\w*)$|^(shell-escape|shescape)/,
    code: /^JSON\.stringify$|^(jsesc|serialize-javascript)$/,
    html: /^(encodeURI(Component)?|xss|escape-html|sanitize-html|serialize-javascript|(he|entities|html-entities)\.encode\w*)$/,
    path: /(^|\.)(basename|extname|encodeURIComponent)$|\.split\(\)\.(pop|at)$|^path\.parse\(\)\.(base|name|ext)$|^(sanitize-filename|filenamify)$/,
    url: /^encodeURIComponent$|(^|\.)(req|request|Request)\.(url|originalUrl|path|nextUrl)$|URL\(\)\.(pathname|search)$/,
  },
  normalisers: /(^|\.)(resolve|join|normalize|relative|realpath(Sync)?|realPath(Sync)?)$/,
  formatters: /^util\.format$|(^|\.)v?sprintf$/,
  carriers: [
    /^(String|(de|en)codeURI(Component)?|unescape|atob|(url\.)?URL|URLSearchParams|JSON\.(parse|stringify)|Buffer\.(from|concat)|Array\.from|Object\.(keys|values|entries|assign|freeze|fromEntries)|Set|Map|Request|Uint8Array|String\.raw|Promise\.resolve)$/,
    /^(path(\/posix|\.posix)?|@std\/path)\.\w+$|^(join|resolve|normalize)$|^(qs|querystring|url)\.parse$/,
    /^(marked(\.marked)?(\.parse)?|showdown\.Converter\(\)\.makeHtml)$/,
    /[sS]chema\.(safeP|p)arse(Async)?$|^(z|zod)(\.z)?\.object\(\)\.(safeP|p)arse$/,
    // A limit on its length leaves a string free to hold anything.
    /^(z|zod)(\.z)?\.string\(\)(\.(min|max|trim|nonempty|optional|nullable|default|url)\(\))*\.(safeP|p)arse$/,
  ],
  launchers:
    /^(child_process\.(spawn|execFile)(Sync)?|execa(\.execa(Sync)?)?|cross-spawn|Bun\.spawn(Sync)?|Deno\.Command)$/,
  loggers:
    /(^|\.|_)(console|log|logger|\w+Logger|Logger|winston|pino\(\))\.(log|trace|debug|verbose|info|warn|error|fatal|dir)$|^(log|debug|debug\(\))$/,
  printers: /^process\.std(out|err)\.write$/,
  sinks,
  switches,
};
