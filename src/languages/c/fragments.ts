import { bracketedCompleter } from "../../code/fragments/bracketed.ts";
import * as c from "../../code/fragments/c-family.ts";
import * as tokens from "../../code/fragments/lexicon.ts";
import type { Completer } from "../../code/fragments/table.ts";

type Scope = "struct" | "enum" | "block" | "switch" | "arguments" | "parameters" | "list";

const BODIES: Scope[] = ["block", "switch"];
const TYPED_NAME = "(?:[\\w:]+[ *&]+){0,4}[\\w:]+(?:<.*>)?[ *&]+\\w+(?:\\[\\])*";

const bracketed = bracketedCompleter<Scope>({
  lexicon: {
    // A directive is no part of the code around it.
    lineComment: /\/\/.*|#(?:\\\r?\n|.)*/,
    literals: [tokens.DOUBLE_QUOTED, tokens.CHARACTER],
    quotes: [tokens.BLOCK_COMMENT],
    resumable: () => ["/*"],
    stray: /['\\`@]|\*\//,
    proseWords: 5,
  },
  continues: c.CONTINUES_INTO_BRACE,
  scopes: {
    file: { value: "int _set = " },
    struct: { shallow: true, section: /^(?:typedef )?(?:struct|class|union)\b[^(]*$/ },
    enum: { shallow: true, section: /\benum\b[^(]*$/ },
    block: { value: "_set = " },
    switch: { value: "_set = ", start: "case _:\n" },
    arguments: { value: "" },
    parameters: {},
    list: { value: "", section: /= \{$/ },
  },
  statements: [
    [c.CASE_LABEL, ["switch"]],
    [c.CONTROL, BODIES],
    [/^goto |^\} ?else/, BODIES],
    [/^(?:public|private|protected):|^(?:virtual|explicit|friend) /, ["struct"]],
    [/^(?:namespace|extern|template)\b/, ["file"]],
    [new RegExp(`^${TYPED_NAME}(?:::\\w+)*\\(\\)(?: const)?(?: \\{\\}|$)`), ["file", "struct"]],
    [new RegExp(`^${TYPED_NAME}(?:,|$)`), ["parameters"]],
    [new RegExp(`^${TYPED_NAME}(?:\\(\\).*)?;$`), ["file", "struct", ...BODIES]],
    [new RegExp(`^${TYPED_NAME} =`), ["file", ...BODIES, "struct"]],
    [/^\w+(?: = .*)?,$/, ["enum", "list", "arguments"]],
    [/^[.{[].*,$/, ["list"]],
    [/,$/, ["arguments", "list"]],
    [/^\w.*;$/, BODIES],
  ],
  openers: [
    ...c.clauseOpeners<Scope>(BODIES),
    { text: "if (", opens: "arguments", within: BODIES, follows: /^\)(?: \{\}| \w.*;)/ },
    { text: "void _(", opens: "parameters", within: ["file"], follows: /^\)(?: const)? \{\}$/ },
    { text: "struct _ {", opens: "struct", within: ["file", "struct"], follows: /^\} ?\w*;/ },
    { text: "enum _ {", opens: "enum", within: ["file", "struct"], follows: /^\} ?\w*;/ },
    { text: "{", opens: "list", follows: /^\}[;,]/ },
    { text: "void _() {", opens: "block", within: ["file", "struct"] },
    { text: "if (_) {", opens: "block", within: BODIES },
    { text: "switch (_) {", opens: "switch", within: BODIES },
    { text: "_(", opens: "arguments" },
    { text: "struct _ {", opens: "struct", within: ["file", "struct"] },
    { text: "enum _ {", opens: "enum", within: ["file", "struct"] },
    { text: "{", opens: "list" },
    { text: "void _(", opens: "parameters", within: ["file", "struct"] },
    { text: "_[", opens: "arguments" },
  ],
  leads: [
    ...c.clauseLeads<Scope>(BODIES),
    { statement: /^\{\}/, text: "void _()", within: ["file"] },
    { statement: /^\w+\(\) \{\}/, text: "void", within: ["file"] },
    { statement: /^(?:[?:%^]|[-+*/<>] |&[& ]|\||->|[!=]=)/, text: "_" },
  ],
  endings: [
    { ...c.OPERAND, notUnder: /^$/ },
    c.CONDITION,
    ...c.FOR_ENDINGS,
    { statement: /,$/, under: /\(\)$/, add: " _" },
    ...c.CLAUSE_ENDINGS.filter(({ add }) => !add.includes("finally")),
    { statement: /\btry ?\{\}$/, add: " catch (...) {}" },
    { statement: /^\w[\w *]*$/, under: /^$/, add: " _" },
    {
      statement: /[^;,:}]$|(?:=|\b(?:struct|enum|union|class|return)\b)[^()]*\{\}$/,
      notUnder: /(?:\(\)|\[\]|= ?\{\}|^\{\})$|\benum\b[^(]*$/,
      add: ";",
    },
    { statement: /^\w+:$/, add: ";" },
    c.LAST_CASE,
  ],
});

/** A hunk may start in the middle of a macro, whose lines are no code by themselves. */
export const completer: Completer = (fragment) => {
  const macro = fragment.startsFile ? "" : (/^(?!\s*#)(?:.*\\\r?\n)+.*\n?/.exec(fragment.text)?.[0] ?? "");
  if (macro === "") return bracketed(fragment);
  const guesses = bracketed({ ...fragment, text: fragment.text.slice(macro.length) });
  return Array.from(guesses, ({ prefix, suffix }) => ({ prefix: `${prefix}#pragma \\\n`, suffix }));
};
