import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import { TERNARY } from "../../code/fragments/closings.ts";
import * as tokens from "../../code/fragments/lexicon.ts";
import { CLOSERS } from "../../code/fragments/scanner.ts";
import { PLACEHOLDER } from "../../code/fragments/table.ts";

type Scope = "body" | "class" | "guarded" | "branches" | "case" | "patterns" | "arguments" | "array" | "hash";

const BODIES: (Scope | "file")[] = ["file", "body", "class", "guarded", "branches", "case", "patterns"];
const HOLE = /#\{/;

const WORD_START = "\\b(?<![.:@$])";
const WORD_END = "\\b(?![:?!])";
const BLOCK_KEYWORD = [
  // `def a() = b` has no `end`.
  "def(?! [\\w.]{1,80}[?!]?(?:\\([^)\\n]{0,200}\\))? = )|class|module|case|begin",
  // After a value these words are modifiers, which open nothing.
  "(?<=(?:^|[=(,;|&{]|<<|\\bthen|\\belse)[ \\t]{0,80})(?:if|unless|while|until|for)",
  // A loop's `do` belongs to the keyword before it.
  "do(?<!^[ \\t]{0,80}(?:while|until|for) .{0,200})",
].join("|");

function resumable(text: string): string[] {
  const tag = tokens.strandedTag(text, /^[ \t]*([A-Z][A-Z\d_]+)\r?$/m);
  return [...(tag ? [`<<~${tag}`] : []), ...(/^=end/m.test(text) ? ["=begin"] : []), `<<~${PLACEHOLDER}`, '"'];
}

export const completer = bracketedCompleter<Scope>({
  lexicon: {
    lineComment: /#.*|^__END__$[\s\S]*/,
    literals: [
      tokens.REGEX,
      /\/(?<=\w \/)(?![\s=])(?:[^/\\\n]|\\.){1,200}\//,
      /\$['"`]/,
      /\?(?<=[\s(]\?)[^\s\w](?=[\s),])/,
    ],
    quotes: [
      { open: /^=begin\b/, close: "=end", kind: "comment" },
      { open: /["`]/, close: (opening) => opening, kind: "string", escape: tokens.BACKSLASH, hole: HOLE },
      { open: /'/, close: "'", kind: "string", escape: tokens.BACKSLASH },
      {
        open: /%(?<![\w)\]]%)(?:[qQwWiIrx][^\w\s]|[([{])/,
        close: (opening) => CLOSERS[opening.slice(-1)] ?? opening.slice(-1),
        kind: "string",
        escape: tokens.BACKSLASH,
        nests: true,
      },
      {
        open: /<<(?:[~-]\w{1,80}|[A-Z][A-Z_]{1,80}\b|[~-]?["']\w{1,80}["'])/,
        close: (opening) => opening.replace(/\W/g, ""),
        kind: "deferred",
      },
    ],
    resumable,
    stray: /^=end|<\/\w|^\s*<\w|<%|[a-z]\.\s*$/,
    proseWords: 4,
    blockKeyword: new RegExp(`${WORD_START}(?:${BLOCK_KEYWORD})${WORD_END}`),
  },
  continues: { after: /(?:[=+\\.,]|&&|\|\||=>| [?:])$/, into: /^&?\.\w/ },
  scopes: {
    file: { value: "_set = " },
    body: { value: "_set = " },
    class: { value: "_set = " },
    guarded: { value: "_set = " },
    branches: { value: "_set = " },
    case: { value: "_set = ", start: "when _\n" },
    patterns: { value: "_set = ", start: "in _\n" },
    arguments: { value: "" },
    array: { value: "" },
    hash: { value: "_: " },
  },
  statements: [
    [/^(?:rescue|ensure)\b/, ["guarded"]],
    [/^when\b/, ["case"]],
    [/^in /, ["patterns"]],
    [/^elsif\b/, ["branches"]],
    [/^else\b/, ["branches", "case", "patterns", "guarded"]],
    [/^(?:def|class|module) end|^(?:private|protected|attr_\w+)\b/, ["file", "class"]],
    [/^(?:\w+:|(?::\w+|"") +=>) /, ["hash", "arguments"]],
    [/^(?:[:@]?[\w.:]+|""|[)\]}]|\[\]|\{\}),(?!.* = )/, ["array", "arguments", "hash"]],
    [/ = |\bend\b|^[\w.]+ [\w":@]/, BODIES],
  ],
  openers: [
    { text: "def _", closer: "end", opens: "body", within: ["class"] },
    { text: "_ do", closer: "end", opens: "body", within: BODIES },
    { text: "class << _", closer: "end", opens: "class", within: ["file", "class"] },
    { text: "begin\n_", closer: "end", opens: "guarded", within: BODIES },
    { text: "if _", closer: "end", opens: "branches", within: BODIES },
    { text: "case _", closer: "end", opens: "case", within: BODIES },
    { text: "case _", closer: "end", opens: "patterns", within: BODIES },
    { text: "_ do", closer: "end", opens: "body" },
    { text: "_(", opens: "arguments" },
    { text: "[", opens: "array" },
    { text: "_ {", opens: "body" },
    { text: "{", opens: "hash" },
  ],
  leads: [
    { statement: /^&?\.\w/, text: "_" },
    // The arguments of a call without parentheses.
    { statement: /^(?:\w+: |:\w+ +=> |(?::\w+|""), )/, text: "_ _,", within: BODIES },
  ],
  endings: [
    { statement: /(?:[=+\\.]|&&|\|\||=>| [?:]|\b(?:and|or))$/, add: " _" },
    TERNARY,
    { statement: /,$/, notUnder: /(?:\(\)|\[\]|\{\})$/, add: " _: _" },
    { statement: /^/, alone: true, under: /\bcase end$/, add: "\nwhen _" },
    // The last clause may go on below the hunk, so it must not end within it.
    { statement: /^/, under: / end$/, add: "\n_" },
  ],
});
