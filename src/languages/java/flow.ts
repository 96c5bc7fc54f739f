import { isSpelt } from "../../code/flow/spellings.ts";
import type { FlowTable, WeakChoice } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";
import { mayBeText } from "../arguments.ts";
import { BROKEN_CIPHER, BROKEN_DIGEST, commonSwitches, FALSE, FAST_DIGEST, SHORT_KEY, TRUE } from "../switches.ts";
import { queries } from "./queries.ts";

const CIPHER = /(^|\.)(Cipher|KeyGenerator)\.getInstance$/;
/** With no session cookie there is nothing for another site to ride on. */
const USES_NO_COOKIES = /STATELESS|^oauth2resourceserver=/m;

const switches: WeakChoice[] = [
  ...commonSwitches,
  { weakness: "certificate", keys: "checkServerTrusted", owner: /TrustManager$/, value: /^=>$/ },
  { weakness: "certificate", keys: "loadTrustMaterial", value: /=>true$|TrustAllStrategy|TrustSelfSignedStrategy/ },
  { weakness: "certificate", keys: "trustManager", value: /InsecureTrustManagerFactory/ },
  { weakness: "certificate", keys: "setTrustAll", value: TRUE, safe: "false" },
  {
    weakness: "hostname",
    keys: "hostnameVerifier setDefaultHostnameVerifier setSSLHostnameVerifier SSLConnectionSocketFactory",
    value: /=>true$|Noop|ALLOW_ALL|AllowAll/,
  },
  { weakness: "hostname", keys: "verify", owner: /HostnameVerifier$/, value: /^=>true$/ },
  { weakness: "hostname", keys: "setVerifyHost", value: FALSE, safe: "true" },

  { weakness: "csrf", keys: "csrf", value: /\.disable(\(\))?$/, unless: USES_NO_COOKIES },
  { weakness: "csrf", keys: "disable", owner: /\.csrf\(\)\.disable$/, unless: USES_NO_COOKIES },
  {
    weakness: "jwt",
    keys: "parseClaimsJwt parseUnsecuredClaims setSkipSignatureVerification setDisableRequireSignature",
  },
  { weakness: "jwt", keys: "require", owner: /JWT\./, value: /Algorithm\.none/ },
  {
    weakness: "xxe",
    keys: "external-general-entities external-parameter-entities load-external-dtd IS_SUPPORTING_EXTERNAL_ENTITIES",
    value: TRUE,
    safe: "false",
  },
  {
    weakness: "xxe",
    keys: "disallow-doctype-decl",
    value: FALSE,
    unless: /^externalgeneralentities=false/m,
    safe: "true",
  },
  { weakness: "xxe", keys: "ACCESS_EXTERNAL_DTD", value: /^all$/ },
  { weakness: "mode", keys: "fromString", owner: /PosixFilePermissions/, value: /^.{7}w.$/ },
  { weakness: "mode", keys: "setWritable", value: /^true,false$/ },
  { weakness: "host-key", keys: "StrictHostKeyChecking", value: /^no$/ },

  {
    weakness: "broken-hash",
    keys: "getInstance",
    owner: /(MessageDigest|Signature)\./,
    argument: 0,
    value: BROKEN_DIGEST,
  },
  { weakness: "broken-hash", keys: "getInstance", owner: /Mac\./, argument: 0, value: /MD5$/ },
  { weakness: "broken-hash", keys: "md5 md5Hex md5DigestAsHex sha1 sha1Hex shaHex", owner: /DigestUtils|Hashing/ },
  { weakness: "fast-hash", keys: "getInstance", owner: /MessageDigest\./, argument: 0, value: FAST_DIGEST },
  { weakness: "fast-hash", keys: "sha256Hex sha512Hex", owner: /DigestUtils/ },
  { weakness: "cipher", keys: "getInstance", owner: CIPHER, argument: 0, value: BROKEN_CIPHER },
  // With no mode named, the standard provider uses ECB.
  { weakness: "ecb", keys: "getInstance", owner: /(^|\.)Cipher\./, argument: 0, value: /^AES(_\d+)?(\/ECB|$)/i },
  { weakness: "fixed-iv", keys: "IvParameterSpec", argument: 0 },
  { weakness: "fixed-iv", keys: "GCMParameterSpec", argument: 1 },
  {
    weakness: "short-key",
    keys: "initialize RSAKeyGenParameterSpec",
    owner: /KeyPairGenerator|RSAKeyGen/,
    argument: 0,
    value: SHORT_KEY,
    safe: "3072",
  },
  {
    weakness: "random",
    keys: "nextInt nextLong nextBytes nextDouble ints",
    owner: /^(java\.util\.)?(Random\(\)|SplittableRandom\(\)|ThreadLocalRandom\.current\(\))\.\w+$/,
  },
  {
    weakness: "random",
    keys: "random randomAlphanumeric randomNumeric randomAlphabetic",
    owner: /(^Math|RandomStringUtils)\.\w+$/,
  },
];

