import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as c from "../../code/fragments/c-family.ts";
import * as tokens from "../../code/fragments/lexicon.ts";

type Scope = "class" | "enum" | "block" | "when" | "arguments" | "parameters" | "properties";

const MARKS = "(?:@[\\w:.]+(?:\\(\\))? |[a-z]+ )*";
const ANYWHERE: Array<Scope | "file"> = ["file", "class", "block"];

export const completer = bracketedCompleter<Scope>({
  lexicon: {
    lineComment: tokens.SLASH_COMMENT,
    literals: [tokens.CHARACTER, /`[^`\n]+`/],
    quotes: [
      tokens.BLOCK_COMMENT,
      { open: /"""/, close: '"""', kind: "string", hole: /\$\{/ },
      { open: /"/, close: '"', kind: "string", escape: tokens.BACKSLASH, hole: /\$\{/ },
    ],
    resumable: () => ['"""', "/*"],
    stray: /['\\#$]|\*\//,
    proseWords: 5,
  },
  continues: {
    after: /(?:[=/%&|.]|(?<!\+)\+|(?<!-)-|\?:| \*)$/,
    into: /^(?:\??\.|\?:|&&|\|\||: |(?:catch|finally)\b|else(?! ->))/,
  },
  scopes: {
    file: { value: "val _set = " },
    class: { value: "val _set = ", shallow: true },
    enum: { shallow: true, section: /\benum\b/ },
    block: { value: "_set = " },
    when: { value: "_ -> " },
    arguments: { value: "" },
    parameters: {},
    properties: { section: /\bclass\b.*\($/ },
  },
  statements: [
    [/^(?:import|package) /, ["file"]],
    [new RegExp(`^${MARKS}va[lr] \\w+:.*,$`), ["properties"]],
    [new RegExp(`^${MARKS}\\w+: .*[^}]$(?<!\\bva[lr] .*)`), ["parameters", "properties"]],
    [/^(?:override|companion|constructor|init|protected)\b/, ["class"]],
    [/^(?:private|internal|public)\b/, ["file", "class", "properties"]],
    [new RegExp(`^${MARKS}(?:fun|class|interface|object) `), ["file", "class"]],
    [/^@/, [...ANYWHERE, "parameters", "properties"]],
    [/^(?:lateinit |const )?va[lr] /, ANYWHERE],
    [/ ->(?: |$)/, ["when"]],
    [/^[A-Z][A-Z\d_]*(?:\(\))?[,;]$/, ["enum", "arguments"]],
    [/,$/, ["arguments"]],
    [c.CONTROL, ["block"]],
    [/^\w/, ["block", "arguments"]],
  ],
  openers: [
    ...c.clauseOpeners<Scope>(["block"]),
    { text: "if (", opens: "arguments", within: ["block"], follows: /^\) \{\} else/ },
    { text: "class _ {", opens: "class", within: ["file", "class"] },
    { text: "fun _() {", opens: "block", within: ["file", "class"] },
    { text: "_ {", opens: "block", within: ["block"] },
    { text: "_ {", opens: "block" },
    { text: "_(", opens: "arguments", within: ["block"] },
    { text: "_(", opens: "arguments" },
    { text: "fun _(", opens: "parameters", within: ["file", "class"] },
    { text: "class _(", opens: "properties", within: ["file", "class"] },
    { text: "when (_) {", opens: "when" },
    { text: "_ -> {", opens: "block", within: ["when"] },
    { text: "object : _ {", opens: "class" },
    { text: "enum class _ {", opens: "enum", within: ["file", "class"] },
    { text: "@_(", opens: "arguments", within: ["file", "class"] },
    { text: "[", opens: "arguments" },
  ],
  leads: [
    { statement: /^else(?! ->)/, text: "if (_) {}", within: ["block"] },
    { statement: /^(?:catch|finally)\b/, text: "try {}", within: ["block"] },
    { statement: /^(?:private )?[gs]et\b/, text: "var _set = _", within: ["file", "class"] },
    { statement: /^(?:\??\.|\?:|&&|\|\|)/, text: "_" },
  ],
  endings: [
    { statement: /(?:[=/%&|.]|(?<!\+)\+|(?<!-)-|\?:|->| \*)$/, add: " _" },
    { statement: /^$/, under: /\b(?:if|while|when) ?\(\)$/, add: "_" },
    { statement: /(?:\b(?:if|for|while|when|catch) ?\(\)|\belse)$/, add: " {}" },
    { statement: /\btry ?\{\}$/, add: " finally {}" },
    { statement: /\bdo ?\{\}$/, add: " while (_)" },
    { statement: /^@[\w:.]+(?:\(\))?$/, under: /\(\)$/, add: " _: _" },
    { statement: /^@[\w:.]+(?:\(\))?$/, under: /\{\}$|^$/, add: "\nfun _() {}" },
    // A member ends with its line.
    { statement: /./, under: /\{\}$/, add: "\n" },
  ],
});
