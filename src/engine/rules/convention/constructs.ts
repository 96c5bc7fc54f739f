import { spellingsOf } from "../../../code/flow/spellings.ts";
import type { Span } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { escaped } from "../../../shared/text.ts";

const KEYWORD =
  /^(enum|namespace|class|interface|unsafe|goto|global|lambda|let|else|switch|with|assert|dynamic|null|echo|for|while|delete|static)$/;
const IN_COMMENTS = /^(\/\/|#|@ts-|eslint-|type: ?ignore|noqa|nolint|FIXME|XXX|HACK)/;

/** Where a construct that the conventions name is used: a call, a member, a type, an import, or a keyword or operator. */
export function usesOfConstruct(construct: string, source: Source): Span[] {
  const path = construct.replace(/^(new |\.)|\([^()]*\)$|\.\*$/g, "").replace(/::|->/g, ".");
  // `env("NAME")` is about that one setting, not about every call of `env`.
  const isOneCall = /\(["']/.test(construct);
  const isName =
    !isOneCall && /^[\w$]+(\.[\w$]+)*!?$/.test(path) && !KEYWORD.test(path) && !IN_COMMENTS.test(construct);
  const imports = source
    .all("import")
    .filter(
      ({ module }) =>
        module !== null &&
        [`${module}/`, `${module}.`].some((one) => one.startsWith(`${path}/`) || one.startsWith(`${path}.`)),
    );
  const uses = isName
    ? usesOfName(path, construct.startsWith("."), source)
    : imports.length > 0
      ? []
      : usesInText(construct, source);
  return [...imports, ...uses].filter((span) => source.isReal(span));
}

function usesOfName(path: string, isMethod: boolean, source: Source): Span[] {
  const last = path.slice(path.lastIndexOf(".") + 1);
  // `print` is the built-in and not `report.print`, while `unwrap` is a method however it is written.
  const mayBeMethod = isMethod || path.includes(".") || /^(unwrap|expect|forEach|then|printStackTrace)$/.test(path);
  const fits = (spelling: string): boolean => spelling === path || (mayBeMethod && spelling.endsWith(`.${path}`));
  const calls = source
    .all("call")
    .filter(
      (call) => (simpleName(call) === last || call.callee.kind === "name") && spellingsOf(source, call).some(fits),
    );
  const reads = source.all("member").filter((member) => {
    const isCallee = member.parent?.kind === "call" && member.parent.callee === member;
    return (
      (member.name === last && !isCallee && path.includes(".") && spellingsOf(source, member).some(fits)) ||
      (path === "console" && simpleName(member.object) === path)
    );
  });
  const ends = calls.map(({ callee }) => ({ start: callee.end - 1, end: callee.end }));
  return [...ends, ...reads, ...source.all("type").filter(({ name }) => name === path)];
}

/** The construct's own characters, spaced in any way, outside strings and, unless it is a directive, comments. */
function usesInText(construct: string, source: Source): Span[] {
  const tokens = construct.match(/\w+|[^\w\s]+/g) ?? [];
  const body = tokens.map(escaped).join("\\s*");
  const edge = (character = ""): string =>
    /\w/.test(character) ? "[\\w$.]" : /[=!<>&|?+*-]/.test(character) ? "[=!<>&|?+*-]" : "(?!)";
  const pattern = new RegExp(`(?<!${edge(construct[0])})${body}(?!${edge(construct.at(-1))})`, "g");
  const strings = source.all("literal").filter(({ type }) => type === "string" || type === "regex");
  const isWithin = (spans: readonly Span[], at: number): boolean =>
    spans.some(({ start, end }) => start <= at && at < end);
  const matches = tokens.length > 0 ? [...source.text.matchAll(pattern)].slice(0, 500) : [];
  return matches
    .filter(
      ({ index }) => !isWithin(strings, index) && isWithin(source.comments, index) === IN_COMMENTS.test(construct),
    )
    .map(({ index, 0: text }) => ({ start: index, end: index + text.length }));
}
