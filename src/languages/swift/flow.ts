import type { FlowTable } from "../../code/flow/table.ts";
import { commonSwitches } from "../switches.ts";

/** Vapor's requests, and the few calls of Apple's libraries that are most often misused. */
export const flow: Partial<FlowTable> = {
  sources: [/(^|\.)(req|request|Request)\.(query|parameters|content|headers|cookies)$/],
  localSources: [/^(CommandLine\.arguments|readLine)$/],
  safeTypes: /^(U?Int\d*|Double|Float|Bool|UUID|Date)$/,
  safeCalls: [/^(U?Int\d*|Double|Float|Bool|UUID)$|\.count$/],
  sanitisers: { path: /\.lastPathComponent$/ },
  carriers: [/^(String|URL|URI|SQLQueryString)$/],
  launchers: /^(Process|NSTask)$|^Process\.(run|launchedProcess)$/,
  loggers: /^(NSLog|os_log)$|(^|\.)(log|logger)\.(trace|debug|info|notice|warning|error|critical)$/,
  printers: /^(print|debugPrint)$/,
  sinks: {
    sql: [
      { pattern: /^sqlite3_(exec|prepare\w*)$/, argument: [1] },
      {
        pattern: /\.(execute(Query|Update|Statements)?|run|prepare|fetch(All|One))$/,
        argument: ["sql", 0],
        ambiguous: true,
      },
    ],
    shell: [{ pattern: /^(system|popen)$/, argument: [0] }],
    code: [{ pattern: /\.evaluateJavaScript$/, argument: [0] }],
    path: [
      { pattern: /\.fileio\.(\w*[sS]treamFile|collectFile|readFile)$/, argument: ["at"] },
      { pattern: /^FileManager\.default\.(contents|removeItem|createFile)$/, argument: ["atPath"] },
    ],
  },
  switches: [
    ...commonSwitches,
    { weakness: "certificate", keys: "DisabledTrustEvaluator DisabledEvaluator" },
    { weakness: "certificate", keys: "certificateVerification", value: /^none$/ },
    { weakness: "certificate", keys: "trust", owner: /URLCredential/, unless: /evaluate|certificate|pin|valid/i },
    { weakness: "broken-hash", keys: "CC_MD5 CC_SHA1" },
    { weakness: "broken-hash", keys: "hash", owner: /Insecure\.(MD5|SHA1)\./ },
  ],
};