function startsWithStream({ args: [first] }: Call, source: SyntaxTree): boolean {
  return first !== undefined && isSpelt(source, first, /InputStream(\(\))?$|^(in|is|input|\w*[sS]tream)$/);
}

const sinks: FlowTable["sinks"] = {
  sql: [
    {
      pattern:
        /\.(prepareStatement|prepareCall|nativeSQL|createNativeQuery|createSQLQuery|create(Selection|Mutation|NativeMutation)Query|rawQuery|execSQL)$/,
      argument: [0],
    },
    {
      pattern:
        /(^|\.)(stmt|statement|st|Statement|createStatement\(\))\.(execute(Query|Update|LargeUpdate)?|addBatch)$/,
      argument: [0],
    },
    {
      pattern: /(^|\.)(jdbc|\w*[jJ]dbc(Template|Operations|Client)(\(\))?)\.(query\w*|update|batchUpdate|execute|sql)$/,
      argument: [0],
      when: (call) => call.args[0]?.kind !== "function" && mayBeText(call.args[0]),
    },
    {
      pattern: /(^|\.)(em|session|handle|\w*([eE]ntityManager|Session)(\(\))?)\.createQuery$/,
      argument: [0],
    },
    {
      pattern:
        /(^|\.)(DSL\.(sql|condition|field|table)|(dsl|dslContext|DSLContext)\.(fetch\w*|execute|resultQuery|query))$/,
      argument: [0],
      when: (call) => mayBeText(call.args[0]),
    },
    {
      pattern: /(^|\.)(execute\w*|query\w*|update|batchUpdate|addBatch|create(Query|Update)|fetch\w*|sql|where)$/,
      argument: [0],
      ambiguous: true,
    },
  ],
  shell: [
    {
      // No shell reads the string, but it is split at spaces, so input can add arguments or choose the program.
      pattern: /(^|\.)(Runtime(\.getRuntime\(\))?|runtime|rt)\.exec$|(^|\.)CommandLine\.parse$/,
      argument: [0],
      when: (call) => mayBeText(call.args[0]),
    },
  ],
  code: [
    {
      pattern:
        /(^|\.)(\w*[eE]ngine|getEngineBy\w+\(\)|Interpreter(\(\))?|MVEL|jshell|JShell)\.eval$|([sS]hell|GroovyShell\(\))\.(evaluate|parse)$|\.parseClass$|^Eval\.me$/,
      argument: [0],
    },
    { pattern: /(^|\.)([cC]ontext|ctx)(\.\w+\(\))*\.eval$|\.evaluateString$/, argument: [1] },
    {
      pattern: /(^|\.)(\w*[pP]arser|PARSER|SpelExpressionParser\(\))\.parse(Expression|Raw)$/,
      argument: [0],
      unless: /SimpleEvaluationContext/,
    },
    {
      pattern:
        /^(Ognl\.(getValue|parseExpression)|MVEL\.compileExpression)$|([jJ]exl\w*|JEXL)\.create(Expression|Script)$|ELProcessor(\(\))?\.eval$/,
      argument: [0],
    },
    { pattern: /\.createValueExpression$/, argument: [1] },
    { pattern: /[vV]elocity(Engine)?\.evaluate$/, argument: [3], inputOnly: true },
    { pattern: /^(freemarker\.template\.)?Template$/, argument: [1], inputOnly: true },
    { pattern: /^Class\.forName$|(Initial)?Context(\(\))?\.lookup$/, argument: [0], inputOnly: true, ambiguous: true },
  ],
  object: [
    {
      pattern: /\.read(Object|Unshared)$/,
      argument: ["this"],
      unless: /ObjectInputFilter|resolveClass|Validating/,
      when: ({ args }) => args.length === 0,
    },
    { pattern: /(^|\.)SerializationUtils\.deserialize$|\.readClassAndObject$/, argument: [0], unless: /\.register\b/ },
    { pattern: /([xX][sS]tream|XStream\(\))\.fromXML$/, argument: [0], unless: /allowType|NoTypePermission/ },
    { pattern: /(^|\.)([yY]aml|YAML|Yaml\(\))\.load(As|All)?$/, argument: [0], unless: /SafeConstructor/ },
    { pattern: /\.readValue$/, argument: [0], needs: /enableDefaultTyping|LaissezFaire/ },
    { pattern: /^JSON\.parse(Object)?$/, argument: [0], needs: /SupportAutoType/ },
  ],
  html: [
    {
      pattern:
        /\.get(Writer|OutputStream)\(\)(\.append\(\))*\.(print(ln|f)?|write|append|format)$|^(JspWriter|out)\.print(ln)?$/,
      argument: ["**"],
      contentType: "sniffed",
    },
    { pattern: /^(ctx|Context)\.html$/, argument: [0] },
    {
      pattern: /(^|\.)ResponseEntity(\..*\.body|\.ok)?$|^Response\.(ok|.*\.entity)$/,
      argument: [0],
      contentType: "sniffed",
    },
    { pattern: /\.response\(\).*\.end$/, argument: [0], contentType: "sniffed" },
    { pattern: /(^|\.)((Get|Post|Request)Mapping|Produces)$/, argument: ["return"], contentType: "sniffed" },
  ],
  path: [
    // A stream among the arguments is the content, not a name.
    { pattern: /(^|\.)(Files\.copy|FileUtils\.copy\w+)$/, argument: [1], when: startsWithStream },
    {
      pattern: /(^|\.)Files\.copy$/,
      argument: [0],
      when: ({ args: [, target] }) => /out|stream/i.test((target && simpleName(target)) ?? ""),
    },
    { pattern: /(^|\.)(Files\.(copy|move)|FileUtils\.(copy|move)\w+)$/, argument: ["*"] },
    {
      pattern:
        /(^|\.)(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile|(FileSystem|Path|ClassPath)Resource|Files\.(read\w+|write\w*|new\w+|lines|list|walk|delete\w*|create(File|Director\w+))|FileUtils\.(read|write|delete|forceDelete|open)\w*)$|\.transferTo$/,
      argument: [0],
    },
    { pattern: /(^|\.)UrlResource$/, argument: [0], needs: /toUri/ },
    {
      pattern: /(^|\.)File(\(\))?\.(delete|createNewFile|mkdirs?|listFiles)$|\.toFile\(\)\.delete$/,
      argument: ["this"],
    },
  ],
  url: [
    { pattern: /\.(openConnection|openStream)$/, argument: ["this"] },
    {
      pattern:
        /(^|\.)(HttpRequest\.newBuilder(\(\).*\.uri)?|Request\.Builder(\(\))?.*\.url|Http(Get|Post|Put|Patch|Delete|Head)|Jsoup\.connect|WebClient\.create|Unirest\.(get|post))$|([wW]eb|[rR]est)Client\b.*\.(uri|baseUrl)$/,
      argument: [0],
    },
    {
      pattern:
        /\.((get|post|patch)For(Object|Entity|Location)|headForHeaders)$|([rR]est(Template)?|RestTemplate\(\))\.(exchange|execute|put|delete)$/,
      argument: [0],
    },
    { pattern: /[cC]lient(\(\))?\.target$|^ImageIO\.read$|\.copyURLToFile$/, argument: [0], ambiguous: true },
  ],
};

