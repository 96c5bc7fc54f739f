import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as c from "../../code/fragments/c-family.ts";
import { TERNARY } from "../../code/fragments/closings.ts";
import { ELEMENT_END, TAG_END } from "../../code/fragments/jsx.ts";
import * as tokens from "../../code/fragments/lexicon.ts";
import type { Completer, FragmentTable } from "../../code/fragments/table.ts";

type Scope =
  | ("block" | "switch" | "class" | "object" | "arguments" | "array" | "group" | "parameters" | "names")
  | ("interface" | "enum" | "types" | "children" | "attributes" | "hole");

const BODIES: (Scope | "file")[] = ["file", "block", "switch"];
const LISTS: Scope[] = ["arguments", "array", "object", "parameters", "names", "enum", "types"];
const VALUES: Scope[] = ["arguments", "array", "group", "hole"];
const TYPE_NAME = "(?:string|number|boolean|unknown|any|void|never|[A-Z]\\w*(?:<.*>|\\[\\])|.* \\| .*)";

const table: FragmentTable<Scope> = {
  lexicon: {
    lineComment: /\/\/.*|^#!.*/,
    literals: [tokens.DOUBLE_QUOTED, tokens.SINGLE_QUOTED, tokens.REGEX],
    quotes: [tokens.BLOCK_COMMENT, { open: /`/, close: "`", kind: "string", escape: tokens.BACKSLASH, hole: /\$\{/ }],
    resumable: () => ["`", "/*"],
    stray: /['\\]|\*\/|\$\{|^\s*(?:#+ |\*\*|- [A-Z*]|\d\. )|[\u2500-\u257f]/,
    proseWords: 2,
    angles: true,
    jsx: true,
  },
  continues: c.CONTINUES,
  scopes: {
    file: { value: "_set = " },
    block: { value: "_set = " },
    switch: { value: "_set = ", start: "case _:\n" },
    class: { value: "_ = ", section: /\bclass\b/ },
    object: { value: "_: ", section: /= \{$/ },
    arguments: { value: "" },
    array: { value: "" },
    group: { value: "" },
    parameters: { value: "_ = " },
    names: { section: /^(?:import|export)(?: type)? \{$/ },
    interface: { section: /\binterface\b|\btype \w+.*= \{$/ },
    enum: { section: /\benum\b/ },
    types: { ternary: "_ extends _ ? " },
    children: {},
    attributes: {},
    hole: { value: "" },
  },
  statements: [
    [c.CASE_LABEL, ["switch"]],
    [/^(?:import|export)\b(?![:(.])|^\} from ""/, ["file"]],
    [c.CONTROL, BODIES],
    [/^(?:const|let|var|(?:async )?function\*?|class|interface|enum) [\w${[]|^type \w+.* =/, BODIES],
    [/^(?:private|protected|public|readonly) .*,$/, ["parameters"]],
    [/^readonly \w+\??:/, ["class", "interface", "parameters"]],
    [/^(?:private|protected|public|static|abstract|override) |^#\w|^constructor\(/, ["class", "parameters"]],
    [/^(?:async |[gs]et )?\*?[\w$]+(?:<.*>)?\(\)(?:: .*)? \{\},$/, ["object"]],
    [/^(?:async |[gs]et )?\*?[\w$]+(?:<.*>)?\(\)(?:: .*)?(?<!=>) \{\}$/, ["class"]],
    [/^(?:new )?[\w$]*\??(?:<.*>)?\(\): (?!.*=> \{\}).*[^,]$/, ["interface", "class"]],
    [/^[\w-]+=(?:""|\{\})/, ["attributes"]],
    [/^(?:<\/\w*>|\/>)(?![;,.])/, ["children"]],
    [/^\{\}$/, ["children", "attributes", "interface", "types", ...VALUES]],
    [/^\w+ extends .*|^[A-Z]\w* = .*,$/, ["types", "enum"]],
    [/^type \w+,?$|^\w+ as \w+,?$/, ["names", "arguments"]],
    [/^[\w$]+\?:.*,$|^[\w$]+: [^=]+ = .*,$|^\.\.\.\w+: |^\}: /, ["parameters"]],
    [new RegExp(`^[\\w$]+: ${TYPE_NAME},$`), ["parameters", "object"]],
    [/^(?:[\w$]+|""|\[\]):.*,$/, ["object", "parameters"]],
    [/^[\w$]+!?\??: [^=]+ = /, ["class", "parameters"]],
    [/^(?:[\w$]+|""|\[\])\??:.*;$/, ["interface", "class"]],
    [new RegExp(`^[\\w$]+\\?:|^(?:[\\w$]+|""|\\[\\]): ${TYPE_NAME}$`), ["interface", "class", "parameters"]],
    [/^(?:[\w$]+|""|\[\]):/, ["object", "interface", "class", "parameters"]],
    [/^\w+ = .*,$/, ["parameters", "enum"]],
    [/^(?:[)\]}>].*|[\w$]+|\.\.\..*),$/, LISTS],
    [/,$/, ["arguments", "array", "types"]],
    [/^[)\]}>].*;$|^[\w$]+ = /, [...BODIES, "class", "interface"]],
    [/;$/, BODIES],
    [/^(?:await )?[\w$.]+\(\)/, [...BODIES, ...VALUES]],
  ],
  openers: [
    ...c.clauseOpeners<Scope | "file">(BODIES),
    { text: "import {", opens: "names", within: ["file"], follows: /^\} from ""/ },
    { text: "const {", opens: "parameters", within: BODIES, follows: /^\} = / },
    { text: "const [", opens: "array", within: BODIES, follows: /^\] = / },
    { text: "{", opens: "parameters", within: ["parameters"], follows: /^\}(?:: | = )/ },
    {
      text: "if (",
      opens: "group",
      within: BODIES,
      follows: /^\) (?:\{\}(?: else.*)?|return\b.*|continue;?|break;?)$/,
    },
    { text: "function _(", opens: "parameters", within: BODIES, follows: /^\)(?::.*)? \{\}$/ },
    { text: "_(", opens: "parameters", within: ["class", "object"], follows: /^\)(?::.*)? \{\},?$/ },
    { text: "_(", opens: "parameters", within: ["interface", "class"], follows: /^\): / },
    { text: "function _(", opens: "parameters", within: ["file"], follows: /^\): (?!.*=>)/ },
    { text: "(", opens: "parameters", follows: /^\)(?:: .*)? =>/ },
    { text: "_: (", opens: "parameters", within: ["interface"], follows: /^\) =>/ },
    { text: "function _(): _<", opens: "types", within: BODIES, follows: /^> \{\}$/ },
    { text: "_(): _<", opens: "types", within: ["class"], follows: /^> \{\}$/ },
    {
      text: "function _(): {",
      opens: "interface",
      within: BODIES,
      follows: /^\}(?!>).* \{\}$(?<!else.*|catch.*|finally.*)/,
    },
    { text: "_(): {", opens: "interface", within: ["class"], follows: /^\}(?!>).* \{\}$(?<!else.*|catch.*|finally.*)/ },
    { text: "function _(): _<{", opens: "interface", within: BODIES, follows: /^\}>.* \{\}$/ },
    { text: "_(): _<{", opens: "interface", within: ["class"], follows: /^\}>.* \{\}$/ },
    { text: "type _<", opens: "types", within: BODIES, follows: /^> =(?!>)/ },
    { text: "<", opens: "types", within: ["interface"], follows: /^>\(\)/ },
    { text: "<", opens: "types", follows: /^>\(\).*=>/ },
    { text: "function _<", opens: "types", within: BODIES, follows: /^>\(\).* \{\}$(?<!=> \{\})/ },
    { text: "_<", opens: "types", follows: /^>\(\)(?!:)/ },
    { text: "function _() {", opens: "block", within: ["file"] },
    { text: "if (_) {", opens: "block", within: ["block", "switch"] },
    { text: "_() {", opens: "block", within: ["class"] },
    { text: "() => {", opens: "block" },
    { text: "{", opens: "object" },
    { text: "_(", opens: "arguments" },
    { text: "[", opens: "array" },
    { text: "(", opens: "group" },
    { text: "class _ {", opens: "class", within: BODIES },
    { text: "switch (_) {", opens: "switch", within: BODIES },
    { text: "type _ = {", opens: "interface", within: BODIES },
    { text: "_: {", opens: "interface", within: ["interface", "class", "parameters"] },
    { text: "{", opens: "interface", within: ["types"] },
    { text: "function _(", opens: "parameters", within: BODIES, unclosed: true },
    { text: "{", opens: "parameters", within: ["parameters"] },
    { text: "export {", opens: "names", within: ["file"] },
    { text: "enum _ {", opens: "enum", within: BODIES },
    { text: "type _ = _<", opens: "types", within: BODIES },
    { text: "_: _<", opens: "types", within: ["interface", "class", "parameters"] },
    { text: "_<", opens: "types", within: ["types"] },
    { text: "[", opens: "types", within: ["types"] },
    { text: "<_>", opens: "children", closer: ELEMENT_END },
    { text: "<_>", opens: "children", closer: ELEMENT_END, within: ["children"] },
    { text: "<_", opens: "attributes", closer: TAG_END },
    { text: "<_", opens: "attributes", closer: TAG_END, within: ["children"] },
    { text: "{", opens: "hole", within: ["children"] },
    { text: "_={", opens: "hole", within: ["attributes"] },
  ],
  leads: [
    ...c.clauseLeads<Scope | "file">(BODIES),
    { statement: /^[|&] /, text: "type _ =", within: BODIES },
    { statement: /^[|&] /, text: "_:", within: ["interface", "class", "parameters"] },
    { statement: /^(?:extends|implements) /, text: "class _", within: BODIES },
    { statement: /^, [\w$]+ = /, text: "var _", within: BODIES },
    { statement: /^$/, text: "_", within: ["group"] },
    c.OPERATOR_LEAD,
  ],
  endings: [
    c.OPERAND,
    { statement: /^(?!case\b|default\b).*:$/, add: " _" },
    TERNARY,
    c.CONDITION,
    { statement: /^$/, under: /(?:hole\{\}|<>|(?:[=>?:&|,]|^|return) ?\(\))$/, add: "_" },
    { statement: /,$/, under: /(?:[=>?:&|,]|^|return) ?\(\)$/, add: "_" },
    ...c.CLAUSE_ENDINGS,
    { statement: /\w<\{\}$/, add: ">" },
    { statement: /^(?:import|export) (?:type |\w+, )?\{\}$/, add: ' from "_"' },
    { statement: /^(?:export )?(?:const|let|var) (?:\{\}|\[\])$|^(?:export )?type \w+(?:<>)?$/, add: " = _" },
    { statement: /^(?:export )?(?:default )?(?:async )?function\*? ?\w*<>$|^<>$|= (?:async )?<>$/, add: "()" },
    { statement: /\bfunction\*? ?\w*(?:<.*>)?\(\)(?:: (?:[^{]*|.*>))?$/, add: " {}" },
    { statement: /^(?:export )?(?:default |abstract )*(?:class|interface) [^{]*$/, add: " {}" },
    { statement: /^(?:\w+ )*#?\w+(?:<.*>)?\(\)(?:: (?:[^{;]*|.*>))?$/, under: /\bclass\b/, add: " {}" },
    {
      statement: /(?:= (?:async )?(?:<.*>)?|async |^<>)\(\)(?:: [^=]*)?$/,
      notUnder: /\b(?:interface|type)\b/,
      holding: /^$|^[^=(]*:|,$/,
      add: " => _",
    },
    { statement: /^@[\w.]+(?:\(\))?$/, under: /\bclass\b/, add: " _() {}" },
    { statement: /^@[\w.]+(?:\(\))?$/, notUnder: /./, add: " class _ {}" },
    { ...c.LAST_CASE, statement: /./, add: "\n_();" },
  ],
};

const withJsx = bracketedCompleter(table);
const withoutJsx = bracketedCompleter({ ...table, lexicon: { ...table.lexicon, jsx: false } });

/** In a `.ts` file `<T>x` is a cast, so the second guess reads no tags. */
export const completer: Completer = function* (fragment) {
  let castsTried = !/<\w+>[\w({[]/.test(fragment.text);
  for (const guess of withJsx(fragment)) {
    yield guess;
    if (castsTried) continue;
    castsTried = true;
    const [plain] = withoutJsx(fragment);
    if (plain) yield plain;
  }
};
