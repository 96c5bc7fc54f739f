import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as c from "../../code/fragments/c-family.ts";
import * as tokens from "../../code/fragments/lexicon.ts";

type Scope = "type" | "block" | "switch" | "arguments" | "parameters";

const BODIES: Scope[] = ["block", "switch"];

export const completer = bracketedCompleter<Scope>({
  lexicon: {
    lineComment: /\/\/.*|#(?:if|else|elseif|endif)\b.*/,
    literals: [/#"[^\n]{0,400}?"#/, tokens.DOUBLE_QUOTED],
    quotes: [tokens.BLOCK_COMMENT, { open: /"""/, close: '"""', kind: "string", escape: tokens.BACKSLASH }],
    resumable: () => ['"""', "/*"],
    stray: /'|\*\//,
    proseWords: 5,
  },
  continues: { after: /(?:[=/%&|.+]| [-*]|\?\?|->)$/, into: /^(?:\.|\?\?|&&|\|\||(?:else|catch|where)\b)/ },
  scopes: {
    file: { value: "let _set = " },
    type: { value: "let _set = ", shallow: true },
    block: { value: "_set = " },
    switch: { value: "_set = ", start: "case _:\n" },
    arguments: { value: "" },
    parameters: {},
  },
  statements: [
    [/^(?:case .*|default):/, ["switch"]],
    [/^case /, ["type"]],
    [/^import /, ["file"]],
    [
      /^(?:@\w+(?:\(\))? )*(?:public|private|internal|fileprivate|open|static|override|mutating|func|init|deinit)\b/,
      ["type", "file"],
    ],
    [/^(?:let|var) /, ["file", "type", ...BODIES]],
    [/^\w+ \w+: /, ["parameters"]],
    [/^\w+: /, ["arguments", "parameters"]],
    [/,$/, ["arguments"]],
    [/^(?:if|guard|for|while|switch|return|throw|do|defer)\b|^\} (?:else|catch)/, BODIES],
    [/^\w/, [...BODIES, "arguments"]],
  ],
  openers: [
    { text: "if _ {", opens: "block", within: BODIES, follows: /^\} ?else/ },
    { text: "do {", opens: "block", within: BODIES, follows: /^\} ?catch/ },
    { text: "func _(", opens: "parameters", within: ["file", "type"], follows: /^\) (?:async|throws|->|\{\})/ },
    { text: "enum _ {", opens: "type", within: ["file", "type"] },
    { text: "func _() {", opens: "block", within: ["file", "type"] },
    { text: "_ {", opens: "block", within: BODIES },
    { text: "_ {", opens: "block" },
    { text: "switch _ {", opens: "switch", within: BODIES },
    { text: "_(", opens: "arguments" },
    { text: "func _(", opens: "parameters", within: ["file", "type"] },
    { text: "[", opens: "arguments" },
  ],
  leads: [{ statement: /^else/, text: "guard _", within: BODIES }, c.OPERATOR_LEAD],
  endings: [
    { statement: /(?:[=/%&|.+]| [-*]|\?\?|->)$/, add: " _" },
    { statement: /,$/, under: /\b(?:func \w+|init\??)(?:<.*>)?\(\)$/, add: " _: _" },
    { statement: /,$/, under: /\(\)$/, notUnder: /\b(?:func \w+|init\??)(?:<.*>)?\(\)$/, add: " _" },
    { statement: /\b(?:func \w+|init\??)(?:<.*>)?\(\)$/, add: " {}" },
    { statement: /^@\w+(?:\(\))?$/, add: " func _() {}" },
    { statement: /^(?:case .*|default):$/, add: " _()" },
    { statement: /./, under: /\{\}$/, add: "\n" },
  ],
});
