import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as tokens from "../../code/fragments/lexicon.ts";

type Scope =
  | ("block" | "switch" | "select" | "literal" | "arguments" | "parameters")
  | ("struct" | "interface" | "imports" | "constants" | "variables" | "types");

const BODIES: Scope[] = ["block", "switch", "select"];
const TYPE = "(?:[*\\w.]|\\[\\]|<-)+(?:\\(\\)|\\{\\})?";

export const completer = bracketedCompleter<Scope>({
  lexicon: {
    lineComment: tokens.SLASH_COMMENT,
    literals: [tokens.DOUBLE_QUOTED, tokens.CHARACTER],
    quotes: [tokens.BLOCK_COMMENT, { open: /`/, close: "`", kind: "string" }],
    resumable: () => ["`", "/*"],
    stray: /['\\$#?@]|\*\/|<\/\w/,
    proseWords: 3,
  },
  continues: { after: /(?:[=*/%&|.]|(?<!\+)\+|(?<!-)-)$/, into: /(?!)/ },
  scopes: {
    file: { value: "var _set = " },
    block: { value: "_set = " },
    switch: { value: "_set = ", start: "case _:\n" },
    select: { value: "_set = ", start: "case <-_:\n" },
    literal: { value: "_: " },
    arguments: { value: "" },
    parameters: {},
    struct: { section: /^type .* struct/ },
    interface: { section: /^type .* interface/ },
    imports: { section: /^import \(/ },
    constants: { value: "_set = ", section: /^const \(/ },
    variables: { value: "_set = ", section: /^var \(/ },
    types: { section: /^type \(/ },
  },
  statements: [
    [/^case .*<-/, ["select"]],
    [/^case /, ["switch"]],
    [/^default:/, ["switch", "select"]],
    [/^(?:package|import) |^func (?:\(\) )?\w+[([]/, ["file"]],
    [/^(?:var|const|type) /, ["file", ...BODIES]],
    [/^(?:if|for|return|go|defer|switch|select|break|continue)\b|:=|^\} else/, BODIES],
    [/^(?:[\w.]+ )?""$/, ["imports", "struct"]],
    [/^(?:[\w.]+|""):.*,$/, ["literal"]],
    [new RegExp(`^\\w+(?:, \\w+)* +${TYPE},$`), ["parameters"]],
    [/^\{\},$/, ["literal"]],
    [/,$/, ["literal", "arguments", "parameters"]],
    [/^\w+ +(?:struct|interface) ?\{\}$/, ["types", "struct"]],
    [/^\w+ += /, [...BODIES, "constants", "variables"]],
    [/^\w+ +[^=]+ = /, ["constants", "variables"]],
    [/^\w+\(\) [^=]*$/, ["interface"]],
    [/^\w+\(\)$/, [...BODIES, "interface"]],
    [new RegExp(`^\\w+(?:, \\w+)* +(?:chan )?${TYPE}(?: .*)?$(?<!<- .*)`), ["struct", "variables", "types"]],
    [/^\w+\..*\(\)$|= /, BODIES],
  ],
  openers: [
    { text: "if _ {", opens: "block", within: BODIES, follows: /^\} else/ },
    { text: "func() {", opens: "block", follows: /^\}\(\)/ },
    { text: "[]struct {", opens: "struct", follows: /^\}\{\}/ },
    { text: "for range []struct {", opens: "struct", within: BODIES, follows: /^\}\{\} \{\}/ },
    { text: "for range []_{", opens: "literal", within: BODIES, follows: /^\} \{\}/ },
    { text: "if _set := _(", opens: "arguments", within: BODIES, follows: /^\);.* \{\}/ },
    { text: "if _set := func() {", opens: "block", within: BODIES, follows: /^\}\(\);.* \{\}/ },
    { text: "func _(", opens: "parameters", within: ["file"], follows: /^\) .*\{\}$/ },
    { text: "if _(", opens: "arguments", within: BODIES, follows: /^\)[^;]* \{\}/ },
    { text: "func _() {", opens: "block", within: ["file"] },
    { text: "if _ {", opens: "block", within: BODIES },
    { text: "func() {", opens: "block" },
    { text: "_{", opens: "literal" },
    { text: "_(", opens: "arguments" },
    { text: "switch _ {", opens: "switch", within: BODIES },
    { text: "select {", opens: "select", within: BODIES },
    { text: "import (", opens: "imports", within: ["file"] },
    { text: "type _ struct {", opens: "struct", within: ["file", ...BODIES] },
    { text: "_ struct {", opens: "struct", within: ["struct", "types"] },
    { text: "type _ interface {", opens: "interface", within: ["file"] },
    { text: "var (", opens: "variables", within: ["file", ...BODIES] },
    { text: "const (", opens: "constants", within: ["file", ...BODIES] },
    { text: "type (", opens: "types", within: ["file"] },
    { text: "func _(", opens: "parameters", within: ["file"], unclosed: true },
  ],
  leads: [
    {
      statement:
        /^(?!(?:if|for|switch|select|func|go|defer|var|type)\b|[)\]}])[^{]*[^=] \{\}(?: else.*)?$(?<!(?:func\(\).*|struct|interface) \{\})/,
      text: "if _ &&",
      within: BODIES,
    },
  ],
  endings: [
    { statement: /(?:[=*/%&|.]|(?<!\+)\+|(?<!-)-)$/, add: "_" },
    { statement: /^(?:if|for) .*(?:_|(?<!func)\(\))$/, add: " {}" },
    { statement: /(?:\[\]|\] ?)struct ?\{\}$/, add: "{}" },
    { statement: /^for .* range .*\S\{\}$/, add: " {}" },
    { statement: /^(?:go|defer) func\(\) \{\}$/, add: "()" },
    { statement: /./, under: /^(?:switch|select)\b/, add: "\n_()" },
    { statement: /./, under: /(?:^(?:import|const|var|type) \(\))$/, add: "\n" },
  ],
});
