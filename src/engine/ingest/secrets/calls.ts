/** Credentials that are known by the call that they are given to. Which calls those are is each language's to say. */
import { LANGUAGES } from "../../../languages/index.ts";
import type { CredentialUse } from "../../../languages/language.ts";
import type { Secret } from "./secret.ts";
import { isChosen, isMaskable, isPasswordLike, isPlaceholder } from "./values.ts";

/** Any text is tried against all of them: a quote has no path, and a language with no record borrows these libraries. */
const CALLS = LANGUAGES.flatMap(({ text, traits }) =>
  (text.credentialCalls ?? []).map(([{ source }, use, ...positions]) => {
    const isBare = traits?.bareCalls === true;
    const opening = new RegExp(
      String.raw`(?:\b|(?=\.))(?:${source})(?:\s?[([{]${isBare ? String.raw`| (?=[\w"'@])` : ""})`,
      "g",
    );
    return { source, isBare, opening, use, positions };
  }),
);
const anyOf = (calls: typeof CALLS): string => calls.map(({ source }) => source).join("|");
/** Looking back from each bracket is several times faster than trying every callee at every letter. */
const ANY_CALL = new RegExp(String.raw`[([{](?<=(?:${anyOf(CALLS)})\s?.)`);
const ANY_BARE_CALL = new RegExp(`(?:${anyOf(CALLS.filter(({ isBare }) => isBare))}) `);

const USES: Record<CredentialUse, { kind: string; fits(value: string): boolean }> = {
  password: { kind: "a password", fits: isChosen },
  login: { kind: "a password", fits: isChosen },
  // The weaker the word, the worse: whoever guesses it can sign in as anyone.
  signing: { kind: "a signing key", fits: (value) => !isPlaceholder(value) },
  // A short word here is mostly a protocol's public label.
  key: {
    kind: "a secret key",
    fits: (value) => isPasswordLike(value) || (value.length >= 16 && !isPlaceholder(value)),
  },
};

const MAX_LINES = 12;
const MAX_CHARACTERS = 1200;
const MAX_CALLS_IN_A_LINE = 50;
const COMMENT = /^\s*(?:\/[/*]|[#*]|>>>|--)/;
const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|[()[\]{},]/g;
const LABEL = /^\s*(?:\w+(?::(?!:)|\s?=(?![=>]))\s*)?/;
const FALLBACK = /^.{1,200}?(?:\|\||\?\?|\?:|\sor)\s+/s;
/** Calls that only turn text into bytes or wrap it. Any other may look its argument up, as `getenv("KEY")` does. */
const CONVERSION =
  /^(?:&|(?:new )?[\w.:[\]()]{0,60}?(?:[bB]ytes?|[eE]ncode|[dD]ecode\w*|[fF]rom(?:Base64String|HexString|hex)?|unhexlify|hex2bin|Some|Utf8\.parse)\((?!\)|\w*Charset|["'](?:utf|UTF|latin|ascii|ASCII|ISO|iso|US-))\s*)+/;
const AFTER_VALUE = String.raw`\s*(?:$|[),]|\.(?:getBytes|toCharArray|toByteArray|encode|as_\w+|to_\w+|into|b\b|freeze))`;
const LITERAL = new RegExp(String.raw`^[bru@]?(["'\x60])((?:(?!\1).){3,512})\1(?:u8)?${AFTER_VALUE}`, "d");
const VARIABLE = new RegExp(String.raw`^(?:this\.|self(?:\.|::)|[$@])?([A-Za-z_]\w*)${AFTER_VALUE}`);
const DEFINITION = /\b([A-Za-z_]\w{0,63})(?:: ?[&\w[\]; ']{1,24}| string)? ?:?= ?(?=[^=])/;

interface Piece {
  offset: number;
  text: string;
}

/** `text` starts after the opening bracket. */
function argumentsIn(text: string): Piece[] {
  const pieces: Piece[] = [];
  let [depth, offset] = [0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    if (depth >= 0 && (depth > 0 || token !== ",")) continue;
    pieces.push({ offset, text: text.slice(offset, index) });
    offset = index + 1;
    if (depth < 0) break;
  }
  return pieces;
}

function after(prefix: RegExp, { offset, text }: Piece): Piece {
  const length = prefix.exec(text)?.[0].length ?? 0;
  return { offset: offset + length, text: text.slice(length) };
}

function unwrapped(piece: Piece): Piece {
  const inner = after(CONVERSION, after(LABEL, piece));
  return LITERAL.test(inner.text) ? inner : after(CONVERSION, after(FALLBACK, inner));
}

interface Literal {
  index: number;
  value: string;
  name: string | null;
}

/** The variables that are set to a literal, by name. */
function literalsIn(lines: readonly string[]): Map<string, Literal> {
  const literals = new Map<string, Literal>();
  lines.forEach((line, index) => {
    const found = line.length < MAX_CHARACTERS && /["'`]/.test(line) ? DEFINITION.exec(line) : null;
    if (!found?.[1] || COMMENT.test(line)) return;
    const text = line.slice(found.index + found[0].length).replace(/;\s*(?:\/\/.*)?$/, "");
    const value = LITERAL.exec(unwrapped({ offset: 0, text }).text)?.[2];
    if (value) literals.set(found[1], { index, value, name: found[1] });
  });
  return literals;
}

export function findInCalls(lines: readonly string[]): Secret[] {
  const secrets: Secret[] = [];
  let variables: Map<string, Literal> | undefined;
  const literalOf = (argument: Piece, text: string, index: number): Literal | undefined => {
    const piece = unwrapped(argument);
    const value = LITERAL.exec(piece.text)?.[2];
    if (value) return { index: index + text.slice(0, piece.offset).split("\n").length - 1, value, name: null };
    const name = VARIABLE.exec(piece.text)?.[1];
    if (!name) return undefined;
    variables ??= literalsIn(lines);
    return variables.get(name);
  };
  lines.forEach((line, index) => {
    if (!ANY_CALL.test(line) && !ANY_BARE_CALL.test(line)) return;
    const below = lines.slice(index + 1, index + MAX_LINES).map((one) => one.slice(0, MAX_CHARACTERS));
    for (const { opening, use, positions } of CALLS) {
      for (const call of Array.from(line.matchAll(opening)).slice(0, MAX_CALLS_IN_A_LINE)) {
        const start = call.index + call[0].length;
        const text = [line.slice(start, start + MAX_CHARACTERS), ...below].join("\n").slice(0, MAX_CHARACTERS);
        const given = argumentsIn(call[0].endsWith(" ") ? text.replace(/(?<!,)$/m, ")") : text);
        for (const argument of positions.flatMap((position) => given[position] ?? [])) {
          // A keyword argument may stand at any position, so its name has to agree.
          if (/^\s*(?!\w*(?:[kK]ey|[sS]ecret|[pP]ass|pwd))\w+(?::(?!:)|=(?![=>]))/.test(argument.text)) continue;
          const literal = literalOf(argument, text, index);
          const value = use === "login" ? /^[^:\s]+:(?!\/\/)(\S+)$/.exec(literal?.value ?? "")?.[1] : literal?.value;
          if (!literal || !value || !isMaskable(value)) continue;
          const { kind, fits } = USES[use];
          const certainty = (COMMENT.test(line) ? value.length >= 10 && isPasswordLike(value) : fits(value))
            ? "likely"
            : "possible";
          secrets.push({
            index: literal.index,
            lastIndex: literal.index,
            values: [value],
            certainty,
            kind,
            name: literal.name,
          });
        }
      }
    }
  });
  return secrets;
}
