import type { FragmentTable, Lead, Opener, StatementEnding } from "./table.ts";

/** The rows that the tables of the languages with C's syntax share. */

export const CONTINUES: FragmentTable["continues"] = {
  after: /(?:[=*/%&|?.^]|(?<!\+)\+|(?<!-)-|[=-]>| :|\breturn)$/,
  into: /^(?:\.(?!\.\.)|[?:=%^]|[-+*/<>] |&[& ]|\||->|!=|(?:else|catch|finally|throws|extends|implements|where|instanceof|as)\b(?![:(,])|catch\()/,
};

/** Also joins a brace on a line of its own to its header. */
export const CONTINUES_INTO_BRACE: FragmentTable["continues"] = {
  after: CONTINUES.after,
  into: new RegExp(`${CONTINUES.into.source}|^\\{`),
};

export const CONTROL =
  /^(?:(?:if|for|foreach|while|switch|catch) ?\(|(?:else|try|do|finally|return|throw|break|continue)\b(?!\??:|\())/;
export const CASE_LABEL = /^(?:case\b(?!\??:)|default:(?: \{\})?$|default ->)/;

/** The openers that the keyword after a block's closer gives away. */
export function clauseOpeners<S extends string>(within: S[]): Opener<S | "block">[] {
  return [
    { text: "if (_) {", opens: "block", within, follows: /^\} ?else/ },
    { text: "try {", opens: "block", within, follows: /^\} ?(?:catch|finally)\b/ },
    { text: "do {", opens: "block", within, follows: /^\} ?while ?\(\);?$/ },
  ];
}

export function clauseLeads<S extends string>(within: S[]): Lead<S>[] {
  return [
    { statement: /^else/, text: "if (_) {}", within },
    { statement: /^(?:catch|finally)\b/, text: "try {}", within },
    { statement: /^\{\} (?:catch|finally)\b/, text: "try", within },
    { statement: /^\{\}(?: else|$)/, text: "if (_)", within },
  ];
}

export const OPERATOR_LEAD = {
  statement: /^(?:\.(?!\.\.)|[?:%^]|[-+*/<>] |&[& ]|\||->|[!=]=|instanceof\b)/,
  text: "_",
};
export const OPERAND: StatementEnding = {
  statement: /(?:[=*/%&|?.^!]|(?<!\+)\+|(?<!-)-|[=-]>| [:<>]|\bnew)$/,
  add: " _",
};

export const CLAUSE_ENDINGS: StatementEnding[] = [
  {
    statement: /(?:^|\} ?)(?:(?:else ?)?(?:if|for|foreach|while|switch|catch) ?\(\)|else|try|do|finally|catch)$/,
    add: " {}",
  },
  { statement: /\btry ?\{\}$/, add: " finally {}" },
  { statement: /\bdo ?\{\}$/, add: " while (_);" },
];

export const FOR_ENDINGS: StatementEnding[] = [
  { statement: /^[^;:]*=[^;:]*$/, under: /\bfor ?\(\)$/, add: ";" },
  { statement: /^[^;]*;[^;]*$/, under: /\bfor ?\(\)$/, add: ";" },
];

export const CONDITION: StatementEnding = { statement: /^$/, under: /\b(?:if|while|switch) ?\(\)$/, add: "_" };

/** The last case may go on below the hunk, so it must not end within it. */
export const LAST_CASE: StatementEnding = { statement: /[;:}]$/, under: /\bswitch ?\(\) ?\{\}$/, add: " _();" };