export const flow: FlowTable = {
  queries,
  sources: [
    /(^|\.)(req|request|httpRequest|(Http)?ServletRequest|(Native)?WebRequest)\.(getParameter(Values|Map|Names)?|getHeaders?|getQueryString|getCookies|getPathInfo|getRequestUR[IL]|getInputStream|getReader|getParts?)$/,
    /(^|\.)(req|request|ServerRequest|ctx|RoutingContext)(\.request\(\))?\.(queryParams?|pathVariable|pathParam|formParam|getParam|params|body(AsBytes|AsClass|InputStream)?|uploadedFile)$/,
    /(^|\.)[uU]riInfo\.get(Query|Path)Parameters$|(^|\.)(exchange|HttpExchange)\.getRequest(URI|Body|Headers)$/,
    /\.(getOriginalFilename|getSubmittedFileName)$|^(WebUtils\.getCookie|Cookie\.getValue)$/,
  ],
  messageSources: [
    /^(msg|message|record|delivery|ConsumerRecord)\.(getBody|getText|getPayload|value)$/,
    /^(socket|Socket)\.getInputStream$|\.accept\(\)\.getInputStream$/,
  ],
  entryNames: /(^|\.)((Zip|Jar|\w*Archive)Entry|getNext\w*Entry\(\))\.getName$/,
  localSources: [/^System\.in$/],
  inputParameters: {
    annotated:
      /(^|\.)(RequestParam|PathVariable|RequestBody|RequestHeader|RequestPart|CookieValue|MatrixVariable|ModelAttribute|QueryValue|Rest(Query|Path|Form)|(Query|Path|Form|Header|Cookie|Matrix|Bean)Param)$/,
    typed: /^MultipartFile$/,
    ofHandlers: /(^|\.)((Get|Post|Put|Patch|Delete|Request)Mapping|GET|POST|PUT|PATCH|DELETE)$/,
    ofConsumers: /(^|\.)((Kafka|Rabbit|Jms|Sqs)Listener|MessageMapping|OnMessage)$/,
  },
  safeTypes:
    /^(int|long|short|byte|float|double|boolean|Integer|Long|Short|Byte|Float|Double|Boolean|BigDecimal|BigInteger|UUID|Instant|Duration|Date|Timestamp|(Local|Offset|Zoned)(Date|Time|DateTime))$/,
  safeCalls: [
    /^(Integer|Long|Short|Float|Double|Boolean|Math|UUID|Instant|LocalDate(Time)?)\.\w+$/,
    /^(BigDecimal|BigInteger|System\.(currentTimeMillis|nanoTime)|Files?\.createTemp\w+)$/,
    /\.(length|size|getSize|ordinal|hashCode|intValue|longValue|indexOf|getSimpleName|get(Int|Long|Double|Boolean))$/,
  ],
  sanitisers: {
    sql: /(^|\.)(encodeForSQL|escapeSql|enquote(Literal|Identifier)|quoteIdentifier)$|(^|\.)DSL\.(name|val|inline)$/,
    shell: /(^|\.)(encodeForOS|escapeXSI)$/,
    html: /(^|\.)(Encode\.for\w+|encodeFor\w+|Jsoup\.clean|URLEncoder\.encode)$/,
    path: /\.getFileName$|(^|\.)(File(\(\))?\.getName|FilenameUtils\.get(Base)?(Name|Extension)|StringUtils\.getFilename(Extension)?)$/,
    url: /(^|\.)(URLEncoder|UriUtils)\.encode\w*$|\.(getRequestURI|getPathInfo|getQueryString)$/,
  },
  normalisers: /\.(normalize|toRealPath|getCanonical(Path|File)|cleanPath)$/,
  formatters: /^(java\.text\.)?(String|MessageFormat)\.format$|\.formatted$/,
  carriers: [
    /^(java\.\w+\.)*(String|StringBuilder|StringBuffer|StringJoiner|ArrayList|Scanner|String\.(valueOf|join)|Objects\.(toString|requireNonNull\w*)|Optional\.of(Nullable)?|(List|Set|Stream|Map)\.of|Arrays\.(asList|stream)|ByteBuffer\.wrap)$/,
    /^(java\.\w+\.)*(File|Path\.of|Paths\.get|UR[IL]|URI\.create|(Buffered|InputStream|String)Reader|(ByteArray|Object|Buffered|Data|GZIP|Zip|Inflater|Base64|Hessian2?)?Input(Stream)?|XMLDecoder)$/,
    /(^|\.)(StringUtils\.(join|trim\w*|strip|default\w+|lowerCase|upperCase|cleanPath)|IOUtils\.to(String|ByteArray)|StreamUtils\.copyTo\w+|UriComponentsBuilder\.from\w+|HttpUrl\.(parse|get)|parse(Base64|Hex)Binary)$/,
    /([mM]apper|[gG]son)(\(\))?\.(readTree|readValue|fromJson)$/,
  ],
  launchers: /^(java\.lang\.)?ProcessBuilder$|(^|\.)(Runtime(\.getRuntime\(\))?|runtime|rt)\.exec$/,
  loggers:
    /(^|\.)(log|logger|LOG|LOGGER|Log|Logger|getLogger\(\))\.(log|trace|debug|info|warn|warning|error|fatal|severe|fine|finer|finest|[diwev])f?$/,
  printers: /^System\.(out|err)\.print(ln|f)?$/,
  sinks,
  switches,
};
