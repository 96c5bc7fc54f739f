import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as tokens from "../../code/fragments/lexicon.ts";

type Scope = "items" | "block" | "arms" | "fields" | "variants" | "literal" | "arguments" | "parameters" | "names";

const ITEMS: (Scope | "file")[] = ["file", "items", "block"];
const VISIBILITY = "^(?:pub(?:\\(\\))? )?";

export const completer = bracketedCompleter<Scope>({
  lexicon: {
    lineComment: tokens.SLASH_COMMENT,
    literals: [/'(?:[^'\\\n]|[\ud800-\udbff].|\\.[^'\n]{0,8})'/],
    quotes: [
      tokens.BLOCK_COMMENT,
      { open: /\b[bc]?r#{0,20}"/, close: (opening) => `"${opening.replace(/[^#]/g, "")}`, kind: "string" },
      { open: /"/, close: '"', kind: "string", escape: tokens.BACKSLASH },
    ],
    resumable: (text) => (text.includes('"#') ? ['r#"', '"', "/*"] : ['"', 'r#"', "/*"]),
    stray: /[\\`]|\*\/|""#|[a-z]\.\s*$/,
    proseWords: 2,
  },
  continues: {
    after: /(?:[=*/%&|+-]|[=-]>|\bwhere)$/,
    into: /^(?:\.(?!\.)|[-+*/=] |&& |\|\|? |->|(?:else|where|as)\b|\{\}(?:$| else))/,
  },
  scopes: {
    file: { value: "static _set: _ = " },
    items: { value: "const _set: _ = ", shallow: true, section: /^(?:pub\S* |unsafe )*(?:impl|mod|trait)\b/ },
    block: { value: "_set = " },
    arms: { value: "_ => " },
    fields: { section: /\bstruct\b/ },
    variants: { section: /\benum\b/ },
    literal: { value: "_: " },
    arguments: { value: "" },
    parameters: {},
    names: { section: /\buse\b/ },
  },
  statements: [
    [/^(?:let|if|for|while|loop|match|return|break|continue)\b(?!.* =>)|^\} else/, ["block"]],
    [/ =>/, ["arms"]],
    [new RegExp(`${VISIBILITY}(?:async |unsafe |const )*(?:fn|impl|struct|enum|trait|mod|type)\\b`), ["file", "items"]],
    [new RegExp(`${VISIBILITY}(?:const|static|use) |^\\w+!(?:\\(\\);| ?\\{\\})$`), ITEMS],
    [/^&?(?:'\w+ )?(?:mut )?self,$|^mut \w+: /, ["parameters"]],
    [/^pub\S* \w+: /, ["fields"]],
    [/^\w+: (?:[&\w:' ]*<.*>|[ui](?:\d+|size)|bool|String|&(?:'|mut )?.*),$/, ["fields", "parameters", "literal"]],
    [/^\w+: [A-Z]\w*,$/, ["fields", "parameters", "literal"]],
    [/^\w+: |^\.\.\w/, ["literal"]],
    [/^[\w:]+::\{\},$/, ["names"]],
    [/^[A-Z]\w*(?:\(\)| \{\}| = .*)?,$/, ["variants", "arguments", "names"]],
    [/^\w+(?:::(?:\w+|\{\}))*(?:, .*)?,$/, ["arguments", "literal", "names"]],
    [/^[)\]}].*,$/, ["arguments", "literal", "arms", "variants", "names"]],
    [/,$/, ["arguments"]],
    [/^[)\]}];$/, ITEMS],
    [/;$|^[\w&*!(".].*[^,]$/, ["block"]],
  ],
  openers: [
    { text: "if _ {", opens: "block", within: ["block"], follows: /^\} else/ },
    { text: "let _ {", opens: "literal", within: ["block"], follows: /^\} = / },
    { text: "_ {", opens: "literal", within: ["arms"], follows: /^\}(?: if .*)? =>/ },
    { text: "fn _(", opens: "parameters", within: ["file", "items"], follows: /^\) (?:->|where|\{\}$)/ },
    { text: "if _(", opens: "arguments", within: ["block"], follows: /^\)(?! ->).* \{\}/ },
    { text: "fn _() {", opens: "block", within: ["file", "items"] },
    { text: "impl _ {", opens: "items", within: ["file", "items"] },
    { text: "if _ {", opens: "block", within: ["block"] },
    { text: "{", opens: "block" },
    { text: "_(", opens: "arguments" },
    { text: "[", opens: "arguments" },
    { text: "match _ {", opens: "arms", within: ["block"] },
    { text: "match _ {", opens: "arms" },
    { text: "struct _ {", opens: "fields", within: ["file", "items"] },
    { text: "_ {", opens: "literal" },
    { text: "enum _ {", opens: "variants", within: ["file", "items"] },
    { text: "_ {", opens: "fields", within: ["variants"] },
    { text: "use _::{", opens: "names", within: ["file", "items"], follows: /^\};/ },
    { text: "use _::{", opens: "names", within: ["file"], unclosed: true },
    { text: "_::{", opens: "names", within: ["names"] },
    { text: "fn _(", opens: "parameters", within: ["file", "items"], unclosed: true },
  ],
  leads: [
    { statement: /^else/, text: "if _ {}", within: ["block"] },
    { statement: /^(?:where|\{\}$|->)/, text: "fn _()", within: ["file", "items"] },
    { statement: /^(?:\.|&& |\|\| ).* \{\}/, text: "if _", within: ["block"] },
    { statement: /^\| /, text: "_", within: ["arms"] },
    { statement: /^(?:\.(?!\.)|[-+*/] |&& |\|\|? |as )/, text: "_" },
  ],
  endings: [
    { statement: /(?:[=*/%&|+-]|=>)$/, add: " _" },
    { statement: /^#\[\]$/, under: /\b(?:struct|enum)\b/, add: " _" },
    { statement: /^#\[\] _$/, under: /\bstruct\b/, add: ": _" },
    { statement: /^#\[\]$/, add: " fn _() {}" },
    { statement: /^(?:\S+ )*?(?:fn \w|impl\b|(?:if|while|match|for) )(?!.* =>)[^{;]*$/, add: " {}" },
    {
      statement: new RegExp(`${VISIBILITY}(?:let|use|static|const(?! fn)|type) .*[^;]$|^\\w+!\\(\\)$`),
      notUnder: /(?:\(\)|\[\])$/,
      add: ";",
    },
    { statement: /=> .*[^,]$/, under: /\bmatch\b/, add: "," },
  ],
});
