import type { FlowTable } from "../../code/flow/table.ts";
import { sinks } from "./sinks.ts";
import { switches } from "./switches.ts";

export const flow: FlowTable = {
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
