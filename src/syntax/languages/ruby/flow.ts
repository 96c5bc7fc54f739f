import type { FlowTable } from "../../flow/table.ts";
import type { Call } from "../../nodes.ts";
import { positionalArguments } from "../../shapes.ts";
import { mayBeText, startsWithText } from "../arguments.ts";

const RUNS_COMMAND = /^((Kernel|Process)\.)?(system|exec|spawn)$|^(PTY\.spawn|Open3\.(capture|popen)\w+|sh)$/;

/** A shell reads the command only when it is one string. A hash before it is the environment. */
function isOneString(call: Call): boolean {
  const words = positionalArguments(call).filter(({ kind }) => kind !== "function");
  const command = words[0]?.kind === "collection" ? words.slice(1) : words;
  return command.length === 1 && mayBeText(command[0]);
}

export const flow: FlowTable = {
  sources: [
    /^(params|cookies)$/,
    /^(request|req|Rack\.Request\.new\(\))\.(params|GET|POST|body|raw_post|headers|cookies|query_string|(query|request|path)_parameters|path|path_info|fullpath|url|referr?er|user_agent)$/,
  ],
  localSources: [/^(ARGV|ARGF|STDIN|\$stdin|gets)$/],
  inputParameters: {},
  safeTypes: /^(Integer|Float)$/,
  safeCalls: [
    /^(Integer|Float|BigDecimal|__FILE__|__dir__|(SecureRandom|Time|Date|DateTime|Tempfile)\.\w+|Dir\.(tmpdir|mktmpdir)|Process\.pid|Rails\.(root|env))$/,
    /\.(to_i|to_f|to_d|to_date|to_time|size|length|count|id|ids|iso8601|strftime|hexdigest|to_sql)$/,
    /(^|\.)((quoted_)?(table_name|primary_key))$/,
  ],
  sanitisers: {
    sql: /(^|\.)(quote(_\w+)?|sanitize_sql(_array|_for_\w+)?|escape(_string|_literal|_identifier)?|literal)$/,
    shell: /(^|\.)(shellescape|shelljoin)$|^Shellwords\.(escape|join)$/,
  },
  formatters: /^(Kernel\.)?(format|sprintf)$/,
  carriers:
    /^(String|Array|String\.new|JSON\.parse|File\.(join|expand_path|basename)|Pathname(\.new)?|(CGI|URI)\.(unescape|decode\w*|parse)|Base64\.\w*decode64)$/,
  launchers: /^((Kernel|Process)\.)?(system|exec|spawn)$|^(IO\.popen|PTY\.spawn|Open3\.(capture|popen)\w+)$/,
  sinks: {
    sql: [
      {
        pattern: /(^|\.)(find_by_sql|count_by_sql|with_sql)$|^(Arel\.sql|Sequel\.lit)$/,
        argument: [0],
        when: (call) => mayBeText(call.args[0]),
      },
      {
        pattern:
          /(^|\.)@?(connection|lease_connection|conn|db|DB|pg|mysql|(PG\.connect|Mysql2\.Client\.new|SQLite3\.Database\.new))(\(\))?\.(execute|exec|exec_(query|update|delete|insert|params)|async_exec|query|select_(all|one|values?|rows)|run)$/,
        argument: [0],
      },
      // These are as often given a hash or an array, whose values are bound.
      {
        pattern:
          /(^|\.)(where|rewhere|having|joins|(re)?order|find_by!?|update_all|delete_by|destroy_by)$|\bwhere\(\)\.not$/,
        argument: [0],
        when: startsWithText,
      },
      {
        pattern: /(^|\.)(execute|exec(_\w+)?|query|prepare|select(_\w+)?|fetch|run|from|group)$/,
        argument: [0],
        ambiguous: true,
      },
    ],
    shell: [
      { pattern: /^`$/, argument: [0] },
      { pattern: /^IO\.popen$/, argument: [0], when: (call) => mayBeText(call.args[0]) },
      {
        pattern: RUNS_COMMAND,
        argument: [1],
        when: (call) => call.args[0]?.kind === "collection" && isOneString(call),
      },
      {
        pattern: RUNS_COMMAND,
        argument: [0],
        when: isOneString,
      },
    ],
  },
};
