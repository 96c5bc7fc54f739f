import { isSpelt } from "../../code/flow/spellings.ts";
import type { FlowTable } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";
import { mayBeText } from "../arguments.ts";

function startsWithStream({ args: [first] }: Call, source: SyntaxTree): boolean {
  return first !== undefined && isSpelt(source, first, /InputStream(\(\))?$|^(in|is|input|\w*[sS]tream)$/);
}

export const sinks: FlowTable["sinks"] = {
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
