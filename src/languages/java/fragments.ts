import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as c from "../../code/fragments/c-family.ts";
import { TERNARY } from "../../code/fragments/closings.ts";
import * as tokens from "../../code/fragments/lexicon.ts";

type Scope =
  "class" | "enum" | "construction" | "block" | "switch" | "rules" | "arguments" | "parameters" | "array" | "resources";

const BODIES: Scope[] = ["block", "switch", "construction"];
const MEMBERS: Scope[] = ["class", "enum"];
const TYPED_NAME = "(?:@\\w+(?:\\(\\))? |final )*[\\w.]+(?:<.*>)?(?:\\[\\]|\\.\\.\\.)* \\w+";

export const completer = bracketedCompleter<Scope>({
  lexicon: {
    lineComment: tokens.SLASH_COMMENT,
    literals: [tokens.DOUBLE_QUOTED, tokens.CHARACTER],
    quotes: [tokens.BLOCK_COMMENT, { open: /"""/, close: '"""', kind: "string", escape: tokens.BACKSLASH }],
    resumable: () => ['"""', "/*"],
    stray: /['\\#`]|\*\//,
    proseWords: 3,
  },
  continues: c.CONTINUES_INTO_BRACE,
  scopes: {
    file: {},
    class: { value: "_ _set = ", shallow: true },
    construction: { value: "_set = " },
    enum: { shallow: true, section: /\benum\b/ },
    block: { value: "_set = " },
    switch: { value: "_set = ", start: "case _:\n" },
    rules: { value: "case _ -> " },
    arguments: { value: "" },
    parameters: {},
    array: { value: "" },
    resources: { value: "_ _set = " },
  },
  statements: [
    [/^(?:case .*|default) ->/, ["rules"]],
    [c.CASE_LABEL, ["switch"]],
    [/^(?:import|package) /, ["file"]],
    [/^(?:this|super)\(\)/, ["construction"]],
    [c.CONTROL, BODIES],
    [/^\} ?(?:else|catch|finally)|^(?:assert|new|yield|super|this)\b.*;$/, BODIES],
    [/\b(?:class|interface|enum|record) \w|^@[\w.]+(?:\(\))?$/, ["file", ...MEMBERS, "block"]],
    [/^(?:@\w+(?:\(\))? )*(?:public|private|protected|static|abstract|default)\b/, MEMBERS],
    [/^[A-Z][A-Z\d_]*(?:\(\)(?: \{\})?[,;]| \{\}[,;]?|;)$/, ["enum"]],
    [new RegExp(`^(?:<.*> )?(?!new )${TYPED_NAME}\\(\\)|^[A-Z]\\w*\\(\\) (?:throws .*)?\\{\\}$`), MEMBERS],
    [new RegExp(`^${TYPED_NAME}(?:,|$)`), ["parameters"]],
    [new RegExp(`^${TYPED_NAME}(?: =.*[^;]$)`), [...BODIES, ...MEMBERS, "resources"]],
    [new RegExp(`^${TYPED_NAME}(?: =|;)|^[)\\]}].*;$`), [...BODIES, ...MEMBERS, "rules"]],
    [/^(?:\w+|[)}].*),$/, ["arguments", "array", "enum"]],
    [/,$/, ["arguments", "array"]],
    [/;$/, BODIES],
    [/^(?:new |[a-z]\w*[.(])/, [...BODIES, "arguments", "array"]],
  ],
  openers: [
    ...c.clauseOpeners<Scope>(BODIES),
    { text: "if (", opens: "arguments", within: BODIES, follows: /^\) \{\}/ },
    { text: "try (", opens: "resources", within: BODIES, follows: /^\) \{\}/ },
    { text: "void _(", opens: "parameters", within: MEMBERS, follows: /^\) (?:throws .*|\{\})$/ },
    { text: "class _ {", opens: "class", within: ["file", "class"] },
    { text: "void _() {", opens: "block", within: MEMBERS },
    { text: "if (_) {", opens: "block", within: BODIES },
    { text: "() -> {", opens: "block", within: ["arguments"] },
    { text: "case _ -> {", opens: "block", within: ["rules"] },
    { text: "_(", opens: "arguments" },
    { text: "@_(", opens: "arguments", within: ["file", ...MEMBERS] },
    { text: "_() {", opens: "construction", within: MEMBERS },
    { text: "new _() {", opens: "class" },
    { text: "new _[] {", opens: "array" },
    { text: "switch (_) {", opens: "switch", within: BODIES },
    { text: "switch (_) {", opens: "rules" },
    { text: "enum _ {", opens: "enum", within: ["file", "class"] },
    { text: "_ {", opens: "class", within: ["enum"] },
    { text: "void _(", opens: "parameters", within: MEMBERS },
    { text: "_[", opens: "arguments" },
  ],
  leads: [
    ...c.clauseLeads<Scope>(BODIES),
    { statement: /^(?:extends|implements) /, text: "class _", within: ["file", "class"] },
    { statement: /^(?:throws |\{\})/, text: "void _()", within: ["class"] },
    { statement: /^(?:@|public|private|protected|static|final|abstract|\w+ \w)/, text: ";", within: ["enum"] },
    { statement: /^$/, text: "_", within: ["arguments"] },
    c.OPERATOR_LEAD,
  ],
  endings: [
    c.OPERAND,
    TERNARY,
    c.CONDITION,
    ...c.FOR_ENDINGS,
    {
      statement: /,$/,
      under: /^[^=.]*\w[>\]]* \w+\(\)$(?<!\b(?:new|return) .*)|^(?:public |private |protected )?[A-Z]\w*\(\)$/,
      add: " _",
    },
    { statement: /(?:,|, _)$/, under: /\(\)$/, add: " _" },
    { statement: /^$/, under: /^try \(\)$/, add: "_" },
    ...c.CLAUSE_ENDINGS,
    { statement: /^try \(\)$|\b(?:class|interface|enum|record) \w[^{]*$/, add: " {}" },
    { statement: /^@[\w.]+(?:\(\))?$/, under: /\{\}$|^$/, add: " class _ {}" },
    { statement: /^(?:public |private |protected )?[A-Z]\w*[a-z]\w*\(\)$/, add: " {}" },
    {
      statement: /[^;,:}]$|(?:=|^return|^throw|->) .*\}$/,
      notUnder: /(?:\(\)|\[\]|(?:\[\]|=) ?\{\}|^\{\})$|\benum\b/,
      add: ";",
    },
    { ...c.LAST_CASE, statement: /^(?!.* ->).*[;:}]$/ },
  ],
});
