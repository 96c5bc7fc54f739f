import type { FlowTable } from "../../flow/table.ts";
import type { Call } from "../../nodes.ts";
import { isBoolean, optionOf } from "../../shapes.ts";

function asksForShell(call: Call): boolean {
  const shell = optionOf(call, "shell");
  return shell !== null && !isBoolean(shell, false);
}

export const flow: FlowTable = {
  sources: [
    /(^|\.)(req|request)\.(query|queries|body|params?|headers?|get|cookies|signedCookies|files?|payload|url|originalUrl|path|hostname|nextUrl|json|text|formData|parseBody|valid|input|qs)$/,
    /^(ctx|context)\.(query|params|headers|querystring|get)$/,
    /^event\.(body|queryStringParameters|pathParameters|headers|Records)$/,
    /(^|\.)searchParams\.(get|getAll)$/,
    /^(h3\.)?(getQuery|readBody|getRouterParam)$/,
    /^(window\.|document\.)?location\.(search|hash|href|pathname)$/,
    /^document\.(URL|referrer|cookie)$/,
    /^(msg|message)\.(content|body|value|text)$/,
  ],
  localSources: [/^process\.argv$/, /^Deno\.args$/],
  inputParameters: { annotated: /^(Query|Body|Param|Headers|Args|Payload|MessageBody|QueryParam)$/ },
  safeTypes: /^(number|bigint|boolean|Date|["'].*|\d+)$/,
  erasesTypes: true,
  safeCalls: [
    /^(Number|BigInt|Boolean|parseInt|parseFloat|Date|Number\.\w+|Math\.\w+|Date\.\w+)$/,
    /\.(length|size|toFixed|toISOString|getTime|getFullYear|indexOf|includes|digest)$/,
    /(^|\.)(randomUUID|randomBytes|uuid|uuidv4|nanoid|tmpdir|mkdtemp(Sync)?)$|^uuid\.v\d$|^process\.(pid|cwd|execPath|platform)$|^__(dir|file)name$/,
  ],
  sanitisers: {
    sql: /(^|\.)(escape|escapeId|escapeIdentifier|escapeLiteral|quote\w*|ident|identifier)$|^(mysql2?(\/promise)?|sqlstring|SqlString)\.format$|^pg-format|^(Prisma\.)?sql$/,
    shell: /(^|\.)(quote|shellQuote|shellEscape|shellescape|escapeShell\w*)$|^(shell-escape|shescape)/,
  },
  formatters: /^util\.format$|(^|\.)v?sprintf$/,
  carriers:
    /^(String|decodeURI(Component)?|encodeURI(Component)?|unescape|atob|URL|URLSearchParams|JSON\.(parse|stringify)|Buffer\.from|Array\.from|Object\.(keys|values|entries|assign|freeze|fromEntries)|Set|Map|String\.raw|path(\.posix)?\.\w+|(qs|querystring|url)\.parse)$/,
  launchers:
    /^(child_process\.(spawn|execFile)(Sync)?|execa(\.execa(Sync)?)?|cross-spawn|Bun\.spawn(Sync)?|Deno\.Command)$/,
  sinks: {
    sql: [
      {
        pattern:
          /\.(\$(query|execute)RawUnsafe|(where|orWhere|andWhere|having|orderBy|groupBy|join|from)Raw)$|(^|\.)(knex|sql|Prisma|db|trx)\.(raw|unsafe)$|(^|\.)[sS]equelize\.(literal|query)$/,
        argument: [0],
      },
      {
        pattern:
          /(^|\.)(db|DB|database|pool|conn|connection|pg|mysql|sqlite|tx|trx|manager|dataSource|queryRunner)\.(query|execute|exec|prepare)$/,
        argument: ["text", "sql", 0],
      },
      {
        pattern: /createQueryBuilder\(\).*\.(where|andWhere|orWhere|having|orderBy|addOrderBy|groupBy)$/,
        argument: [0],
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
      { pattern: /^exec$/, argument: [0], ambiguous: true },
      { pattern: /^(child_process\.)?(spawn|execFile)(Sync)?$|^execa/, argument: ["*"], when: asksForShell },
    ],
  },
};
