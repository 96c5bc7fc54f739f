import { indentedCompleter } from "../../code/fragments/indented.ts";
import { BACKSLASH, DOUBLE_QUOTED, HASH_COMMENT, SINGLE_QUOTED } from "../../code/fragments/lexicon.ts";

export const completer = indentedCompleter<"arguments" | "parameters" | "list" | "dict" | "group">({
  lexicon: {
    lineComment: HASH_COMMENT,
    literals: [DOUBLE_QUOTED, SINGLE_QUOTED],
    quotes: [{ open: /"""|'''/, close: (opening) => opening, kind: "string", escape: BACKSLASH }],
    resumable: () => ['"""', "'''"],
    stray:
      /[`'?$]|^\s*(?::\w|\.\. |>>> |[-=~]{4}|(?:Args|Returns|Raises|Yields|Examples?|Note):\s*$)|[a-z]\.\s*$|::\s*$/,
    proseWords: 2,
  },
  continues: { after: /\\$/, into: /(?!)/ },
  scopes: {
    file: { value: "_set = " },
    arguments: { value: "" },
    parameters: { value: "_: " },
    list: { value: "" },
    dict: { value: "_: " },
    group: { value: "" },
  },
  statements: [
    [/:$|^(?:return|raise|import|from|pass|assert|del|@)\b/, ["file"]],
    [/^[)\]}],$/, ["arguments", "list", "dict", "parameters"]],
    [/^(?:""|[\d.]+): |^\*\*.*[^\w,],?$/, ["dict"]],
    [/^\*{0,2}\w+: .*,$/, ["parameters", "dict"]],
    [/^\*{0,2}\w+: /, ["file", "parameters", "dict"]],
    [/^[*/],$|^\w+(?:, \*{0,2}\w*)+: /, ["parameters"]],
    [/^\w+=.*,$/, ["arguments", "parameters"]],
    [/^\w+=/, ["arguments", "parameters", "file"]],
    [/^[\w.]+ = /, ["file"]],
    [/^\w+,$/, ["arguments", "list", "parameters"]],
    [/,$/, ["arguments", "list"]],
    [
      /^(?:\.\w|[-+*/%|&] |[=!]=|(?:and|or|if|else|for|in)\b)|(?:[-+%|&]|\band|\bor)$/,
      ["group", "arguments", "list", "dict"],
    ],
  ],
  openers: [
    { text: "_(", opens: "arguments" },
    { text: "[", opens: "list" },
    { text: "{", opens: "dict" },
    { text: "{", opens: "list" },
    { text: "(", opens: "group" },
    { text: "def _(", opens: "parameters", within: ["file"], follows: /^\)(?: ?->.*|:(?: \.\.\.)?)$/ },
    { text: "def _(", opens: "parameters", within: ["file"] },
    { text: "def _() -> _[", opens: "list", within: ["file"], follows: /^\]:/ },
    { text: "with _(", opens: "arguments", within: ["file"], follows: /^\).* as \w+:$/ },
    { text: "if _(", opens: "arguments", within: ["file"], follows: /^\)(?! ?->).*:$/ },
    { text: "if _ in {", opens: "list", within: ["file"], follows: /^\}.*:$/ },
  ],
  leads: [
    {
      statement: /^(?:\.\w|[-+*/%|&] |[=!]=|(?:and|or|for|in)\b.*[^:]$)/,
      text: "_",
      within: ["group", "arguments", "list"],
    },
    { statement: /^for\b.*[^:]$/, text: "_: _", within: ["dict"] },
    { statement: /^if\b.*[^:]$/, text: "_ for _ in _", within: ["list"] },
    { statement: /^if\b.*[^:]$/, text: "_", within: ["group", "arguments"] },
    { statement: /^else\b.*[^:]$/, text: "_ if _", within: ["group", "arguments", "list"] },
  ],
  endings: [
    { statement: /(?:[-+%|&=\\]|\b(?:and|or|not|in|else))$/, add: " _" },
    { statement: /:$/, under: /./, add: " _" },
    { statement: /^$/, under: /(?:\[\]|import \(\))$/, add: "_" },
    { statement: /^(?:async )?(?:def|class|if|elif|while|for|with|except)\b[^:]*[)\]}"_]$/, notUnder: /./, add: ":" },
  ],
});
