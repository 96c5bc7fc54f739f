import type { FlowTable } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { optionOf, positionalArguments } from "../../code/syntax/shapes.ts";
import { mayBeText, startsWithText } from "../arguments.ts";

const RUNS_COMMAND = /^((Kernel|Process)\.)?(system|exec|spawn)$|^(PTY\.spawn|Open3\.(capture|popen)\w+|sh)$/;

/** A shell reads the command only when it is one string. A hash before it is the environment. */
function isOneString(call: Call): boolean {
  const words = positionalArguments(call).filter(({ kind }) => kind !== "function");
  const command = words[0]?.kind === "collection" ? words.slice(1) : words;
  return command.length === 1 && mayBeText(command[0]);
}

function hasNoBlock({ args }: Call): boolean {
  return args.every(({ kind }) => kind !== "function" && kind !== "unary");
}

export const sinks: FlowTable["sinks"] = {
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
    { pattern: /^(DB|db)\[\]$/, ambiguous: true },
    // These are as often given a hash or an array, whose values are bound.
    {
      pattern:
        /(^|\.)(where|rewhere|having|joins|(re)?order|find_by!?|update_all|delete_by|destroy_by)$|\bwhere\(\)\.not$/,
      argument: [0],
      when: startsWithText,
    },
    {
      pattern: /\.(pluck|group|select|from|lock|calculate|exists\?)$/,
      argument: [0],
      when: ({ args: [first] }) => first?.kind === "template",
      inputOnly: true,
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
  code: [
    {
      pattern: /^((Kernel|binding(\(\))?|TOPLEVEL_BINDING)\.)?eval$|(^|\.)instance_eval$/,
      argument: [0],
      when: hasNoBlock,
    },
    // Libraries define their methods with these, from names of their own.
    {
      pattern: /(^|\.)(class|module)_eval$|^(ERB|Erubi\.Engine|Haml\.Engine)\.new$/,
      argument: [0],
      inputOnly: true,
      when: hasNoBlock,
    },
    { pattern: /^render$/, argument: ["inline"], inputOnly: true },
    { pattern: /\.(safe_)?constantize$/, argument: ["this"], inputOnly: true, ambiguous: true },
    {
      pattern: /(^|\.)(public_send|__send__|const_get)$|(?<!ws|socket|sock|client|conn|channel|mailer)\.send$|^send$/,
      argument: [0],
      inputOnly: true,
      ambiguous: true,
    },
  ],
  object: [
    { pattern: /^(Marshal\.(load|restore)|Oj\.object_load)$/, argument: [0] },
    { pattern: /^(YAML|Psych)\.(unsafe_load|load|load_stream)$/, argument: [0], safeName: "safe_load" },
    { pattern: /^Oj\.load$/, argument: [0], unless: /mode=(?!object)/ },
    { pattern: /^JSON\.(load|unsafe_load)$/, argument: [0], unless: /create_additions=false/, safeName: "parse" },
    { pattern: /^JSON\.parse$/, argument: [0], needs: /create_additions=true/ },
  ],
  html: [
    { pattern: /\.html_safe$/, argument: ["this"] },
    { pattern: /^(helpers(\(\))?\.)?raw$|\.safe_concat$|SafeBuffer\.new$/, argument: [0] },
    {
      pattern: /^render$/,
      argument: ["inline", "text"],
      contentType: "html",
      when: (call) => !optionOf(call, "body") && !optionOf(call, "plain"),
    },
    { pattern: /^render$/, argument: ["body", "plain"], contentType: "other" },
    { pattern: /^(res|response)(\(\))?\.write$/, argument: [0], contentType: "sniffed" },
    { pattern: /^(get|post|put|patch|delete|not_found|error)$/, argument: ["return"], contentType: "html" },
  ],
  path: [
    { pattern: /^(FileUtils\.(cp|cp_r|mv|copy|move|ln_s)|File\.rename)$/, argument: ["*"] },
    {
      pattern:
        /^((File|IO)\.(open|new|(bin)?read|(bin)?write|readlines|foreach|delete|unlink)|FileUtils\.(rm\w*|remove\w*|mkdir\w*|touch)|Dir\.(entries|children|mkdir)|CSV\.(read|foreach|open)|YAML\.load_file|send_file|open)$/,
      argument: [0],
    },
    { pattern: /^render$/, argument: ["file"] },
    {
      pattern: /(Pathname|\.root\(\)|\.join\(\)).*\.((bin)?read|(bin)?write|open|delete|unlink|rmtree|children)$/,
      argument: ["this"],
    },
  ],
  url: [
    {
      pattern:
        /^(Net\.HTTP\.(get|get_response|post|post_form|start|new)|URI\.open|OpenURI\.open_uri|Down\.(download|open))$/,
      argument: [0],
    },
    {
      pattern:
        /^(HTTParty|Faraday|RestClient|HTTPX?|Typhoeus|Excon)(\.\w+\(\))*\.(get|post|put|patch|delete|head)$|^(Faraday|Excon)\.new$|RestClient\.Request\.execute$/,
      argument: ["url", 0],
    },
    { pattern: /^URI(\.parse)?\(\)\.(open|read)$/, argument: ["this"] },
    { pattern: /^open$|(client|conn|connection|http)(\(\))?\.(get|post|put|head)$/, argument: [0], ambiguous: true },
  ],
};
