import { anyOf } from "../../code/flow/spellings.ts";
import type { FlowTable, Hazard, Sink } from "../../code/flow/table.ts";
import { mayBeText } from "../arguments.ts";
import { flow as jvm } from "../java/flow.ts";

const FILE = String.raw`(^|\.)(File|Path|Paths\.get|Path\.of|resolve|toFile)\(\)`;

/** Ktor, Exposed, Android and Kotlin's own extensions. Java's sinks hold as well. */
const added: Partial<Record<Hazard, Sink[]>> = {
  sql: [
    { pattern: /(^|\.)(SimpleSQLiteQuery|queryOf|compileStatement)$/, argument: [0] },
    { pattern: /(^|\.)(db|database|\w+Database|[cC]ontentResolver)\.query$/, argument: [2] },
    { pattern: /(^|\.)(db|database|\w+Database|[cC]ontentResolver)\.delete$/, argument: [1] },
    { pattern: /(^|\.)exec$/, argument: [0, "stmt"], ambiguous: true },
  ],
  code: [{ pattern: /\.evaluateJavascript$/, argument: [0] }],
  html: [
    { pattern: /(^|\.)call\.respondText$/, argument: [0, "text"], contentType: "other" },
    { pattern: /\.writer\.(print(ln|f)?|write|append)$/, argument: ["**"], contentType: "sniffed" },
    { pattern: /[wW]ebView\.loadData$/, argument: [0] },
    { pattern: /\.loadDataWithBaseURL$/, argument: [1] },
  ],
  path: [
    {
      pattern: new RegExp(
        String.raw`${FILE}\.((read|write|append)(Text|Bytes|Lines)|(in|out)putStream|buffered(Reader|Writer)|(forEach|use)Lines?|delete\w*|copyTo|mkdirs?|listFiles)$`,
      ),
      argument: ["this"],
    },
    { pattern: /(^|\.)call\.respond(File|Path)$/, argument: [0] },
    { pattern: /(^|\.)(LocalFileContent|ParcelFileDescriptor\.open)$/, argument: [0] },
  ],
  url: [
    { pattern: /(^|\.)(URL|toURL)\(\)\.read(Text|Bytes)$/, argument: ["this"] },
    {
      pattern: /(^|\.)(client|httpClient|HttpClient(\(\))?)\.(get|post|put|patch|delete|head|request|prepareGet)$/,
      argument: [0, "urlString"],
      when: ({ args: [first] }) => first?.kind !== "function" && mayBeText(first),
    },
    { pattern: /[wW]eb\w*\.(loadUrl|postUrl)$/, argument: [0] },
  ],
};

const sinks = { ...jvm.sinks };
for (const hazard of Object.keys(added) as Hazard[])
  sinks[hazard] = [...(added[hazard] ?? []), ...(sinks[hazard] ?? [])];

const also = (known: RegExp | undefined, more: RegExp): RegExp => anyOf(known ? [known, more] : [more]);

export const flow: FlowTable = {
  ...jvm,
  // Java's are written in Java.
  queries: undefined,
  sources: [
    ...jvm.sources,
    // Kotlin reads Java's getters as properties.
    /(^|\.)(req|request|(Http)?ServletRequest)\.(queryString|parameterMap|cookies|pathInfo|requestUR[IL]|inputStream|reader|parts|queryParamOrNull|awaitBody)$/,
    /\.(originalFilename|originalFileName|submittedFileName)$/,
    /(^|\.)(call|(Application|Routing)Call)\.((path|query)?[pP]arameters|receive\w*|request\.(queryParameters|rawQueryParameters|headers?|cookies|uri|path|queryString|userAgent))$/,
    // Any other app, and any link, can send an intent.
    /(^|\.)(intent|Intent|getIntent\(\))\.(get(String|CharSequence|StringArray\w*|Serializable|ByteArray)Extra|data|dataString|extras)$/,
    /(^|\.)(uri|Uri)\.(getQueryParameters?|lastPathSegment|pathSegments)$/,
  ],
  entryNames: also(jvm.entryNames, /(^|\.)((Zip|Jar|\w*Archive)Entry|next\w*Entry|entry|zipEntry)\.name$/),
  localSources: [...jvm.localSources, /^(readLine|readln(OrNull)?)$/],
  safeTypes: also(jvm.safeTypes, /^(U?Int|ULong|Uuid|Context)$/),
  safeCalls: [
    ...jvm.safeCalls,
    /\.(to(U?Int|U?Long|Short|Float|Double|Boolean(Strict)?|BigDecimal)(OrNull)?|count|createTemp\w+)$/,
  ],
  sanitisers: {
    ...jvm.sanitisers,
    path: also(jvm.sanitisers.path, /(^|\.)(File|Path)\(\)\.(name|nameWithoutExtension|extension|fileName)$/),
    url: also(jvm.sanitisers.url, /\.encodeURL(Parameter|PathPart|QueryComponent)$|(^|\.)Uri\.encode$/),
  },
  normalisers: also(jvm.normalisers, /\.canonical(Path|File)$/),
  formatters: also(jvm.formatters, /^""(\.trim\w+\(\))?\.format$/),
  carriers: [
    ...jvm.carriers,
    /^(kotlin\.io\.path\.)?Path$|^(requireNotNull|checkNotNull|listOfNotNull|Url)$|(^|\.)Uri\.parse$/,
  ],
  loggers: also(jvm.loggers, /(^|\.)Timber\.[diwev]$/),
  printers: also(jvm.printers, /^print(ln)?$/),
  sinks,
};
