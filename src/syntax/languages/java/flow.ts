import type { FlowTable } from "../../flow/table.ts";
import { mayBeText } from "../arguments.ts";

export const flow: FlowTable = {
  sources: [
    /(^|\.)(req|request|httpRequest|(Http)?ServletRequest|(Native)?WebRequest)\.(getParameter(Values|Map|Names)?|getHeaders?|getQueryString|getCookies|getPathInfo|getRequestUR[IL]|getInputStream|getReader|getParts?)$/,
    /(^|\.)(req|request|ServerRequest|ctx)\.(queryParams?|pathVariable|pathParam|formParam)$/,
    /(^|\.)[uU]riInfo\.get(Query|Path)Parameters$/,
    /\.getOriginalFilename$/,
  ],
  localSources: [/^System\.in$/],
  inputParameters: {
    annotated:
      /(^|\.)(RequestParam|PathVariable|RequestBody|RequestHeader|RequestPart|CookieValue|MatrixVariable|ModelAttribute|Payload|(Query|Path|Form|Header|Cookie|Matrix|Bean)Param)$/,
    ofHandlers: /(^|\.)(Get|Post|Put|Patch|Delete|Request)Mapping$/,
  },
  safeTypes:
    /^(int|long|short|byte|float|double|boolean|Integer|Long|Short|Byte|Float|Double|Boolean|BigDecimal|BigInteger|UUID|Instant|Duration|Date|Timestamp|(Local|Offset|Zoned)(Date|Time|DateTime))$/,
  safeCalls: [
    /^(Integer|Long|Short|Float|Double|Boolean|Math|UUID|Instant|LocalDate(Time)?)\.\w+$/,
    /^(BigDecimal|BigInteger|System\.(currentTimeMillis|nanoTime)|Files?\.createTemp\w+)$/,
    /\.(length|size|ordinal|hashCode|intValue|longValue|indexOf|getSimpleName|get(Int|Long|Double|Boolean))$/,
  ],
  sanitisers: {
    sql: /(^|\.)(encodeForSQL|escapeSql|enquote(Literal|Identifier)|quoteIdentifier)$|(^|\.)DSL\.(name|val|inline)$/,
    shell: /(^|\.)(encodeForOS|escapeXSI)$/,
  },
  formatters: /^(java\.text\.)?(String|MessageFormat)\.format$|\.formatted$/,
  carriers:
    /^(java\.\w+\.)*(String|StringBuilder|StringBuffer|StringJoiner|File|ArrayList|BufferedReader|InputStreamReader|Scanner|String\.(valueOf|join)|URLDecoder\.decode|Objects\.(toString|requireNonNull\w*)|Optional\.of(Nullable)?|(List|Set|Stream|Path)\.of|Paths\.get|Arrays\.(asList|stream))$|(^|\.)StringUtils\.(join|trim\w*|strip|default\w+|lowerCase|upperCase)$/,
  launchers: /^(java\.lang\.)?ProcessBuilder$|(^|\.)(Runtime(\.getRuntime\(\))?|runtime|rt)\.exec$/,
  sinks: {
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
        pattern:
          /(^|\.)(jdbc|\w*[jJ]dbc(Template|Operations|Client)(\(\))?)\.(query\w*|update|batchUpdate|execute|sql)$/,
        argument: [0],
        when: (call) => call.args[0]?.kind !== "function" && mayBeText(call.args[0]),
      },
      {
        pattern: /(^|\.)(em|session|\w*([eE]ntityManager|Session)(\(\))?)\.createQuery$/,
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
  },
};
