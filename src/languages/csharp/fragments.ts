import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as c from "../../code/fragments/c-family.ts";
import { TERNARY } from "../../code/fragments/closings.ts";
import * as tokens from "../../code/fragments/lexicon.ts";

type Scope =
  | ("namespace" | "class" | "enum" | "accessors" | "block" | "switch" | "arms")
  | ("arguments" | "parameters" | "initializer" | "array");

const BODIES: Scope[] = ["block", "switch"];
const LISTS: Scope[] = ["arguments", "initializer", "array"];
const TYPES: (Scope | "file")[] = ["file", "namespace", "class"];
const TYPED_NAME =
  "(?:\\[\\] ?|(?:this|ref|out|in|params) )*(?!new |await )(?:[\\w.]+(?:<.*>)?|\\(\\))(?:\\[\\]|\\?)* [\\w.]+";
const HAS_LIST = /(?:\(\)|\[\]|\bnew\b[^;=]*\{\}|(?:=|\bswitch|\bwith|^) ?\{\})$|\benum\b/;

export const completer = bracketedCompleter<Scope>({
  lexicon: {
    lineComment: /\/\/.*|^[ \t]*#.*/,
    literals: [tokens.DOUBLE_QUOTED, tokens.CHARACTER],
    quotes: [
      tokens.BLOCK_COMMENT,
      { open: /"{3,20}/, close: (opening) => opening, kind: "string" },
      { open: /@\$?"/, close: '"', kind: "string", escape: /""/ },
    ],
    resumable: () => ['"""', '@"', "/*"],
    stray: /['\\`]|\*\/|(?<!")"(?!")/,
    proseWords: 3,
  },
  continues: {
    ...c.CONTINUES_INTO_BRACE,
    into: new RegExp(`${c.CONTINUES_INTO_BRACE.into.source}|^(?:select|from|orderby|join|let|group) `),
  },
  scopes: {
    file: {},
    namespace: {},
    class: { value: "_ _set = ", shallow: true },
    enum: { shallow: true, section: /\benum\b/ },
    accessors: { value: "get => " },
    block: { value: "_set = " },
    switch: { value: "_set = ", start: "case _:\n" },
    arms: { value: "_ => " },
    arguments: { value: "" },
    parameters: {},
    initializer: { value: "_set = " },
    array: { value: "" },
  },
  statements: [
    [c.CASE_LABEL, ["switch"]],
    [/^(?:global )?using (?:static )?[\w.]+(?:;| = )|^namespace /, ["file", "namespace"]],
    [c.CONTROL, BODIES],
    [/^\} ?(?:else|catch|finally)|^(?:var|using|lock|yield)\b/, BODIES],
    [/\b(?:class|interface|enum|struct|record|delegate) (?!where)\w|^\[\]$/, TYPES],
    [/^(?:private |protected |internal )?(?:get|set|init|add|remove)(?:;| ?\{\}| =>)/, ["accessors"]],
    [/^(?:\[\] ?)*(?:public|private|protected|internal|override|virtual|abstract)\b/, ["class"]],
    [new RegExp(`^(?:static |async )*${TYPED_NAME}(?:(?:<.*>)?\\(\\)| \\{\\}| =>)`), ["class"]],
    [new RegExp(`^${TYPED_NAME}(?: = .*,$|,|$)`), ["parameters"]],
    [new RegExp(`^(?:static |readonly |const )*${TYPED_NAME}(?: =|;)|^[)\\]}].*;$`), [...BODIES, "class", "accessors"]],
    [/^\w+ = .*,$/, ["initializer", "enum"]],
    [/^[^=]* => .*,$/, ["arms", "arguments"]],
    [/^(?:\w+|[)\]}].*),$/, ["arguments", "initializer", "array", "enum", "arms"]],
    [/,$/, ["arguments", "initializer", "array"]],
    [/;$/, BODIES],
  ],
  openers: [
    ...c.clauseOpeners<Scope>(BODIES),
    { text: "if (", opens: "arguments", within: BODIES, follows: /^\) \{\}(?![;,])/ },
    { text: "void _(", opens: "parameters", within: ["class"], follows: /^\) (?:where|=>|\{\}$)/ },
    { text: "_(", opens: "parameters", within: ["class"], follows: /^\) ?: ?(?:base|this)/ },
    { text: "new _(", opens: "arguments", follows: /^\) \{\}[;,]/ },
    { text: "class _ {", opens: "class", within: TYPES },
    { text: "void _() {", opens: "block", within: ["class"] },
    { text: "if (_) {", opens: "block", within: BODIES },
    { text: "() => {", opens: "block", within: ["arguments", "initializer", "array", "arms"] },
    { text: "_(", opens: "arguments" },
    { text: "new _ {", opens: "initializer" },
    { text: "() => {", opens: "block", follows: /^\};/ },
    { text: "new _ {", opens: "initializer", follows: /^\};/ },
    { text: "_ switch {", opens: "arms", follows: /^\};/ },
    { text: "namespace _ {", opens: "namespace", within: ["file"] },
    { text: "switch (_) {", opens: "switch", within: BODIES },
    { text: "_ switch {", opens: "arms" },
    { text: "_ _ {", opens: "accessors", within: ["class"] },
    { text: "get {", opens: "block", within: ["accessors"] },
    { text: "enum _ {", opens: "enum", within: TYPES },
    { text: "void _(", opens: "parameters", within: ["class"] },
    { text: "new _[", opens: "array", follows: /^\] ?\{/ },
    { text: "[", opens: "array" },
  ],
  leads: [
    ...c.clauseLeads<Scope>(BODIES),
    ...["new _", "() =>", "_ switch"].flatMap((text) => [
      { statement: /^\{\}[;,.]/, text },
      { statement: /^\{\}$/, text, within: LISTS },
    ]),
    { statement: /^(?:\{\}$|where |=>)/, text: "void _()", within: ["class"] },
    { statement: /^: ?(?:base|this)/, text: "_()", within: ["class"] },
    { statement: /^(?:\{\}$|where |:)/, text: "class _", within: TYPES },
    { statement: /^\{\}$/, text: "_ _", within: ["class"] },
    { statement: /^\{\}$/, text: "get", within: ["accessors"] },
    { statement: /^\{\}$/, text: "switch (_)", within: BODIES },
    { statement: /^(?:select|from|where|orderby|join|let|group) /, text: "from _ in _" },
    { statement: /^$/, text: "_", within: ["arguments"] },
    c.OPERATOR_LEAD,
  ],
  endings: [
    c.OPERAND,
    TERNARY,
    c.CONDITION,
    ...c.FOR_ENDINGS,
    { statement: /,$/, under: /^[^=.]*\w[>\]?]* \w+(?:<.*>)?\(\)$(?<!\b(?:new|return|await) .*)/, add: " _" },
    { statement: /(?:,|, _)$/, under: /\(\)$/, add: " _" },
    ...c.CLAUSE_ENDINGS,
    {
      statement:
        /^(?:using|lock) ?\(\)$|\b(?:class|interface|enum|struct|namespace) \w[^{;]*$|^(?:get|set)$|\bswitch$|\bnew(?: [\w.]+(?:<.*>)?)?(?:\[\])?$/,
      add: " {}",
    },
    { statement: /^\[\]$/, under: /\{\}$|^$/, add: " class _ {}" },
    { statement: /[^;,:}]$|(?:=>?|^return|^throw) .*\}$/, notUnder: HAS_LIST, add: ";" },
    // With braces on lines of their own, nothing shows that a `try` has had its last clause.
    { statement: /\bcatch\b[^{]*\{\}$/, add: " finally {}" },
    c.LAST_CASE,
  ],
});
