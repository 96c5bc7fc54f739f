import { marksOf } from "../../code/flow/parameters.ts";
import type { FlowTable, InputParameters } from "../../code/flow/table.ts";
import { declaredName, simpleName } from "../../code/syntax/shapes.ts";
import { sinks } from "./sinks.ts";
import { switches } from "./switches.ts";

/** Next.js, Remix, SvelteKit and Elysia hand a handler the parts of the request as a pattern. */
const byConvention: InputParameters["byConvention"] = ({ func, parameter, name }) => {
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
  sources: [
    /(^|\.)_?(req|request|(Next|Fastify|NextApi)?Request|IncomingMessage)\.(query|queries|body|rawBody|params?|headers?|get|cookies|signedCookies|files?|payload|url|originalUrl|path|hostname|nextUrl|json|text|formData|arrayBuffer|parseBody|valid|input|qs)$/,
    /^(ctx|context)\.(query|params|headers|querystring|cookies\.get)$/,
    /^event\.(body|queryStringParameters|pathParameters|headers)$/,

    /^(h3\.)?(getQuery|readBody|getRouterParam)$|^(hono\/cookie\.)?getCookie$/,
    /\.originalname$/,
  ],
  pageSources: [
    /^((window\.|document\.)?location|useLocation\(\))\.(search|hash|href|pathname)$/,
    /^document\.(URL|documentURI|referrer|cookie)$|^window\.(name|location)$/,
    /(^|\.)(useSearchParams|useParams)(\(\)\.get(All)?)?$|useRoute(r)?\(\)\.(query|params)$|\$route\.(query|params)$/,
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
    /\.(length|size|toFixed|toISOString|getTime|getFullYear|indexOf|includes|startsWith|endsWith|digest)$/,
    /(^|\.)(randomUUID|randomBytes|uuid|uuidv4|nanoid|tmpdir|mkdtemp(Sync)?)$|^uuid\.v\d$|^process\.(pid|cwd|execPath|platform)$|^__(dir|file)name$/,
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
