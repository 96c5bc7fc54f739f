import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as c from "../../code/fragments/c-family.ts";
import { TERNARY } from "../../code/fragments/closings.ts";
import * as tokens from "../../code/fragments/lexicon.ts";

type Scope = "class" | "enum" | "block" | "switch" | "arms" | "arguments" | "parameters" | "array";

const BODIES: (Scope | "file")[] = ["file", "block", "switch"];
const MEMBERS: Scope[] = ["class", "enum"];

function resumable(text: string): string[] {
  const tag = tokens.strandedTag(text, /^[ \t]*([A-Z][A-Z\d_]+)[;,)]*\r?$/m);
  return [...(tag ? [`<<<${tag}`] : []), ...(/<[?/]/.test(text) ? ["?>"] : []), '"', "'", "/*"];
}

export const completer = bracketedCompleter<Scope>({
  lexicon: {
    lineComment: /(?:\/\/|#(?!\[))(?:(?!\?>).)*/,
    literals: [],
    quotes: [
      tokens.BLOCK_COMMENT,
      { open: /["']/, close: (opening) => opening, kind: "string", escape: tokens.BACKSLASH },
      { open: /<<<[ \t]*["']?\w{1,80}["']?/, close: (opening) => opening.replace(/\W/g, ""), kind: "heredoc" },
      // Between its tags a file is text, which hides code as a comment does.
      { open: /\?>/, close: "<?php", kind: "comment" },
    ],
    resumable,
    stray: /\*\/|<\?|<\/\w|^\s*[A-Z][A-Z\d_]+;\s*$/,
    proseWords: 3,
    fileStart: "?>",
  },
  preamble: "<?php\n",
  continues: c.CONTINUES_INTO_BRACE,
  scopes: {
    file: { value: "$_set = " },
    class: { value: "const _set = ", shallow: true, section: /\b(?:class|trait|interface)\b/ },
    enum: { shallow: true, section: /^enum\b/ },
    block: { value: "$_set = " },
    switch: { value: "$_set = ", start: "case _:\n" },
    arms: { value: "_ => " },
    arguments: { value: "" },
    parameters: { value: "$_ = " },
    array: { value: "" },
  },
  statements: [
    [/^case \w+(?: = .*)?;$/, ["enum"]],
    [c.CASE_LABEL, ["switch"]],
    [/^(?:namespace|declare)\b|^(?:final |abstract |readonly )*(?:class|interface|trait|enum) /, ["file"]],
    [/^use /, ["file", ...MEMBERS]],
    [c.CONTROL, BODIES],
    [/^\} ?(?:else|catch|finally)/, BODIES],
    [/^(?:#\[\] )?(?!new |clone |yield )(?:[?\w\\|]+ )+[&.]*\$\w+(?:(?: = .*)?,| = .*[^;])?$/, ["parameters"]],
    [/^(?:public|private|protected|abstract|final|var)\b|^static function \w/, MEMBERS],
    [/^(?:const |function &?\w|#\[\]$)/, ["file", ...MEMBERS, "parameters"]],
    [/^default =>/, ["arms"]],
    [/^(?!(?:static )?fn\b)[^=]* => .*[^;]$/, ["array", "arms"]],
    [/^(?:\$\w+(?: = .*)?|[)\]}].*),$/, ["arguments", "array", "arms", "parameters"]],
    [/,$/, ["arguments", "array"]],
    [/^[)\]].*;$/, [...BODIES, "class"]],
    [/;$/, BODIES],
    [/^[$\\"[]/, [...BODIES, "arguments", "array", "parameters"]],
  ],
  openers: [
    ...c.clauseOpeners(BODIES),
    { text: "if (", opens: "arguments", within: BODIES, follows: /^\) ?\{\}(?![;,])/ },
    { text: "function _(", opens: "parameters", within: ["class", "file"], follows: /^\)(?: ?:.*| \{\})$/ },
    { text: "function (", opens: "parameters", follows: /^\) use / },
    { text: "class _ {", opens: "class", within: ["file"] },
    { text: "function _() {", opens: "block", within: [...MEMBERS, "file"] },
    { text: "if ($_) {", opens: "block", within: ["block", "switch"] },
    { text: "function () {", opens: "block" },
    { text: "_(", opens: "arguments" },
    { text: "[", opens: "array" },
    { text: "array(", opens: "array" },
    { text: "switch ($_) {", opens: "switch", within: BODIES },
    { text: "match ($_) {", opens: "arms" },
    { text: "new class {", opens: "class", within: ["arguments", "array"] },
    { text: "$_set = new class {", opens: "class", within: BODIES, follows: /^\};/ },
    { text: "$_set = function () {", opens: "block", within: BODIES, follows: /^\};/ },
    { text: "$_set = match ($_) {", opens: "arms", within: BODIES, follows: /^\};/ },
    { text: "enum _ {", opens: "enum", within: ["file"] },
    { text: "function _(", opens: "parameters", within: ["class"] },
  ],
  leads: [
    { statement: /^\{\}$/, text: "function _()", within: MEMBERS },
    { statement: /^(?:\{\}$|extends |implements )/, text: "class _", within: ["file"] },
    ...c.clauseLeads(BODIES),
    { statement: /^$/, text: "$_", within: ["arguments"] },
    { ...c.OPERATOR_LEAD, text: "$_" },
  ],
  endings: [
    { ...c.OPERAND, add: " $_" },
    TERNARY,
    c.CONDITION,
    ...c.FOR_ENDINGS,
    { statement: /^(?!.* as )/, under: /^foreach ?\(\)$/, add: " as $_" },
    ...c.CLAUSE_ENDINGS,
    { statement: /^#\[\]$/, notUnder: /\(\)$/, add: " function _()" },
    {
      statement: /\bfunction\b[^{;]*$|^(?:final |abstract |readonly )*(?:class|interface|trait|enum) [^{]*$/,
      add: " {}",
    },
    { statement: /[^;,:}]$|(?:=|^return|^throw) .*\}$/, notUnder: /(?:\(\)|\[\]|\bmatch ?\(\) \{\})$/, add: ";" },
    c.LAST_CASE,
  ],
});
